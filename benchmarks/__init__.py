"""Reproduces the figures in docs/performance.md: `python -m benchmarks`."""

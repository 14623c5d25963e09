"""Findings to terminal text, JSON, GitHub, SARIF and HTML. Pure."""

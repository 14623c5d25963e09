"""Tunes the garbage collector for a process that is the gate's own."""

import gc


def collect_less_often() -> None:
    """A run builds many small objects and hardly a cycle, so frequent collections are wasted."""
    gc.set_threshold(500_000)

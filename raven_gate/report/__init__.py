"""Bytes to a Report with positions, and minimal edits. Pure."""

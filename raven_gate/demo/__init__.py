"""`raven-gate demo`: the real gate, on an invented report and page."""

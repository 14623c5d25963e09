"""A text file's bytes as characters, and places in it."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from charset_normalizer import from_bytes

# Only encodings that identify themselves: a guessed code page would silently alter excerpts.
_ENCODINGS = ["utf_8", "utf_16", "utf_32"]
_BYTE_ORDERS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")
_BOM = "\ufeff"
_LONE_CR = re.compile(r"\r(?!\n)")


class Span(NamedTuple):
    """Character offsets into a TextFile."""

    start: int
    end: int


class Place(NamedTuple):
    """Gives the line and columns of a Span, cut to its first line. Lines and columns count from 1."""

    line: int
    column: int
    end_column: int
    text: str  # The whole line.


class Splice(NamedTuple):
    span: Span
    text: str  # With "\n" for each line ending.


class TextFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        match = from_bytes(
            data,
            cp_isolation=_ENCODINGS,
            threshold=float("inf"),
            preemptive_behaviour=False,
            steps=1,
            chunk_size=1,
        ).best()
        self.is_unicode = match is not None
        self._exact = data.decode(errors="replace") if match is None else str(match)
        # Same offsets as the file, but every line ends in "\n", so no reader need know of lone CRs.
        self.text = _LONE_CR.sub("\n", self._exact)
        self._lines: dict[int, str] = {}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def place(self, span: Span) -> Place:
        line = bisect_right(self._line_starts, span.start)
        start = self._line_starts[line - 1]
        if line not in self._lines:  # One copy, however many findings a long line has.
            self._lines[line] = self.text[start : self.line_end(start)]
        text = self._lines[line]
        column = span.start - start + 1
        return Place(line, column, max(column + 1, min(span.end - start, len(text)) + 1), text)

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def line_end(self, offset: int) -> int:
        """Finds where the line that holds `offset` stops, before its line ending."""
        end = self.text.find("\n", offset)
        if end < 0:
            return len(self.text)
        return end - 1 if end > offset and self.text[end - 1] == "\r" else end

    def spliced(self, splices: list[Splice]) -> "TextFile":
        """Returns a copy with these changes made. The encoding, BOM and line endings stay as they are."""
        ending = re.search(r"\r\n?|\n", self._exact)
        newline = ending[0] if ending else "\n"
        pieces, kept_from = [], 0
        for span, text in sorted(splices, key=lambda splice: splice.span):
            pieces += [self._exact[kept_from : span.start], text.replace("\n", newline)]
            kept_from = max(kept_from, span.end)
        text = "".join(pieces) + self._exact[kept_from:]
        order = next((order for order in _BYTE_ORDERS if self.data.startswith(_BOM.encode(order))), None)
        return TextFile((_BOM + text).encode(order) if order else text.encode())

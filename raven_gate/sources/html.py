"""HTML, read as a browser displays it with JavaScript off."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from raven_gate.sources import layout, walls
from raven_gate.sources.document import Document
from raven_gate.sources.match import could_hold
from raven_gate.sources.reading import ALT, Reading
from raven_gate.sources.unread import Reason, UnreadError
from raven_gate.text import tidy

_REFRESH = re.compile(r"""(?is)\s*(\d{1,6})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]+)""")
_REFRESH_SECONDS = 10  # A longer wait is a page to be read that later reloads or signs its reader out.

# The parser's time grows with the square of the depth. Browsers stop nesting at 512.
_MOST_DEPTH = 20_000
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?!(?:area|br|col|dd|dt|hr|img|input|li|link|meta|option|p|source|td|th|tr|wbr)\b)[a-z][^<>]*+(?<!/)>"
)


class HtmlDocument(Document):
    def __init__(self, source: str, url: str) -> None:
        if len(source) > 3 * _MOST_DEPTH and _too_deep(source):
            raise UnreadError(Reason.TOO_COMPLEX, f"the page nests elements more than {_MOST_DEPTH:,} deep")
        self._source, self._url = source, url
        self._tree = self._parse()
        title = self._tree.head and self._tree.head.css_first("title")
        self.title = tidy(title.text()) if title else ""
        self._layout = layout.Layout(self._tree)
        self.displayed = self._layout.reading()

    def _parse(self) -> LexborHTMLParser:
        return LexborHTMLParser(self._source, options=LexborDocumentOptions.WO_EVENTS)

    def other_readings(self, excerpt: str) -> Iterator[Reading]:
        if ALT in self._layout.raw and could_hold(self._with_alt_text.flat, excerpt):
            yield self._with_alt_text
        if self.whole is not self.displayed:
            yield self.whole

    @cached_property
    def _with_alt_text(self) -> Reading:
        return self._layout.reading(alt_text=True)

    @cached_property
    def whole(self) -> Reading:
        return self._layout.reading(hidden=True) if self._layout.hides_text else self.displayed

    def refresh(self) -> str:
        for meta in self._layout.refreshes:
            if (found := _REFRESH.match(meta)) and int(found[1]) <= _REFRESH_SECONDS:
                return found[2].strip()
        return ""

    @cached_property
    def obstacle(self) -> UnreadError | None:
        return walls.obstacle(self._url, self.title, self.displayed.flat, self._source) or super().obstacle

    def markdown(self) -> str:
        from raven_gate.sources.view import as_markdown  # Slow to import, and only `read` needs it.

        return as_markdown(self._parse(), self._url)


def _too_deep(source: str) -> bool:
    if source.count("<") <= _MOST_DEPTH:
        return False
    depths = accumulate(
        _NESTING_TAG.findall(source), lambda depth, end: max(0, depth + (-1 if end else 1)), initial=0
    )
    return any(depth > _MOST_DEPTH for depth in depths)

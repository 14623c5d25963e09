"""HTML, read as a browser displays it with JavaScript off."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from raven_gate.sources import styles, walls
from raven_gate.sources.document import Document
from raven_gate.sources.layout import Layout
from raven_gate.sources.match import longest_start, occurrences
from raven_gate.sources.reading import Reading, without
from raven_gate.sources.unread import Reason, UnreadError
from raven_gate.text import tidy

_REFRESH = re.compile(r"""(?is)\s*(\d{1,6})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]+)""")
_REFRESH_SECONDS = 10  # A longer wait is a page to be read that later reloads or signs its reader out.

# The parser's time grows with the square of the depth. Browsers stop nesting at 512.
_MOST_DEPTH = 20_000
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?!(?:area|br|col|dd|dt|hr|img|input|li|link|meta|option|p|source|td|th|tr|wbr)\b)[a-z][^<>]*+(?<!/)>"
)

_OVERSHOOT = 8  # Characters by which hidden text may happen to begin like the text that follows it.


class HtmlDocument(Document):
    def __init__(self, source: str, url: str) -> None:
        if len(source) > 3 * _MOST_DEPTH and _too_deep(source):
            raise UnreadError(Reason.TOO_COMPLEX, f"the page nests elements more than {_MOST_DEPTH:,} deep")
        self._source, self._url = source, url
        self._tree = self._parse()
        title = self._tree.css_first("title:not(svg title)")
        self.title = tidy(title.text()) if title else ""
        self._layout = Layout(self._tree)
        self.displayed = self._layout.reading()

    def _parse(self) -> LexborHTMLParser:
        return LexborHTMLParser(self._source, options=LexborDocumentOptions.WO_EVENTS)

    def other_readings(self, excerpt: str) -> Iterator[tuple[Reading, str]]:
        if any(alt in excerpt for alt in self._layout.alt_texts):
            yield self._with_alt_text, ""
        respaced = without(" ", excerpt) in self.displayed.unspaced
        if respaced:
            yield self._styled, ""
        if self._layout.hides_text:
            yield self.whole, "it is only in text that the page hides at first"
        if not respaced and self._parts_at_elements(without(" ", excerpt)):
            # Another window size, or a stylesheet that was not fetched, may show what is left out.
            yield self._styled, "it matches only if text that the page's stylesheet hides is left out"

    @cached_property
    def _with_alt_text(self) -> Reading:
        return self._layout.reading(alt_text=True)

    @cached_property
    def _styled(self) -> Reading:
        tree = self._parse()
        return Layout(tree, styles.embedded(tree)).reading()

    @cached_property
    def whole(self) -> Reading:
        return self._layout.reading(hidden=True) if self._layout.hides_text else self.displayed

    def _parts_at_elements(self, unspaced: str) -> bool:
        """Whether the excerpt leaves the page, and rejoins it, where elements meet.

        Only then can hiding elements mend it, so most misses never pay for the stylesheets.
        """
        text = self.displayed.unspaced
        if longest_start(text, unspaced) < _OVERSHOOT and unspaced[-_OVERSHOOT:] not in text:
            return False
        pieces = self._layout.pieces
        mirrored = [piece[::-1] for piece in reversed(pieces)]
        return _leaves_at_edge(pieces, unspaced) and _leaves_at_edge(mirrored, unspaced[::-1])

    def refresh(self) -> str:
        for meta in self._tree.tags("meta"):
            # One inside <noscript> leads to a plea for JavaScript, away from what most readers see.
            if meta.attrs.sget("http-equiv").lower() == "refresh" and not _inside(meta, "noscript"):
                found = _REFRESH.match(meta.attrs.sget("content"))
                if found and int(found[1]) <= _REFRESH_SECONDS:
                    return found[2].strip()
        return ""

    @cached_property
    def obstacle(self) -> UnreadError | None:
        return walls.obstacle(self._url, self.title, self.displayed.flat, self._source) or super().obstacle

    def markdown(self) -> str:
        from raven_gate.sources.view import as_markdown  # Slow to import, and only `read` needs it.

        return as_markdown(self._parse(), self._url)


def _leaves_at_edge(pieces: list[str], excerpt: str) -> bool:
    text, edges = "".join(pieces), set(accumulate(map(len, pieces)))
    agreed = longest_start(text, excerpt)
    return any(
        at + size in edges
        for size in range(max(1, agreed - _OVERSHOOT), agreed + 1)
        for at in islice(occurrences(text, excerpt[:size]), _OVERSHOOT)
    )


def _inside(node: LexborNode | None, tag: str) -> bool:
    while node and node.tag != tag:
        node = node.parent
    return node is not None


def _too_deep(source: str) -> bool:
    if source.count("<") <= _MOST_DEPTH:
        return False
    depths = accumulate(
        _NESTING_TAG.findall(source), lambda depth, end: max(0, depth + (-1 if end else 1)), initial=0
    )
    return any(depth > _MOST_DEPTH for depth in depths)

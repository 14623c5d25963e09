"""Opens an HTML page, and offers each reading that a browser with JavaScript off could show."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from urllib.parse import urlsplit

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from raven_gate.sources.formats.body import SourceBody
from raven_gate.sources.formats.html import shortcut
from raven_gate.sources.formats.html.appearance import Kind
from raven_gate.sources.formats.html.layout import SEEN, Layout
from raven_gate.sources.formats.html.likely_parts import PartFinder
from raven_gate.sources.formats.html.metadata import Metadata
from raven_gate.sources.formats.html.sheets import Sheets
from raven_gate.sources.match.document import Document
from raven_gate.sources.match.reading import Reading
from raven_gate.sources.refresh import destination
from raven_gate.sources.unread import Reason, UnreadError
from raven_gate.text.boundaries import Extent
from raven_gate.text.spacing import tidy

# The parser's time grows with the square of the depth. Browsers stop nesting at 512.
_MOST_DEPTH = 20_000
_UNCLOSED_TAGS = "area|br|col|dd|dt|hr|img|input|li|link|meta|option|p|source|td|th|tr|wbr"
_NESTING_TAG = rf"(?i)<(/?)(?!(?:{_UNCLOSED_TAGS})\b)[a-z][^<>]*+(?<!/)>"
_HUGE_TAGS, _HUGE_BYTES = 150_000, 10_000_000  # The tree of such a page takes most of a reader's memory.
_METADATA = 'title, meta, h1, h2, h3, time, script[type="application/ld+json" i]'
# Every page is asked for all three, so one walk of the tree finds them. A refresh in <noscript> leads to a
# page that asks for JavaScript, so it is not followed.
_DIRECTIVES = 'style, template[shadowrootmode], meta[http-equiv="refresh" i]:not(noscript *)'

_AS_SHOWN = SEEN & ~Kind.SOURCE_CASE | Kind.SHOWN_CASE
_SELECTED = Kind.STRUCK | Kind.INVISIBLE | Kind.RUBY  # A browser copies these along with what is seen.
_HIDDEN = Kind.HIDDEN | Kind.BY_SHEET
# Each with its caveat. A reader may type or copy any of those that have none.
_READINGS = (
    (SEEN, ""),
    (SEEN | Kind.RUBY, ""),
    (SEEN | Kind.RUBY | Kind.RUBY_BRACKETS, ""),
    (SEEN & ~Kind.FOOTNOTE_MARK, ""),
    (_AS_SHOWN, ""),
    (_AS_SHOWN | Kind.RUBY, ""),
    (SEEN | Kind.STRUCK, "it has text that the page strikes out"),
    (SEEN | _SELECTED, "it has text that the page keeps out of sight"),
    (_AS_SHOWN | _SELECTED, "it has text that the page keeps out of sight"),
    (SEEN & ~Kind.UNSELECTABLE, "it leaves out text that a browser shows but does not copy"),
    (_AS_SHOWN & ~Kind.UNSELECTABLE | _SELECTED, "it leaves out text that a browser shows but does not copy"),
    (SEEN | _SELECTED | Kind.BY_SHEET, "it has text that the page's stylesheet hides"),
    (SEEN | _SELECTED | _HIDDEN, "it is only in text that the page hides at first"),
)


class HtmlDocument(Document):
    def __init__(self, source: str | bytes, url: str) -> None:
        """Bytes are taken as UTF-8."""
        data = source.encode(errors="replace") if isinstance(source, str) else source
        tags = data.count(b"<") if len(data) > 3 * _MOST_DEPTH else 0
        if tags > _MOST_DEPTH and _too_deep(data):
            raise UnreadError(Reason.TOO_COMPLEX, f"the page nests elements more than {_MOST_DEPTH:,} deep")
        self._data, self._url = data[-_HUGE_BYTES:], url
        self._is_huge = tags > _HUGE_TAGS or len(data) > _HUGE_BYTES
        self._parse(data)
        title = self._root.css_first("title:not(svg title)")
        self.title = tidy(title.text()) if title else ""

    def _parse(self, source: str | bytes) -> None:
        self._tree = LexborHTMLParser(source, options=LexborDocumentOptions.WO_EVENTS)
        assert self._tree.root
        self._root = self._tree.root
        self._body = self._tree.body or self._root
        directives = self._root.css(_DIRECTIVES)
        if any(node.tag == "template" for node in directives):
            from raven_gate.sources.formats.html import shadow_roots

            shadow_roots.attach(self._root)
            directives = self._root.css(_DIRECTIVES)
        self._sheets = Sheets(self._root, [node for node in directives if node.tag == "style"])
        self._finder = PartFinder(self._body)
        self._refreshes = [node for node in directives if node.tag == "meta"]
        self._metadata = Metadata(self._tree)

    @cached_property
    def _source(self) -> str:
        return self._data.decode(errors="replace")

    @cached_property
    def _layout(self) -> Layout:
        layout = Layout(self._body, self._sheets.declared(self._root.traverse()))
        if self._is_huge:  # Free the tree before the text is copied into readings.
            self._parse("".join(node.html or "" for node in self._root.css(_METADATA)[:1000]))
        return layout

    @cached_property
    def displayed(self) -> Reading:
        return self._layout.reading()

    @property
    def whole(self) -> Reading:
        return self._layout.reading(SEEN | _SELECTED | _HIDDEN)

    def quick_match(self, excerpt: str) -> tuple[Reading, Extent] | None:
        if "_layout" in vars(self):  # An earlier excerpt has paid for the whole page.
            return None
        return shortcut.find(self._finder, self._sheets, excerpt)

    def other_readings(self, excerpt: str) -> Iterator[tuple[Reading, str]]:
        layout = self._layout
        alt_text = Kind.ALT_TEXT if any(alt in excerpt for alt in layout.alt_texts) else Kind.PLAIN
        tried = {SEEN & layout.kinds}
        for kinds, caveat in _READINGS:
            for choice in kinds & layout.kinds, kinds & layout.kinds | alt_text:
                if choice not in tried:
                    tried.add(choice)
                    yield layout.reading(choice), caveat

    def doubt(self, reading: Reading, passage: str) -> str:
        # Another window size, or a stylesheet that was not fetched, may show what is left out.
        if self._layout.skips_hidden(reading, passage):
            return "it matches only if text that the page's stylesheet hides is left out"
        return ""

    @cached_property
    def headlines(self) -> Sequence[str]:
        return self._metadata.headlines()

    @cached_property
    def dates(self) -> Sequence[str]:
        return self._metadata.dates()

    def headings(self) -> Sequence[str]:
        return self._metadata.headings()

    def credits(self) -> Sequence[str]:
        return [*self._metadata.credits(), urlsplit(self._url).hostname or ""]

    def opening(self) -> str:
        # A page with a title opens with its menu and with links to other pages.
        return "" if self.title and self.headings() else super().opening()

    def refresh(self) -> str:
        for meta in self._refreshes:
            if location := destination(meta.attrs.sget("content"), self._url):
                return location
        return ""

    @cached_property
    def obstacle(self) -> UnreadError | None:
        from raven_gate.sources.formats.html.stand_ins import obstacle

        return obstacle(self._url, self.title, self.displayed.flat, self._source) or super().obstacle

    def stand_in(self, lacks_title: bool) -> UnreadError | None:
        from raven_gate.sources.formats.html import stand_ins

        return (
            self.obstacle
            or stand_ins.teaser(self._body, self.whole.text, self._metadata)
            or stand_ins.bare_frame(self._body, self.whole.text, self._source)
            or stand_ins.download_page(self._body, self.whole.text)
            or (stand_ins.other_page(self.title, self.displayed.text, self._source) if lacks_title else None)
        )

    def markdown(self) -> str:
        if self._is_huge:  # Converting it would take several seconds a megabyte.
            return super().markdown()
        from raven_gate.sources.formats.html.as_markdown import as_markdown  # Slow to import.

        return as_markdown(self._body, self._layout.unseen, self._url)


class RoutePage(HtmlDocument):
    """A service's record of the cited work. However short it is, it stands in for no other page."""

    def __init__(self, body: SourceBody) -> None:
        super().__init__(body.utf8(), body.url)
        self.obstacle = None

    def stand_in(self, lacks_title: bool) -> UnreadError | None:
        return None


def _too_deep(source: bytes) -> bool:
    depth = 0
    for tag in re.finditer(_NESTING_TAG.encode(), source):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > _MOST_DEPTH:
            return True
    return False

"""Walks an HTML tree and lays out its text as a browser does: blocks apart, inline elements run together."""

import re
from collections.abc import Callable
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from raven_gate.sources.formats.html import appearance, footnotes, spacing
from raven_gate.sources.formats.html.appearance import BLOCKS, HEADINGS, KIND_OF_TAG, UNRENDERED, Kind
from raven_gate.sources.formats.html.spacing import AFTER_NOTE, END_SHIFT, HEADING, SUB, SUP
from raven_gate.sources.formats.html.styles import Declared, Style, cascade
from raven_gate.sources.match.reading import ALT, BREAK, END_ALT, Reading, without
from raven_gate.text.spacing import tidy

SEEN = (
    Kind.FOOTNOTE_MARK | Kind.SOURCE_CASE | Kind.UNSELECTABLE
)  # What a reader takes for the page's wording.

# How MathML sets the children after the first. Run together, a half would read as 12.
_OPERANDS = {"msup": [SUP], "msub": [SUB], "msubsup": [SUB, SUP], "mfrac": [BREAK], "mroot": [BREAK]}
# Elements that change how their content reads, whatever their style.
SPECIAL = UNRENDERED | {"sup", "sub", "details", "img", *KIND_OF_TAG, *_OPERANDS}
_SHIFTS = {"sup": SUP, "super": SUP, "sub": SUB}
_TRANSFORMS: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "capitalize": lambda text: re.sub(r"(?<![\w'’])\w", lambda letter: letter[0].upper(), text),
}
_unmarked = re.compile("[\ufdd0-\ufdef]").sub  # A page's own noncharacters must not pass for marks.
_PIECES_A_RUN = 10_000  # A string for each node of a huge page would take more memory than its text.


class _Inherited(NamedTuple):
    """What an element passes on to its children."""

    kind: Kind = Kind.PLAIN
    transform: str = ""
    is_flex: bool = False
    if_visible: Kind = Kind.PLAIN  # The kind of a child that says `visibility: visible`.

    def passed_on(self, style: Style, own_kind: Kind) -> "_Inherited":
        """Returns what a child with this style passes on in its turn."""
        transform, display = style.get("text-transform", "inherit"), style.get("display", "")
        if transform in ("inherit", "unset"):
            transform = self.transform
        kind, if_visible = self.kind, self.if_visible
        if style.get("visibility") == "visible":
            kind = if_visible
        if own_kind:
            kind |= own_kind
            is_lasting = appearance.takes_no_room(style)
            if_visible |= own_kind if is_lasting else own_kind & ~(Kind.HIDDEN | Kind.BY_SHEET)
        is_flex = appearance.parts_children(display)
        return _Inherited(kind, transform if transform in _TRANSFORMS else "", is_flex, if_visible)


class Layout:
    """Holds an element's text as runs, each of one Kind. Every Reading is a choice among the runs."""

    def __init__(self, root: LexborNode, from_sheets: Declared) -> None:
        self.kinds = Kind.PLAIN  # All that occur.
        self.alt_texts: set[str] = set()
        self.unseen: set[int] = set()  # The `mem_id` of each element that no reader sees.
        self._from_sheets, self._own = from_sheets, appearance.own_styles(root, from_sheets)
        self._runs: list[tuple[int, str]] = []
        self._pieces: list[str] = []
        self._kind = Kind.PLAIN
        self._shifts = {link.mem_id: SUP for link in footnotes.bare_links(root)}
        self._summaries: dict[int, _Inherited] = {}  # Each is shown although its `<details>` is closed.
        self._readings: dict[Kind, Reading] = {}
        self._styled = {*from_sheets, *self._own, *self._shifts}
        if root.tag == "body":  # A body is hidden only until a script has run, so that it does not flash.
            self._styled.discard(root.mem_id)
        self._walk(root)

    def reading(self, kinds: Kind = SEEN) -> Reading:
        """Reads the plain text together with that of these kinds."""
        kinds &= self.kinds
        if kinds not in self._readings:
            left_out = ~int(kinds)
            raw = "".join([text for kind, text in self._runs if not kind & left_out])
            self._readings[kinds] = spacing.reading(raw)
        return self._readings[kinds]

    def sure_text(self, kinds: Kind) -> str:
        """Reads as `reading` does, but leaves a sign wherever text is left out."""
        left_out = ~int(kinds)
        return spacing.reading(
            "".join("\ufffc" if kind & left_out else text for kind, text in self._runs)
        ).flat

    def skips_hidden(self, reading: Reading, passage: str) -> bool:
        """Tells whether a passage of one of these readings runs across text that a stylesheet hides."""
        kinds = next(kinds for kinds, each in self._readings.items() if each is reading)
        fuller = self.reading(kinds | Kind.BY_SHEET)
        return (
            fuller is not reading
            and passage not in fuller.flat
            and without(" ", passage) not in fuller.unspaced
        )

    def _walk(self, root: LexborNode) -> None:
        """Uses a stack and not recursion, since a page may nest thousands of elements deep."""
        pieces, styled = self._pieces, self._styled
        stack: list[tuple[LexborNode, _Inherited, str, str]] = []
        node: LexborNode | None = root
        state = _Inherited()
        while True:
            if node is None:
                node, outer, closing, after = stack.pop()
                if closing:
                    pieces.append(closing)
                if outer is not state:
                    self._switch(outer.kind)
                    state = outer
                    pieces.append(after)
                if not stack:
                    return self._end_run()
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if not text.isascii():
                    text = _unmarked("\ufffd", text)
                if state.transform:
                    self._add_transformed(text, state)
                else:
                    pieces.append(text)
            elif tag in UNRENDERED or tag == "-comment":
                if node is root:
                    return None
            else:
                if tag in SPECIAL or state.is_flex or (styled and node.mem_id in styled):
                    inner, closing, after = self._open(node, tag, state)
                    stack.append((node, state, closing, after))
                    state = inner
                elif tag in BLOCKS:
                    if len(pieces) > _PIECES_A_RUN:
                        self._end_run()
                    pieces.append(HEADING if tag in HEADINGS else BREAK)
                    stack.append((node, state, BREAK, ""))
                else:
                    stack.append((node, state, "", ""))
                node = node.first_child
                continue
            node = node.next

    def _open(self, node: LexborNode, tag: str, outer: _Inherited) -> tuple[_Inherited, str, str]:
        """Begins an element. Returns what it passes on, and the marks for the end of its run and after."""
        outer = self._summaries.get(node.mem_id, outer)
        style, own_kind = self._style(node)
        if tag in KIND_OF_TAG:
            own_kind |= KIND_OF_TAG[tag]
        before, after = spacing.edges(tag, appearance.flow_of(tag, style, outer.is_flex))
        opening = self._shift(node, tag, style)
        closing = END_SHIFT if opening in (SUP, SUB) else ""
        if opening == SUP and footnotes.is_mark(node):
            own_kind |= Kind.FOOTNOTE_MARK
            after = AFTER_NOTE + after
        if takes_no_room := appearance.takes_no_room(style):  # So it does not part the text around it.
            opening, closing, before, after = before + opening, closing + after, "", ""
        if takes_no_room or Kind.INVISIBLE in own_kind:
            self.unseen.add(node.mem_id)
        inner = outer.passed_on(style, own_kind)

        if tag == "img" and (alt := _unmarked("\ufffd", tidy(node.attrs.sget("alt")))):
            self.alt_texts.add(alt)
            inner = inner.passed_on({}, Kind.ALT_TEXT)
            opening += ALT + alt + END_ALT
        elif tag in _OPERANDS:
            for operand, mark in zip(list(node.iter())[1:], _OPERANDS[tag], strict=False):
                self._shifts[operand.mem_id] = mark
                self._styled.add(operand.mem_id)
        elif tag == "details" and "open" not in node.attrs:
            if summary := next((child for child in node.iter() if child.tag == "summary"), None):
                self._summaries[summary.mem_id] = inner
                self._styled.add(summary.mem_id)
            inner = inner.passed_on({"display": "none"}, Kind.HIDDEN)

        self._pieces.append(before)
        self._switch(inner.kind)
        self._pieces.append(opening)
        return inner, closing, after

    def _style(self, node: LexborNode) -> tuple[Style, Kind]:
        """Works out an element's style, and the Kind that this gives its text."""
        own, from_sheets = self._own.get(node.mem_id, []), self._from_sheets.get(node.mem_id, [])
        if not (own or from_sheets):
            return {}, Kind.PLAIN
        style = cascade(from_sheets + own)
        kind = appearance.kind_of(node, style)
        if Kind.HIDDEN in kind and not appearance.is_hidden(cascade(own)):
            kind ^= Kind.HIDDEN | Kind.BY_SHEET
        return style, kind

    def _shift(self, node: LexborNode, tag: str, style: Style) -> str:
        """Returns the mark that raises or lowers an element's text, if any."""
        if shift := self._shifts.get(node.mem_id) or _SHIFTS.get(tag):
            return shift
        shift = _SHIFTS.get(style.get("vertical-align", ""), "")
        # A longer text with `vertical-align` is only being lined up with its neighbours.
        return shift if shift and tag not in BLOCKS and footnotes.short_text(node) else ""

    def _add_transformed(self, text: str, state: _Inherited) -> None:
        shown = _TRANSFORMS[state.transform](text)
        if shown == text:
            self._pieces.append(text)
            return
        for case, letters in (Kind.SOURCE_CASE, text), (Kind.SHOWN_CASE, shown):
            self._switch(state.kind | case)
            self._pieces.append(letters)
        self._switch(state.kind)

    def _switch(self, kind: Kind) -> None:
        if kind != self._kind:
            self._end_run()
            self._kind = kind

    def _end_run(self) -> None:
        if text := "".join(self._pieces):
            self._runs.append((int(self._kind), text))
            self.kinds |= self._kind
        self._pieces.clear()

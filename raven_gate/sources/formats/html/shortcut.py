"""Settles most excerpts by laying out only the block that holds them.

This only ever confirms a plain match, and only where the whole page's layout would find one too. For
anything else it gives up, and the whole page is read.
"""

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from raven_gate.sources.formats.html import appearance, css_search, styles
from raven_gate.sources.formats.html.appearance import BLOCKS, Kind
from raven_gate.sources.formats.html.layout import SEEN, SPECIAL, Layout
from raven_gate.sources.formats.html.likely_parts import Part, PartFinder
from raven_gate.sources.formats.html.sheets import Sheets
from raven_gate.sources.formats.html.spacing import CLOSING, OPENING
from raven_gate.sources.formats.html.styles import Style
from raven_gate.sources.match import verbatim
from raven_gate.sources.match.reading import Reading, without
from raven_gate.text.boundaries import Extent, cuts_end, cuts_start

_MOST_PARTS = 4
_AROUND = 16  # Further than the test for a cut word, number or scale word looks.
_SCALES = (" million", " 万")
_NOT_PLAIN = SPECIAL | {"dialog"}
# A stylesheet cannot change whether these are part of what is seen.
_UNSTYLED = Kind.FOOTNOTE_MARK | Kind.UNSELECTABLE | Kind.ALT_TEXT
_WORST = {"position": "absolute", "overflow": "hidden"}  # What another rule could add to conceal more.
_FREE_SPACE = rf" (?:(?={CLOSING})|(?<=[{re.escape(OPENING)}] ))"


def find(finder: PartFinder, sheets: Sheets, excerpt: str) -> tuple[Reading, Extent] | None:
    """Finds a block that shows a tidy excerpt in plain sight."""
    if found := _find(finder, sheets, excerpt):
        text, (start, end) = found[0].text, found[1]
        # A style can put a block on the line of the text before it, which may hold the start of its number.
        if start == 0 and cuts_start(f"1 {text[:_AROUND]}", 2):
            return None
        # A number at the very end of a block may have its scale word in the next.
        if end == len(text) and text[-1].isalnum() and any(cuts_end(text + each, end) for each in _SCALES):
            return None
    return found


def _find(finder: PartFinder, sheets: Sheets, excerpt: str) -> tuple[Reading, Extent] | None:
    for part in islice(finder.likely_parts(excerpt), _MOST_PARTS):
        if not _has_plain_surroundings(part):
            continue
        layout = Layout(part.root, {})
        reading = layout.reading()
        span = verbatim.find(reading, excerpt)
        if span and not sheets.texts:
            return reading, span
        if sheets.texts and (span or without(" ", excerpt) in reading.unspaced):
            suspects = _suspects(sheets, part)
            passage = _with_neighbours(reading, span) if span else ""
            if span and not _sheets_may_matter(sheets, part, suspects, layout, passage):
                return reading, span
            return _find_styled(sheets, part, suspects, excerpt)  # Too costly to try on a second part.
    return None


def _has_plain_surroundings(part: Part) -> bool:
    """Tells whether the tags and attributes around a part leave it to read as it would alone."""
    for node in part.ancestors:
        if node.tag in _NOT_PLAIN or "hidden" in node.attrs or _may_conceal_itself(node):
            return False
    return not any(appearance.parts_children(node.attrs.sget("style").lower()) for node in part.container)


def _suspects(sheets: Sheets, part: Part) -> set[int]:
    """Finds the `mem_id` of each element in or around a part that some style may conceal."""
    filled = [node for node in part.elements if node.first_child or node.tag in BLOCKS]
    candidates = sheets.candidates(css_search.CONCEALS, filled + part.surroundings)
    found = {node.mem_id for node, block in candidates if _conceals(node, block)}
    return found | {node.mem_id for node in filled if _may_conceal_itself(node)}


def _sheets_may_matter(sheets: Sheets, part: Part, suspects: set[int], layout: Layout, passage: str) -> bool:
    """Tells whether a sheet could hide some of a passage, show more within it, or part two of its words."""
    if any(node.mem_id in suspects for node in part.surroundings):
        return True
    if suspects:
        layout = Layout(part.root, part.for_layout({each: [("display", "none", True)] for each in suspects}))
        if passage not in f" {layout.reading().flat} ":  # What is left may be spelled in another way.
            return True
    if layout.kinds & ~_UNSTYLED and passage not in f" {layout.sure_text(SEEN & _UNSTYLED)} ":
        return True
    # With a space at each element's edge, the passage is still there unless a word spans two elements.
    apart = f" {' '.join(part.root.text(separator=' ').split())} "
    if passage in apart or re.sub(_FREE_SPACE, "", passage) in re.sub(_FREE_SPACE, "", apart):
        return False
    return any(sheets.candidates(css_search.PARTS, part.elements + part.container))


def _with_neighbours(reading: Reading, span: Extent) -> str:
    """Returns a match with as much text on each side as shows that it cuts no word or number."""
    text, start, end = f" {reading.flat} ", span[0] + 1, span[1] + 1
    before = 1 if text[start - 1] == " " and not text[start].isdecimal() else _AROUND
    after = 1 if text[end] == " " and not text[end - 1].isalnum() else _AROUND
    return text[max(0, start - before) : end + after]


def _may_conceal_itself(node: LexborNode) -> bool:
    return "style" in node.attrs and css_search.may_conceal(node.attrs.sget("style"))


def _conceals(node: LexborNode, block: str) -> bool:
    """Tells whether a rule's block could conceal an element, given the worst from any other rule."""
    return not block or _changes_text(node, styles.cascade(styles.attribute(block)) | _WORST)


def _changes_text(node: LexborNode, style: Style) -> bool:
    return bool(appearance.kind_of(node, style) & ~SEEN) or style.get("vertical-align") in ("super", "sub")


def _find_styled(
    sheets: Sheets, part: Part, suspects: set[int], excerpt: str
) -> tuple[Reading, Extent] | None:
    """Finds the excerpt in a part that is laid out under the page's sheets, as the whole page would be."""
    outer = [node for node in part.surroundings if node.mem_id in suspects]
    declared = sheets.declared(outer + part.container + part.elements)

    def style_of(node: LexborNode) -> Style:
        return styles.cascade(declared.get(node.mem_id, []) + styles.attribute(node.attrs.sget("style")))

    if any(_changes_text(node, style_of(node)) for node in outer):
        return None
    if any(appearance.parts_children(style_of(node).get("display", "")) for node in part.container):
        return None
    layout = Layout(part.root, part.for_layout(declared))
    reading = layout.reading()
    span = verbatim.find(reading, excerpt)
    return (reading, span) if span and not layout.skips_hidden(reading, reading.flat[slice(*span)]) else None

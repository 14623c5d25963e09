"""The text of an HTML tree as a browser lays it out: blocks apart, inline elements run together."""

import re
from functools import cached_property

from selectolax.lexbor import LexborHTMLParser, LexborNode

from raven_gate.sources.reading import (
    ALT,
    BREAK,
    END_ALT,
    MARKS,
    RAISED,
    SHIFTED,
    SUBSCRIPT,
    SUPERSCRIPT,
    Reading,
    unwrap_cjk,
    without,
)
from raven_gate.sources.styles import Declared, cascade, declarations
from raven_gate.text import tidy

# Elements whose content is never selected as text.
UNRENDERED = set(
    """script style template title iframe noembed noframes video audio canvas select textarea datalist
    rp desc metadata defs symbol annotation annotation-xml meter progress""".split()
)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    """address article aside blockquote br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li listing main menu nav ol p plaintext pre
    search section summary table td text th tr ul xmp""".split()
)
_SPECIAL = UNRENDERED | {"sup", "sub", "details", "img"}
_INLINE_DISPLAYS = ("inline", "contents", "ruby")
_BLOCK_DISPLAYS = ("block", "flex", "flow-root", "grid", "list-item", "table")

# Scaffolding that is written into the tree and gone from a Reading. It goes on from the marks there.
_HIDE, _END_HIDE, _HEADING, _SUP, _SUB, _END_SHIFT, _NODE_EDGE = map(chr, range(0xFDE0, 0xFDE7))
_HIDDEN_EDGE = re.compile(f"([{_HIDE}{_END_HIDE}])")
_ALT_TEXT = re.compile(f"{ALT}[^{END_ALT}]*{END_ALT}")
_SHIFT = re.compile(f"([{_SUP}{_SUB}])([^{_SUP}{_SUB}{_END_SHIFT}]*){_END_SHIFT}")
_NUMERIC = re.compile(r"[-−–+]?\d|[-−–+]$")
_SHIFTED = {
    mark: {ord(plain): SHIFTED + shifted for plain, shifted in forms.items()}
    for mark, forms in ((_SUP, SUPERSCRIPT), (_SUB, SUBSCRIPT))
}


class Layout:
    """Writes marks into the tree, then takes its text in one pass. Each Reading is cut from that text."""

    def __init__(self, tree: LexborHTMLParser, sheets: Declared | None = None) -> None:
        """Without `sheets`, only the browser's defaults and `style` attributes apply."""
        self.alt_texts: set[str] = set()
        self._body = tree.body
        if self._body:
            self._mark(self._body, sheets)
        self._raw = self._body.text_lexbor() if self._body else ""
        self.hides_text = _HIDE in self._raw

    def reading(self, *, hidden: bool = False, alt_text: bool = False) -> Reading:
        raw = without(_HIDE + _END_HIDE, self._raw) if hidden else _shown(self._raw)
        if not alt_text:
            raw = _ALT_TEXT.sub("", raw)
        if _END_SHIFT in raw:
            raw = without(_SUP + _SUB + _END_SHIFT, _SHIFT.sub(_shifted, raw))
        opening, *sections = unwrap_cjk(raw).split(_HEADING)
        return Reading([("", opening), *((None, section) for section in sections)])

    @cached_property
    def pieces(self) -> list[str]:
        """The unspaced text of each shown text node: the units that a stylesheet can hide."""
        raw = _ALT_TEXT.sub("", _shown(self._body.text(separator=_NODE_EDGE))) if self._body else ""
        raw = without(MARKS + BREAK + _HEADING + _SUP + _SUB + _END_SHIFT, raw)
        return list(filter(None, without(" ", tidy(raw)).split(_NODE_EDGE)))

    def _mark(self, body: LexborNode, sheets: Declared | None) -> None:
        styles = _styles(body, sheets or {})
        unrendered = []
        for node in list(body.traverse()):
            tag = node.tag
            block = tag in _BLOCKS
            if style := styles.get(node.mem_id):
                block = _apply(style, node, block, floats_run_on=sheets is not None)
            if block:
                node.insert_before(_HEADING if tag in _HEADINGS else BREAK)
                node.insert_after(BREAK)
            if tag not in _SPECIAL:
                continue
            if tag in UNRENDERED:
                unrendered.append(node)
            elif tag in ("sup", "sub"):
                node.insert_before(_SUP if tag == "sup" else _SUB)
                node.insert_after(_END_SHIFT)
            elif tag == "details" and "open" not in node.attrs:
                _close(node)
            elif tag == "img" and (alt := tidy(node.attrs.sget("alt"))):
                self.alt_texts.add(alt)
                node.insert_before(ALT + alt + END_ALT)
        for node in unrendered:
            node.decompose(recursive=False)


def hidden_elements(body: LexborNode) -> list[LexborNode]:
    styles = _styles(body, {})
    return [node for node in body.traverse() if styles.get(node.mem_id, {}).get("display") == "none"]


def _styles(body: LexborNode, sheets: Declared) -> dict[int, dict[str, str]]:
    declared = dict(sheets)
    for node in body.css("[hidden], dialog:not([open])"):
        declared[node.mem_id] = [("display", "none", ""), *sheets.get(node.mem_id, ())]
    for node in body.css("[style]"):
        if inline := declarations(node.attrs.sget("style")):
            declared[node.mem_id] = [*declared.get(node.mem_id, ()), *inline]
    # A body is hidden only until a script has run, so that it does not flash unstyled.
    declared.pop(body.mem_id, None)
    return {node: cascade(each) for node, each in declared.items()}


def _apply(style: dict[str, str], node: LexborNode, block: bool, floats_run_on: bool) -> bool:
    """Marks what the style hides or sets apart, and says whether the element is a block."""
    display = style.get("display", "")
    invisible = style.get("visibility") in ("hidden", "collapse") and not node.css_first("[style*=visible]")
    if display == "none" or invisible:
        # The caller's breaks go inside these, so a hidden block does not split the text around it.
        node.insert_before(_HIDE)
        node.insert_after(_END_HIDE)
    if "flex" in display or "grid" in display:
        for child in list(node.iter()):
            child.insert_before(BREAK)
            child.insert_after(BREAK)
    if node.tag in ("br", "td", "th", "tr"):
        return True
    if style.get("float") in ("left", "right") or style.get("position") in ("absolute", "fixed"):
        # A selection has no break around a float, whether it is a drop cap or a menu item.
        return block and (not floats_run_on or node.tag in _HEADINGS or node.tag == "p")
    if display.startswith(_INLINE_DISPLAYS):
        return False
    return block or display.startswith(_BLOCK_DISPLAYS)


def _close(details: LexborNode) -> None:
    children = list(details.iter(include_text=True))
    summary = next((child for child in children if child.tag == "summary"), None)
    for child in children:
        if child is not summary:
            child.insert_before(_HIDE)
            child.insert_after(_END_HIDE)


def _shown(raw: str) -> str:
    if _HIDE not in raw:
        return raw
    kept, depth = [], 0
    for piece in _HIDDEN_EDGE.split(raw):
        if piece in (_HIDE, _END_HIDE):
            depth += 1 if piece == _HIDE else -1
        elif depth <= 0:
            kept.append(piece)
    return "".join(kept)


def _shifted(found: re.Match[str]) -> str:
    mark, content = found.groups()
    words = content.strip()
    if _NUMERIC.match(words):
        return content.translate(_SHIFTED[mark])
    if mark == _SUP and tidy(words) == words != "" and BREAK not in words and _HEADING not in words:
        return content.replace(words, RAISED + words + RAISED)
    return content

"""The text of an HTML tree as a browser lays it out: blocks apart, inline elements run together."""

import re
from collections.abc import Mapping

from selectolax.lexbor import LexborHTMLParser, LexborNode

from raven_gate.sources.reading import (
    ALT,
    BREAK,
    END_ALT,
    RAISED,
    SHIFTED,
    SUBSCRIPT,
    SUPERSCRIPT,
    Reading,
    unwrap_cjk,
    without,
)
from raven_gate.text import tidy

Style = Mapping[str, str]

# Elements whose content is never selected as text.
UNRENDERED = """script style template title iframe noembed noframes video audio canvas select textarea
    datalist rp desc metadata defs symbol annotation annotation-xml meter progress""".split()  # noqa: SIM905
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | set(
    """address article aside blockquote br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li listing main menu nav ol p plaintext pre
    search section summary table td text th tr ul xmp""".split()  # noqa: SIM905
)
_INLINE_DISPLAYS = ("inline", "contents", "ruby", "initial", "unset")

# Scaffolding that is written into the tree and gone from a Reading. It goes on from the marks there.
_HIDE, _END_HIDE, _HEADING, _SUP, _SUB, _END_SHIFT = "\ufde0\ufde1\ufde2\ufde3\ufde4\ufde5"
_HIDDEN_EDGE = re.compile(f"([{_HIDE}{_END_HIDE}])")
_ALT_TEXT = re.compile(f"{ALT}[^{END_ALT}]*{END_ALT}")
_SHIFT = re.compile(f"([{_SUP}{_SUB}])([^{_SUP}{_SUB}{_END_SHIFT}]*){_END_SHIFT}")
_NUMERIC = re.compile(r"[-−–+]?\d|[-−–+]$")
_SHIFTED = {
    mark: {ord(plain): SHIFTED + shifted for plain, shifted in forms.items()}
    for mark, forms in ((_SUP, SUPERSCRIPT), (_SUB, SUBSCRIPT))
}
_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|float|position|text-transform|white-space)\s*:\s*([\w -]*\w)\s*(!\s*important)?"
)


class Layout:
    """Writes marks into the tree, then takes its text in one pass. Each Reading is cut from that text."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self.refreshes = [
            meta.attrs.sget("content")
            for meta in tree.tags("meta")
            if meta.attrs.sget("http-equiv").lower() == "refresh" and not _inside(meta, "noscript")
        ]
        self.raw = _marked_text(tree.body) if tree.body else ""
        self.hides_text = _HIDE in self.raw

    def reading(self, hidden: bool = False, alt_text: bool = False) -> Reading:
        raw = without(_HIDE + _END_HIDE, self.raw) if hidden else _shown(self.raw)
        if not alt_text:
            raw = _ALT_TEXT.sub("", raw)
        if _END_SHIFT in raw:
            raw = without(_SUP + _SUB + _END_SHIFT, _SHIFT.sub(_shifted, raw))
        opening, *sections = unwrap_cjk(raw).split(_HEADING)
        caveat = "it is only in text that the page hides at first" * hidden
        return Reading([("", opening), *((None, section) for section in sections)], caveat)


def declarations(css: str) -> dict[str, str]:
    """Those of a style attribute or rule that bear on which text is shown, and how it is spaced."""
    found = sorted(_DECLARATION.findall(css.lower()), key=lambda declaration: bool(declaration[2]))
    return {name: value for name, value, _ in found}


def _marked_text(body: LexborNode) -> str:
    styles = {node.mem_id: declarations(node.attrs.sget("style")) for node in body.css("[style]")}
    for node in body.css("[hidden], dialog:not([open])"):
        styles[node.mem_id] = {"display": "none"} | styles.get(node.mem_id, {})
    unrendered = []
    for node in list(body.traverse()):
        tag = node.tag
        block = tag in _BLOCKS
        if styles and (style := styles.get(node.mem_id)):
            block = _apply(style, node, block)
        if block:
            node.insert_before(_HEADING if tag in _HEADINGS else BREAK)
            node.insert_after(BREAK)
            if tag == "details" and "open" not in node.attrs:
                _close(node)
        elif tag == "img":
            if alt := tidy(node.attrs.sget("alt")):
                node.insert_before(ALT + alt + END_ALT)
        elif tag in ("sup", "sub"):
            node.insert_before(_SUP if tag == "sup" else _SUB)
            node.insert_after(_END_SHIFT)
        if tag in _UNRENDERED:
            unrendered.append(node)
    for node in unrendered:
        node.decompose(recursive=False)
    return body.text_lexbor()


_UNRENDERED = set(UNRENDERED)


def _apply(style: Style, node: LexborNode, block: bool) -> bool:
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
    if style.get("float") in ("left", "right") or style.get("position") in ("absolute", "fixed"):
        return True
    if display in ("", "none", "inherit", "revert") or node.tag == "br":
        return block
    return not display.startswith(_INLINE_DISPLAYS)


def _close(details: LexborNode) -> None:
    children = list(details.iter(include_text=True))
    summary = next((child for child in children if child.tag == "summary"), None)
    for child in children:
        if child is not summary:
            child.insert_before(_HIDE)
            child.insert_after(_END_HIDE)


def _inside(node: LexborNode | None, tag: str) -> bool:
    while node and node.tag != tag:
        node = node.parent
    return node is not None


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

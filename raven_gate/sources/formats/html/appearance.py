"""Decides from an element's tag and style whether a reader sees it, and how it flows."""

import re
from enum import Enum, IntFlag, auto

from selectolax.lexbor import LexborNode

from raven_gate.sources.formats.html import css_search, styles
from raven_gate.sources.formats.html.styles import Declared, Style

# Elements whose content is never selected as text.
UNRENDERED = set(
    """script style template title iframe noembed noframes video audio canvas select textarea datalist
    desc metadata defs symbol annotation annotation-xml meter progress""".split()
)
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | set(
    """address article aside blockquote br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li listing main menu mtd nav ol p plaintext
    pre search section summary table td text th tr ul xmp""".split()
)
_ALWAYS_APART = ("br", "td", "th", "tr")
_INLINE_DISPLAYS = ("inline", "contents", "ruby", "initial", "unset")
_BLOCK_DISPLAYS = ("block", "flex", "flow-root", "grid", "list-item", "table", "-webkit-box", "-webkit-flex")
_CONCEALING = set("opacity left top clip height max-height clip-path color font-size text-indent".split())
_ZERO = r"(?:0?\.)?0+(?:[a-z]+|%)?"
_FAR_OFF = r"-\d{3,}(?:\.\d+)?[a-z%]+"
_CLIPPED = r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%\)"


class Kind(IntFlag):
    """The kinds of text that one reading of a page has and another leaves out."""

    PLAIN = 0
    HIDDEN = auto()  # By its own attributes, or in a closed `<details>`.
    BY_SHEET = auto()  # Hidden by a `<style>` element.
    INVISIBLE = auto()  # It can be selected but not seen: transparent, clipped or off the screen.
    UNSELECTABLE = auto()  # It is seen, but a browser does not copy it.
    STRUCK = auto()
    RUBY = auto()
    RUBY_BRACKETS = auto()
    ALT_TEXT = auto()
    FOOTNOTE_MARK = auto()
    SOURCE_CASE = auto()  # Under `text-transform`, the letters as they are written,
    SHOWN_CASE = auto()  # and as they are shown.


KIND_OF_TAG = dict.fromkeys(("del", "s", "strike"), Kind.STRUCK) | {"rt": Kind.RUBY, "rp": Kind.RUBY_BRACKETS}


class Flow(Enum):
    INLINE = auto()
    BLOCK = auto()
    INLINE_BOX = auto()  # Such as `inline-block`.
    FLOATING = auto()  # A float, or a box in an absolute position.


def own_styles(root: LexborNode, from_sheets: Declared) -> Declared:
    """Finds what elements declare by their attributes, with the browser's own rule for `hidden` first."""
    declared: Declared = {}
    for node in root.css("[style], [hidden], dialog"):
        attributes = node.attrs
        if "hidden" in attributes or (node.tag == "dialog" and "open" not in attributes):
            declared[node.mem_id] = [("hidden", "", False)]
        style = attributes.sget("style")
        if node.mem_id in from_sheets or css_search.matters(style):  # Any style may undo a sheet's.
            declared[node.mem_id] = declared.get(node.mem_id, []) + styles.attribute(style)
    return declared


def takes_no_room(style: Style) -> bool:
    return style.get("display", "none" if "hidden" in style else "") == "none"


def is_hidden(style: Style) -> bool:
    return takes_no_room(style) or style.get("visibility") in ("hidden", "collapse")


def kind_of(node: LexborNode, style: Style) -> Kind:
    """Says how a style keeps an element's text from being read as it stands."""
    kind = Kind.HIDDEN if is_hidden(style) else Kind.PLAIN
    if "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""):
        kind |= Kind.STRUCK
    if "none" in (style.get("user-select"), style.get("-webkit-user-select")):
        kind |= Kind.UNSELECTABLE
    return kind | Kind.INVISIBLE if not _CONCEALING.isdisjoint(style) and _is_invisible(node, style) else kind


def parts_children(display: str) -> bool:
    """Tells whether a `display` value makes a block of each child."""
    return "flex" in display or "grid" in display


def flow_of(tag: str, style: Style, is_flex_item: bool) -> Flow:
    display = style.get("display", "")
    if tag in _ALWAYS_APART or display == "inline-table":
        return Flow.BLOCK
    if style.get("position") in ("absolute", "fixed"):
        return Flow.FLOATING
    if is_flex_item:
        return Flow.BLOCK
    if style.get("float") in ("left", "right"):
        return Flow.FLOATING
    if display.startswith(("inline-", "-webkit-inline-")):
        return Flow.INLINE_BOX
    if display.startswith(_INLINE_DISPLAYS):
        return Flow.INLINE
    return Flow.BLOCK if tag in BLOCKS or display.startswith(_BLOCK_DISPLAYS) else Flow.INLINE


def _is_invisible(node: LexborNode, style: Style) -> bool:
    def has(pattern: str, *names: str) -> bool:
        return any(name in style and re.fullmatch(pattern, style[name]) for name in names)

    def sets(*prefixes: str) -> bool:
        return any(name.removeprefix("-webkit-").startswith(prefixes) for name in style)

    if has(_ZERO, "opacity") and not sets("anim", "trans", "will-change"):  # Otherwise it fades in.
        return True
    if has("absolute|fixed", "position") and (has(_FAR_OFF, "left", "top") or has(_CLIPPED, "clip")):
        return True
    # A box of no height with padding is the usual frame of a video or a picture.
    if has(_ZERO, "height", "max-height") and has("hidden", "overflow", "overflow-y") and not sets("padding"):
        return True
    if has(_CLIPPED, "clip-path"):
        return True
    # A container often sets these for its children to undo, in a linked sheet that is not fetched.
    is_clear = has("transparent", "color") and not sets("background", "text-s", "text-fill")
    if is_clear or has(_ZERO, "font-size") or has(_FAR_OFF, "text-indent"):
        return bool(node.text(deep=False, strip=True))
    return False

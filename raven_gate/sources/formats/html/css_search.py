"""Searches the text of CSS for what could matter, which is far quicker than parsing it.

Each test here errs towards yes. `styles` parses what is found, and has the last word.
"""

import re
from typing import NamedTuple

# These begin at a colon, since one fixed character is quick to find.
# The first finds whatever `appearance` could take to hide, strike, raise or lower text.
CONCEALS = re.compile(
    r"(?i):(?<=[ytephrn\s/]:)(?![1-9#]|\s[1-9#])(?:(?<=display:)\s*none|(?<=visibility:)\s*[hc]"
    r"|(?:(?<=opacity:)|(?<=font-size:)|(?<=[^-]height:)|(?<=max-height:))\s*(?:0?\.)?0(?![.\d]*[1-9])"
    r"|(?:(?<=[^-]left:)|(?<=[^-]top:)|(?<=indent:))\s*-\d{3}|(?<=clip:)\s*r|(?<=clip-path:)\s*i"
    r"|(?<=[^-]color:)\s*transparent|(?<=align:)\s*su"
    r"|(?:(?<=decoration:)|(?<=decoration-line:))[^;{}]{0,80}line-through"
    r"|\s*/\*|(?<=[\s/]:)(?![^;{}]{0,200}\{))"  # A comment or a space keeps the name from the value.
)
# The second finds whatever could part an element's text from the text beside it.
PARTS = re.compile(
    r"(?i):(?<=[ytn\s/]:)(?:(?<=display:)(?!\s*inline\s*[;!}])|(?<=float:)(?!\s*none)|(?<=[^-]position:)\s*[af]"
    r"|(?<=[\s/]:)(?![^;{}]{0,200}\{))"
)
# The third finds the properties that are read even from a rule that conceals nothing.
_LAYS_OUT = re.compile(
    r"(?i):(?<=[ytnm]:)(?:(?<=display:)|(?<=visibility:)|(?<=float:)|(?<=[^-]position:)|(?<=text-transform:)"
    r"|(?<=opacity:)|(?<=max-height:)|(?<=text-indent:)|(?<=user-select:))"
)
# The fourth finds those that decide whether `opacity: 0` and the like really keep text out of sight.
_QUALIFIES = (
    r"(?i)anim|trans|will-change|overflow|padding|background|text-|font-size|color|height|left|top|clip"
)

_COMMENT = r"(?s)/\*.*?(?:\*/|\Z)"
_STATEMENTS = r"""\A(?:\s*@(?:[^;"'(]|"[^"]*"|'[^']*'|\([^)]*\))*+;)+"""  # Such as @import.
_IRREGULAR = re.compile(r"[@;&(\[\\/<]")
_CLASS_OR_ID = re.compile(r"[.#][\w-]+")
_LAST_NAME = re.compile(r"([.#][\w-]++)[^.#,+~]*+(?:,|\Z)")
_NAME = re.compile(r"[.#:]?(?:[\w-]|\\.)+")
_NEVER_HOLDS = re.compile(r"(?<!\\):(?::|(?:hover|focus|active|before|after)\b)")


class Names(NamedTuple):
    """The tags, `.classes` and `#ids` that a selector could name, in lower case."""

    own: set[str]  # Those of the elements whose style is wanted.
    all: set[str]  # Those together with their ancestors'.


def matters(declarations: str) -> bool:
    """Tells whether some declarations may bear on what is read."""
    return bool(_LAYS_OUT.search(" " + declarations)) or may_conceal(declarations)


def qualifies(declarations: str) -> bool:
    """Tells whether some declarations may bear on an element that one rule would keep out of sight."""
    return bool(re.search(_QUALIFIES, declarations)) or matters(declarations)


def may_conceal(declarations: str) -> bool:
    return bool(CONCEALS.search(" " + declarations))


def may_apply(selectors: str, names: Names) -> bool:
    """Tells whether a selector list could select an element with these names."""
    selectors = selectors.lower()
    if _IRREGULAR.search(selectors):
        selectors = _outline(selectors)
        if "&gt;" in selectors:  # A page that was written out as XML. The semicolon spoils the whole list.
            return False
        if re.search(r"[@;<]|(?<!\\)[(\[]|\\[0-9a-f,+~> ]", selectors):
            return True
    for selector in selectors.split(","):
        # What stands before a sibling combinator need not be an ancestor.
        chain = selector.rpartition("+")[2].rpartition("~")[2]
        if "\\" in chain or names.all.issuperset(_CLASS_OR_ID.findall(chain)):
            subject = ["", *chain.replace(">", " ").split()][-1]
            has_names = _names_in(subject) <= names.own and _names_in(chain) <= names.all
            if has_names and not _NEVER_HOLDS.search(selector):
                return True
    return False


def needed_names(selectors: str) -> list[str]:
    """Lists the last class or id of each selector in a list, if all are simple and have one."""
    found = _LAST_NAME.findall(selectors.lower())
    return found if len(found) == selectors.count(",") + 1 and not _IRREGULAR.search(selectors) else []


def _names_in(selector: str) -> set[str]:
    return {name.replace("\\", "") for name in _NAME.findall(selector) if name[0] != ":"}


def applying(selectors: str, names: Names) -> str:
    """Drops from a simple list the selectors that cannot apply."""
    if "," not in selectors or _IRREGULAR.search(selectors):
        return selectors
    return ",".join(each for each in selectors.split(",") if may_apply(each, names))


def as_query(prelude: str) -> str:
    """Turns the text before a block into a query that selects all that the rule does, and perhaps more."""
    selectors = re.sub(_STATEMENTS, "", re.sub(_COMMENT, "", prelude))
    is_nested = re.search(r"[@;&<]|(?:^|,)\s*[>+~]", _outline(selectors))
    return "*" if is_nested else selectors


def _outline(selectors: str) -> str:
    """Removes a selector list's comments, and puts a star for each attribute test and list of arguments."""
    selectors = re.sub(_COMMENT, "", selectors)
    for _ in range(3):  # Innermost first.
        selectors = re.sub(r"(?<!\\)(?:\[[^\[\]]*\]|\([^()]*\))", "*", selectors)
    return selectors

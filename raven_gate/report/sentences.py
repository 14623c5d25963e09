"""Sentence and quotation boundaries, in spaced and unspaced scripts."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

# Marks of one family pair up, since keyboards, editors and languages mix them freely.
_DOUBLE = '"“”„＂'
_FAMILIES = {mark: family for family in (_DOUBLE, "'‘’", "«»", "「」", "『』") for mark in family}
_MARK = re.compile(f"[{''.join(_FAMILIES)}]")
_STOP = re.compile(r"""(?P<stop>[。！？]+[”’」』）)]*|(?<![.!?])[.!?]++["'”’»)]*+(?=\s))\s*""")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st no nos fig figs eq sec art vol ch inc ltd co corp dept jr gen gov sen rep jan feb "
    "mar apr jun jul aug sep sept oct nov dec al approx ca cf vs pp para est incl rs".split()
)
_LAST_WORD = re.compile(r"(?<![A-Za-z0-9])[A-Za-z]+\Z")
# These begin a sentence even after an abbreviation: "…in the U.S. The port…".
_OPENER = re.compile(
    r"(?:A|An|The|It|Its|This|That|These|Those|There|They|We|Our|In|On|At|By|For|But|Yet)\s|However\b"
)
_SPEAKER = r"[^.!?。！？]{0,60}?(?:\b(?:said|says|asked|asks|wrote|writes)\b|表示|指出|写道|[说說称稱])"


def quotations(text: str) -> list[tuple[int, int]]:
    """The outermost quotations, marks included."""
    outermost: list[tuple[int, int]] = []
    for start, end in sorted(_pairs(text), key=lambda pair: (pair[0], -pair[1])):
        if not outermost or start >= outermost[-1][1]:
            outermost.append((start, end))
    return outermost


def _pairs(text: str) -> Iterator[tuple[int, int]]:
    unclosed: dict[str, list[int]] = defaultdict(list)
    doubles: list[tuple[int, int]] = []
    for found in _MARK.finditer(text):
        at, mark = found.start(), found[0]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        starts = unclosed[_FAMILIES[mark]]
        if starts and _closes(text[starts[-1]], before, mark, after):
            pair = starts.pop(), at + 1
            doubles += [pair] if mark in _DOUBLE else []
            yield pair
        elif _opens(before, mark, after):
            starts.append(at)
        elif mark in '"”' and doubles and not before.isdigit():
            # A quoted passage may hold half of a pair, which must not cut its quotation short.
            doubles.append((doubles[-1][0], at + 1))
            yield doubles[-1]
    ends = [end for _, end in doubles]
    yield from (
        (start, ends[n]) for start in unclosed[_DOUBLE] if (n := bisect_right(ends, start)) < len(ends)
    )


def _closes(opener: str, before: str, mark: str, after: str) -> bool:
    if opener + mark in ("„“", "»«"):
        return True
    if mark in "'’":  # Before a letter it is an apostrophe.
        return not _is_spaced_letter(after)
    if mark == '"':
        return not (before in " \n(" and _is_spaced_letter(after))
    return mark in "”＂»」』"


def _opens(before: str, mark: str, after: str) -> bool:
    if mark == "'":  # Not in '90s.
        return (before.isspace() or before == "(") and after.isalpha()
    if mark in "”»":  # As Swedish and German use them.
        return before.isspace() and after.isalnum()
    if mark in '"‘':  # Not in 12" or O‘ahu, nor after a closing comma.
        return not _is_spaced_letter(before) and not (before in ",.!?" and not after.isalnum())
    return mark in "“„＂«「『"


def _is_spaced_letter(character: str) -> bool:
    return character.isalnum() and character < "\u0e00"


def sentence_ends(text: str) -> list[int]:
    """Where each sentence stops. Citations should be blanked first: each goes with the sentence before."""
    edges = [edge for start, end in quotations(text) for edge in (start + 1, end)]
    ends = [0]
    for found in _STOP.finditer(text):
        is_quoted = bisect_right(edges, found.end("stop")) % 2
        if found.end() < len(text) and not is_quoted and not _carries_on(found, ends[-1]):
            ends.append(found.end())
    return [*ends[1:], len(text)]


def _carries_on(found: re.Match[str], start: int) -> bool:
    """Whether the sentence that began at `start` goes on past what looks like its stop."""
    text, stop, following = found.string, found["stop"], found.string[found.end()]
    if following.islower() and not text[found.end() + 1 : found.end() + 2].isupper():  # But for "iPhones".
        return True
    if stop == ".":
        word = _LAST_WORD.search(text, max(0, found.start() - 8), found.start())
        is_short = word is not None and (len(word[0]) == 1 or word[0].lower() in _ABBREVIATIONS)
        return is_short and not _OPENER.match(text, found.end())
    if stop[-1] not in _FAMILIES:
        return False
    # Whoever is quoted is often named, and cited, afterwards: 「…。」と述べた, or “…?” the port asked.
    if following in "とっ(（—–":
        return True
    return text[start] in _FAMILIES and re.compile(_SPEAKER).match(text, found.end()) is not None

"""Finds where sentences end, in reports and pages, in spaced and unspaced scripts."""

import re
from bisect import bisect_right

from raven_gate.text.quote_marks import MARK_FAMILIES, quotations

_FULL_STOP = r"""(?<![.!?])[.!?।؟]++["'”’»)\]]*+(?:\[\w{1,3}\]|[⁰¹²³⁴-⁹])*+(?=\s)"""
_STOP = re.compile(rf"(?=[\n。！？.!?।؟])(?:\n|(?P<stop>[。！？]+[”’」』）)]*|{_FULL_STOP})\s*)")
_LAST_WORD = re.compile(r"(?a)\b[A-Za-z]+\Z")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st nos fig figs eq sec art vol ch inc ltd co corp dept jr gen gov sen rep jan feb mar "
    "apr jun jul aug sep sept oct nov dec al approx ca cf vs pp para est incl rs".split()
)
# These begin a sentence even after an abbreviation: "…in the U.S. The port…".
_OPENER = r"(?:A|An|The|It|Its|This|That|These|Those|There|They|We|Our|In|On|At|By|For|But|Yet)\s|However\b"
_SPEAKER = r"[^.!?。！？]{0,60}?(?:\b(?:said|says|asked|asks|wrote|writes)\b|表示|指出|写道|[说說称稱])"


def sentence_ends(text: str) -> list[int]:
    """Finds the ends of a paragraph's sentences. Blank its citations first. A quotation is never split."""
    edges = [edge for start, end in quotations(text) for edge in (start + 1, end)]
    ends = [0]
    for found in _STOP.finditer(text):
        is_quoted = bisect_right(edges, found.end("stop")) % 2
        if found["stop"] and found.end() < len(text) and not is_quoted and not _carries_on(found, ends[-1]):
            ends.append(found.end())
    return [*ends[1:], len(text)]


def page_sentence_ends(text: str, start: int, end: int) -> list[int]:
    """Finds the sentence ends in part of a page, a block to a line. Its quote marks need not pair up."""
    ends = [start]
    for found in _STOP.finditer(text, start, end):
        if "\n" in found[0] or found.end() == len(text) or not _carries_on(found, ends[-1]):
            ends.append(found.end())
    return ends[1:]


def _carries_on(found: re.Match[str], start: int) -> bool:
    """Tells whether the sentence that began at `start` goes on past what looks like its end."""
    text, stop, following = found.string, found["stop"], found.string[found.end()]
    if following.islower() and not text[found.end() + 1 : found.end() + 2].isupper():  # Not "iPhones".
        return True
    if stop == ".":
        word = _LAST_WORD.search(text, max(0, found.start() - 6), found.start())
        is_short = word and (len(word[0]) == 1 or word[0] == "No" or word[0].lower() in _ABBREVIATIONS)
        is_number = following.isdecimal() and text.endswith(" no", 0, found.start())
        return is_number or bool(is_short and not re.compile(_OPENER).match(text, found.end()))
    if stop[-1] not in MARK_FAMILIES:
        return False
    # Whoever is quoted is often named, and cited, afterwards: 「…。」と述べた, or “…?” the port asked.
    is_said = text[start] in MARK_FAMILIES and re.compile(_SPEAKER).match(text, found.end())
    return following in "とっ(（—–" or bool(is_said)

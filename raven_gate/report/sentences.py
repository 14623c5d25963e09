"""Sentence and quotation boundaries, in spaced and unspaced scripts."""

import re
from bisect import bisect_right

_QUOTATION = re.compile(
    r"“[^“”]*”|„[^„“”]*[“”]|«[^«»]*»|「[^「」]*」|『[^『』]*』"
    r'|(?<![A-Za-z0-9])"(?=\S)[^"]*(?<=\S)"'
    # A single mark between two letters is an apostrophe.
    r"|(?<![A-Za-z0-9])‘(?:[^‘’]|(?<=[A-Za-z])’(?=[A-Za-z]))*’(?![A-Za-z])"
    r"|(?<![^\s(])'(?=[^\W\d])(?:[^']|(?<=\w)'(?=\w))*(?<=\S)'(?!\w)"
)
_END = re.compile(r"""[。！？]+[”’」』）)]*|[.!?]+["'”’»)]*(?=\s|$)""")
_NEXT = re.compile(r"\s*(\S?)")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Z]|[A-Za-z]\.[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Nos?|Figs?|Eq|Sec|Art|Vol|Ch|Inc|Ltd|Co|Jr|Gen|Gov|Sen|Rep"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|al|approx|ca|cf|vs|pp?|para)$"
)


def quotations(text: str) -> list[tuple[int, int]]:
    """The outermost quotations, marks included."""
    return [found.span() for found in _QUOTATION.finditer(text)]


def sentence_ends(text: str) -> list[int]:
    """Where each sentence stops. Citations should be blanked first: each goes with the sentence before."""
    edges = [edge for start, end in quotations(text) for edge in (start + 1, end)]
    ends = []
    for stop in _END.finditer(text):
        following = _NEXT.match(text, stop.end())
        assert following
        if not following[1] or following[1].islower() or bisect_right(edges, stop.end()) % 2:
            continue
        if stop[0] == "." and _ABBREVIATION.search(text, max(0, stop.start() - 8), stop.start()):
            continue
        # Unspaced prose often carries on after a quoted sentence: 「…。」と述べた.
        if stop[0][-1] in "」』" and following[1] in "とっ":
            continue
        ends.append(following.start(1))
    return [*ends, len(text)]

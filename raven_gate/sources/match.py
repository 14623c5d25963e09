"""Whether an excerpt is verbatim in a reading."""

import re
from collections.abc import Iterator
from functools import lru_cache

from raven_gate.sources.boundaries import cuts_end, cuts_start
from raven_gate.sources.reading import (
    ALT,
    END_ALT,
    HYPHEN,
    MARKS,
    RAISED,
    SHIFTED,
    SUBSCRIPT,
    SUPERSCRIPT,
    WRAP,
    Reading,
    Span,
    without,
)

_GAPS = WRAP + ALT + END_ALT  # Marks that may be quoted as a space.
_WORD_EDGES = _GAPS + RAISED
_SHIFTED_DIGITS = "⁰¹²³⁴-⁹₀-₉"
_NEGOTIABLE = re.compile(r"[\s\d^_+\-‐−–]+")


def find(reading: Reading, excerpt: str) -> Span | None:
    """The first occurrence of a tidy excerpt that cuts no word or number."""
    if not excerpt:
        return None
    if ALT not in reading.marked:
        for start in occurrences(reading.flat, excerpt):
            end = start + len(excerpt)
            if not (cuts_start(reading.text, start) or cuts_end(reading.text, end)):
                return start, end
    has_marks = len(reading.marked) > len(reading.flat)
    return _find_across_marks(reading, excerpt) if has_marks and could_hold(reading.flat, excerpt) else None


def occurrences(text: str, needle: str, start: int = 0) -> Iterator[int]:
    at = text.find(needle, start)
    while at >= 0:
        yield at
        at = text.find(needle, at + 1)


def could_hold(flat: str, excerpt: str) -> bool:
    """A quick test, with no false "no", that saves building a pattern for most misses."""
    return all(piece in flat for piece in _NEGOTIABLE.split(excerpt))


def _find_across_marks(reading: Reading, excerpt: str) -> Span | None:
    if without(MARKS, excerpt) != excerpt:
        return None
    marked, pattern, position = reading.marked, _pattern(excerpt), 0
    while found := pattern.search(marked, position):
        first, last = found.span()
        position = first + 1
        # Alt text is an attribute: a quotation may run across it, but not begin or end in it.
        if any(marked.rfind(ALT, 0, at) > marked.rfind(END_ALT, 0, at) for at in (first, last)):
            continue
        start, end = (at - sum(marked.count(mark, 0, at) for mark in MARKS) for at in (first, last))
        free_start = marked[first - 1] in _WORD_EDGES and not excerpt[0].isdecimal()
        free_end = marked[last : last + 1] in _WORD_EDGES and not excerpt[-1].isdecimal()
        whole = (free_start or not cuts_start(reading.text, start)) and (
            free_end or not cuts_end(reading.text, end)
        )
        if whole and start < end:
            return start, end
    return None


@lru_cache(maxsize=4)
def _pattern(excerpt: str) -> re.Pattern[str]:
    """Every marked text that the excerpt is a faithful spelling of."""
    silent = f"(?:-?{HYPHEN}|[{_WORD_EDGES}])*"
    last = len(excerpt) - 1
    return re.compile(
        silent.join(
            _spellings(character, excerpt[at - 1] if at else " ") if 0 < at < last or character.isdecimal()
            else f"{SHIFTED}?{re.escape(character)}"
            for at, character in enumerate(excerpt)
        )
    )  # fmt: skip


def _spellings(character: str, previous: str) -> str:
    literal = re.escape(character)
    if character == " ":
        return f"(?:[ {_GAPS}]|(?<={HYPHEN}))" if previous in "-‐" else f"[ {_GAPS}]"
    if character == "^":
        return rf"(?:\^|{RAISED}|(?={SHIFTED}[⁰¹²³⁴-⁻]))"
    if character == "_":
        return f"(?:_|(?={SHIFTED}[₀-₋]))"
    if character not in SUPERSCRIPT:
        return f"[‐{HYPHEN}]" if character == "‐" else f"{SHIFTED}?{literal}" if character > "~" else literal
    # 10⁶ typed as 106, or ¹5 as 15, would be another number.
    level = (
        f"(?<![{_SHIFTED_DIGITS}]){literal}" if character.isdecimal() and previous.isdecimal() else literal
    )
    apart = "" if previous in "^_" else r"(?<!\d)"
    shifted = f"{apart}{SHIFTED}[{SUPERSCRIPT[character]}{SUBSCRIPT[character]}]"
    return f"(?:{level}|{shifted}|{HYPHEN})" if character == "-" else f"(?:{level}|{shifted})"

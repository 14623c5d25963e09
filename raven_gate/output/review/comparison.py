"""Sets a sentence beside its passages, with what they share, dispute or lack marked in both."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from raven_gate.report.model import Source
from raven_gate.source_result import SourceResult
from raven_gate.text.boundaries import Extent
from raven_gate.text.conflicts import conflicts
from raven_gate.text.meaning.facts import facts
from raven_gate.text.spacing import tidy
from raven_gate.text.words import is_trivial, word_list

Highlight = Literal["", "shared", "missing", "conflict"]

_STEM = 5  # The first letters stand in for a stem, so that "reported" finds "reports".
_FEW_WORDS = 0.4


class TextRun(NamedTuple):
    text: str
    highlight: Highlight = ""


class Rivalry(NamedTuple):
    ours: str
    theirs: str
    passage: int


class SideBySide(NamedTuple):
    sentence: list[TextRun]
    passages: list[list[TextRun]]
    conflicts: list[Rivalry]
    missing: list[str]  # Figures, dates and names that no passage holds.
    shared: list[str]
    overlap: float  # The share of its words that the passages hold. It orders Claims, and is never shown.

    @property
    def is_distant(self) -> bool:
        return self.overlap < _FEW_WORDS


def compare(sentence: str, passages: Sequence[str]) -> SideBySide:
    ours: list[tuple[Extent, Highlight]] = []
    theirs: list[list[tuple[Extent, Highlight]]] = [[] for _ in passages]
    rivals = conflicts(sentence, passages)
    missing, shared = [], []
    for fact in facts(sentence, passages):
        start, end = fact.extent
        if any(start < each.extent[1] and each.extent[0] < end for each in rivals):
            continue
        if fact.passage is None or fact.found is None:
            missing.append(sentence[start:end])
            ours.append((fact.extent, "missing"))
        else:
            shared.append(sentence[start:end])
            ours.append((fact.extent, "shared"))
            theirs[fact.passage].append((fact.found, "shared"))
    disputed = []
    for each in rivals:
        ours.append((each.extent, "conflict"))
        theirs[each.passage].append((each.rival, "conflict"))
        rival = passages[each.passage][slice(*each.rival)]
        disputed.append(Rivalry(sentence[slice(*each.extent)], rival, each.passage))
    wanted = _stems(sentence)
    return SideBySide(
        _runs(sentence, ours),
        [_runs(*each) for each in zip(passages, theirs, strict=True)],
        disputed,
        list(dict.fromkeys(missing)),
        list(dict.fromkeys(shared)),
        len(wanted & _stems(" ".join(passages))) / len(wanted) if wanted else 1,
    )


def differences(source: Source, result: SourceResult) -> tuple[list[TextRun], list[TextRun]]:
    """Marks where a mismatched excerpt and the page's own passage part ways."""
    page = result.passage.text if result.passage else ""
    return (
        _runs(tidy(source.excerpt), (((each.start, each.end), "conflict") for each in result.differences)),
        _runs(page, (((each.page_start, each.page_end), "conflict") for each in result.differences)),
    )


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in word_list(text) if not word.isascii() or not is_trivial(word)}


def _runs(text: str, marked: Iterable[tuple[Extent, Highlight]]) -> list[TextRun]:
    """Cuts a text where its highlight changes. Where extents overlap, the later one shows."""
    highlights: list[Highlight] = [""] * len(text)
    for (start, end), highlight in marked:
        highlights[start:end] = [highlight] * len(highlights[start:end])
    runs, start = [], 0
    for highlight, members in groupby(highlights):
        end = start + len(list(members))
        runs.append(TextRun(text[start:end], highlight))
        start = end
    return runs

"""A conflict, and the measure of "in the same place" on which every kind of it rests."""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from raven_gate.text.boundaries import Extent
from raven_gate.text.meaning.terms import TermKind
from raven_gate.text.meaning.wording import Surroundings, Wording

MOST_COMPARED = 40  # Of the figures, dates, names or negations in one sentence. This bounds the work.

_ACROSS = 0.6  # The worth of a shared word that stands before one place and after the other.
_IN_RUN = {TermKind.CONTENT: 0.5, TermKind.FILLER: 0.3, TermKind.NEGATION: 0.3}
_SHORT = 200  # Passages of up to this many characters need no allowance for chance.
_CHANCE = 0.3
_FAMILIAR, _UNFAMILIAR = 0.6, 5.0
_NEARLY_ALL = 0.7


class Conflict(NamedTuple):
    kind: str
    extent: Extent  # In the sentence.
    passage: int
    rival: Extent  # In that passage.


class Fit(NamedTuple):
    """How alike the words around two places are. A shared word right beside both counts 1.5 in all."""

    before: float
    after: float
    across: float
    run_before: float  # What comes from the very same words, in the same order, right beside both places.
    run_after: float

    @property
    def total(self) -> float:
        return sum(self)


def fit(sentence: Wording, extent: Extent, passage: Wording, other: Extent) -> Fit:
    (before, after), (their_before, their_after) = sentence.around(extent), passage.around(other)
    counted: set[str] = set()
    left, right = _shared(before, their_before, counted), _shared(after, their_after, counted)
    crossed = _shared(before, their_after, counted) + _shared(after, their_before, counted)
    return Fit(left, right, _ACROSS * crossed, _run(before, their_before), _run(after, their_after))


def longest_run(sentence: Wording, extent: Extent, passage: Wording, other: Extent) -> float:
    """Gives the greater of a fit's two runs, without the rest of it."""
    return max(map(_run, sentence.around(extent), passage.around(other)))


def chance(passages: Sequence[Wording]) -> float:
    """Gives what a fit must have in addition in long passages, where some place will fit by chance."""
    return _CHANCE * log(max(1, sum(len(each.text) for each in passages) / _SHORT))


def doubt(sentence: Wording, passages: Sequence[Wording]) -> float:
    """Adds to `chance` for a sentence with many words that no passage has, which may be on another matter."""
    stems = {term.stem for term in sentence.terms if term.weight}
    known = sum(any(stem in each.by_stem for each in passages) for stem in stems)
    return chance(passages) + _UNFAMILIAR * max(0, _FAMILIAR - (known + 1) / max(1, len(stems)))


def nearly_all(sentence: Wording, extent: Extent) -> float:
    """Gives the fit of a place that has nearly all of the sentence. A short sentence can reach no more."""
    return max(1.5, _NEARLY_ALL * fit(sentence, extent, sentence, extent).total)


def _shared(ours: Surroundings, theirs: Surroundings, counted: set[str]) -> float:
    total = 0.0
    for stem in sorted(ours.weights.keys() & theirs.weights.keys()):  # A sum depends on its order.
        if stem not in counted:
            counted.add(stem)
            total += sqrt(ours.weights[stem] * theirs.weights[stem])
    return total


def _run(ours: Surroundings, theirs: Surroundings) -> float:
    total = 0.0
    for term, other in zip(ours.run, theirs.run, strict=False):
        if term.stem != other.stem:
            break
        total += _IN_RUN[term.kind] * (term.weight or 1)
    return total

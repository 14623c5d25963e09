"""A sentence or a passage, read for comparison with another."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple, TypeVar

from raven_gate.text.boundaries import Extent
from raven_gate.text.meaning.terms import OPPOSITES, Term, content_stems, roots, terms
from raven_gate.text.numbers.dates import Date, dates
from raven_gate.text.numbers.quantities import Quantity, quantities

Key = TypeVar("Key")

_REACH = 9  # In content words, on each side.
_FADING = 0.2  # What each word between takes from a neighbour's weight.
_MOST_TERMS = 30
_LONGEST_RUN = 3


class Surroundings(NamedTuple):
    """The words on one side of a place."""

    weights: dict[str, float]  # By stem. A nearer word weighs more.
    run: list[Term]  # The next few terms in the same sentence, nearest first.


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self._surroundings: dict[Extent, tuple[Surroundings, Surroundings]] = {}

    @cached_property
    def terms(self) -> list[Term]:
        return terms(self.text)

    @cached_property
    def stems(self) -> frozenset[str]:
        """The stems of the content words, which are far quicker to find than the terms."""
        return content_stems(self.text)

    @cached_property
    def topic(self) -> frozenset[str]:
        """The stems that say what the text is about. Its numbers and directions are what it says of that."""
        inside = {at for each in self.quantities for at in range(*each.extent)} | self.date_at.keys()
        content = (term for term in self.terms if term.weight and term.start not in inside)
        return frozenset(
            OPPOSITES[term.word][0][1:] if term.word in OPPOSITES else term.stem for term in content
        )

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities(self.text)

    @cached_property
    def dates(self) -> list[Date]:
        return dates(self.text, self.quantities)

    @cached_property
    def undated(self) -> list[Quantity]:
        """The quantities that are no part of a date."""
        return [each for each in self.quantities if each.figure.start not in self.date_at]

    @cached_property
    def date_at(self) -> dict[int, Date]:
        """The date that covers each offset, if one does."""
        return {at: date for date in self.dates for at in range(*date.extent)}

    @cached_property
    def fraction_at(self) -> dict[int, Quantity]:
        """The fraction, such as "3 in 10", that covers each offset, if one does."""
        return {at: each for each in self.quantities if each.is_fraction for at in range(*each.extent)}

    @cached_property
    def by_stem(self) -> dict[str, list[Term]]:
        return _indexed((term.stem, term) for term in self.terms)

    @cached_property
    def by_word(self) -> dict[str, list[Term]]:
        return _indexed((term.word, term) for term in self.terms)

    @cached_property
    def by_direction(self) -> dict[str, list[Term]]:
        """The words that have an opposite, by their meaning, such as "+change"."""
        return _indexed((meaning, term) for term in self.terms for meaning in OPPOSITES.get(term.word, ()))

    @cached_property
    def by_root(self) -> dict[str, list[Term]]:
        """The words that may start with a negating prefix, by what follows it: "unsafe" under "safe"."""
        return _indexed((root, term) for term in self.terms for root in roots(term.word))

    @cached_property
    def beginnings(self) -> set[str]:
        return {beginning(word) for word in self.by_word} - {""}

    @cached_property
    def _clauses(self) -> dict[int, list[Term]]:
        return _indexed((term.clause, term) for term in self.terms)

    @cached_property
    def _sentences(self) -> dict[int, list[Term]]:
        return _indexed((term.sentence, term) for term in self.terms)

    @cached_property
    def _starts(self) -> list[int]:
        return [term.start for term in self.terms]

    def terms_in(self, extent: Extent) -> list[Term]:
        return self.terms[bisect_left(self._starts, extent[0]) : bisect_left(self._starts, extent[1])]

    def clause_at(self, at: int) -> list[Term]:
        """Gives the terms of the clause that holds this point."""
        return (
            self._clauses[self.terms[max(0, bisect_right(self._starts, at) - 1)].clause] if self.terms else []
        )

    def sentence_at(self, at: int) -> list[Term]:
        """Gives the terms of the sentence that holds this point."""
        return self._sentences[self.clause_at(at)[0].sentence] if self.terms else []

    def directions_at(self, at: int) -> set[str]:
        """Gives the meanings, such as "-change", of the words in the clause at this point."""
        return {meaning for term in self.clause_at(at) for meaning in OPPOSITES.get(term.word, ())}

    def around(self, extent: Extent) -> tuple[Surroundings, Surroundings]:
        """Gives the words before an extent, and those after it."""
        if extent not in self._surroundings:
            first, end = bisect_left(self._starts, extent[0]), bisect_left(self._starts, extent[1])
            inside = self.terms[min(first, end - 1) : end] or self.terms[:1]
            before = self.terms[max(0, first - _MOST_TERMS) : first][::-1]
            after = self.terms[end : end + _MOST_TERMS]
            self._surroundings[extent] = _side(inside[0], before), _side(inside[-1], after)
        return self._surroundings[extent]


@lru_cache(maxsize=1024)
def wording(text: str) -> Wording:
    """Reads a text once, however many rules and sentences compare with it."""
    return Wording(text)


@lru_cache(maxsize=50_000)
def beginning(word: str) -> str:
    """Gives the first five letters of a word, with doubled ones single, or "" if it is shorter."""
    letters = "".join(letter for letter, _ in groupby(word))
    return letters[:5] if len(letters) >= 5 else ""


def _indexed(pairs: Iterable[tuple[Key, Term]]) -> dict[Key, list[Term]]:
    index: dict[Key, list[Term]] = {}
    for key, term in pairs:
        index.setdefault(key, []).append(term)
    return index


def _side(edge: Term, outwards: list[Term]) -> Surroundings:
    weights: dict[str, float] = {}
    for term in outwards:
        if term.weight and term.stem not in weights:
            distance = max(0.0, abs(term.position - edge.position) - 1)
            if distance > _REACH:
                break
            weights[term.stem] = term.weight / (1 + _FADING * distance)
    # "Did not fall" is "fell" with a negation, so a run passes over the "did".
    run = [
        term for term in outwards[: _LONGEST_RUN + 1] if term.sentence == edge.sentence and term.stem != "do"
    ]
    return Surroundings(weights, run[:_LONGEST_RUN])

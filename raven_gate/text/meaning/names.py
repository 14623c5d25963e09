"""The names of people, places and bodies in a text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raven_gate.text.boundaries import Extent
from raven_gate.text.glossary import Glossary
from raven_gate.text.languages import all_of
from raven_gate.text.meaning.terms import OPPOSITES, PLACES, SPEECH, Term, TermKind
from raven_gate.text.meaning.wording import Wording
from raven_gate.text.numbers.dates import MONTHS
from raven_gate.text.numbers.units import UNITS
from raven_gate.text.scripts import may_have_cjk

_NOT_NAMES = all_of(lambda language: language.not_names + " " + language.own_parts) | {
    month.lower() for month in MONTHS
}
_PLACES = Glossary(PLACES)
_ENDINGS = Glossary(dict.fromkeys(all_of(lambda language: language.name_endings), True))
_COMMON_ENDING = re.compile(
    r"(?:s|ing|ed|ly|ion|ment|ity|[ae]nce|ure|ive|al|ch|ff|ple|ice|ship|ne|dy|ta|rt)\Z"
)
_LONGEST_UNSPACED_NAME = 4


class Name(NamedTuple):
    terms: Sequence[Term]
    is_certain: bool  # A single word that opens its sentence has a capital anyway.
    opens_sentence: bool = False

    @property
    def extent(self) -> Extent:
        return self.terms[0].start, self.terms[-1].end

    @property
    def stems(self) -> set[str]:
        return {term.stem for term in self.terms}

    @property
    def is_place(self) -> bool:
        written = " ".join(term.word for term in self.terms)
        return any(each in PLACES for each in (written, written.title(), written.upper()))

    @property
    def is_long(self) -> bool:
        return sum(term.weight for term in self.terms) >= 2


def names(wording: Wording) -> list[Name]:
    """Finds each run of capitalised words, each known place, and each name with an ending such as 公司."""
    found = [*_capitalised(wording), *(_unspaced(wording) if may_have_cjk(wording.text) else ())]
    return sorted(found, key=lambda name: name.extent)


def mention(name: Name, own: Wording, other: Wording) -> Extent | None:
    """Finds a name in another text under another form: a place's other name, initials, or their words."""
    written = own.text[slice(*name.extent)]
    place = _place(own, name.terms[0])
    initials = "".join(term.word[0] for term in name.terms).upper()
    for term in other.terms if place or len(initials) > 1 else ():
        theirs = other.text[term.start : term.end]
        if (place and _place(other, term) == place) or (
            len(initials) > 1 and theirs.isupper() and initials in theirs and term.stem not in own.by_stem
        ):
            return term.start, term.end
    if written.isupper() and written.isalpha() and len(written) > 1:
        for term in other.terms if len(written) > 2 else ():  # "HDPE" in "SRHDPE"
            theirs = other.text[term.start : term.end]
            if theirs.isupper() and written in theirs:
                return term.extent
        capitals = [
            term for term in other.terms if other.text[term.start].isupper() and term.kind is TermKind.CONTENT
        ]
        at = "".join(other.text[term.start] for term in capitals).find(written)
        return (capitals[at].start, capitals[at + len(written) - 1].end) if at >= 0 else None
    return None


def _place(wording: Wording, term: Term) -> str:
    entry = _PLACES.starting(wording.text, term.start)
    return entry.meaning[0] if entry else ""


def _capitalised(wording: Wording) -> Iterator[Name]:
    text = wording.text
    for run in _capitalised_runs(wording):
        first = run[0]
        opens = first is wording.sentence_at(first.start)[0]
        opens = opens or text[max(0, first.start - 3) : first.start].strip()[-1:] in ':.“"'
        if not opens or len(run) > 1 or not text[first.start : first.end].istitle() or _place(wording, first):
            yield Name(run, is_certain=True, opens_sentence=opens)
        elif not _COMMON_ENDING.search(first.word) and first.word not in OPPOSITES:
            following = wording.around((first.start, first.end))[1].run[:1]
            yield Name(run, is_certain=any(term.word in SPEECH for term in following))


def _capitalised_runs(wording: Wording) -> list[list[Term]]:
    runs: list[list[Term]] = []
    for n, term in enumerate(wording.terms):
        if wording.text[term.start].isupper() and _may_name(wording.text, term):
            if not (runs and runs[-1][-1] is wording.terms[n - 1] and runs[-1][-1].clause == term.clause):
                runs.append([])
            runs[-1].append(term)
    return runs


def _may_name(text: str, term: Term) -> bool:
    written = text[term.start : term.end]
    if term.word in _NOT_NAMES or len(written) < 2:
        return False
    is_unit = text[max(0, term.start - 2) : term.start].strip()[-1:].isdecimal() and UNITS.starting(
        written, 0
    )
    if term.word.endswith("ing") and len(term.word) > 8:  # Long for a name, and common in a headline.
        return False
    return (term.kind is TermKind.CONTENT or written == "US") and not is_unit


def _unspaced(wording: Wording) -> Iterator[Name]:
    for n, term in enumerate(wording.terms):
        if term.word >= "\u0e00" and term.word in PLACES:
            yield Name([term], is_certain=True)
        elif _ENDINGS.starting(wording.text, term.start):
            run: list[Term] = []
            for each in reversed(wording.terms[max(0, n - _LONGEST_UNSPACED_NAME) : n]):
                if each.kind is not TermKind.CONTENT or each.clause != term.clause or each.weight == 1:
                    break
                run.insert(0, each)
            if len(run) > 1:
                yield Name(run, is_certain=True)

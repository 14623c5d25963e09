"""Conflicts between names: a passage has another name in the place of the sentence's."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from raven_gate.text.conflicts.conflict import (
    MOST_COMPARED,
    Conflict,
    Fit,
    chance,
    doubt,
    fit,
    longest_run,
    nearly_all,
)
from raven_gate.text.conflicts.subjects import has_same_neighbours
from raven_gate.text.languages import all_of
from raven_gate.text.meaning.names import Name, mention, names
from raven_gate.text.meaning.terms import OPPOSITES, Term
from raven_gate.text.meaning.wording import Wording, beginning

_OTHER_NAME = 1.7  # The least fit at which a rival counts as standing in the same place.
_BOTH_LONG = 1.5  # Names of several words are seldom lacking by chance, so that adds to their fit.
_BOTH_PARTS = 1.5  # So does being part of a longer name whose rest the other text has.
_ONE_WORD = 0.7  # What a single word loses, unless it is a known place. It is often a title or a label.
_OTHERS = 1.2  # What it needs in addition if the passages lack other names of the sentence too.
_APART = 1.5  # What a rival loses if neither of its neighbours is the same.
_OTHER_LEAD = 2.8  # What it loses if only the words after it are: "in New York in May", "of Jo Li in May".
# Where either text has the other's name too, a rival needs a run of the same words, and this much more fit.
_TIGHT, _MARGIN, _MARGIN_GROWTH = 0.8, 1.0, 5
_BESIDE = 0.5  # The run of one content word.
_LIST = r"(?:[\s,、/&和与及]|and|or|the|[A-Z]\w*+)*+"
_KINDS = all_of(lambda language: language.kinds_of_name)


class _Part(NamedTuple):
    """A name, or those words of it that the other text has or lacks."""

    name: Name
    is_lacking: bool
    is_whole: bool = True


def name_conflicts(sentence: Wording, passages: Sequence[Wording]) -> Iterator[Conflict]:
    if sentence.text.isascii() and sentence.text[1:].islower() and not _opens_alike(sentence, passages):
        return
    ours = list(islice(_parts(sentence, passages), MOST_COMPARED))
    theirs = [(n, part) for n, each in enumerate(passages) if ours for part in _parts(each, [sentence])]
    for stated in ours:
        if all(term.word in _KINDS for term in stated.name.terms):
            continue
        rivals = [
            (score, Conflict("name", stated.name.extent, number, given.name.extent))
            for number, given in theirs
            if (score := _score(sentence, stated, passages, number, given)) > 0
        ]
        if rivals:
            least = min(_OTHER_NAME + doubt(sentence, passages), nearly_all(sentence, stated.name.extent))
            least += _OTHERS * (sum(each.is_lacking for each in ours) > stated.is_lacking)
            score, conflict = max(rivals)
            if score >= least:
                yield conflict


def _opens_alike(sentence: Wording, passages: Sequence[Wording]) -> bool:
    """Tells whether a passage has the sentence's second word, as it must to rival its first."""
    return any(term.stem in each.by_stem for term in sentence.terms[1:2] for each in passages)


def _score(sentence: Wording, stated: _Part, passages: Sequence[Wording], number: int, given: _Part) -> float:
    ours, theirs, passage = stated.name, given.name, passages[number]
    are_lacking = stated.is_lacking and given.is_lacking
    if not are_lacking and longest_run(sentence, ours.extent, passage, theirs.extent) < _TIGHT:
        return 0
    closeness = fit(sentence, ours.extent, passage, theirs.extent)
    if _overlap(ours, theirs) or not _are_names(sentence, ours, theirs, closeness):
        return 0
    # The rival of part of a name would share the rest of it.
    if given.is_whole and not stated.is_whole and closeness.run_before + closeness.run_after < _BESIDE:
        return 0
    if not are_lacking:
        return closeness.total if _is_misplaced(sentence, stated, passages, passage, given, closeness) else 0
    score = closeness.total + _BOTH_LONG * all(name.is_long for name in (ours, theirs))
    if ours.is_long and not (stated.is_whole or given.is_whole):
        score += _BOTH_PARTS
    elif not (ours.is_long or ours.is_place):
        score -= _ONE_WORD
    if not (closeness.run_before or closeness.run_after):
        return score - _APART
    leads = sentence.around(ours.extent)[0].run, passage.around(theirs.extent)[0].run
    return score - _OTHER_LEAD * (all(leads) and not closeness.run_before)


def _are_names(sentence: Wording, ours: Name, theirs: Name, closeness: Fit) -> bool:
    """Tells whether two capitalised words are names of one sort. A sentence's first word may be none."""
    following = sentence.around(ours.extent)[1].run[:1]
    if ours.is_certain:  # "The US central bank" describes a body, and does not name one.
        describes = ours.is_place and not theirs.is_place and any(term.weight for term in following)
        return not describes or closeness.run_after > 0
    # "Acme acquired" has a name, but "Turnover increased" may not.
    acts = any(term.word.endswith("ed") and term.word not in OPPOSITES for term in following)
    is_verbatim = closeness.run_after >= _TIGHT and closeness.total >= nearly_all(sentence, ours.extent)
    return is_verbatim and (theirs.is_certain or acts)


def _overlap(one: Name, other: Name) -> bool:
    """Tells whether two names share a word, or one is inside the other: "HDPE", "SRHDPE"."""
    shorter, longer = sorted((name.terms[0].word for name in (one, other)), key=len)
    return bool(one.stems & other.stems) or (len(shorter) > 2 and shorter in longer)


def _is_misplaced(
    sentence: Wording,
    stated: _Part,
    passages: Sequence[Wording],
    passage: Wording,
    given: _Part,
    closeness: Fit,
) -> bool:
    """Tells whether a rival fits much better than either name fits where the other text has it."""
    is_enclosed = closeness.run_before and closeness.run_after
    is_parallel = has_same_neighbours(sentence, stated.name.extent, passage, given.name.extent)
    leads = sentence.around(stated.name.extent)[0].run, passage.around(given.name.extent)[0].run
    if not is_parallel or (all(leads) and not closeness.run_before) or (chance(passages) and not is_enclosed):
        return False
    if _are_listed(sentence, stated.name, given.name) or _are_listed(passage, given.name, stated.name):
        return False
    own_places = [score for each in passages for score in _fits_elsewhere(sentence, stated.name, each)]
    if not stated.is_lacking and not own_places:  # The passages have it only in another form.
        return False
    best = max([*own_places, *_fits_elsewhere(passage, given.name, sentence)], default=closeness.total)
    return closeness.total >= best + _MARGIN + _MARGIN_GROWTH * chance(passages)


def _fits_elsewhere(own: Wording, name: Name, other: Wording) -> Iterator[float]:
    for term in other.by_stem.get(name.terms[-1].stem, ()):
        run = other.terms_in((max(0, term.start - 60), term.end))[-len(name.terms) :]
        start = next(each.start for each in run if each.stem in name.stems)
        yield fit(own, name.extent, other, (start, term.end)).total


def _are_listed(text: Wording, name: Name, other: Name) -> bool:
    """Tells whether a text has two names in one list, whose order says nothing."""
    start, end = name.extent
    gaps = (
        text.text[min(end, term.end) : max(start, term.start)]
        for stem in other.stems
        for term in text.by_stem.get(stem, ())
    )
    return any(re.fullmatch(_LIST, gap[:200]) for gap in gaps)


def _parts(own: Wording, others: Sequence[Wording]) -> Iterator[_Part]:
    def is_lacking(term: Term) -> bool:
        # A word that starts alike will do: "Egyptian" for "Egypt".
        return not any(
            term.stem in each.by_stem or beginning(term.word) in each.beginnings for each in others
        )

    for name in names(own):
        runs = [
            _Part(name._replace(terms=list(run)), lacks) for lacks, run in groupby(name.terms, key=is_lacking)
        ]
        if len(runs) > 1:
            # The "Perform" of "Perform STA" may have its capital only because it opens the sentence.
            parts = runs[1:] if name.opens_sentence and len(runs[0].name.terms) == 1 else runs
            yield from (each._replace(is_whole=False) for each in parts if each.is_lacking)
        else:
            yield _Part(name, runs[0].is_lacking and not any(mention(name, own, each) for each in others))

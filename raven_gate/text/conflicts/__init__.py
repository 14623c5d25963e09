"""Finds where a sentence says what a passage says, but with a rival in the same place."""

import re
from collections.abc import Sequence
from functools import lru_cache

from raven_gate.text.conflicts.conflict import Conflict, fit
from raven_gate.text.conflicts.dates import date_conflicts
from raven_gate.text.conflicts.echoes import echoed_negations
from raven_gate.text.conflicts.figures import figure_conflicts
from raven_gate.text.conflicts.names import name_conflicts
from raven_gate.text.conflicts.polarity import polarity_conflicts
from raven_gate.text.conflicts.quoted import quoted_conflicts
from raven_gate.text.conflicts.ranges import range_conflicts
from raven_gate.text.conflicts.subjects import has_own_subject
from raven_gate.text.conflicts.times import time_conflicts
from raven_gate.text.meaning.wording import Wording, wording
from raven_gate.text.numbers.amounts import bears_out
from raven_gate.text.numbers.quantities import Quantity
from raven_gate.text.words import is_same_sentence

__all__ = ["Conflict", "conflicts"]

# Where two find the same words, the earlier one names the conflict.
_FINDERS = (
    time_conflicts,
    date_conflicts,
    figure_conflicts,
    range_conflicts,
    polarity_conflicts,
    echoed_negations,
    name_conflicts,
    quoted_conflicts,
)
_DIGIT = re.compile(r"\d")
_VERY_PLACE = 0.8  # A run of this much has a content word and more.


def conflicts(
    sentence: str, passages: Sequence[str], background: str = "", computed: Sequence[Quantity] = ()
) -> list[Conflict]:
    """Finds a sentence's conflicts with some passages, in its own order.

    What the passages merely lack is no conflict, nor is what any one of them bears out. The sentence may
    add a date or name from the `background`, such as the page's title, or a figure that was `computed`
    from the passages. But it may not put one in another's very place.
    """
    if not _may_conflict(sentence, passages):
        return []
    ours, theirs = wording(sentence), [wording(each) for each in passages]
    return [
        each
        for each in _rivals(sentence, tuple(passages))
        if not _is_background(ours, theirs[each.passage], each, background)
        and not _is_computed(ours, theirs[each.passage], each, computed)
    ]


def _may_conflict(sentence: str, passages: Sequence[str]) -> bool:
    """Rules out a sentence that is one of the passages, or has neither a figure nor a word of theirs."""
    is_related = _DIGIT.search(sentence) is not None
    for passage in passages:
        if is_same_sentence(sentence, passage):
            return False
        is_related = is_related or not wording(sentence).stems.isdisjoint(wording(passage).stems)
    return is_related


@lru_cache(maxsize=8192)  # The prose often repeats its Claim, and a report is judged again for its base.
def _rivals(sentence: str, passages: tuple[str, ...]) -> tuple[Conflict, ...]:
    ours, theirs = wording(sentence), [wording(each) for each in passages]
    found: list[Conflict] = []
    for find in _FINDERS:
        for conflict in find(ours, theirs) if ours.terms else ():
            start, end = conflict.extent
            if not any(start < each.extent[1] and each.extent[0] < end for each in found):
                found.append(conflict)
    return tuple(sorted(found, key=lambda each: each.extent))


def _is_background(sentence: Wording, passage: Wording, conflict: Conflict, background: str) -> bool:
    if conflict.kind not in ("date", "name") or not background:
        return False
    known, ours, theirs = wording(background), conflict.extent, conflict.rival
    if conflict.kind == "date":
        date = sentence.date_at[ours[0]]
        ours, theirs = date.extent, passage.date_at[theirs[0]].extent
        is_known = any(date.agreeing(each) and not date.differing(each) for each in known.dates)
    else:
        is_known = all(term.stem in known.by_stem for term in sentence.terms_in(ours))
    closeness = fit(sentence, ours, passage, theirs)
    return is_known and max(closeness.run_before, closeness.run_after) < _VERY_PLACE


def _is_computed(
    sentence: Wording, passage: Wording, conflict: Conflict, computed: Sequence[Quantity]
) -> bool:
    stated = (each for each in sentence.quantities if each.extent == conflict.extent)
    is_result = any(bears_out(result, each) for each in stated for result in computed)
    return is_result and has_own_subject(sentence, conflict.extent, passage, conflict.rival)

"""Finds the figures of a text that some passages do not bear out."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from raven_gate.text.meaning.wording import Wording, wording
from raven_gate.text.numbers.amounts import bears_out, is_exact
from raven_gate.text.numbers.figures import NEED_EVIDENCE, FigureKind
from raven_gate.text.numbers.numerals import stated_scales
from raven_gate.text.numbers.quantities import Quantity
from raven_gate.text.scripts import may_have_cjk

MOST_FIGURES = 100  # In one sentence. Any more count as missing, which bounds the work.

_DIGIT = re.compile(r"\d")
_ROW_OF_NUMBERS = r"\d{1,3}(?: \d{3})+|\d{1,9}(?:,\d{1,2}){2,}"


def may_have_figure(text: str) -> bool:
    """Rules out most sentences before their words are read."""
    lower = text.lower()
    has_numerals = _DIGIT.search(text) or may_have_cjk(text)
    return bool(has_numerals) or "illion" in lower or "thousand" in lower or "cent" in lower


def missing_figures(text: str, passages: Sequence[str], headings: str = "") -> list[Quantity]:
    """Finds the figures that need evidence and have none. A table cell's `headings` may give its scale."""
    if not may_have_figure(text):
        return []
    ours = wording(text)
    missing = [each for each in ours.quantities if each.figure.kind in NEED_EVIDENCE]
    missing, excess = missing[:MOST_FIGURES], missing[MOST_FIGURES:]
    for passage in map(wording, filter(None, passages)):
        if not missing:
            break
        missing = [
            each for each in missing if not any(bears_out(given, each) for given in passage.quantities)
        ]
        if missing:
            missing = [each for each in missing if not _is_implied(ours, each, passage, headings)]
    return missing + excess


def repeats(text: str, stated: Quantity, other: str) -> bool:
    """Tells whether another text gives the same figure for the same thing."""
    ours, theirs = wording(text), wording(other)
    for given in theirs.quantities:
        if not bears_out(given, stated):
            continue
        if (stated.units and given.units) or is_exact(stated):
            return True
        is_other_count = (stated.counted and given.units) or (stated.units and given.counted)
        is_alone = len(ours.terms) == 1  # A table cell has no words to compare.
        if not is_other_count and (
            is_alone or ours.stems & theirs.stems - {stated.figure.text.replace(",", "")}
        ):
            return True
    return False


def _is_implied(ours: Wording, stated: Quantity, passage: Wording, headings: str) -> bool:
    """Tells whether a passage gives a figure in another form: in a date, a table's scale, or a fraction."""
    start = stated.figure.start
    if date := ours.date_at.get(start):
        for name, part in date.parts.items():
            if part.extent[0] <= start < part.extent[1]:
                return any(name in date.agreeing(given) for given in passage.dates)
    if stated.figure.kind is FigureKind.DOUBTFUL and stated.figure.text.lstrip("0") in _digit_runs(
        passage.text
    ):
        return True
    forms = [stated, *(_scaled(stated, scale) for scale in stated_scales(headings))]
    forms += filter(None, [ours.fraction_at.get(start)])
    return any(bears_out(given, form) for given in _readings(passage) for form in forms)


def _digit_runs(text: str) -> set[str]:
    """Collects each number that could be a piece of a time or a name."""
    return {each.lstrip("0") for each in re.findall(r"\d+", text)}


def _readings(passage: Wording) -> Iterator[Quantity]:
    """Gives a passage's quantities, as written and as they would be read in a table."""
    scales = stated_scales(passage.text)
    for given in passage.quantities:
        yield given
        yield from (_scaled(given, scale) for scale in scales)
        if re.fullmatch(_ROW_OF_NUMBERS, given.figure.text):
            cells = frozenset(map(Decimal, re.split("[ ,]", given.figure.text)))
            yield given._replace(figure=given.figure._replace(values=cells))


def _scaled(quantity: Quantity, scale: int) -> Quantity:
    values = frozenset(value * scale for value in quantity.figure.values)
    return quantity._replace(figure=quantity.figure._replace(values=values, kind=FigureKind.FIGURE))

"""Counts a report's statements, and says which of them the gate checked. docs/coverage.md has the rules."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from raven_gate.report.model import Claim, Report
from raven_gate.report.prose.sourcing import SourcedSentence
from raven_gate.report.prose.statements import Checkable, checkable, has_figure, quoted, stated
from raven_gate.text.meaning.restatements import ClaimIndex
from raven_gate.text.quoting import is_quoted_from
from raven_gate.text.text_file import Span
from raven_gate.text.words import word_list

Grading = Literal["checked", "analysis", "unchecked"]

_WORST_FIRST = ("unchecked", "checked", "analysis")


class Gap(StrEnum):
    """Why a statement was not checked."""

    UNCITED = "uncited"
    FOREIGN = "foreign"
    NOT_IN_EXCERPT = "not-in-excerpt"
    UNKNOWN_SOURCE = "unknown-source"
    RESTRICTED = "restricted"
    SOURCE_FAILED = "source-failed"

    @property
    def explanation(self) -> str:
        return {
            Gap.UNCITED: "it cites no Source",
            Gap.FOREIGN: "its reference is not a Source",
            Gap.NOT_IN_EXCERPT: "the excerpts cited near it do not hold its figure or quotation",
            Gap.UNKNOWN_SOURCE: "its citation names no Source",
            Gap.RESTRICTED: "its Source is restricted, and must be checked by hand",
            Gap.SOURCE_FAILED: "its Source did not match",
        }[self]


class Statement(NamedTuple):
    """A sentence or table row that holds a citation, figure, quotation or foreign reference."""

    span: Span
    text: str  # On one line, without its citations.
    state: Grading
    sources: tuple[str, ...] = ()  # The ids of the report's Sources that it rests on.
    claims: tuple[str, ...] = ()  # The accepted Claims that it restates, if it rests on those instead.
    gap: Gap | None = None  # Set only if it is unchecked.


class Coverage(NamedTuple):
    statements: tuple[Statement, ...] = ()  # In the order of the file.

    @property
    def checked(self) -> int:
        return sum(each.state == "checked" for each in self.statements)

    @property
    def analysis(self) -> int:
        return sum(each.state == "analysis" for each in self.statements)

    @property
    def total(self) -> int:
        """Counts the statements that could be checked, which the author's own analysis cannot."""
        return len(self.statements) - self.analysis

    @property
    def percent(self) -> int | None:
        """Gives the checked share, rounded down, or None if there is nothing to check."""
        return 100 * self.checked // self.total if self.total else None

    @property
    def unchecked(self) -> tuple[Statement, ...]:
        return tuple(each for each in self.statements if each.state == "unchecked")


def measure(
    sentences: Sequence[SourcedSentence], report: Report, index: ClaimIndex, unread: Mapping[str, Gap]
) -> Coverage:
    """`index` holds the accepted Claims, and `unread` says by id why a Source does not count."""
    grader = _Grader(report, index, unread)
    graded = ((grader.statement(each), each) for each in checkable(sentences, report))
    # Text that a reader may not see can lower the coverage, but never raise it.
    statements = [statement for statement, unit in graded if statement.gap or unit.is_shown]
    return Coverage(tuple(sorted(statements, key=lambda each: each.span)))


class _Grade(NamedTuple):
    state: Grading
    sources: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    gap: Gap | None = None


class _Grader:
    def __init__(self, report: Report, index: ClaimIndex, unread: Mapping[str, Gap]) -> None:
        self._report, self._index, self._unread = report, index, unread
        analyses = (each for each in report.claims.values() if each.is_accepted_analysis)
        self._analyses = [(each, set(word_list(each.text))) for each in analyses]

    def statement(self, unit: Checkable) -> Statement:
        """Grades a sentence, or a row. One unchecked cell leaves its row unchecked."""
        grades = []
        for sourced in unit.stating:
            grades.append(self._grade(sourced, unit))
            if grades[-1].gap:
                break
        worst = min(grades, key=lambda each: _WORST_FIRST.index(each.state))
        cited = self._known(id for each in unit.sentences for id in each.cites)
        sources = tuple(dict.fromkeys([*(id for each in grades for id in each.sources), *cited]))
        claims = tuple(dict.fromkeys(id for each in grades for id in each.claims))
        return Statement(unit.span, unit.text, worst.state, sources, claims, worst.gap)

    def _grade(self, sourced: SourcedSentence, unit: Checkable) -> _Grade:
        sentence, known = sourced.sentence, self._known(sourced.sources)
        if known and (sourced.is_sure or (not sentence.refers_elsewhere and self._bears_out(known, sourced))):
            return self._resting_on(known)
        text = " ".join(map(stated, unit.sentences))
        for claim in (self._report.claims[id] for id in self._index.restated_by(text)):
            listed = self._known(claim.sources)
            if claim.needs_evidence and listed and self._bears_out(listed, sourced, claim.text):
                return self._resting_on(listed)._replace(claims=(claim.id,))
        if analysis := self._analysis_in(text, sourced):
            return _Grade("analysis", claims=(analysis.id,))
        if sentence.refers_elsewhere:
            return _Grade("unchecked", gap=Gap.FOREIGN)
        if known:
            return _Grade("unchecked", gap=Gap.NOT_IN_EXCERPT)
        if sourced.sources:
            is_foreign = "bibliography" in self._report.front_matter
            return _Grade("unchecked", gap=Gap.FOREIGN if is_foreign else Gap.UNKNOWN_SOURCE)
        return _Grade("unchecked", gap=Gap.UNCITED)

    def _known(self, ids: Iterable[str]) -> tuple[str, ...]:
        return tuple(id for id in ids if id in self._report.sources)

    def _bears_out(self, ids: Sequence[str], sourced: SourcedSentence, claim: str = "") -> bool:
        return self._holds([self._report.sources[id].excerpt for id in ids], sourced, claim)

    def _holds(self, texts: Sequence[str], sourced: SourcedSentence, claim: str = "") -> bool:
        """Tells whether the texts hold a sentence's quotations, and they or the `claim` its figures."""
        if has_figure(sourced.sentence, [*texts, claim, self._report.request]):
            return False
        return all(any(is_quoted_from(each, text) for text in texts) for each in quoted(sourced))

    def _analysis_in(self, text: str, sourced: SourcedSentence) -> Claim | None:
        """Finds an analysis Claim that has all the sentence's figures, and most of whose words it has."""
        if sourced.sentence.refers_elsewhere or not self._analyses:
            return None
        held = set(word_list(text))
        for claim, own in self._analyses:
            if 2 * len(own & held) > len(own) and self._holds([claim.text], sourced):
                return claim
        return None

    def _resting_on(self, ids: tuple[str, ...]) -> _Grade:
        gaps = [self._unread[id] for id in ids if id in self._unread]
        if not gaps:
            return _Grade("checked", ids)
        return _Grade("unchecked", ids, gap=Gap.RESTRICTED if Gap.RESTRICTED in gaps else gaps[0])

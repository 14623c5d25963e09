"""Finds the file that continues each report of the base, after a change."""

from collections.abc import Collection, Sequence

from raven_gate import paths
from raven_gate.report.model import Report
from raven_gate.report.trace_markers import OPEN
from raven_gate.rules.engine.report_files import ReportFiles
from raven_gate.task.ledger import Ledger
from raven_gate.task.merge import first_loss
from raven_gate.task.state import State
from raven_gate.text.words import word_list, words


class Successors:
    def __init__(
        self, reports: Sequence[ReportFiles], elsewhere: Collection[State], tasks_before: Collection[str]
    ) -> None:
        """`elsewhere` holds sidecars that the change did not touch."""
        self._by_task = {each.task: each for each in reports if each.task}
        self._by_place = {paths.sidecar_of(each.path): each for each in reports}
        self._elsewhere = elsewhere
        self._new_tasks = [each for each in reports if each.is_declared and each.task not in tasks_before]

    def of(self, old: ReportFiles) -> ReportFiles | None:
        """Finds the report that continues this one: by Task id first, then by content, then by path."""
        there = self._by_place.get(paths.sidecar_of(old.path))
        if there and there.task == old.task:
            return there
        if old.task in self._by_task:
            return self._by_task[old.task]
        if self.is_spare_copy(old):
            return None
        if old.state and old.state.orders:  # A new name and Task must not shake off a steer or a stop.
            for new in self._new_tasks:
                if is_same_work(old.state, new.report) or resembles(old, new.report.body.without_trace):
                    return new
        has_own_task = there and there.state and there.state.task == there.report.task and old.task
        if there and has_own_task and not resembles(old, there.report.body.without_trace):
            return None  # An unrelated report has taken the path.
        return there

    def is_spare_copy(self, old: ReportFiles) -> bool:
        """Says whether another sidecar still has every record of this one."""
        return old.state is not None and any(not first_loss(old.state, each) for each in self._elsewhere)


def is_same_work(state: State, report: Report) -> bool:
    """Says whether a report has a Task's request, or most of the Claims and excerpts that it recorded."""
    ledger = Ledger(state.checkpoints)
    recorded = {words(ledger.claims[id].text) for id in ledger.dispositions}
    recorded |= {words(ledger.sources[id].excerpt) for id in ledger.statuses}
    present = {words(each.text) for each in report.claims.values()}
    present |= {words(each.excerpt) for each in report.sources.values()}
    return words(state.request) == words(report.request) or len(recorded & present) * 2 > len(recorded)


def resembles(old: ReportFiles, markdown: str) -> bool:
    """Says whether a file has most of a report's prose, however it is wrapped.

    Git misses such a rename once the front matter is gone.
    """
    phrases = _phrases(old.report.body.without_trace.replace(OPEN, ""))
    return len(phrases & _phrases(markdown)) * 2 > len(phrases)


def _phrases(text: str) -> set[tuple[str, ...]]:
    tokens = word_list(text)
    return {tuple(tokens[start : start + 4]) for start in range(len(tokens) - 3)}

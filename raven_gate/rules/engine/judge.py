"""Applies every rule to a Case, and puts each consequence under its cause."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from raven_gate import paths
from raven_gate.finding import Fault, Finding, Severity
from raven_gate.report.model import Report
from raven_gate.rules.engine.case import Case
from raven_gate.rules.engine.coverage import Coverage
from raven_gate.rules.engine.dispositions import Standing
from raven_gate.rules.engine.inherited import inherited_failures, is_in_change
from raven_gate.rules.engine.limitations import CurrentLimitation, current_limitations
from raven_gate.rules.engine.registry import Level, Rule, all_rules
from raven_gate.rules.engine.report_files import ReportContext, ReportFiles
from raven_gate.settings import Settings
from raven_gate.source_result import SourceResult, Status
from raven_gate.text.text_file import Place

Verdict = Literal["pass", "unverified", "blocked"]
_Caused = tuple[Finding, tuple[str, ...]]  # A Finding, with the subjects that would explain it.
_INHERITED = "this change did not cause it, so it only warns; `complete` and an audit still block"


class Judgement(NamedTuple):
    files: ReportFiles
    context: ReportContext
    verdict: Verdict
    findings: tuple[Finding, ...]  # Causes only, in the order of the file.
    results: Mapping[str, SourceResult]
    standings: Mapping[str, Standing]
    limitations: tuple[CurrentLimitation, ...]
    coverage: Coverage
    settings: Settings
    citations: int

    @property
    def report(self) -> Report:
        return self.files.report


def judge(case: Case, *, draft: bool, offline: bool = False) -> Judgement:
    found = list(_findings(case, draft))
    if failing := inherited_failures(case):
        found = _with_inherited_as_warnings(found, case, failing, draft)
    findings = _nested(found)
    verdict: Verdict = "pass"
    if any(finding.severity == "error" for finding in findings):
        verdict = "blocked"
    elif offline or any(result.status is Status.UNCHECKED for result in case.results.values()):
        verdict = "unverified"
    if findings and case.context.base:
        findings = _with_origins(findings, case, draft)
    limitations = tuple(current_limitations(case)) if case.files.is_whole else ()
    return Judgement(
        case.files,
        case.context,
        verdict,
        findings,
        case.results,
        case.standings,
        limitations,
        case.coverage,
        case.settings,
        len(case.report.body.citations),
    )


def _findings(case: Case, draft: bool, only: Collection[str] = ()) -> Iterator[_Caused]:
    """Applies every rule, or `only` those with these ids."""
    path = case.files.path
    for rule in all_rules().values():
        if (only and rule.id not in only) or not (case.files.is_whole or rule.when_broken):
            continue
        for fault in rule.check(case):
            if severity := _severity(rule, fault, draft, case.settings.rules):
                if isinstance(fault.at, Place):
                    where = paths.sidecar_of(path), fault.at
                else:
                    where = path, case.report.document.place(fault.at)
                subject = fault.subject or fault.message
                finding = Finding(rule.id, severity, *where, fault.message, fault.help, subject)
                yield finding._replace(label=fault.label, notes=fault.notes), fault.because


def _with_inherited_as_warnings(
    found: list[_Caused], case: Case, failing: set[str], draft: bool
) -> list[_Caused]:
    """Lowers each error that the report would not have if these Sources still matched."""
    results = {id: result for id, result in case.results.items() if id not in failing}
    if_matched = Case(case.files, case.context, results, case.settings, case.today)
    remaining = {
        (each.rule, each.place) for each, _ in _findings(if_matched, draft) if each.severity == "error"
    }

    def lowered(finding: Finding) -> Finding:
        if finding.severity != "error" or (finding.rule, finding.place) in remaining:
            return finding
        return finding._replace(severity="warning", notes=(*finding.notes, _INHERITED))

    return [(lowered(finding), because) for finding, because in found]


def _severity(rule: Rule, fault: Fault, draft: bool, levels: Mapping[str, str]) -> Severity | None:
    if not (fault.only_warns or rule.level is Level.WARNING or (draft and rule.level is Level.MERGE)):
        return "error"
    level = levels.get(rule.id)
    return None if level == "off" else "error" if level == "error" else "warning"


def _nested(found: list[_Caused]) -> tuple[Finding, ...]:
    """Puts each consequence under its cause. One pass is enough, since the rules for causes run first."""
    roots: list[tuple[Finding, list[Finding]]] = []
    root_of: dict[str, int] = {}
    for finding, because in found:
        # An error never hides under a warning.
        causes = (root_of[subject] for subject in because if subject in root_of)
        root = next(
            (n for n in causes if roots[n][0].severity == "error" or finding.severity == "warning"), None
        )
        if root is None:
            root = len(roots)
            roots.append((finding, []))
        else:
            roots[root][1].append(finding)
        root_of.setdefault(finding.subject, root)
    nested = (finding._replace(consequences=tuple(consequences)) for finding, consequences in roots)
    return tuple(sorted(nested, key=lambda finding: (finding.path, finding.place)))


def _with_origins(findings: tuple[Finding, ...], case: Case, draft: bool) -> tuple[Finding, ...]:
    """Marks as inherited each Finding that the base also has, judged on the pages fetched now."""
    inherited = set()
    for earlier in case.context.earlier:
        for finding, _ in _findings(at_base(case, earlier), draft, only={each.rule for each in findings}):
            inherited.add((finding.rule, finding.subject))
    return tuple(
        each._replace(origin="inherited" if (each.rule, each.subject) in inherited else "introduced")
        for each in findings
    )


def at_base(case: Case, earlier: ReportFiles) -> Case:
    """Returns the Case of the base's version, with the results of the Sources that it shares."""
    now = case.report.sources
    results = {
        id: case.results[id]
        for id, source in earlier.report.sources.items()
        if id in now
        and (now[id].url, now[id].excerpt) == (source.url, source.excerpt)
        and not is_in_change(case, now[id])
    }
    return Case(earlier, ReportContext.alone(earlier.path), results, case.settings, case.today)

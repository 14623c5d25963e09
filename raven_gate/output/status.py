"""Where each Task stands, and what to do next."""

from collections.abc import Iterator
from typing import Any

from raven_gate import paths
from raven_gate.output.replies import Reply
from raven_gate.rules.engine.judge import Judgement
from raven_gate.rules.engine.outcome import Outcome
from raven_gate.task.ledger import Ledger, changes
from raven_gate.task.state import COMPLETED, State
from raven_gate.task.transitions import describes
from raven_gate.text.display import clipped, counted

_MOST_CHANGES = 12
# Which error to name as the next step: a stop or steer first, and a Checkpoint last.
_URGENCY = {
    "task-stopped": -2,
    "steering-pending": -1,
    "checkpoint-mismatch": 1,
    "state-missing": 1,
    "trace-stale": 1,
}


def status(outcome: Outcome) -> Reply:
    """Describes each Task, from the Outcome of an offline check."""
    tasks = [_facts(judgement) for judgement in outcome.judgements]
    if len(tasks) == 1:
        return Reply({"tasks": tasks}, _detail(tasks[0]))
    rows = [("REPORT", "TASK", "PHASE", "CHECKPOINT", "OFFLINE CHECK")] if tasks else []
    rows += [(each["path"], each["task"], each["phase"], _checkpoint(each), _health(each)) for each in tasks]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return Reply({"tasks": tasks}, lines or ["no reports here; start one with `raven-gate init`"])


def _facts(judgement: Judgement) -> dict[str, Any]:
    files, report = judgement.files, judgement.report
    state = files.state or State(files.task, report.request)
    ledger, latest = Ledger(state.checkpoints), state.latest
    errors = [finding for finding in judgement.findings if finding.severity == "error"]
    dispositions = {id: claim.disposition for id, claim in report.claims.items()}
    sources = changes(dict.fromkeys(ledger.statuses, "added"), dict.fromkeys(report.sources, "added"))
    return {
        "path": files.path,
        "task": state.task,
        "request": state.request,
        "phase": state.phase if files.state else "unreadable" if files.sidecar else "new",
        "revision": state.revision,
        "steering": [each._asdict() | {"pending": each in state.pending} for each in state.steering],
        "checkpoint": latest
        and {
            **{key: getattr(latest, key) for key in ("ordinal", "at", "stage", "summary", "sha256")},
            "sources": dict(latest.statuses),
            "claims": dict(latest.dispositions),
        },
        "is_checkpointed": files.is_whole and describes(state, ledger, report),
        "changes": {"sources": sources, "claims": changes(ledger.dispositions, dispositions)}
        if files.is_whole
        else {},
        "sources": [
            {
                "id": id,
                "status": recorded,
                "first_inspected": state.checkpoints[ledger.first_inspected[id] - 1].at,
                "last_checked": state.checkpoints[ledger.last_checked(id) - 1].at,
            }
            for id, recorded in ledger.statuses.items()
        ],
        "errors": [finding.rule for finding in errors],
        "next": _next_step(judgement, state),
    }


def _next_step(judgement: Judgement, state: State) -> str:
    errors = [finding for finding in judgement.findings if finding.severity == "error"]
    errors.sort(key=lambda each: _URGENCY.get(each.rule, 0))
    if errors:
        return f"{errors[0].message} (line {errors[0].place.line}): {errors[0].help}"
    if state.phase in COMPLETED:
        return "nothing; commit the report and its sidecar"
    path = paths.for_shell(judgement.context.typed)
    return f"when the work is done, run `raven-gate complete {path}`"


def _checkpoint(task: dict[str, Any]) -> str:
    if not task["checkpoint"]:
        return "none"
    return f"{task['checkpoint']['ordinal']}{'' if task['is_checkpointed'] else ', edited since'}"


def _health(task: dict[str, Any]) -> str:
    return counted(len(task["errors"]), "error") if task["errors"] else "clean"


def _detail(task: dict[str, Any]) -> Iterator[str]:
    yield f"{task['path']}: Task `{task['task']}` is {task['phase']}"
    yield f"  request     {task['request']}"
    for steer in task["steering"][-1:]:
        pending = ", pending" if steer["pending"] else ""
        yield f"  steering    {steer['revision']}{pending}: {clipped(steer['text'], 500)}"
    if latest := task["checkpoint"]:
        summary = f": {latest['summary']}" if latest["summary"] else ""
        yield f"  checkpoint  {latest['ordinal']}, {latest['stage']}, {latest['at'][:16]}Z{summary}"
        yield f"  it recorded {_listed(latest) or 'no change of evidence'}"
        since = "nothing" if task["is_checkpointed"] else _listed(task["changes"]) or "the report was edited"
        yield f"  since then  {since}"
    yield f"  next        {task['next']}"


def _listed(changed: dict[str, Any]) -> str:
    kinds = (("sources", "Source"), ("claims", "Claim"))
    listed = [f"{noun} {id} {value}" for key, noun in kinds for id, value in changed.get(key, {}).items()]
    more = [f"{len(listed) - _MOST_CHANGES:,} more"] if len(listed) > _MOST_CHANGES else []
    return ", ".join(listed[:_MOST_CHANGES] + more)

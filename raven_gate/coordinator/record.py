"""The commands that add to a Task's history. One that is refused changes nothing."""

from collections.abc import Callable, Mapping, Sequence

from raven_gate import paths
from raven_gate.coordinator import past, store
from raven_gate.coordinator.gather import dossier_of, in_context
from raven_gate.coordinator.opened import open_report, refuse_on
from raven_gate.coordinator.workspace import Workspace
from raven_gate.errors import CannotRunError
from raven_gate.observation import SourceResult
from raven_gate.outcome import Done, Outcome
from raven_gate.report.edit import edited
from raven_gate.report.trace import with_trace
from raven_gate.rules.case import Case
from raven_gate.rules.dossier import Dossier
from raven_gate.rules.judge import Judgement, judge
from raven_gate.task import transitions
from raven_gate.task.codec import decode, encode
from raven_gate.task.state import COMPLETED, State

# Judges a Dossier, and returns the Judgement with the sidecar as it should become.
Step = Callable[[Dossier, Mapping[str, SourceResult]], Judgement]


def checkpoint(
    workspace: Workspace, reports: Sequence[str], *, stage: str = "", summary: str = ""
) -> Outcome:
    settings = workspace.settings._replace(require_complete=False)

    def step(dossier: Dossier, results: Mapping[str, SourceResult]) -> Judgement:
        report, state = dossier.report, _state_to_extend(dossier)
        if state and not report.faults:
            statuses = {id: result.status.value for id, result in results.items()}
            state = transitions.checkpoint(
                state, report, statuses, at=workspace.timestamp, stage=stage, summary=summary.strip()
            )
            dossier = dossier._replace(sidecar=state)
        return judge(Case(dossier, results, settings, workspace.now.date()), draft=True)

    return _fetch_and_record(workspace, reports, step, write_trace=settings.trace)


def complete(workspace: Workspace, report: str) -> Outcome:
    settings = workspace.settings._replace(require_complete=False)

    def step(dossier: Dossier, results: Mapping[str, SourceResult]) -> Judgement:
        judgement = judge(Case(dossier, results, settings, workspace.now.date()), draft=False)
        if judgement.verdict != "pass" or not dossier.state:
            return judgement
        limitations = tuple(each.detail for each in judgement.limitations)
        state = transitions.complete(dossier.state, limitations, at=workspace.timestamp)
        return judgement._replace(dossier=dossier._replace(sidecar=state))

    return _fetch_and_record(workspace, [report], step, write_trace=False)


def _fetch_and_record(
    workspace: Workspace, reports: Sequence[str], step: Step, *, write_trace: bool
) -> Outcome:
    # 1. Read, and write the trace in memory: it is part of what is hashed.
    opened = {each.dossier.path: each for each in (open_report(workspace, typed) for typed in reports)}
    wanted = {path: _traced(each.dossier, write_trace) for path, each in opened.items()}
    dossiers = []
    for path, artifact in workspace.tree.as_stored(wanted).items():
        dossier, files = opened[path]
        is_same = artifact == files[path]
        dossiers.append(dossier if is_same else dossier_of(path, artifact, files[paths.sidecar_of(path)]))
    dossiers = _with_past(workspace, in_context(workspace, dossiers))
    # 2. Fetch, without the lock.
    results = workspace.verify([dossier.report for dossier in dossiers], workspace.settings)
    with store.locked(workspace):
        # 3. Judge, against the history as it is now.
        dossiers = [
            _refreshed(workspace, each, opened[each.path].files, wanted[each.path]) for each in dossiers
        ]
        outcome = Outcome(tuple(map(step, dossiers, results)))
        if outcome.verdict != "pass":
            unwritten = (
                each._replace(dossier=old) for each, old in zip(outcome.judgements, dossiers, strict=True)
            )
            return Outcome(tuple(unwritten), ("nothing was recorded",))
        # 4. Record.
        writes: dict[str, bytes | None] = {}
        for before, judgement in zip(dossiers, outcome.judgements, strict=True):
            if (state := judgement.dossier.state) and state != before.state:
                writes[paths.sidecar_of(before.path)] = _encoded(state)
            if wanted[before.path] != opened[before.path].files[before.path]:
                writes[before.path] = wanted[before.path]
        store.write(workspace, writes)
    return outcome._replace(notices=tuple(map(_recorded, dossiers, outcome.judgements)))


def _traced(dossier: Dossier, write_trace: bool) -> bytes:
    report = dossier.report
    return (with_trace(report, dossier.path) if write_trace and not report.faults else report.document).data


def _refreshed(
    workspace: Workspace, dossier: Dossier, read: Mapping[str, bytes | None], wanted: bytes
) -> Dossier:
    """Another writer's Checkpoint is built upon. An edit or a steer during the fetch voids this one."""
    name = paths.sidecar_of(dossier.path)
    if workspace.tree.raw(dossier.path) not in (read[dossier.path], wanted):
        raise store.changed_meanwhile(workspace, dossier.path)
    if (data := workspace.tree.raw(name)) == read[name]:
        return dossier
    now = dossier._replace(sidecar=None if data is None else decode(data))
    if not now.state or now.state.steering != (dossier.state.steering if dossier.state else ()):
        raise store.changed_meanwhile(workspace, name)
    return now


def _recorded(before: Dossier, judgement: Judgement) -> str:
    state = judgement.dossier.state
    assert state
    news = f"Checkpoint {len(state.checkpoints)}"
    if state == before.state:
        news = f"nothing new to record; it is {state.phase} at {news}"
    elif state.phase in COMPLETED:
        news = f"{state.phase} at {news}"
    else:
        news = f"recorded {news}" + ", which reopens the Task" * bool(
            before.state and before.state.phase in COMPLETED
        )
    return f"{before.typed}: {news}"


def steer(workspace: Workspace, report: str, text: str, *, request: str = "") -> Done:
    if not text.strip():
        raise CannotRunError("a steer needs some text")
    request = " ".join(request.split())

    def step(state: State) -> State:
        return transitions.steer(state, text.strip(), at=workspace.timestamp, request=request)

    return _record(workspace, report, step, request)


def stop(workspace: Workspace, report: str) -> Done:
    def step(state: State) -> State:
        if state.phase in COMPLETED:
            raise CannotRunError(
                f"the Task is {state.phase}, so there is nothing to stop; `steer` reopens it"
            )
        return transitions.enter(state, "stopped", at=workspace.timestamp)

    return _record(workspace, report, step)


def resume(workspace: Workspace, report: str) -> Done:
    def step(state: State) -> State:
        return (
            transitions.enter(state, "active", at=workspace.timestamp) if state.phase == "stopped" else state
        )

    return _record(workspace, report, step)


def _record(workspace: Workspace, report: str, step: Callable[[State], State], request: str = "") -> Done:
    with store.locked(workspace):
        dossier = open_report(workspace, report).dossier
        if dossier.sidecar is None:
            [dossier] = _with_past(workspace, in_context(workspace, [dossier]))
        # A report that is being worked on may be broken, and can be steered all the same.
        before = dossier.state if dossier.report.faults and not (request or dossier.report.task) else None
        before = before or _state_to_extend(dossier)
        if not before or (request and dossier.report.faults):
            refuse_on(
                workspace, dossier, "report-invalid", "report-ungated", "state-invalid", "task-mismatch"
            )
            raise CannotRunError(f"the sidecar of {report} is not its own; `raven-gate check` says why")
        state = step(before)
        writes = {paths.sidecar_of(dossier.path): _encoded(state)} if state != before else {}
        if request:
            raven = dossier.report.front_matter["raven"] | {"request": request}
            writes[dossier.path] = edited(dossier.report, raven).document.data
        store.write(workspace, writes)
    news = f"the Task is {'already ' * (state == before)}{state.phase}"
    if state.steering != before.steering:
        news = f"recorded Steering Revision {len(state.steering)}; {news}, and needs a new Checkpoint"
    facts = {"path": dossier.path, "task": state.task, "phase": state.phase, "revision": state.revision}
    return Done((f"{dossier.typed}: {news}",), facts | {"steering_revision": len(state.steering)})


def _with_past(workspace: Workspace, dossiers: list[Dossier]) -> list[Dossier]:
    """Searches all history before a sidecar is started, which would otherwise bury an older one."""
    starting = [each for each in dossiers if each.sidecar is None and each.task and not each.twins]
    known = past.known_tasks(workspace.git, starting) if workspace.git and starting else set()
    return [each._replace(is_in_git=each.is_in_git or each.task in known) for each in dossiers]


def _state_to_extend(dossier: Dossier) -> State | None:
    report = dossier.report
    if (
        dossier.sidecar is None
        and report.task
        and report.request
        and not (dossier.is_in_git or dossier.twins)
    ):
        return State(report.task, " ".join(report.request.split()))
    return dossier.state if dossier.state and dossier.state.task == report.task else None


def _encoded(state: State) -> bytes:
    """Never writes a sidecar that the next command could not read."""
    data = encode(state)
    if not isinstance(damage := decode(data), State):
        raise CannotRunError(f"nothing was recorded, since the sidecar would be invalid: {damage.cause}")
    return data

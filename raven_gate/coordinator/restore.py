"""Mends a sidecar from every valid version of its Task that git and the working tree have."""

from collections.abc import Iterator

from raven_gate import paths
from raven_gate.coordinator import past, store
from raven_gate.coordinator.changes import readable_commit
from raven_gate.coordinator.context import states_of
from raven_gate.coordinator.gather import gather
from raven_gate.coordinator.opened import open_report, refuse_on
from raven_gate.coordinator.trees import SIDECAR_BYTES
from raven_gate.coordinator.workspace import Workspace
from raven_gate.errors import CannotRunError
from raven_gate.git import Git
from raven_gate.outcome import Done
from raven_gate.rules.dossier import Dossier
from raven_gate.task.codec import Damage, decode, encode
from raven_gate.task.lineage import union
from raven_gate.task.state import State
from raven_gate.text import counted


def restore(workspace: Workspace, report: str, *, base: str = "") -> Done:
    if not (git := workspace.git):
        raise CannotRunError(f"`restore` reads git history, and {workspace.root} is not a git repository")
    with store.locked(workspace):
        dossier, files = open_report(workspace, report)
        if not dossier.task:
            refuse_on(workspace, dossier, "report-invalid")
        name = paths.sidecar_of(dossier.path)
        left_behind = _left_behind(workspace, dossier)
        found = [*_in_git(git, dossier, base), dossier.sidecar, *left_behind.values()]
        if newer := next((each for each in found if isinstance(each, Damage) and each.is_newer), None):
            raise CannotRunError(f"the sidecar was not touched, since {newer.cause}; upgrade raven-gate")
        valid = [each for each in found if isinstance(each, State) and each.task == dossier.task]
        if not valid:
            raise CannotRunError(
                f"git has no valid sidecar for the Task `{dossier.task}`. If it was never committed, "
                "move any broken one away and run `raven-gate checkpoint`"
            )
        state = valid[0]
        for other in valid[1:]:
            state = union(state, other)
        writes: dict[str, bytes | None] = {name: encode(state)} if state != dossier.sidecar else {}
        replaced = files[name] if writes else None
        copy = store.keep_copy(workspace, name, replaced) if replaced else None
        store.write(workspace, writes | dict.fromkeys(left_behind))

    held = f"{counted(len(state.checkpoints), 'Checkpoint')}, {counted(len(state.steering), 'steer')}"
    lines = [f"{workspace.typed(name)}: {'restored, with' if writes else 'nothing to mend; it has'} {held}"]
    lines += [f"moved here from {workspace.typed(old)}" for old in left_behind]
    if copy:
        lines.append(f"the file that it replaces is kept as {copy}")
    if writes:
        lines.append("next: run `raven-gate checkpoint` if the report has changed, and commit both files")
    facts = {
        "path": dossier.path,
        "changed": bool(writes),
        "copy": copy and str(copy),
        "revision": state.revision,
    }
    return Done(tuple(lines), facts)


def _in_git(git: Git, dossier: Dossier, base: str) -> Iterator[State | Damage]:
    """The base's versions first, then this branch's, then those being replayed onto it."""
    # What is being merged in is the likelier base, unless a trunk says otherwise.
    tips = [commit for ref in ("MERGE_HEAD", "HEAD") if (commit := git.commit(ref))]
    if base:
        first = [readable_commit(git, base)]
    else:  # Only as much of the trunk as this branch has taken in.
        first = git.independent(
            {fork for trunk in git.trunks() if tips and (fork := git.merge_base(trunk, *tips))}
        )
    for commit in dict.fromkeys([*first, *tips, *git.replaying()]):
        yield from past.versions(git, [commit], [dossier])
    yield from map(decode, git.blobs(git.staged_versions(paths.sidecar_of(dossier.path)), SIDECAR_BYTES))


def _left_behind(workspace: Workspace, dossier: Dossier) -> dict[str, State]:
    """This Task's sidecars under the report's former name."""
    others = states_of(workspace.tree, [dossier.task], [dossier], workspace.settings)
    for other in gather(workspace.tree, others, workspace.settings):
        if other.is_declared:
            raise CannotRunError(
                f"{workspace.typed(other.path)} has the same Task; give the copy its own: `init --new-task`"
            )
    return others

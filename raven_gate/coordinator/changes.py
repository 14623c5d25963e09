"""The reports that a change touches, each beside what it was at the base."""

from collections.abc import Sequence
from typing import NamedTuple

from raven_gate import config, paths
from raven_gate.config import Settings
from raven_gate.coordinator.gather import gather, states_of, with_twins
from raven_gate.coordinator.trees import GitTree, Tree
from raven_gate.coordinator.workspace import Workspace
from raven_gate.errors import CannotRunError
from raven_gate.git import Git
from raven_gate.report.digest import artifact_digest
from raven_gate.rules.dossier import Dossier
from raven_gate.task.lineage import first_loss


class Base(NamedTuple):
    name: str  # As the user gave it.
    tip: str  # Settings come from here,
    parents: tuple[str, ...]  # and history from here. The first decides what has changed.


class Change(NamedTuple):
    dossiers: list[Dossier]
    settings: Settings
    deleted: tuple[Dossier, ...] = ()
    notices: tuple[str, ...] = ()


def readable_commit(git: Git, ref: str) -> str:
    if commit := git.commit(ref):
        return commit
    raise CannotRunError(f"cannot read `{ref}`: it is no commit here. In a shallow clone, fetch it first")


def base_of_ref(git: Git, ref: str, target: str | None, *, exact: bool) -> Base:
    """Compares with where the branch forked, so that the base's later work is not taken for a loss."""
    tip = readable_commit(git, ref)
    own = target or git.head
    # Without a known fork, as in a shallow clone, the tip is the stricter choice.
    fork = git.merge_base(tip, own) if own and not exact else None
    return Base(ref, tip, (fork or tip,))


def base_of_index(git: Git) -> Base | None:
    """None for a first commit."""
    if not git.head:
        return None
    return Base("HEAD", git.head, tuple(filter(None, (git.head, git.commit("MERGE_HEAD")))))


def read_change(
    workspace: Workspace, git: Git, base: Base, target: str | None, under: Sequence[str]
) -> Change:
    """`target` is a commit, `INDEX`, or None for the working tree."""
    tree: Tree = GitTree(git, target) if target else workspace.tree
    settings, notices = _settings(workspace, GitTree(git, base.tip), tree)
    letters = git.changes(base.parents[0], target)
    names = [name for name in letters if not paths.matches(name, settings.exclude)]
    if not target and (absent := [n for n in names if letters[n] != "D" and workspace.tree.raw(n) is None]):
        raise CannotRunError(f"{absent[0]} has changed but is not checked out; judge it with --commit HEAD")

    before = [gather(GitTree(git, parent), names, settings) for parent in base.parents]
    before = [[each for each in side if each.is_declared or each.sidecar] for side in before]
    were_reports = {each.path for side in before for each in side}
    # A report that has lost only its sidecar is not among the changed names.
    dossiers = gather(tree, {*names, *were_reports}, settings, always=were_reports)
    known = {(each.path, each.task) for each in before[0]}
    current = {(each.path, each.task) for each in dossiers}
    moved = {task for _, task in known ^ current if task}
    elsewhere = states_of(tree, moved, dossiers)

    gated = {each.path for each in dossiers}
    added = [name for name in names if letters[name] == "A" and paths.is_markdown(name) and name not in gated]
    earlier: dict[str, list[Dossier]] = {}
    deleted = []
    by_task, by_path = (
        {each.task: each for each in dossiers},
        {paths.sidecar_of(each.path): each for each in dossiers},
    )
    for side in before:
        for old in side:
            if old.state and any(not first_loss(old.state, state) for state in elsewhere.values()):
                continue  # It was a copy, and the original still has every record.
            heir = by_path.get(paths.sidecar_of(old.path))
            if old.task and (heir is None or heir.task != old.task):
                heir = by_task.get(old.task, heir)
            if heir is None and (name := _renamed_to(old, tree, added)):
                heir, *_ = gather(tree, [name], settings, always=[name])
                dossiers.append(heir)
                added.remove(name)
            if heir:
                earlier.setdefault(heir.path, []).append(old)
            elif side is before[0]:
                deleted.append(old)

    scopes = [*under, *(paths.sidecar_of(name) for name in under if paths.is_markdown(name))]
    chosen = [
        _beside_base(each, tuple(earlier.get(each.path, ())), base)._replace(typed=workspace.typed(each.path))
        for each in with_twins(dossiers, elsewhere, settings)
        if paths.within([each.path, paths.sidecar_of(each.path)], scopes)
    ]
    deleted = [each for each in deleted if paths.within([each.path], under)]
    notices += tuple(f"{each.path} was deleted together with its history" for each in deleted)
    return Change(chosen, settings, tuple(deleted), notices)


def _settings(workspace: Workspace, base: Tree, tree: Tree) -> tuple[Settings, tuple[str, ...]]:
    settings = workspace.settings_in(base)
    # Broken settings must not land: as the next base, they would stop every run, their own repair included.
    if workspace.settings_in(tree) == settings:
        return settings, ()
    return settings, (
        f"the settings in {' or '.join(config.FILES)} changed; the base's apply until this merges",
    )


def _renamed_to(old: Dossier, tree: Tree, added: Sequence[str]) -> str | None:
    """A new file with most of a deleted report's body. Git misses this once the front matter is gone."""
    text = old.report.document.text
    trace = old.report.body.trace.block
    body = text[old.report.body.start : trace.start if trace else None]
    lines = {line.strip().encode() for line in body.splitlines()} - {b""}

    def is_same(_: str, data: bytes) -> bool:
        return len(lines.intersection(map(bytes.strip, data.splitlines()))) * 2 > len(lines)

    return next(iter(tree.read(added, is_same)), None) if old.is_declared else None


def _beside_base(dossier: Dossier, earlier: tuple[Dossier, ...], base: Base) -> Dossier:
    latest = dossier.state and dossier.state.latest
    documents = (each.report.document for each in earlier)
    checkpointed = next(
        (each for each in documents if latest and artifact_digest(each.data) == latest.sha256), None
    )
    return dossier._replace(earlier=earlier, base=base.name, checkpointed=checkpointed)

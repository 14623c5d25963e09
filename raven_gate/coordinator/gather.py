"""Reads a tree's reports, each with its sidecar, into Dossiers."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence

from raven_gate import paths
from raven_gate.config import Settings
from raven_gate.coordinator.trees import GitTree, Tree
from raven_gate.coordinator.workspace import Workspace
from raven_gate.document import Document
from raven_gate.report.digest import artifact_digest
from raven_gate.report.fences import declares_raven
from raven_gate.report.parse import empty_report, parse_report
from raven_gate.rules.dossier import Dossier
from raven_gate.task.codec import decode
from raven_gate.task.state import State


def dossier_of(path: str, artifact: bytes, sidecar: bytes | None) -> Dossier:
    document = Document(artifact)
    is_declared = declares_raven(document)
    report = parse_report(document) if is_declared else empty_report(document)
    return Dossier(path, report, is_declared, None if sidecar is None else decode(sidecar))


def gather(
    tree: Tree, names: Collection[str], settings: Settings, always: Collection[str] = ()
) -> list[Dossier]:
    """A Dossier for each report among these Markdown files and sidecars, and for each of `always`."""
    markdown = {name for name in names if paths.is_markdown(name)}
    sidecars: dict[str, bytes] = {}

    def keep(name: str, data: bytes) -> bool:
        if paths.is_sidecar(name):
            sidecars[name] = data
            return False
        if name in always or paths.sidecar_of(name) in sidecars or paths.matches(name, settings.require):
            return True
        return b"raven" in data.replace(b"\0", b"") and declares_raven(Document(data))

    def read(names: Collection[str]) -> list[Dossier]:
        artifacts = tree.read(names, keep).items()
        return [dossier_of(name, data, sidecars.get(paths.sidecar_of(name))) for name, data in artifacts]

    # One batch, sidecars first, since a sidecar makes a report of the file beside it.
    dossiers = read([*{paths.sidecar_of(name) for name in names}, *markdown])
    # A sidecar's report may have any Markdown suffix, and need not be among the names.
    if unclaimed := sidecars.keys() - {paths.sidecar_of(each.path) for each in dossiers if each.is_declared}:
        beside = tree.files(sorted({paths.folder_of(name) for name in unclaimed}))
        dossiers += read(
            {name for name in beside if paths.sidecar_of(name) in unclaimed} - markdown - unclaimed
        )
    claimed = {paths.sidecar_of(each.path) for each in dossiers if each.is_declared}
    orphans = sidecars.keys() - {paths.sidecar_of(each.path) for each in dossiers}

    def is_gated(dossier: Dossier) -> bool:
        # Quarto renders NAME.qmd to NAME.md, which the sidecar is not for.
        is_rendering = not dossier.is_declared and paths.sidecar_of(dossier.path) in claimed
        return not is_rendering or dossier.path in always

    dossiers = [*filter(is_gated, dossiers), *(dossier_of(name, b"", sidecars[name]) for name in orphans)]
    return sorted(dossiers, key=lambda dossier: dossier.path)


def states_of(tree: Tree, tasks: Collection[str], dossiers: Sequence[Dossier]) -> dict[str, State]:
    """The sidecars of these Tasks, by path, other than those of the Dossiers."""
    if not tasks:
        return {}
    texts = [json.dumps(task, ensure_ascii=escaped) for task in tasks for escaped in (False, True)]
    own = {paths.sidecar_of(each.path) for each in dossiers}
    found = tree.read(set(tree.sidecars_holding(texts, own)) - own)
    states = {
        name: decode(data) for name, data in found.items() if any(text.encode() in data for text in texts)
    }
    return {name: state for name, state in states.items() if isinstance(state, State) and state.task in tasks}


def with_twins(dossiers: Sequence[Dossier], elsewhere: dict[str, State], settings: Settings) -> list[Dossier]:
    holders = defaultdict(list)
    for dossier in dossiers:
        holders[dossier.report.task].append(dossier.path)
    for name, state in elsewhere.items():
        if not paths.matches(name, settings.exclude):
            holders[state.task].append(name)
    return [
        each._replace(twins=tuple(name for name in holders[each.report.task][:2] if name != each.path))
        for each in dossiers
    ]


def in_context(
    workspace: Workspace, dossiers: Sequence[Dossier], *, is_everything: bool = False
) -> list[Dossier]:
    """Adds what the rest of the working tree, and HEAD, know about these reports."""
    unsettled = [each for each in dossiers if not is_everything or not _is_checkpointed(each)]
    committed: dict[str, bytes] = {}
    if unsettled and workspace.git and workspace.git.head:
        names = [name for each in unsettled for name in (each.path, paths.sidecar_of(each.path))]
        committed = GitTree(workspace.git, workspace.git.head).read(set(names))

    def is_committed(dossier: Dossier) -> bool:
        task = json.dumps(dossier.task, ensure_ascii=False).encode()
        return task in committed.get(paths.sidecar_of(dossier.path), b"")

    # Of two twins it is the newcomer that must change, so only a newcomer pays for the search.
    newcomers = (
        set() if is_everything else {each.task for each in dossiers if each.task and not is_committed(each)}
    )
    elsewhere = states_of(workspace.tree, newcomers, dossiers)
    found = []
    for each in with_twins(dossiers, elsewhere, workspace.settings):
        before, latest = committed.get(each.path), each.state and each.state.latest
        if (
            before is not None
            and latest
            and not _is_checkpointed(each)
            and artifact_digest(before) == latest.sha256
        ):
            each = each._replace(checkpointed=Document(before))
        found.append(each._replace(typed=workspace.typed(each.path), is_in_git=is_committed(each)))
    return found


def _is_checkpointed(dossier: Dossier) -> bool:
    latest = dossier.state and dossier.state.latest
    return bool(latest and latest.sha256 == artifact_digest(dossier.report.document.data))

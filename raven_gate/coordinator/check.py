"""The gate. It never writes."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from raven_gate import paths
from raven_gate.config import Settings
from raven_gate.coordinator.changes import Change, base_of_index, base_of_ref, read_change, readable_commit
from raven_gate.coordinator.context import in_context, with_twins
from raven_gate.coordinator.gather import gather
from raven_gate.coordinator.trees import GitTree, Tree
from raven_gate.coordinator.workspace import Workspace
from raven_gate.errors import CannotRunError
from raven_gate.git import INDEX
from raven_gate.observation import SourceResult
from raven_gate.outcome import Outcome
from raven_gate.rules.case import Case
from raven_gate.rules.dossier import Dossier
from raven_gate.rules.judge import Foreseen, foresee, judge

_BATCH = 40
_HEAD_START_SECONDS = 0.1  # For the first requests to go out before judging competes with them.


class Scope(NamedTuple):
    """Which reports to judge, and which bytes of them."""

    paths: Sequence[str] = ()  # As typed. None at all means the whole repository.
    base: str = ""
    exact_base: bool = False  # Compare with `base` itself, not with where the branch forked from it.
    staged: bool = False
    commit: str = ""  # Judge this commit, not the working tree.
    shard: tuple[int, int] = (1, 1)
    may_be_empty: bool = False  # Otherwise a named path that holds no report is an error.


def check(
    workspace: Workspace,
    scope: Scope,
    *,
    draft: bool = False,
    offline: bool = False,
    require_complete: bool = False,
) -> Outcome:
    # 1. Read.
    change, base = _read(workspace, scope)
    settings = change.settings._replace(require_complete=require_complete or change.settings.require_complete)
    index, count = scope.shard
    dossiers = change.dossiers[index - 1 :: count]
    today = workspace.now.date()
    # 2. Fetch.
    fetched = [({}, None) for _ in dossiers] if offline else _fetch(workspace, dossiers, settings)
    # 3. Judge.
    judgements = tuple(
        judge(Case(dossier, results, settings, today), draft=draft, offline=offline, foreseen=foreseen)
        for dossier, (results, foreseen) in zip(dossiers, fetched, strict=True)
    )
    return Outcome(judgements, change.notices, offline, base, change.deleted)


def _fetch(
    workspace: Workspace, dossiers: Sequence[Dossier], settings: Settings
) -> list[tuple[dict[str, SourceResult], Foreseen | None]]:
    """Each report's results, with the judging that could be done while waiting for them."""
    from concurrent.futures import ThreadPoolExecutor

    meanwhile, is_fetched = ThreadPoolExecutor(1), Event()
    try:
        meanwhile.submit(is_fetched.wait, _HEAD_START_SECONDS)
        today = workspace.now.date()
        foreseen = meanwhile.map(lambda dossier: foresee(Case(dossier, None, settings, today)), dossiers)
        results = workspace.verify([dossier.report for dossier in dossiers], settings)
        is_fetched.set()
        return list(zip(results, foreseen, strict=True))
    finally:
        meanwhile.shutdown(wait=False, cancel_futures=True)


def _read(workspace: Workspace, scope: Scope) -> tuple[Change, str]:
    git, under = workspace.git, [workspace.path(each) for each in scope.paths] or ["."]
    if not (scope.base or scope.staged or scope.commit):
        return _everything(workspace, workspace.tree, scope, under), ""
    if not git:
        raise CannotRunError(
            f"--base, --staged and --commit need a git repository, and {workspace.root} is not one"
        )
    commit = readable_commit(git, scope.commit) if scope.commit else None
    target = INDEX if scope.staged else commit
    tree = GitTree(git, target) if target else workspace.tree
    base = None
    if scope.base:
        base = base_of_ref(git, scope.base, commit, exact=scope.exact_base)
    elif scope.staged:
        base = base_of_index(git)
    if not base:
        return _everything(workspace, tree, scope, under), ""
    change = read_change(workspace, git, base, target, under)
    # A path with no changed report is fine, but one with no report at all is a slip.
    touched = [old.path for each in (*change.dossiers, *change.deleted) for old in (each, *each.earlier)]
    for typed, path in zip(scope.paths, under, strict=False):
        if not (paths.within(touched, [path]) or _holds_report(workspace, tree, path)):
            raise _no_report(workspace, typed, path)
    return change, base.parents[0]


def _everything(workspace: Workspace, tree: Tree, scope: Scope, under: list[str]) -> Change:
    settings = workspace.settings if tree is workspace.tree else workspace.settings_in(tree)
    names = tree.files(under)
    dossiers = gather(tree, names, settings, named=set(under))
    found = [name for each in dossiers for name in (each.path, paths.sidecar_of(each.path))]
    holding = {folder for name in found for folder in paths.ancestry(name)}
    for typed, path in zip(scope.paths, under, strict=False):
        if path not in holding and not scope.may_be_empty:
            raise _no_report(workspace, typed, path)
    idle = [glob for glob in settings.require if not any(paths.matches(name, [glob]) for name in names)]
    notices = [f"the `require` glob {glob} matches no file" for glob in idle if "." in under]
    if not dossiers:
        notices.append("no report was found, so nothing was checked")
    if tree is workspace.tree:
        dossiers = in_context(workspace, dossiers, is_everything="." in under)
    else:
        dossiers = [each._replace(typed=workspace.typed(each.path)) for each in with_twins(dossiers, {})]
    return Change(dossiers, settings, notices=tuple(notices))


def _holds_report(workspace: Workspace, tree: Tree, path: str) -> bool:
    """Stops at the first batch that has one: the reports that a change leaves alone are not its business."""
    settings, names = workspace.settings_in(tree), tree.files([path])
    batches = (names[start : start + _BATCH] for start in range(0, len(names), _BATCH))
    found = (each.path for batch in batches for each in gather(tree, batch, settings, named=[path]))
    return any(paths.within([name, paths.sidecar_of(name)], [path]) for name in found)


def _no_report(workspace: Workspace, typed: str, path: str) -> CannotRunError:
    if (workspace.root / path).exists():
        return CannotRunError(f"{typed} holds no report: no front matter there has a `raven` key")
    return CannotRunError(f"{typed} does not exist")

"""The only code that changes the user's files: under a lock, and each file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from raven_gate.coordinator.workspace import Workspace
from raven_gate.errors import CannotRunError

_LOCK_SECONDS = 60


@contextmanager
def locked(workspace: Workspace) -> Iterator[None]:
    """Held only to read, compare and write, never while fetching. The system frees it if we are killed."""
    if workspace.git:
        path = workspace.git.git_path("raven-gate.lock")
    else:
        path = Path(tempfile.gettempdir(), f"raven-gate-{os.getuid() if os.name == 'posix' else 0}.lock")
    try:
        with FileLock(path, timeout=_LOCK_SECONDS):
            yield
    except Timeout:
        raise CannotRunError(
            f"another raven-gate has held {path} for a minute; nothing was written"
        ) from None


def replace(
    workspace: Workspace, before: Mapping[str, bytes | None], after: Mapping[str, bytes | None]
) -> None:
    """Writes `after`, unless a file is no longer as `before` says."""
    with locked(workspace):
        for name, data in before.items():
            if workspace.tree.raw(name) != data:
                raise changed_meanwhile(workspace, name)
        write(workspace, after)


def changed_meanwhile(workspace: Workspace, name: str) -> CannotRunError:
    return CannotRunError(
        f"{workspace.typed(name)} changed while this ran; nothing was written, so run it again"
    )


def write(workspace: Workspace, files: Mapping[str, bytes | None]) -> None:
    """None deletes. All are staged before any is replaced, so that a full disk changes nothing."""
    staged: dict[Path, Path | None] = {}
    try:
        for name, data in files.items():
            target = workspace.root / name
            if target.is_symlink() or not target.parent.resolve().is_relative_to(workspace.root):
                raise CannotRunError(f"{workspace.typed(name)} is a symlink; nothing was written")
            staged[target] = None if data is None else target.with_name(f".{target.name}.tmp")
            if data is not None:
                _stage(target, target.with_name(f".{target.name}.tmp"), data)
        try:
            _commit(staged)
        except KeyboardInterrupt:
            _commit(staged)  # A report and its sidecar go together.
    except OSError as error:
        raise CannotRunError(f"cannot write {workspace.typed(name)}: {error.strerror}") from None
    finally:
        for temporary in filter(None, staged.values()):
            with suppress(OSError):
                temporary.unlink()


def _stage(target: Path, temporary: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary.unlink(missing_ok=True)  # A killed run's leftover.
    with temporary.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        shutil.copymode(target, temporary)


def _commit(staged: Mapping[Path, Path | None]) -> None:
    for target, temporary in staged.items():
        if temporary is None:
            target.unlink(missing_ok=True)
        elif temporary.exists():
            temporary.replace(target)

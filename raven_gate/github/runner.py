"""The runner's side of a step: its log, outputs, summary and temporary folder."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import mkdtemp


def log(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


def set_outputs(outputs: Mapping[str, object]) -> None:
    """For values of this project's own making, none of which spans lines."""
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def add_summary(page: str) -> None:
    _append("GITHUB_STEP_SUMMARY", page)


def save(name: str, content: str) -> Path:
    """Outside the checkout, and in a new folder, since a job may use the Action twice."""
    path = Path(mkdtemp(prefix="raven-gate-", dir=os.environ.get("RUNNER_TEMP"))) / name
    path.write_bytes(content.encode())
    return path


def _append(variable: str, text: str) -> None:
    if name := os.environ.get(variable):
        with Path(name).open("ab") as file:
            file.write(text.encode())

"""The wait at a commit and on a pull request, for one changed report."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import GIT, Bench, gate, run

_REPORTS, _FILES = 2000, 50_000
_BASELINE = [sys.executable, "-c", "import yaml, jsonschema"]


def commit(bench: Bench) -> Iterator[str]:
    alone = _repository(bench, 1, 0)
    large = _repository(bench, _REPORTS, _FILES - 2 * _REPORTS)
    hook = [sys.executable, "-P", "-m", "raven_gate.cli.hook", "--draft", "--offline"]
    for name, command in (("draft hook", hook), ("status", gate("status", "r0.md"))):
        base, small, big = bench.costs((_BASELINE, alone), (command, alone), (command, large), runs=15)
        yield (
            f"{name}: {small.seconds:.3f} s, {small.seconds / base.seconds:.2f}x importing yaml and "
            f"jsonschema; among {_FILES:,} files, {big.seconds:.3f} s, {big.seconds / base.seconds:.2f}x"
        )
    one, many = bench.costs((gate("check", "r0.md"), alone), (gate("check", "--base", "HEAD"), large), runs=9)
    yield f"--base, 1 of {_REPORTS:,} reports: {many.seconds:.2f} s, {many.seconds / one.seconds:.2f}x alone"


def _repository(bench: Bench, reports: int, other_files: int) -> Path:
    """With r0.md edited, checkpointed again and staged."""
    folder = bench.reports(bench.evidence(10))
    originals = {suffix: (folder / f"r0{suffix}").read_text("utf-8") for suffix in (".md", ".raven.json")}
    for number in range(1, reports):
        for suffix, text in originals.items():
            _write(folder / f"reports/{number // 50}/r{number}{suffix}", text.replace("r0", f"r{number}", 1))
    for number in range(other_files):
        _write(folder / f"src/{number // 25}/f{number}.txt", str(number))
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "Start"]):
        run([*GIT, *command], folder)
    _write(folder / "r0.md", originals[".md"].replace("---\n\n", "---\n\nOne more sentence.\n\n"))
    run(gate("checkpoint", "r0.md"), folder)
    run([*GIT, "add", "-A"], folder)
    return folder


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")

"""The Action's audit and the bot, after their install, against the tests' stand-in for GitHub."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.bench import GIT, Bench, gate, run
from tests.github.hub import Hub
from tests.github.issues import comment_event
from tests.github.job import BareJob

_MODULES = {"gate": "raven_gate.github.action", "bot": "raven_gate.github.bot.action"}
_LAUNCH = """
import os
from raven_gate.garbage import collect_less_often
collect_less_often()
from {} import main
os._exit(main(lambda: None))
"""


def github(bench: Bench) -> Iterator[str]:
    for reports in 20, 200:
        folder = bench.reports(bench.evidence(10 * reports))
        for command in ["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Start"]:
            run([*GIT, *command], folder)
        with Hub(folder) as hub:
            audit = _step(BareJob(bench.folder(), hub, "gate"), "schedule", {})
            action, check = bench.costs((audit, folder), (gate("check"), folder))
            yield f"the Action's audit of {reports} reports: {action}, {action.seconds / check.seconds:.2f}x"
            seconds = median(map(partial(_answer_comment, bench, hub, folder), range(bench.runs)))
            yield f"/raven checkpoint on one of {reports} reports: {seconds:.2f} s"


def _answer_comment(bench: Bench, hub: Hub, folder: Path, number: int) -> float:
    """Opens a pull request that leaves r0.md without its Checkpoint, and times the bot that records one."""
    branch, report = f"topic-{number}", folder / "r0.md"
    run([*GIT, "checkout", "-qb", branch], folder)
    report.write_text(report.read_text("utf-8").replace("---\n\n", "---\n\nOne more sentence.\n\n"), "utf-8")
    for command in ["commit", "-qam", "Edit"], ["checkout", "-q", "main"]:
        run([*GIT, *command], folder)
    job = BareJob(bench.folder(), hub, "bot")
    comment = comment_event(hub.tracker.open_pull(branch), "/raven checkpoint")
    cost = run(_step(job, "issue_comment", comment), job.root)
    if job.step(0, "").outputs["result"] != "pushed":
        sys.exit("the bot pushed nothing")
    return cost.seconds


def _step(job: BareJob, event: str, payload: dict[str, object]) -> list[str]:
    variables = [f"{name}={value}" for name, value in job.environment(event, payload).items()]
    return ["env", *variables, sys.executable, "-P", "-c", _LAUNCH.format(_MODULES[job.name])]

"""What the scenarios share: reports to judge, and a stopwatch."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import psutil

from benchmarks.pages import Page, sentence
from benchmarks.web import Web

Evidence = list[tuple[str, str]]  # URL and excerpt.

BIN = Path(sys.executable).parent
SOURCES_A_REPORT = 30


def gate(*arguments: str) -> list[str]:
    loopback = [] if arguments[0] == "status" else ["--allow-net", "127.0.0.0/8"]
    return [str(BIN / "raven-gate"), *arguments, *loopback]


def fragment_url(url: str, excerpt: str) -> str:
    """With the whole excerpt as its text fragment."""
    return f"{url}#:~:text={quote(excerpt, safe='').replace('-', '%2D')}"


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the whole process tree.

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Bench:
    def __init__(self, scratch: Path, pages: list[Page], runs: int) -> None:
        self.pages, self.runs, self.web, self._scratch = pages, runs, Web(), scratch

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def evidence(self, pages: int) -> Evidence:
        published = ((self.web.publish(page), page) for page in islice(cycle(self.pages), pages))
        return [(url, excerpt) for url, page in published for excerpt in page.excerpts]

    def reports(self, evidence: Evidence, each: int = SOURCES_A_REPORT) -> Path:
        """A folder of checkpointed reports r0.md, r1.md… that cite the evidence."""
        folder = self.folder()
        for number, start in enumerate(range(0, len(evidence), each)):
            write_report(folder / f"r{number}.md", evidence[start : start + each])
        run(gate("checkpoint", *sorted(path.name for path in folder.iterdir())), folder)
        return folder

    def costs(
        self, *jobs: tuple[list[str], Path], code: int = 0, before: Callable[[], object] = int, times: int = 1
    ) -> list[Cost]:
        """Medians, with the jobs taking turns so that a busy spell falls on all alike."""
        rounds = []
        for _ in range(self.runs * times):
            before()
            rounds.append([run(command, folder, code) for command, folder in jobs])
        return [Cost(*map(statistics.median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def run(command: Sequence[str], folder: Path, code: int | None = 0) -> Cost:
    """Stops the benchmark unless the command exits with `code`, so that a quick failure is never timed."""
    peak, done = [0], threading.Event()

    def watch(process: psutil.Process) -> None:
        while not done.wait(0.04):
            with suppress(psutil.Error):
                peak.append(
                    sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                )

    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as process:
            threading.Thread(target=watch, args=(psutil.Process(process.pid),), daemon=True).start()
        seconds = time.perf_counter() - start
        done.set()
        if code not in (None, process.returncode):
            output.seek(0)
            sys.exit(f"{' '.join(command[:3])} exited {process.returncode}:\n{output.read(3000).decode()}")
    return Cost(seconds, max(peak) / 1e6)


def write_report(path: Path, evidence: Evidence, background: int = 3) -> None:
    """One Source, Claim and paragraph for each piece of evidence, with `background` sentences around it."""
    chance, sources, claims, paragraphs = random.Random(path.name), [], [], []
    for number, (url, excerpt) in enumerate(evidence):
        claim = f"The publisher says that {sentence(chance).lower()[:-1]}"
        quoted = json.dumps(excerpt, ensure_ascii=False)
        sources += [
            f"- id: s{number}",
            f"  url: {url}",
            "  title: A page",
            "  locator: Body",
            f"  excerpt: {quoted}",
        ]
        claims += [
            f"- id: c{number}",
            f"  text: {claim}.",
            "  disposition: supported",
            f"  sources: [s{number}]",
        ]
        claims.append("  attributed_to: the publisher")
        paragraphs.append(
            " ".join([*(sentence(chance) for _ in range(background)), f"{claim} [@s{number}]."])
        )
    raven = [f"task: {path.stem}", "request: What do they say?", "sources:", *sources, "claims:", *claims]
    matter = "".join(f"  {line}\n" for line in raven)
    path.write_text(f"---\nraven:\n{matter}---\n\n" + "\n\n".join(paragraphs) + "\n", encoding="utf-8")

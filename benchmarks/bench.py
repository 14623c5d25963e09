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

BIN = Path(sys.executable).parent
GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0"]
SOURCES_A_REPORT = 30


class Quote(NamedTuple):
    url: str
    excerpt: str
    title: str

    @property
    def link(self) -> str:
        """Gives the URL with the whole excerpt as its text fragment."""
        return f"{self.url}#:~:text={quote(self.excerpt, safe='').replace('-', '%2D')}"


Evidence = list[Quote]


def gate(*arguments: str) -> list[str]:
    loopback = [] if arguments[0] == "status" else ["--allow-net", "127.0.0.0/8"]
    return [str(BIN / "raven-gate"), *arguments, *loopback]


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
        return [each for page in islice(cycle(self.pages), pages) for each in self.quotes(page)]

    def quotes(self, page: Page) -> Evidence:
        """Publishes the page at a new URL."""
        url = self.web.publish(page)
        return [Quote(url, excerpt, page.title) for excerpt in page.excerpts]

    def reports(self, evidence: Evidence, each: int = SOURCES_A_REPORT) -> Path:
        """A folder of checkpointed reports r0.md, r1.md… that cite the evidence."""
        folder = self.folder()
        for number, start in enumerate(range(0, len(evidence), each)):
            write_report(folder / f"r{number}.md", evidence[start : start + each])
        run(gate("checkpoint", *sorted(path.name for path in folder.iterdir())), folder)
        return folder

    def costs(
        self, *jobs: tuple[list[str], Path], code: int = 0, before: Callable[[], object] = int, runs: int = 0
    ) -> list[Cost]:
        """Medians, with the jobs taking turns so that a busy spell falls on all alike."""
        rounds = []
        for _ in range(runs or self.runs):
            before()
            rounds.append([run(command, folder, code) for command, folder in jobs])
        return [Cost(*map(statistics.median, zip(*job, strict=True))) for job in zip(*rounds, strict=True)]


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


def write_report(path: Path, evidence: Evidence, background: int = 3, said: Sequence[str] = ()) -> None:
    """Writes a Source, Claim and paragraph for each Quote, with `background` sentences before the citation.

    `said` words each Claim. Without it, they are random words.
    """
    chance, sources, claims, paragraphs = random.Random(path.name), [], [], []
    for number, (url, excerpt, title) in enumerate(evidence):
        claim = f"The publisher says that {said[number] if said else sentence(chance).lower()[:-1]}"
        sources += [
            f"- id: s{number}",
            f"  url: {url}",
            f"  title: {json.dumps(title, ensure_ascii=False)}",
            "  locator: Body",
            f"  excerpt: {json.dumps(excerpt, ensure_ascii=False)}",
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

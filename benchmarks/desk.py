"""Measures the processor time of a key press at the desk: `python -m benchmarks.desk [CLAIMS]`."""

import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from raven_gate.garbage import collect_less_often
from raven_gate.repo.workspace import Workspace
from raven_gate.web.app import desk_app
from raven_gate.web.desk import Desk
from tests.support.project import Project
from tests.support.site import Site

PRESSES = 15


def write_report(project: Project, count: int) -> None:
    """Writes undecided Claims of two Sources each, five to a paragraph and ten to a page."""
    sources, claims, body, pages = [], [], "", defaultdict(str)
    for n in range(count):
        text = f"At berth {n} of the Wrenmouth terminal, median waiting time fell by {n % 40 + 2}% in 2025"
        excerpts = {f"s{n}": f"{text}.", f"t{n}": f"The channel to berth {n} was deepened in the spring."}
        pages[f"/{n // 10}"] += f"<p>{' '.join(excerpts.values())}</p>"
        sources += [project.source(id, f"/{n // 10}", excerpt=each) for id, each in excerpts.items()]
        fields = {"text": f"{text}.", "sources": list(excerpts), "attributed_to": None}
        claims.append(project.claim(f"c{n}", disposition="deferred", **fields))
        body += f"{text} [@s{n}] [@t{n}]." + ("\n\n" if n % 5 == 4 else " ")
    project.site.pages.update(pages)
    project.report(body, sources=sources, claims=claims)


def measure(project: Project) -> dict[str, list[float]]:
    desk = Desk(lambda: Workspace(project.root, allow_net=["127.0.0.0/8"]), "report.md")
    desk.candidates.ready.result()
    client, times = desk_app(desk, "t").test_client(), defaultdict(list)

    def timed(name: str, address: str, **fields: str) -> str:
        started = time.process_time()
        reply = client.open(f"/t/{address}", method="POST" if fields else "GET", data=fields)
        times[name].append((time.process_time() - started) * 1000)
        assert reply.status_code == 200, reply.text
        return reply.text

    for n in range(PRESSES):
        for action in ("accept", "qualify", "defer", "reject", "reword"):
            seen = re.findall('name="seen" value="(\\w+)', timed("next", f"claims/c{n}"))[0]
            typed = {"qualification": "in a sample", "markdown": f"Waiting fell [@s{n}]."}
            timed(action, f"claims/c{n}/{action}", seen=seen, **typed)
            timed("undo", "undo", key="u")
        timed("coverage, between presses", "tally")
    return times


if __name__ == "__main__":
    collect_less_often()  # As the command line does.
    with tempfile.TemporaryDirectory() as folder, Site() as site:
        project = Project(Path(folder), site)
        write_report(project, int(sys.argv[1]) if sys.argv[1:] else 300)
        for name, found in measure(project).items():
            print(f"{name:26} median {statistics.median(found):4.0f} ms, slowest {max(found):4.0f} ms")

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import pages
from benchmarks.bench import Bench
from benchmarks.commit import commit
from benchmarks.features import features
from benchmarks.github import github
from benchmarks.race import keep_common_ground, race
from benchmarks.scale import scale
from benchmarks.trouble import trouble

SCENARIOS = {scenario.__name__: scenario for scenario in (race, commit, trouble, features, github, scale)}

parser = ArgumentParser(prog="python -m benchmarks", description="Times raven-gate on loopback. Linux only.")
parser.add_argument("--only", action="append", choices=SCENARIOS, help="default: all")
parser.add_argument("--pages", type=Path, metavar="FOLDER", help="HTML files to cite; default: invented ones")
parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many")
arguments = parser.parse_args()

with TemporaryDirectory() as scratch:
    served = pages.from_folder(arguments.pages) if arguments.pages else list(map(pages.invented, range(50)))
    if not served:
        parser.error(f"{arguments.pages} has no UTF-8 HTML file with paragraphs to quote")
    bench = Bench(Path(scratch), served[:600], arguments.runs)
    keep_common_ground(bench)
    print(f"{len(bench.pages)} distinct pages, {bench.web.latency * 1000:.0f} ms away")
    for name in arguments.only or SCENARIOS:
        for line in SCENARIOS[name](bench):
            print(f"{name}: {line}", flush=True)

"""Words what `import` did, and what it left."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from raven_gate import paths
from raven_gate.authoring.importing.evidence import WRITTEN, Fate
from raven_gate.authoring.importing.import_references import Imported
from raven_gate.authoring.importing.proposals import Handled
from raven_gate.output.replies import Reply, Typed
from raven_gate.text.display import clipped, counted

_FATES = {
    Fate.PROPOSED: "proposed",
    Fate.CONFLICTING: "conflicting with the page",
    Fate.NOT_IN_PAGE: "not in the page",
    Fate.UNREADABLE: "unreadable",
    Fate.NO_ADDRESS: "with no address",
    Fate.UNCLEAR: "unclear",
    Fate.DECIDED: "of a decided Claim",
}
_RARE = (Fate.NO_ADDRESS, Fate.UNCLEAR, Fate.DECIDED)  # These are named only if there are any.
_MOST_UNUSED = 5


def imported(done: Imported, typed: Typed = str) -> Reply:
    counts = Counter(each.fate for each in done.handled)
    data = {
        "path": done.path,
        "copy": done.copy,
        "sources": done.sources,
        "claims": done.claims,
        "counts": {fate.value: counts[fate] for fate in Fate},
        "conflicts": [_item(each) for each in done.handled if each.fate is Fate.CONFLICTING],
        "missing_figures": [
            _item(each) for each in done.handled if each.fate is Fate.PROPOSED and each.reason
        ],
        "worklist": [_item(each) for each in done.handled if each.fate not in WRITTEN],
        "unused": done.unused,
    }
    name = typed(done.path)
    asides = [f"the original is kept as {done.copy}"] if done.copy else []
    return Reply(data, [*_details(done, name), *_totals(done, counts, name)], asides)


def _item(each: Handled) -> dict[str, Any]:
    candidates = [{"text": passage.text, "locator": passage.locator} for passage in each.passages]
    facts = {"line": each.line, "sentence": each.sentence, "url": each.url, "kind": each.fate.value}
    return facts | {"reason": each.reason, "candidates": candidates}


def _details(done: Imported, name: str) -> Iterator[str]:
    noted = (each for each in done.handled if each.reason or each.fate is not Fate.PROPOSED)
    for (line, sentence), references in groupby(noted, key=lambda each: (each.line, each.sentence)):
        yield f"{name}:{line}: {sentence}"
        for each in references:
            yield f"  {each.url}: {each.reason}"
            label = "closest" if each.fate is Fate.NOT_IN_PAGE else "page"
            yield from (f"    {label}: {clipped(passage.text, 300)}" for passage in each.passages[:1])
        yield ""
    if done.unused:
        yield f"no sentence refers to {counted(len(done.unused), 'listed page')} by a known marker:"
        yield from (f"  {url}" for url in done.unused[:_MOST_UNUSED])
        if len(done.unused) > _MOST_UNUSED:
            yield "  …"


def _totals(done: Imported, counts: Counter[Fate], name: str) -> Iterator[str]:
    left = sum(count for fate, count in counts.items() if fate not in WRITTEN)
    added = f"{counted(len(done.sources), 'Source')} and {counted(len(done.claims), 'deferred Claim')}"
    yield f"added {added}; {counted(left, 'reference')} left to do"
    path = paths.for_shell(name)
    if done.handled:
        yield "`import` accepts nothing; decide each sentence beside its passages:"
        yield f"  raven-gate review {path}"
    shown = (
        f"{counts[fate]:,} {words}" for fate, words in _FATES.items() if counts[fate] or fate not in _RARE
    )
    yield f"{counted(counts.total(), 'reference')}: {', '.join(shown)}"

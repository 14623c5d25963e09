"""Works out which Claims need a reviewer's judgement, and which Claims each sentence and Finding is about."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from raven_gate.finding import Finding
from raven_gate.report.model import Claim, Contradiction
from raven_gate.report.prose.phrase_search import ProseIndex
from raven_gate.rules.engine.judge import Judgement
from raven_gate.text.text_file import Span


class Concern(NamedTuple):
    id: str
    label: str
    meaning: str
    tone: str = "caution"


# In the order in which a reviewer should take them.
CONCERNS = (
    Concern(
        "blocking", "Blocking", "An error in the Claim, its sentence or its Source stops the merge.", "bad"
    ),
    Concern("contradicted", "Contradicted", "Its own excerpt, or another Claim, says otherwise.", "bad"),
    Concern("lowered", "Lowered", "Its evidence carries less than the author declared."),
    Concern("restricted", "Restricted", "No program may read its Source. Check the quotation by hand."),
    Concern("own-figures", "Own figures", "A figure is the author's estimate or arithmetic, not a Source's."),
    Concern("translated", "Translated", "It quotes the author's own translation, which is not checked."),
)


class Concerns:
    def __init__(self, judgement: Judgement) -> None:
        self._judgement, self._report = judgement, judgement.report
        self.listed_by = self._report.claims_by_source()
        self.contradictions: dict[str, list[Contradiction]] = defaultdict(list)
        for each in self._report.contradictions.values():
            for id in each.claims if each.status in ("unresolved", "narrowed") else ():
                self.contradictions[id].append(each)

    def of(self, claim: Claim) -> list[Concern]:
        findings, standing = self.findings.get(claim.id, ()), self._judgement.standings[claim.id]
        rules = {each.rule for each in findings}
        holds = {
            "blocking": any(each.severity == "error" for each in findings),
            "contradicted": claim.id in self.contradictions or "statement-conflicts" in rules,
            "lowered": standing.effective != claim.disposition,
            "restricted": bool(standing.restricted),
            "own-figures": bool(claim.derived) or "figure-own" in rules,
            "translated": "quote-translated" in rules,
        }
        # Nothing rests on a withdrawn Claim, so only an error in it needs a look.
        return [each for each in CONCERNS if holds[each.id] and (claim.accepted or each.id == "blocking")]

    def behind(self, source: str, offset: int) -> list[Claim]:
        """Lists the Claims that a citation stands for: those that its sentence states, if it states any."""
        stated = [each for each in self._claims_at(offset) if source in each.sources]
        return stated or self._resting_on(source)

    def _resting_on(self, source: str) -> list[Claim]:
        """Lists a Source's accepted Claims, or its withdrawn ones if it has no others."""
        claims = self.listed_by.get(source, [])
        return [each for each in claims if each.accepted] or claims

    @cached_property
    def findings(self) -> dict[str, list[Finding]]:
        """Groups by Claim the Findings that point into it, into its sentence or into one of its Sources."""
        found: dict[str, list[Finding]] = defaultdict(list)
        starts = [0]
        for line in self._report.document.text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)
        for cause in self._judgement.findings:
            for each in (cause, *cause.consequences):
                # This one speaks of many Claims, though it can point at only one.
                if each.path == self._judgement.files.path and each.rule != "single-family":
                    for claim in self._claims_at(starts[each.place.line - 1] + each.place.column - 1):
                        found[claim.id].append(each)
        return found

    def _claims_at(self, offset: int) -> list[Claim]:
        number = bisect_right(self._regions, offset, key=lambda each: each[0].start) - 1
        return self._regions[number][1] if number >= 0 and offset < self._regions[number][0].end else []

    @cached_property
    def _regions(self) -> list[tuple[Span, list[Claim]]]:
        claims = ((each.node.get().span, [each]) for each in self._report.claims.values())
        sources = ((each.node.get().span, self._resting_on(id)) for id, each in self._report.sources.items())
        return sorted([*claims, *sources, *self._sentences()], key=lambda each: each[0])

    def _sentences(self) -> Iterator[tuple[Span, list[Claim]]]:
        """Yields each sentence with the Claims that it states, or else with those that list its Sources."""
        claims, paragraphs = self._report.claims.values(), self._report.body.paragraphs
        occurrences = ProseIndex(paragraphs).statements(each.text for each in claims)
        stated = defaultdict(list)
        for claim in claims:
            for sentence in (each for found in occurrences[claim.text] for each in found.sentences):
                stated[sentence].append(claim)
        for sentence in (each for paragraph in paragraphs for each in paragraph.sentences):
            about = stated.get(sentence) or list(
                {claim.id: claim for id in sentence.cites for claim in self._resting_on(id)}.values()
            )
            if about:
                # The line break that ends a table cell has no place in the file.
                written = sentence.block.text[sentence.start : sentence.end].rstrip()
                yield sentence.block.span(sentence.start, sentence.start + len(written)), about

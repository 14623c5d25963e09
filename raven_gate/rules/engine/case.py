"""The input of every rule. Whatever several rules need is worked out here, once."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property

from raven_gate import paths
from raven_gate.report.model import Claim
from raven_gate.report.prose.body import Paragraph
from raven_gate.report.prose.citations import Citation
from raven_gate.report.prose.phrase_search import ProseIndex
from raven_gate.report.prose.sourcing import SourcedSentence, sourced_sentences
from raven_gate.rules.engine.coverage import Coverage, Gap, measure
from raven_gate.rules.engine.dispositions import HOLDING, Standing, standings
from raven_gate.rules.engine.report_files import ReportContext, ReportFiles
from raven_gate.rules.engine.restricted import is_restricted
from raven_gate.schema import did_you_mean
from raven_gate.settings import Settings
from raven_gate.source_result import SourceResult, Status
from raven_gate.task.ledger import Ledger
from raven_gate.text.meaning.restatements import ClaimIndex
from raven_gate.text.words import words

_MOST_GUESSES = 50
_HEADING_EXTRAS = re.compile(r"^(?:\d[\d.]*|[IVX]+\.|[一二三四五六七八九十]+(?=、))|\{[^{}]*\}$")


class Case:
    def __init__(
        self,
        files: ReportFiles,
        context: ReportContext,
        results: Mapping[str, SourceResult],
        settings: Settings,
        today: date,
    ) -> None:
        """`results` is by Source id. A Source that has none is `unchecked`."""
        self.files, self.context, self.settings, self.today = files, context, settings, today
        self.report = files.report
        self.results = {
            id: results.get(id) or SourceResult(id, Status.UNCHECKED) for id in self.report.sources
        }
        self._guesses = 0
        # Another Task's history says nothing about this report.
        self.state = files.state if files.state and files.state.task == self.report.task else None

    def command(self, name: str, *arguments: str) -> str:
        """Returns a command on this report that can be pasted into a shell."""
        path = paths.as_argument(self.context.typed)
        return f"`{shlex.join(['raven-gate', name, path, *arguments])}`"

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.state.checkpoints if self.state else ())

    @cached_property
    def standings(self) -> dict[str, Standing]:
        return standings(self.report, self.results, self.settings)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Lists the abstract and the whole body, Limitations sections included."""
        return [*self.report.body.abstract, *self.report.body.paragraphs]

    @cached_property
    def _limitations_headings(self) -> set[str]:
        names = {words(name) for name in ("Limitations", *self.settings.limitations_headings)}
        headings = {paragraph.heading for paragraph in self.paragraphs}
        return {heading for heading in headings if words(_HEADING_EXTRAS.sub("", heading)) in names}

    @cached_property
    def prose(self) -> list[Paragraph]:
        """Lists the paragraphs outside Limitations sections."""
        return [each for each in self.paragraphs if each.heading not in self._limitations_headings]

    @cached_property
    def sourced(self) -> list[SourcedSentence]:
        """Lists every sentence with the Sources that it answers to."""
        return sourced_sentences(self.paragraphs, self._limitations_headings)

    @cached_property
    def index(self) -> ProseIndex:
        return ProseIndex(self.prose)

    @cached_property
    def cited(self) -> dict[str, list[Citation]]:
        """Gathers the prose's citations of known Sources, by id."""
        found = defaultdict(list)
        for paragraph in self.prose:
            for citation in paragraph.citations:
                if citation.id in self.report.sources:
                    found[citation.id].append(citation)
        return dict(found)

    @cached_property
    def listed_by(self) -> dict[str, list[Claim]]:
        return self.report.claims_by_source()

    @cached_property
    def claim_index(self) -> ClaimIndex:
        """Indexes the accepted Claims."""
        return ClaimIndex({id: claim.text for id, claim in self.report.claims.items() if claim.accepted})

    @cached_property
    def coverage(self) -> Coverage:
        unread = {
            id: Gap.RESTRICTED
            if is_restricted(source, self.results[id], self.settings)
            else Gap.SOURCE_FAILED
            for id, source in self.report.sources.items()
            if self.results[id].status not in HOLDING
        }
        return measure(self.sourced, self.report, self.claim_index, unread)

    def guess(self, id: str, known: Iterable[str]) -> str:
        """Returns the known id that this may be a typo of. It is costly, so only the first few get one."""
        self._guesses += 1
        return did_you_mean(id, known) if self._guesses <= _MOST_GUESSES else ""

    def is_in_use(self, source: str) -> bool:
        return source in self.cited or any(claim.accepted for claim in self.listed_by[source])

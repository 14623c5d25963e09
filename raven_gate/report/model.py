"""What a report's front matter declares. Field names are the YAML keys; "" stands for a key left out."""

from typing import Any, NamedTuple

from raven_gate.finding import Fault
from raven_gate.report.front_matter.nodes import Positions
from raven_gate.report.prose.body import Body
from raven_gate.text.text_file import Span, TextFile

ACCEPTED = ("supported", "qualified")


class Source(NamedTuple):
    node: Positions
    id: str
    url: str
    title: str
    locator: str
    excerpt: str
    role: str = ""
    family: str = ""
    as_of: str = ""
    translation: str = ""
    restricted: bool = False


class Claim(NamedTuple):
    node: Positions
    id: str
    text: str
    disposition: str
    sources: tuple[str, ...] = ()
    kind: str = "external"
    importance: str = "material"
    attributed_to: str = ""
    qualification: str = ""
    as_of: str = ""
    corroborated: bool = False
    derived: str = ""

    @property
    def accepted(self) -> bool:
        return self.disposition in ACCEPTED

    @property
    def needs_evidence(self) -> bool:
        return self.accepted and self.kind == "external"

    @property
    def is_accepted_analysis(self) -> bool:
        return self.accepted and self.kind == "analysis"


class Contradiction(NamedTuple):
    node: Positions
    id: str
    claims: tuple[str, ...]
    status: str
    consequence: str = ""
    missing_side: str = ""


class Limitation(NamedTuple):
    node: Positions
    id: str
    kind: str
    detail: str
    sources: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    steering: int = 0
    superseded: bool = False


class Report(NamedTuple):
    document: TextFile
    faults: tuple[Fault, ...]  # If there are any, the fields below hold only what was well formed.
    node: Positions  # The `raven` mapping.
    front_matter: dict[str, Any]
    body: Body
    sources: dict[str, Source]
    claims: dict[str, Claim]
    contradictions: dict[str, Contradiction]
    limitations: dict[str, Limitation]
    task: str = ""
    request: str = ""
    grounding: str = "required"
    stage: str = ""
    summary: str = ""

    @property
    def anchor(self) -> Span:
        """Where a finding about the whole report points."""
        return self.node.at("task")

    def claims_by_source(self) -> dict[str, list[Claim]]:
        """Gathers the Claims that list each Source."""
        found: dict[str, list[Claim]] = {id: [] for id in self.sources}
        for claim in self.claims.values():
            for id in claim.sources:
                found.get(id, []).append(claim)
        return found

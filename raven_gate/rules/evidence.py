"""What may vouch for the prose. Only what the gate read is evidence; the rest is the author's word."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from raven_gate.report.model import Claim, Source
from raven_gate.report.prose.blocks import MASK
from raven_gate.report.prose.body import Sentence
from raven_gate.report.prose.phrase_search import readings
from raven_gate.rules.engine.case import Case
from raven_gate.source_result import Status
from raven_gate.text.code_spans import unmasked
from raven_gate.text.display import clipped
from raven_gate.text.meaning.wording import wording
from raven_gate.text.numbers.quantities import Quantity
from raven_gate.text.spacing import closed_up, tidy


class Shown(NamedTuple):
    """What a Source's page shows beside the excerpt."""

    titles: list[str]
    as_of: str

    @property
    def texts(self) -> list[str]:
        return [*self.titles, self.as_of]


def shown_by(case: Case, source: Source) -> Shown:
    """Takes the declared title and date as far as the page bears them out, or as declared if it is unread."""
    result = case.results[source.id]
    is_unread = result.status is Status.UNCHECKED
    titles = [result.title, source.title if is_unread or result.shows_title else ""]
    return Shown([each for each in titles if each], source.as_of if is_unread or result.shows_date else "")


def sources_named(case: Case, ids: Iterable[str]) -> list[Source]:
    """Looks up the Sources among some citation keys. A `bibliography` key names nothing that was read."""
    return [case.report.sources[id] for id in dict.fromkeys(ids) if id in case.report.sources]


def claims_on(case: Case, sources: Iterable[Source]) -> list[Claim]:
    return [claim for each in sources for claim in case.listed_by[each.id] if claim.accepted]


def computed(
    text: str, sources: Iterable[Source], claims: Iterable[Claim]
) -> tuple[list[Quantity], tuple[str, ...]]:
    """Evaluates the Claims' `derived`, and any arithmetic in a statement itself, on the Sources' figures.

    Returns the figures that this vouches for, and what is wrong with each `derived`.
    """
    derived = {claim.id: claim.derived for claim in claims if claim.derived}
    if not derived and "=" not in text:
        return [], ()
    from raven_gate.text.numbers.arithmetic import evaluate  # Few reports need it.

    evidence = [given for each in sources for given in wording(each.excerpt).quantities]
    workings = {id: evaluate(each, evidence) for id, each in derived.items()}
    inline = evaluate(text, evidence)
    results = [each for working in (inline, *workings.values()) for each in working.results]
    problems = (
        f"in the `derived` of `{id}`, {each.problem}" for id, each in workings.items() if each.problem
    )
    return [*inline.operands, *results], tuple(problems)


def stated_in(sentence: Sentence) -> Iterator[str]:
    """Gives a sentence's words without its code and URLs; and again without hidden text, if it has any."""
    return map(closed_up, readings(sentence, unmasked(sentence.text, sentence.plain, MASK)))


def excerpt_notes(sources: list[Source]) -> tuple[str, ...]:
    return tuple(f"`{each.id}` has “{clipped(each.excerpt, 300)}”" for each in sources[:3])


def wording_subject(statement: str, words: str) -> str:
    """Names some words of a sentence or Claim, so that all findings on them are shown as one cause."""
    return f"wording:{tidy(words)} in {clipped(statement[:400], 400).rstrip(' .。')}"

"""Rules on whether the prose says what the Claims and excerpts allow."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from raven_gate.document import Span
from raven_gate.finding import Fault
from raven_gate.report.body import Paragraph
from raven_gate.report.model import Claim, Source
from raven_gate.rules.case import Case
from raven_gate.rules.figures import Kind, Offer, figures
from raven_gate.rules.phrases import holds, is_trivial, words
from raven_gate.rules.quotations import is_quoted_from, quotations_in
from raven_gate.rules.registry import Level, rule
from raven_gate.text import clipped


@rule(
    Level.ERROR,
    protects="When a Claim is deferred, rejected or removed, its sentence goes too. A mention inside "
    "another sentence, such as a denial, is fine.",
    fails="text: Dredging halved waiting times.\ndisposition: rejected\n---\nDredging halved waiting times.",
    passes="text: Dredging halved waiting times.\ndisposition: rejected\n---\n"
    "We found no sign that dredging halved waiting times.",
    way_back="Delete or reword the sentence, or move it under a Limitations heading.",
)
def claim_wording_stale(case: Case) -> Iterator[Fault]:
    claims = case.report.claims
    withdrawn = [(id, claim.text, claim.disposition) for id, claim in claims.items() if not claim.accepted]
    withdrawn += [(id, claim.text, "removed") for id, claim in case.ledger.claims.items() if id not in claims]
    settled = {words(claim.text) for claim in claims.values() if claim.accepted} if withdrawn else set()
    for id, text, fate in withdrawn:
        if words(text) in settled:
            continue
        settled.add(words(text))
        for sentence in case.index.as_sentences(text):
            message = f"this sentence is the text of the {fate} Claim `{id}`"
            help = "delete or reword it, or move it under Limitations"
            because = tuple(f"citation:{source}" for source in sentence.cites)
            yield Fault(sentence.span(), message, help, f"wording:{id}", because)


@rule(
    Level.ERROR,
    protects="A Claim's `qualification` and `attributed_to` reach the reader: in each paragraph that "
    "states the Claim or, where none does, in one that cites its Sources.",
    fails="qualification: in the first year only\n---\nWaiting fell [@port-2026].",
    passes="qualification: in the first year only\n---\nWaiting fell, in the first year only [@port-2026].",
    way_back="Put those words in the paragraph, or make the key say what the paragraph does.",
)
def qualification_missing(case: Case) -> Iterator[Fault]:
    citing: dict[str, list[Paragraph]] = defaultdict(list)
    for paragraph in case.prose:
        for id in {id for sentence in paragraph.sentences for id in sentence.cites}:
            citing[id].append(paragraph)
    shown = cache(words)
    for id, claim in case.report.claims.items():
        for key, phrase in (("qualification", claim.qualification), ("attributed_to", claim.attributed_to)):
            if not (phrase and claim.accepted):
                continue
            if is_trivial(phrase):
                message = f"the `{key}` of `{id}` is too trivial to tell a reader anything"
                yield Fault(claim.node.at(key), message, "use the words that limit or attribute the Claim")
                continue
            stating = case.index.stating(claim.text)
            candidates = stating or [paragraph for source in claim.sources for paragraph in citing[source]]
            lacking = [each for each in candidates if not holds(shown(each.shown), shown(phrase))]
            if not stating:
                lacking = lacking[:1] if len(lacking) == len(candidates) else []
            for paragraph in lacking:
                message = f"this paragraph leaves out the `{key}` of the Claim `{id}`"
                yield Fault(
                    _statement(paragraph, claim), message, f"add the words “{clipped(phrase, 200)}” to it"
                )


def _statement(paragraph: Paragraph, claim: Claim) -> Span:
    """The sentence that most likely carries the Claim."""
    return max(
        paragraph.sentences,
        key=lambda each: (
            holds(words(each.text), words(claim.text)),
            not set(each.cites).isdisjoint(claim.sources),
        ),
    ).span()


@rule(
    Level.MERGE,
    protects="The author's own inference is not dressed as something that a Source says.",
    fails="kind: analysis\ntext: Dredging will pay off.\n---\nDredging will pay off [@port-2026].",
    passes="kind: analysis\ntext: Dredging will pay off.\n---\nDredging will pay off.",
    way_back="Remove the citation, or add an accepted external Claim for what the Source does say.",
)
def analysis_as_fact(case: Case) -> Iterator[Fault]:
    for id, claim in case.report.claims.items():
        if claim.kind != "analysis" or not claim.accepted:
            continue
        for sentence in case.index.sentences_with(claim.text):
            for source in sentence.cites:
                if source in case.listed_by and not any(
                    each.needs_evidence for each in case.listed_by[source]
                ):
                    message = f"the analysis Claim `{id}` cites `@{source}`, which backs no external Claim"
                    help = "remove the citation, or add an external Claim for what the Source itself says"
                    yield Fault(sentence.span(), message, help, because=(f"citation:{source}",))


@rule(
    Level.MERGE,
    protects="What the prose puts in quotation marks, or in a cited block quote, was checked against "
    "the page. It applies from five words, or twelve CJK characters. Pieces around `…` or an "
    "`[insertion]` match in order.",
    fails="The port says “waiting time fell by a third” [@port-2026].",
    passes="The port says “waiting time fell … after the channel was deepened” [@port-2026].",
    way_back="Quote from a cited Source's excerpt, title or `translation`, cite the passage as a new "
    "Source, or drop the marks.",
)
def quote_not_in_excerpt(case: Case) -> Iterator[Fault]:
    for quotation in quotations_in(case.prose):
        if not all(id in case.report.sources for id in quotation.cites):
            continue
        sources = [case.report.sources[id] for id in quotation.cites]
        texts = (text for each in sources for text in (each.excerpt, each.title, each.translation))
        if not any(is_quoted_from(quotation.text, text) for text in texts):
            message = f"no cited excerpt holds the quotation “{clipped(quotation.text, 60)}”"
            help = f"quote the excerpt, or cite this passage: {case.command('cite', 'URL', 'EXCERPT')}"
            yield Fault(quotation.span, message, help, notes=_excerpts(sources))


def _excerpts(sources: list[Source]) -> tuple[str, ...]:
    return tuple(f"`{each.id}` has “{clipped(each.excerpt, 300)}”" for each in sources[:3])


@rule(
    Level.MERGE,
    protects="Figures come from the evidence. Values are compared, so 1,500 is 1500 and 1.2 million is "
    "120万. Names (`22q11.2`), pointers (Table 3) and citation locators are not figures. A year, a "
    "date, or a number that may be part of a name only warns.",
    fails="excerpt: Waiting fell by 12%.\n---\nWaiting fell by 21% [@port-2026].",
    passes="excerpt: Waiting fell by 12%.\n---\nWaiting fell by 12 percent [@port-2026].",
    way_back="Use the excerpt's figure, cite the passage that has yours, or say in the Claim's `derived` "
    "how you computed it.",
)
def number_not_in_excerpt(case: Case) -> Iterator[Fault]:
    @cache
    def evidence(id: str) -> Offer:
        source = case.report.sources[id]
        return Offer([source.excerpt], [source.title, source.locator], [source.as_of])

    @cache
    def claimed(id: str) -> Offer:
        claims = [claim for claim in case.listed_by[id] if claim.accepted]
        texts = [
            text
            for each in claims
            for text in (each.text, each.qualification, each.attributed_to, each.derived)
        ]
        return Offer(texts, [], [claim.as_of for claim in claims])

    for id, claim in case.report.claims.items():
        sources = [case.report.sources[each] for each in claim.sources if each in case.report.sources]
        for figure in figures(claim.text) if claim.needs_evidence and sources and not claim.derived else ():
            if not any(evidence(each.id).covers(figure) for each in sources):
                message = f"the figure {figure.text} in the Claim `{id}` is in none of its excerpts"
                help = "use the excerpt's figure, or say in `derived` how you computed this one"
                fault = Fault(claim.node.at("text"), message, help, notes=_excerpts(sources))
                because = tuple(f"source:{each.id}" for each in sources)
                yield fault._replace(because=because, only_warns=figure.kind is Kind.DOUBTFUL)
    for sentence in case.citing_sentences():
        for figure in figures(sentence.plain):
            if not any(evidence(id).covers(figure) or claimed(id).covers(figure) for id in sentence.cites):
                cited = ", ".join(f"`@{id}`" for id in sentence.cites[:5])
                message = f"the figure {figure.text} is not in {cited}, nor in an accepted Claim on it"
                help = "use the excerpt's figure, cite the passage that has this one, or split the sentence"
                at = sentence.span(figure.start, figure.start + len(figure.text))
                yield Fault(at, message, help, only_warns=figure.kind is Kind.DOUBTFUL)

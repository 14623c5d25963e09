"""Rules on whether the prose says what the Claims and excerpts allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from raven_gate.finding import Fault
from raven_gate.report.blocks import Block
from raven_gate.report.body import Paragraph, Sentence
from raven_gate.report.model import Claim, Source
from raven_gate.rules.case import Case
from raven_gate.rules.figures import Figure, Kind, Offer, figures
from raven_gate.rules.phrases import Phrases, is_trivial, readings, words
from raven_gate.rules.quotations import is_quoted_from, quotations_in
from raven_gate.rules.registry import Level, rule
from raven_gate.rules.surroundings import groups
from raven_gate.text import clipped

_ROW_NUMBERS = ("#", "no", "no.", "序号", "编号", "番号")  # Headers of a column that only counts the rows.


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
    statements = case.index.statements(text for _, text, _ in withdrawn)
    for id, text, fate in withdrawn:
        if words(text) in settled:
            continue
        settled.add(words(text))
        for sentence in (each.sentences[0] for each in statements[text] if each.is_whole):
            message = f"this sentence is the text of the {fate} Claim `{id}`"
            help = "delete or reword it, or move it under Limitations"
            because = tuple(f"citation:{source}" for source in sentence.cites)
            yield Fault(sentence.span(), message, help, f"wording:{id}", because)


@rule(
    Level.ERROR,
    protects="A Claim's `qualification` and `attributed_to` reach the reader: in each paragraph that "
    "states the Claim or, where none does, in one that cites its Sources. A lead-in that ends in a "
    "colon, a table's header and a block quote's attribution are read with what they introduce.",
    fails="qualification: in the first year only\n---\nWaiting fell [@port-2026].",
    passes="qualification: in the first year only\n---\nWaiting fell, in the first year only [@port-2026].",
    way_back="Put those words in the paragraph, or make the key say what the paragraph does.",
)
def qualification_missing(case: Case) -> Iterator[Fault]:
    owed = []
    for claim in case.report.claims.values():
        for key, phrase in (("qualification", claim.qualification), ("attributed_to", claim.attributed_to)):
            if phrase and claim.accepted and is_trivial(phrase):
                message = f"the `{key}` of `{claim.id}` is too trivial to tell a reader anything"
                yield Fault(claim.node.at(key), message, "use the words that limit or attribute the Claim")
            elif phrase and claim.accepted:
                owed.append((claim, key, phrase))
    if not owed:
        return
    statements = case.index.statements(claim.text for claim, _, _ in owed)
    carriers = _Carriers(case.prose, [phrase for _, _, phrase in owed])
    for claim, key, phrase in owed:
        stating = {each.paragraph.block: each.sentences[0] for each in reversed(statements[claim.text])}
        lacking = [sentence for block, sentence in stating.items() if not carriers.shows(block, phrase)]
        for sentence in lacking if stating else carriers.cite_without(claim, phrase):
            message = f"this paragraph leaves out the `{key}` of the Claim `{claim.id}`"
            yield Fault(sentence.span(), message, f"add the words “{clipped(phrase, 200)}” to it")


class _Carriers:
    """Which paragraphs show which phrases, and beside which citations."""

    def __init__(self, prose: Sequence[Paragraph], phrases: Sequence[str]) -> None:
        # "The port" is as well named by "a port" or "its port".
        self._key = {phrase: words(phrase).removeprefix("the ") for phrase in phrases}
        wanted = Phrases(self._key.values())

        def shown_in(paragraphs: Sequence[Paragraph]) -> set[str]:
            return {key for each in paragraphs for key, _, _ in wanted.found_in(words(each.shown).split())}

        self._shown: dict[Block, set[str]] = {}
        self._beside: dict[str, set[str]] = defaultdict(set)
        self._first_citing: dict[str, Sentence] = {}
        for group in groups(prose):
            framing = shown_in(group.frame)
            for paragraph in group.paragraphs:
                shown = self._shown[paragraph.block] = shown_in([paragraph]) | framing
                citing = {id: each for each in reversed(paragraph.sentences) for id in each.cites}
                for id, sentence in citing.items():
                    self._beside[id] |= shown
                    self._first_citing.setdefault(id, sentence)

    def shows(self, block: Block, phrase: str) -> bool:
        return self._key[phrase] in self._shown[block]

    def cite_without(self, claim: Claim, phrase: str) -> list[Sentence]:
        """The first sentence to cite the Claim's Sources, unless a paragraph that does so has the phrase."""
        if any(self._key[phrase] in self._beside[id] for id in claim.sources):
            return []
        return [self._first_citing[id] for id in claim.sources if id in self._first_citing][:1]


@rule(
    Level.MERGE,
    protects="The author's own inference is not dressed as something that a Source says.",
    fails="kind: analysis\ntext: Dredging will pay off.\n---\nDredging will pay off [@port-2026].",
    passes="kind: analysis\ntext: Dredging will pay off.\n---\nDredging will pay off.",
    way_back="Remove the citation, or add an accepted external Claim for what the Source does say.",
)
def analysis_as_fact(case: Case) -> Iterator[Fault]:
    analyses = [each for each in case.report.claims.values() if each.kind == "analysis" and each.accepted]
    statements = case.index.statements(claim.text for claim in analyses)
    unbacked = {
        id for id, claims in case.listed_by.items() if not any(each.needs_evidence for each in claims)
    }
    for claim in analyses:
        for sentence in (sentence for each in statements[claim.text] for sentence in each.sentences):
            for source in (id for id in sentence.cites if id in unbacked):
                message = f"the analysis Claim `{claim.id}` cites `@{source}`, which backs no external Claim"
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
    faults = {}  # By place, as a quotation with hidden text in it is read twice.
    for quotation in quotations_in(case.prose):
        if not all(id in case.report.sources for id in quotation.cites):
            continue
        sources = [case.report.sources[id] for id in quotation.cites]
        texts = (text for each in sources for text in (each.excerpt, each.title, each.translation))
        if not any(is_quoted_from(quotation.text, text) for text in texts):
            message = f"no cited excerpt holds the quotation “{clipped(quotation.text, 60)}”"
            help = f"quote the excerpt, or cite this passage: {case.command('cite', 'URL', 'EXCERPT')}"
            subject = _misquoted(quotation.sentence)
            faults[quotation.span] = Fault(quotation.span, message, help, subject, notes=_excerpts(sources))
    yield from faults.values()


def _misquoted(sentence: Sentence) -> str:
    return f"quotation:{clipped(sentence.text[:400], 400)}"


def _excerpts(sources: list[Source]) -> tuple[str, ...]:
    return tuple(f"`{each.id}` has “{clipped(each.excerpt, 300)}”" for each in sources[:3])


@rule(
    Level.MERGE,
    protects="Figures come from the evidence. Values are compared, so 1,500 is 1500 and 1.2 million is "
    "120万. Names (`22q11.2`), pointers (Table 3) and citation locators are not figures. A year, a "
    "date, a number that may be part of a name, or one in a list that only its lead-in cites, only warns.",
    fails="excerpt: Waiting fell by 12%.\n---\nWaiting fell by 21% [@port-2026].",
    passes="excerpt: Waiting fell by 12%.\n---\nWaiting fell by 12 percent [@port-2026].",
    way_back="Use the excerpt's figure, cite the passage that has yours, or say in the Claim's `derived` "
    "how you computed it.",
)
def number_not_in_excerpt(case: Case) -> Iterator[Fault]:
    @cache
    def evidence(id: str) -> Offer:
        source = case.report.sources[id]
        return Offer([source.excerpt, source.title, source.locator], [source.as_of])

    @cache
    def claimed(id: str) -> Offer:
        claims = [claim for claim in case.listed_by[id] if claim.accepted]
        texts = [(each.text, each.qualification, each.attributed_to, each.derived) for each in claims]
        return Offer([text for own in texts for text in own], [claim.as_of for claim in claims])

    for id, claim in case.report.claims.items():
        sources = [case.report.sources[each] for each in claim.sources if each in case.report.sources]
        for figure in figures(claim.text) if claim.needs_evidence and sources and not claim.derived else ():
            if not any(evidence(each.id).covers(figure) for each in sources):
                message = f"the figure {figure.text} in the Claim `{id}` is in none of its excerpts"
                help = "use the excerpt's figure, or say in `derived` how you computed this one"
                fault = Fault(claim.node.at("text"), message, help, notes=_excerpts(sources))
                because = tuple(f"source:{each.id}" for each in sources)
                yield fault._replace(because=because, only_warns=figure.kind is Kind.DOUBTFUL)
    for sentence, cites in _answerable(case.prose):
        # Another work may be where the figure is from.
        for figure in _figures_of(sentence) if all(id in case.report.sources for id in cites) else ():
            if not any(evidence(id).covers(figure) or claimed(id).covers(figure) for id in cites):
                cited = ", ".join(f"`@{id}`" for id in cites[:5])
                message = f"the figure {figure.text} is not in {cited}, nor in an accepted Claim on it"
                help = "use the excerpt's figure, cite the passage that has this one, or split the sentence"
                at = sentence.span(figure.start, figure.start + len(figure.text))
                only_warns = figure.kind is Kind.DOUBTFUL or not sentence.cites
                yield Fault(at, message, help, because=(_misquoted(sentence),), only_warns=only_warns)


def _answerable(prose: Sequence[Paragraph]) -> Iterator[tuple[Sentence, tuple[str, ...]]]:
    """Each citing sentence with its citations, and each that only a lead-in cites with the lead-in's."""
    for group in groups(prose):
        introduced = tuple(id for each in group.lead_in for id in each.sentences[-1].cites)
        first = group.paragraphs[0]
        is_numbered = bool(first.block.cell_ends) and first.sentences[0].text.strip().lower() in _ROW_NUMBERS
        for paragraph in group.paragraphs:
            for sentence in paragraph.sentences[is_numbered:]:
                if cites := sentence.cites or (() if group.is_block_quote else introduced):
                    yield sentence, cites


def _figures_of(sentence: Sentence) -> list[Figure]:
    found = {
        (each.start, each.text): each for text in readings(sentence, sentence.plain) for each in figures(text)
    }
    is_numbered = sentence.block.is_heading and sentence.start == 0  # "2.1 Waiting times"
    return [each for each in found.values() if not (is_numbered and each.start == 0 and "." in each.text)]

"""Rules on whether the prose says what the Claims allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from raven_gate.finding import Fault
from raven_gate.report.model import ACCEPTED, Claim
from raven_gate.report.prose.assertions import Assertions, asserts
from raven_gate.report.prose.blocks import Block
from raven_gate.report.prose.body import Paragraph, Sentence
from raven_gate.report.prose.groups import groups
from raven_gate.report.prose.phrase_search import Phrases
from raven_gate.rules.engine.case import Case
from raven_gate.rules.engine.registry import Level, rule
from raven_gate.task.state import REMOVED
from raven_gate.text.display import clipped
from raven_gate.text.words import is_trivial, word_list, words


@rule(
    Level.ERROR,
    protects="When a Claim is deferred, rejected or removed, its sentence goes too. A deferred or "
    "rejected one does not come back with words added, unless those deny or doubt it.",
    fails="text: Dredging halved waiting times.\ndisposition: rejected\n---\nDredging halved waiting times.",
    passes="text: Dredging halved waiting times.\ndisposition: rejected\n---\n"
    "We found no sign that dredging halved waiting times.",
    way_back="Delete the sentence, say that it is not established, move it under a Limitations heading, or "
    "accept a Claim with the new wording.",
)
def claim_wording_stale(case: Case) -> Iterator[Fault]:
    claims = case.report.claims
    withdrawn = [(id, claim.text, claim.disposition) for id, claim in claims.items() if not claim.accepted]
    withdrawn += [(id, claim.text, "removed") for id, claim in case.ledger.claims.items() if id not in claims]
    settled = {words(claim.text) for claim in claims.values() if claim.accepted} if withdrawn else set()
    statements = case.index.statements(text for _, text, _ in withdrawn)
    assertions = cache(lambda: Assertions(case.prose))
    accepted = [(set(tokens), tokens) for tokens in map(str.split, settled)]

    def is_extended(wanted: list[str]) -> bool:
        """Tells whether an accepted Claim says the same with words added."""
        return any(held.issuperset(wanted) and asserts(tokens, wanted) for held, tokens in accepted)

    for id, text, fate in withdrawn:
        if words(text) in settled:
            continue
        settled.add(words(text))
        found = {
            each.sentences[0].span(): ("is the text of", each.sentences[0])
            for each in statements[text]
            if each.is_whole
        }
        longer = list(assertions().of(text)) if fate != "removed" or _was_withdrawn(case, id) else []
        if longer and not is_extended(word_list(text)):
            for sentence in longer:
                found.setdefault(sentence.span(), ("only adds words to", sentence))
        for span, (verb, sentence) in found.items():
            message = f"this sentence {verb} the {fate} Claim `{id}`"
            help = "delete it, say that it is not established, or move it under Limitations"
            because = tuple(f"citation:{source}" for source in sentence.cites)
            yield Fault(span, message, help, f"wording:{id}", because)


def _was_withdrawn(case: Case, id: str) -> bool:
    """Tells whether a removed Claim was last deferred or rejected. Others go when they are reworded."""
    history = [each.dispositions.get(id) for each in (case.state.checkpoints if case.state else ())]
    return next((each for each in reversed(history) if each and each != REMOVED), "") not in ACCEPTED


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
    required = []
    for claim in case.report.claims.values():
        for key, phrase in (("qualification", claim.qualification), ("attributed_to", claim.attributed_to)):
            if phrase and claim.accepted and is_trivial(phrase):
                message = f"the `{key}` of `{claim.id}` is too trivial to tell a reader anything"
                yield Fault(claim.node.at(key), message, "use the words that limit or attribute the Claim")
            elif phrase and claim.accepted:
                required.append((claim, key, phrase))
    if not required:
        return
    statements = case.index.statements(claim.text for claim, _, _ in required)
    shown_phrases = _ShownPhrases(case, [phrase for _, _, phrase in required])
    for claim, key, phrase in required:
        stating = {each.paragraph.block: each.sentences[0] for each in reversed(statements[claim.text])}
        lacking = [sentence for block, sentence in stating.items() if not shown_phrases.shows(block, phrase)]
        for sentence in lacking if stating else shown_phrases.cite_without(claim, phrase):
            message = f"this paragraph leaves out the `{key}` of the Claim `{claim.id}`"
            yield Fault(sentence.span(), message, f"add the words “{clipped(phrase, 200)}” to it")


class _ShownPhrases:
    """Records which paragraphs show which phrases, and which Sources those paragraphs cite."""

    def __init__(self, case: Case, phrases: Sequence[str]) -> None:
        # Drop the article, so that "a port" or "its port" also matches "the port".
        self._key = {phrase: words(phrase).removeprefix("the ") for phrase in phrases}
        wanted, tokens = Phrases(self._key.values()), case.index.shown_tokens

        def shown_in(paragraphs: Sequence[Paragraph]) -> set[str]:
            return {key for each in paragraphs for key, _, _ in wanted.found_in(tokens[each.block])}

        self._shown: dict[Block, set[str]] = {}
        self._beside: dict[str, set[str]] = defaultdict(set)
        self._first_citing: dict[str, Sentence] = {}
        for group in groups(case.prose):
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
        """Finds the first sentence that cites the Claim's Sources, if no such paragraph has the phrase."""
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
    analyses = [each for each in case.report.claims.values() if each.is_accepted_analysis]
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

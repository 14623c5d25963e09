"""Finds the sentences that assert a Claim with words added, as against those that only mention it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter

from raven_gate.report.prose.body import Paragraph, Sentence
from raven_gate.report.prose.phrase_search import readings
from raven_gate.text.languages import all_of
from raven_gate.text.words import length, word_list, words

_MOST_INSERTED = 4  # Tokens inside the Claim's own wording.
_FEWEST_WORDS = 3  # A shorter Claim is part of too many other statements.


class Assertions:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._sentences = [
            (sentence, word_list(text))
            for paragraph in paragraphs
            for sentence in paragraph.sentences
            for text in readings(sentence, sentence.text)
        ]
        self._holding: dict[str, list[int]] = defaultdict(list)
        for number, (_, tokens) in enumerate(self._sentences):
            for token in set(tokens):
                self._holding[token].append(number)

    def of(self, claim: str) -> Iterator[Sentence]:
        wanted = word_list(claim)
        if length(claim) >= _FEWEST_WORDS:
            for number in min((self._holding[token] for token in wanted), key=len):
                sentence, tokens = self._sentences[number]
                if asserts(tokens, wanted):
                    yield sentence


def asserts(tokens: list[str], wanted: Sequence[str]) -> bool:
    """Tells whether the tokens hold all that are wanted, in order, and add no denial or doubt."""
    found = _added(tokens, wanted)
    if found is None:
        return False
    added, after = found
    if added[:1] == tokens[:1] == ["had"]:  # "Had it fallen, …" only supposes.
        return False
    # A clause that adds a further fact, as in "…, and no ship waited", denies nothing that came before.
    if not _any_of("further_facts").match(rest := " ".join(after)) or _any_of("pointing_back").search(rest):
        added += after
    text = _any_of("emphasis").sub("", " ".join(added))
    return "?" not in (*added, *after) and not _any_of("doubts").search(text)


@cache
def _any_of(field: str) -> re.Pattern[str]:
    """Compiles one of every language's lists, to search text as `words` gives it."""
    listed = sorted(all_of(attrgetter(field)), key=lambda entry: (-len(entry), entry))
    patterns = (re.escape(words(entry)) + r"\w*" * entry.endswith("*") for entry in listed)
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def _added(tokens: list[str], wanted: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """Returns the tokens before or between the wanted ones, and those after. None if any is missing."""
    for start in (n for n, token in enumerate(tokens) if token == wanted[0]):
        found, inserted = 0, []
        for at in range(start, len(tokens)):
            if tokens[at] != wanted[found]:
                inserted.append(tokens[at])
            elif (found := found + 1) == len(wanted):
                return [*tokens[:start], *inserted], tokens[at + 1 :]
            if len(inserted) > _MOST_INSERTED:
                break
    return None

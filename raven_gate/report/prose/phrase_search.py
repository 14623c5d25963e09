"""Finds a Claim's words in prose, whatever their case, spacing and punctuation."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from raven_gate.report.prose.blocks import Block
from raven_gate.report.prose.body import Paragraph, Sentence
from raven_gate.text.words import word_list, words


def readings(sentence: Sentence, text: str) -> list[str]:
    """Returns `text`, which is a view of the sentence, and also a copy without any hidden part.

    A rule that looks for a fault reads both, so that hidden text can neither fix nor hide one.
    """
    block, extent = sentence.block, slice(sentence.start, sentence.end)
    if block.shown[extent] == block.text[extent]:
        return [text]
    pairs = zip(text, block.shown[extent], strict=True)
    return [text, "".join(" " if shown == " " else each for each, shown in pairs)]


class Occurrence(NamedTuple):
    """One place where prose holds a phrase."""

    paragraph: Paragraph
    sentences: tuple[Sentence, ...]  # Those that the phrase runs through.
    is_whole: bool  # They say nothing else.


class Phrases:
    """A trie of words, so that one pass over a text finds any number of phrases in it."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._root: dict[str, Any] = {}  # Each word leads to the next level, and "" to a phrase that ends.
        for phrase in phrases:
            level = self._root
            for word in phrase.split():
                level = level.setdefault(word, {})
            level[""] = phrase

    def found_in(self, tokens: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """Yields each phrase found, with the positions of its first and last word."""
        for first in [n for n, word in enumerate(tokens) if word in self._root]:
            level, last = self._root, first
            while last < len(tokens) and (level := level.get(tokens[last], {})):
                if "" in level:
                    yield level[""], first, last
                last += 1


class _Tokenised(NamedTuple):
    paragraph: Paragraph
    tokens: list[str]
    starts: list[int]  # The first token of each sentence; then the number of tokens.


class ProseIndex:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs

    @cached_property
    def _tokenised(self) -> list[_Tokenised]:
        tokenised = []
        for paragraph in self._paragraphs:
            for text in dict.fromkeys((paragraph.text, paragraph.shown)):
                tokens: list[str] = []
                starts = [0]
                for sentence in paragraph.sentences:
                    tokens += word_list(text[sentence.start : sentence.end])
                    starts.append(len(tokens))
                tokenised.append(_Tokenised(paragraph, tokens, starts))
        return tokenised

    @cached_property
    def shown_tokens(self) -> dict[Block, list[str]]:
        """Gives the words of each paragraph that a reader sees."""
        return {each.paragraph.block: each.tokens for each in self._tokenised}  # The shown reading is last.

    def statements(self, texts: Iterable[str]) -> dict[str, list[Occurrence]]:
        """Finds where each text stands in the prose, even inside a longer sentence."""
        wanted = {text: words(text) for text in texts}
        phrases = Phrases(wanted.values())
        found: dict[str, dict[tuple[int, int], Occurrence]] = defaultdict(dict)
        for paragraph, tokens, starts in self._tokenised if wanted else ():
            for phrase, first, last in phrases.found_in(tokens):
                opening, closing = bisect_right(starts, first) - 1, bisect_right(starts, last)
                is_whole = starts[opening] == first and starts[closing] == last + 1
                key = id(paragraph), opening
                if is_whole or key not in found[phrase]:
                    sentences = paragraph.sentences[opening:closing]
                    found[phrase][key] = Occurrence(paragraph, sentences, is_whole)
        places = {phrase: list(statements.values()) for phrase, statements in found.items()}
        return {text: places.get(phrase, []) for text, phrase in wanted.items()}

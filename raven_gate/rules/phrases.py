"""Finding a Claim's words in prose, whatever their case, spacing and punctuation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from raven_gate.report.body import Paragraph, Sentence
from raven_gate.text import tidy

# Where words are not set off by spaces (or, in Korean, from their particles), a character is a token.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
# The only punctuation that changes what a sentence asserts.
_SYMBOL = r"[<>%?$+]|(?<!\w)-(?=\d)"
_FILLER = frozenset(
    "a an and are as at be but by for from he in is it its of on or she so that the their they this to "
    "was we were with 的 了 是 在 和 の は が を に".split()
)


def words(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", tidy(text)).replace("−", "-")
    return " ".join(_token(text.isascii()).findall(text.casefold().replace("_", " ")))


@cache
def _token(is_ascii: bool) -> re.Pattern[str]:
    """The wider pattern is slow to compile, and many runs never need it."""
    return re.compile(rf"\w+|{_SYMBOL}" if is_ascii else rf"[^\W{_UNSPACED}]+|[\w≤≥€£¥]|{_SYMBOL}")


def length(text: str) -> float:
    """In words, where five words are twelve characters of an unspaced script."""
    # "don't" and "1,500" are one word each.
    tokens = [each for each in words(re.sub(r"(?<=\w)['’.,](?=\w)", "", text)).split() if each[0].isalnum()]
    unspaced = sum(len(token) == 1 and token >= "\u0e00" for token in tokens)
    return len(tokens) - unspaced + unspaced * 5 / 12


def is_trivial(phrase: str) -> bool:
    """Whether nearly any paragraph would hold it. "IT" and "US" are names, not filler."""
    tokens = words(phrase).split()
    return len("".join(tokens)) < 2 or (_FILLER.issuperset(tokens) and not phrase.isupper())


def holds(text: str, phrase: str) -> bool:
    """Both as `words` gives them."""
    return f" {phrase} " in f" {text} "


def readings(sentence: Sentence, text: str) -> list[str]:
    """The sentence's `text` or `plain`; and again without what is hidden, if anything is.

    A rule that looks for a fault reads both, so that hidden text can neither mend nor conceal one.
    """
    block, extent = sentence.block, slice(sentence.start, sentence.end)
    if block.shown[extent] == block.text[extent]:
        return [text]
    pairs = zip(text, block.shown[extent], strict=True)
    return [text, "".join(" " if shown == " " else each for each, shown in pairs)]


class Statement(NamedTuple):
    """One place where prose holds a phrase."""

    paragraph: Paragraph
    sentences: tuple[Sentence, ...]  # Those that the phrase runs through.
    is_whole: bool  # They say nothing else.


class Phrases:
    """A trie of words, so that one pass over a text finds any number of phrases in it."""

    def __init__(self, phrases: Iterable[str] = ()) -> None:
        self._next: dict[str, Phrases] = {}
        self._ending = ""
        for phrase in phrases:
            node = self
            for word in phrase.split():
                node = node._next.get(word) or node._next.setdefault(word, Phrases())
            node._ending = phrase

    def found_in(self, tokens: Sequence[str]) -> Iterator[tuple[str, int, int]]:
        """Each phrase with the positions of its first and last word."""
        for first in [n for n, word in enumerate(tokens) if word in self._next]:
            node, last = self, first
            while last < len(tokens) and (following := node._next.get(tokens[last])):
                if following._ending:
                    yield following._ending, first, last
                node, last = following, last + 1


class _Worded(NamedTuple):
    paragraph: Paragraph
    tokens: list[str]
    owners: list[int]  # For each token, which of the paragraph's sentences it is in; then -1.


class ProseIndex:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs

    @cached_property
    def _worded(self) -> list[_Worded]:
        worded = []
        for paragraph in self._paragraphs:
            texts = [readings(sentence, sentence.text) for sentence in paragraph.sentences]
            for view in (0, -1) if any(len(each) > 1 for each in texts) else (0,):
                split = [words(each[view]).split() for each in texts]
                tokens = [token for sentence in split for token in sentence]
                owners = [number for number, sentence in enumerate(split) for _ in sentence]
                worded.append(_Worded(paragraph, tokens, [*owners, -1]))
        return worded

    def statements(self, texts: Iterable[str]) -> dict[str, list[Statement]]:
        """Where each text stands in the prose, even inside a longer sentence."""
        wanted = {text: words(text) for text in texts}
        phrases = Phrases(wanted.values())
        found: dict[str, dict[tuple[int, int], Statement]] = defaultdict(dict)
        for paragraph, tokens, owners in self._worded if wanted else ():
            for phrase, first, last in phrases.found_in(tokens):
                is_whole = owners[first - 1] != owners[first] and owners[last + 1] != owners[last]
                key = id(paragraph), owners[first]
                if is_whole or key not in found[phrase]:
                    sentences = paragraph.sentences[owners[first] : owners[last] + 1]
                    found[phrase][key] = Statement(paragraph, sentences, is_whole)
        places = {phrase: list(statements.values()) for phrase, statements in found.items()}
        return {text: places.get(phrase, []) for text, phrase in wanted.items()}

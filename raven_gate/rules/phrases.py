"""Finding a Claim's words in prose, whatever their case, spacing and punctuation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from raven_gate.report.body import Paragraph, Sentence
from raven_gate.report.sentences import sentence_ends
from raven_gate.text import tidy

# Where words are not set off by spaces (or, in Korean, from their particles), a character is a token.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\ud7a3\uf900-\ufaff\U00020000-\U000323af"
_TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|[\w<>≤≥%?？]")
_FILLER = frozenset(
    "a an and are as at be but by for from he in is it its of on or she so that the their they this to "
    "was we were with 的 了 是 在 和 の は が を に".split()
)


def words(text: str) -> str:
    return " ".join(_TOKEN.findall((text if text.isascii() else tidy(text)).casefold().replace("_", " ")))


def length(text: str) -> float:
    """In words, where five words are twelve characters of an unspaced script."""
    tokens = [token for token in words(text).split() if token[0].isalnum()]
    unspaced = sum(len(token) == 1 and token >= "\u0e00" for token in tokens)
    return len(tokens) - unspaced + unspaced * 5 / 12


def is_trivial(phrase: str) -> bool:
    """Whether nearly any paragraph would hold it. "IT" and "US" are names, not filler."""
    tokens = words(phrase).split()
    return len("".join(tokens)) < 2 or (_FILLER.issuperset(tokens) and not phrase.isupper())


def holds(text: str, phrase: str) -> bool:
    """Both as `words` gives them."""
    return f" {phrase} " in f" {text} "


class ProseIndex:
    """Keeps the rules linear: a Claim is compared only with paragraphs that have its rarest word."""

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._words = [words(paragraph.text) for paragraph in paragraphs]
        self._having: dict[str, list[int]] = defaultdict(list)
        for number, text in enumerate(self._words):
            for token in set(text.split()):
                self._having[token].append(number)

    def stating(self, text: str) -> list[Paragraph]:
        """The paragraphs that hold the text, even inside a longer sentence."""
        phrase = words(text)
        candidates = min((self._having.get(token, []) for token in phrase.split()), key=len, default=[])
        return [self._paragraphs[number] for number in candidates if holds(self._words[number], phrase)]

    def as_sentences(self, text: str) -> Iterator[Sentence]:
        """Each place where the text stands as whole sentences, by the first of them."""
        wanted = _sentences(text)
        for paragraph in self.stating(text):
            found = [words(sentence.text) for sentence in paragraph.sentences]
            for number, sentence in enumerate(paragraph.sentences):
                if found[number : number + len(wanted)] == wanted:
                    yield sentence

    def sentences_with(self, text: str) -> Iterator[Sentence]:
        """The sentences that hold any sentence of the text, in paragraphs that hold all of it."""
        for paragraph in self.stating(text):
            for sentence in paragraph.sentences:
                if any(holds(words(sentence.text), part) for part in _sentences(text)):
                    yield sentence


def _sentences(text: str) -> list[str]:
    return [words(text[start:end]) for start, end in pairwise([0, *sentence_ends(text)])]

"""Splits text into comparable words, whatever their case, spacing and punctuation."""

import re
import unicodedata
from functools import cache, lru_cache

from raven_gate.text.scripts import HANGUL, UNSPACED, has_other_letters
from raven_gate.text.spacing import tidy

# The only punctuation that changes what a sentence asserts.
_SYMBOL = r"[<>≤≥%?$€£¥+]|(?<!\w)-(?=\d)"
_FILLER = frozenset(
    "a an and are as at be but by for from he in is it its of on or she so that the their they this to "
    "was we were with 的 了 是 在 和 の は が を に".split()
)


def words(text: str) -> str:
    return " ".join(word_list(text))


def word_list(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", tidy(text)).replace("−", "-")
    text = text.casefold().replace("_", " ")
    return _token(has_other_letters(text)).findall(text)


@cache
def _token(in_any_script: bool) -> re.Pattern[str]:
    """Compiles the pattern of a token: a word, or one character of an unspaced script."""
    word = rf"[^\W{UNSPACED}{HANGUL}]+|\w" if in_any_script else "[a-z0-9]+"
    return re.compile(f"{word}|{_SYMBOL}")


def length(text: str) -> float:
    """Counts the words of a text. Twelve characters of an unspaced script count as five words."""
    # "don't" and "1,500" are one word each.
    tokens = [each for each in word_list(re.sub(r"(?<=\w)['’.,](?=\w)", "", text)) if each[0].isalnum()]
    unspaced = sum(len(token) == 1 and token >= "\u0e00" for token in tokens)
    return len(tokens) - unspaced + unspaced * 5 / 12


@lru_cache(maxsize=256)  # Many Claims share one attribution.
def is_trivial(phrase: str) -> bool:
    """Tells whether a phrase is so common that nearly any paragraph holds it. "IT" and "US" are names."""
    tokens = word_list(phrase)
    return len("".join(tokens)) < 2 or (_FILLER.issuperset(tokens) and not phrase.isupper())


def holds(text: str, phrase: str) -> bool:
    """Tells whether a text holds a phrase. Pass both through `words` first."""
    return f" {phrase} " in f" {text} "


def is_same_sentence(one: str, other: str) -> bool:
    """Tells whether two texts differ at most in their spacing and their last full stop."""
    return one[:1] == other[:1] and sentence_key(one) == sentence_key(other)


def sentence_key(text: str) -> str:
    return " ".join(text.rstrip(" \n.。").split())

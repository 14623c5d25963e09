"""Splits a text into terms that can be compared, each with its part in the sentence."""

import re
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from raven_gate.text.glossary import Glossary
from raven_gate.text.languages import all_of, meanings
from raven_gate.text.scripts import has_other_letters
from raven_gate.text.sentences import page_sentence_ends


class TermKind(Enum):
    CONTENT = "content"
    FILLER = "filler"
    NEGATION = "negation"


class Term(NamedTuple):
    """A word or a number. In an unspaced script it is one character, unless a language lists the word."""

    start: int
    end: int
    word: str  # In small letters.
    stem: str
    kind: TermKind
    weight: float  # How much it tells of what the sentence is about.
    position: float  # The weight of all the terms before it, and a little for each break between clauses.
    clause: int
    sentence: int

    @property
    def extent(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def is_adverb(self) -> bool:
        return self.word.endswith("ly") and not re.search(r"ply|mily|^rely|^italy|^july", self.word)


OPPOSITES = meanings(lambda language: language.opposites)
SOFT_NEGATIONS = all_of(lambda language: language.soft_negations)
SUPPOSITIONS = all_of(lambda language: language.suppositions)
DEPARTURES = all_of(lambda language: language.departures)
REMAINDERS = all_of(lambda language: language.remainders)
DETERMINERS = all_of(lambda language: language.determiners)
SPEECH = all_of(lambda language: language.speech)
REPORTING = all_of(lambda language: language.reporting)
TITLING = all_of(lambda language: language.titling)
PLACES = meanings(lambda language: language.places)

_FORMS = meanings(lambda language: language.forms)
_NEGATIONS = all_of(lambda language: language.negations)
_FALSE_NEGATIONS = all_of(lambda language: language.false_negations)
_PREFIXES = tuple(sorted(all_of(lambda language: language.negating_prefixes)))
CLAUSE_OPENERS = all_of(lambda language: language.clause_openers)
_FILLER = all_of(lambda language: language.filler) | CLAUSE_OPENERS | SUPPOSITIONS
_IDIOMS = Glossary(dict.fromkeys((each for each in _FALSE_NEGATIONS if each.isascii()), True))
_LISTED = {
    *OPPOSITES,
    *SOFT_NEGATIONS,
    *DEPARTURES,
    *REMAINDERS,
    *SPEECH,
    *REPORTING,
    *TITLING,
    *PLACES,
    *_NEGATIONS,
    *_FALSE_NEGATIONS,
    *_FILLER,
}
_UNSPACED_WORDS = Glossary(dict.fromkeys((each for each in _LISTED if each >= "\u0e00"), True))

_LETTER = r"(?:(?=[\0-\u0dff])[^\W\d_])"  # One class without the later scripts is slow to compile.
_MARK = r"[,;:()\[\]—，；：（）.!?。|]|\s[-–]\s"
_WORD = rf"\d+(?:[.,]\d+)*|(?:[Nn]on-)?{_LETTER}+(?:['’]{_LETTER}+)?|\w"
_ASCII_WORD = _WORD.replace(_LETTER, "[A-Za-z]")
_ENDING = re.compile(r"(?:ies|ied|ing|ed|(?<!s)s|(?<!p)ly|es|e|y)\Z")
_CHARACTER_WEIGHT = 0.5  # Most Chinese words have two characters.
_LONGEST_CLAUSE = 80  # In terms. This bounds the work on a text that has no punctuation.
_CLAUSE_GAP, _SENTENCE_GAP = 0.5, 4.0


def terms(text: str) -> list[Term]:
    found: list[Term] = []
    ends = iter([*page_sentence_ends(text.replace("\n", " "), 0, len(text)), len(text)])
    sentence_end, position, clause, sentence = next(ends), 0.0, 0, 0
    for start, end, is_mark in _tokens(text):
        while start >= sentence_end:
            sentence_end, sentence, clause = next(ends), sentence + 1, clause + 1
            position += _SENTENCE_GAP
        word, stem, kind, weight = _read(text[start:end])
        # The "yet" of "not yet" opens nothing.
        if is_mark or (word in CLAUSE_OPENERS and not (found and found[-1].kind is TermKind.NEGATION)):
            clause, position = clause + 1, position + _CLAUSE_GAP * is_mark
        elif len(found) >= _LONGEST_CLAUSE and found[-_LONGEST_CLAUSE].clause == clause:
            clause += 1
        if not is_mark:
            if kind is TermKind.NEGATION and _is_false_negation(text, start, end):
                kind = TermKind.FILLER
            elif (
                word in SOFT_NEGATIONS and f"{word}{text[end : end + 4]}".rstrip() in _NEGATIONS
            ):  # "Failed to".
                stem, kind, weight = described("not")
            found.append(Term(start, end, word, stem, kind, weight, position, clause, sentence))
            position += weight
    return found


def content_stems(text: str) -> frozenset[str]:
    if not has_other_letters(text):
        words = re.findall(_ASCII_WORD, _plain(text))
    else:
        words = [_plain(text[start:end]) for start, end, is_mark in _tokens(text) if not is_mark]
    return frozenset(stem for stem, _, weight in map(described, words) if weight)


def _plain(text: str) -> str:
    return text.lower().replace("’", "'").replace("non-", "non")


def opposite_of(meaning: str) -> str:
    """Turns a meaning of OPPOSITES round: "+size" to "-size"."""
    return ("-" if meaning[0] == "+" else "+") + meaning[1:]


def roots(word: str) -> list[str]:
    """Gives the words that this one may negate by a prefix: "safe" for "unsafe"."""
    if not word.startswith(_PREFIXES) or word.endswith(("tion", "tions", "ity")):  # Not "information".
        return []
    return [word[len(each) :] for each in _PREFIXES if word.startswith(each) and len(word) >= len(each) + 4]


def _tokens(text: str) -> Iterator[tuple[int, int, bool]]:
    """Finds the start and end of each word and punctuation mark, and tells which it is."""
    is_ascii, done = not has_other_letters(text), 0
    for found in re.finditer(f"{_ASCII_WORD if is_ascii else _WORD}|(?P<mark>{_MARK})", text):
        start, end = found.span()
        if start >= done:
            listed = not is_ascii and text[start] >= "\u0e00" and _UNSPACED_WORDS.starting(text, start)
            done = listed.end if listed else end
            yield start, done, found.lastgroup == "mark"


@lru_cache(maxsize=50_000)
def _read(written: str) -> tuple[str, str, TermKind, float]:
    word = _plain(written)
    return word, *described(word)


@lru_cache(maxsize=50_000)
def described(word: str) -> tuple[str, TermKind, float]:
    """Gives a word's stem, kind and weight."""
    if word in _NEGATIONS or word.endswith("n't"):
        return "not", TermKind.NEGATION, 0
    word = max(word.split("'"), key=len)  # Without the "s" of "port's", or the "l" of "l'eau".
    stem = _FORMS[word][0] if word in _FORMS else word
    if word in _FILLER or word == "_":
        return stem, TermKind.FILLER, 0
    if word[0].isdecimal():
        return word.replace(",", ""), TermKind.CONTENT, 1
    if word >= "\u0e00":
        return stem, TermKind.CONTENT, min(1, len(word) * _CHARACTER_WEIGHT)
    if len(stem) > 3 and len(shorter := _ENDING.sub("", stem)) >= 3:
        stem = shorter[:-1] if shorter[-1] == shorter[-2] else shorter  # "stopped"
    return stem[:7], TermKind.CONTENT, 1


def _is_false_negation(text: str, start: int, end: int) -> bool:
    """Tells "not only", "whether or not", "No. 7", "no-fly" and "No, it is" from a negation."""
    if text.endswith(("n't", "n’t"), 0, end):
        return _IDIOMS.starting(f"not{text[end : end + 20]}", 0) is not None
    if _IDIOMS.starting(text, start) or _IDIOMS.ending(text, end):
        return True
    return text[end : end + 1] == "-" or (text[start:end].lower() == "no" and text[end : end + 1] in ".,")

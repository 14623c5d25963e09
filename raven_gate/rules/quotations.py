"""The quotations in prose, and whether a text really holds one."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from raven_gate.document import Span
from raven_gate.report.body import Paragraph
from raven_gate.report.sentences import quotations
from raven_gate.rules.phrases import length
from raven_gate.text import CJK, tidy

_FEWEST_WORDS = 5
# Quoting a passage turns its own double marks into single ones, and Markdown renderers curl them.
_MARKS = str.maketrans(dict.fromkeys('"“”„‘’«»「」『』', "'"))
_GAP = re.compile(r"\s*[\[(]?(?:…+|\.(?: ?\.){2,3})[\])]?\s*|\[[^\[\]]*\]|［[^［］]*］")
_LOOSE_SPACE = re.compile(rf" (?=[{CJK},.;:!?])|(?<=[{CJK}]) ")
_ATTRIBUTION = re.compile(r"(?:^|\n)\s*(?:[—―–]|--|Source:|来源[:：]|出典[:：])[^\n]*\s*\Z")
_CALLOUT = re.compile(r"\s*\[!\w+\]")
_CUTS_START = rf"(?<![^\W{CJK}])(?!(?<=\d[.,])\d)(?!(?<=(?<!\w)[-−])\d)"
_CUTS_END = rf"(?![^\W{CJK}])(?!(?<=\d)[.,]\d)"


class Quotation(NamedTuple):
    text: str
    span: Span
    cites: tuple[str, ...]


def quotations_in(prose: Sequence[Paragraph]) -> Iterator[Quotation]:
    """Each cited block quote, and each quotation of some length in a citing sentence."""
    number = 0
    for quote, group in groupby(prose, key=lambda paragraph: paragraph.block.quote):
        paragraphs = list(group)
        before, after = prose[max(0, number - 1) : number], prose[number + len(paragraphs) :][:1]
        number += len(paragraphs)
        if quote and not _CALLOUT.match(paragraphs[0].text):
            yield from _block_quote(paragraphs, before, after)
        else:
            yield from (quotation for paragraph in paragraphs for quotation in _inline(paragraph))


def _inline(paragraph: Paragraph) -> Iterator[Quotation]:
    for sentence in paragraph.sentences:
        for start, end in quotations(sentence.plain) if sentence.cites else ():
            if length(text := sentence.text[start + 1 : end - 1]) >= _FEWEST_WORDS:
                yield Quotation(text, sentence.span(start, end), sentence.cites)


def _block_quote(
    paragraphs: list[Paragraph], before: Sequence[Paragraph], after: Sequence[Paragraph]
) -> Iterator[Quotation]:
    """It is cited from inside, by a lead-in that ends in a colon, or by a line of attribution after it."""
    citing = [sentence for paragraph in paragraphs for sentence in paragraph.sentences]
    citing += [each.sentences[-1] for each in before if each.text.rstrip().endswith((":", "："))]
    for each in after:
        if _ATTRIBUTION.match(each.text) or not re.search(r"\w", each.text):
            citing += each.sentences
    cites = tuple(dict.fromkeys(id for sentence in citing for id in sentence.cites))
    for paragraph in paragraphs if cites else ():
        text = _ATTRIBUTION.sub("", paragraph.text).strip()
        marked = quotations(text)
        if marked and marked[0][0] == 0 and length(text[marked[0][1] :]) < _FEWEST_WORDS:
            text = text[1 : marked[0][1] - 1]  # What follows the marks only names the speaker.
        if re.search(r"\w", text):
            yield Quotation(text, paragraph.sentences[0].span(), cites)


def is_quoted_from(quotation: str, text: str) -> bool:
    quotation, text = _comparable(quotation), _comparable(text)
    # A closing comma or full stop inside the marks is the author's.
    quotation = quotation.rstrip(",.，。、 ") if not quotation.endswith("...") else quotation
    return _in_order([quotation], text) or _in_order(_GAP.split(_joined_insertions(quotation)), text)


def _comparable(text: str) -> str:
    return _LOOSE_SPACE.sub("", tidy(text)).translate(_MARKS)


def _joined_insertions(quotation: str) -> str:
    """`[T]he` and `reduce[s]` alter a word, so what is left of it need not be whole."""
    return re.sub(r"(?<=\w)(?=\[)|(?<=\])(?=\w)", "\0", quotation)


def _in_order(pieces: list[str], text: str) -> bool:
    position, matched = 0, False
    for piece in pieces:
        piece = piece.strip(" ,;，") if len(pieces) > 1 else piece
        if not (core := piece.strip("\0")):
            continue
        # A quotation's first letter takes the case of the sentence that it is set in.
        pattern = f"(?i:{re.escape(core[0])}){re.escape(core[1:])}"
        pattern = _CUTS_START * _is_word(piece[0]) + pattern + _CUTS_END * _is_word(piece[-1])
        found = re.compile(pattern).search(text, position)
        if not found:
            return False
        position, matched = found.end(), True
    return matched


def _is_word(character: str) -> bool:
    return character.isalnum() and not re.match(f"[{CJK}]", character)

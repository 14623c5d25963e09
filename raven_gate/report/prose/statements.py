"""Picks out the sentences and table rows that make a statement which could be checked."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

from raven_gate.report.model import Report
from raven_gate.report.prose.blocks import MASK, blanked
from raven_gate.report.prose.body import Paragraph, Sentence
from raven_gate.report.prose.groups import is_attribution
from raven_gate.report.prose.quotations import FEWEST_WORDS, quoted_extents
from raven_gate.report.prose.sourcing import SourcedSentence
from raven_gate.text.code_spans import unmasked
from raven_gate.text.numbers.figures import FigureKind, numbers
from raven_gate.text.numbers.missing_figures import may_have_figure, missing_figures
from raven_gate.text.spacing import closed_up, tidy
from raven_gate.text.text_file import Span
from raven_gate.text.words import length, words

_SECTION_NUMBER = r"\A\s*\d+(?:(?:\.\d+)+\.?|[.)、])"
_READING_LIST = (
    r"(?:\d+ )*(?:references|sources|bibliography|works cited|further reading|see also|links"
    r"|参 考 文 献|参 考 资 料)"
)
_AMOUNTS = (FigureKind.SHARE, FigureKind.FIGURE)
_WORD = re.compile(r"[^\W_]")
_SPACE_BEFORE_MARK = re.compile(r" (?=[,.;:!?](?!\w)|[，。；])")


class Checkable(NamedTuple):
    """A sentence, or the sentences of a table row."""

    sentences: Sequence[Sentence]
    # Those with a citation, figure, quotation or foreign reference. Each is found only when asked for.
    stating: Iterator[SourcedSentence]

    @property
    def span(self) -> Span:
        return Span(self.sentences[0].span().start, self.sentences[-1].span().end)

    @property
    def text(self) -> str:
        return " | ".join(_SPACE_BEFORE_MARK.sub("", tidy(each.text)) for each in self.sentences)

    @property
    def is_shown(self) -> bool:
        return any(_WORD.search(each.block.shown, each.start, each.end) for each in self.sentences)


def checkable(sentences: Sequence[SourcedSentence], report: Report) -> Iterator[Checkable]:
    for block, members in groupby(sentences, key=lambda each: each.sentence.block):
        together = list(members)
        if together[0].in_limitations or _is_reference(together[0].paragraph, report):
            continue
        for unit in [together] if block.cell_ends else ([each] for each in together):
            stating = (each for each in unit if _states(each, report.request))
            first = next(stating, None)
            if first and (written := [each.sentence for each in unit if _WORD.search(each.sentence.text)]):
                yield Checkable(written, chain([first], stating))


def stated(sentence: Sentence) -> str:
    """Returns a sentence's words without its code, its references and any section number."""
    text = closed_up(unmasked(sentence.text, sentence.plain, MASK))
    return re.sub(_SECTION_NUMBER, "", text) if sentence.block.is_heading else text


def has_figure(sentence: Sentence, apart_from: Sequence[str]) -> bool:
    """Tells whether a sentence has a figure that those texts lack. A date or a version alone is none."""
    text = stated(sentence)
    if not (may_have_figure(text) and any(each.kind in _AMOUNTS for each in numbers(text))):
        return False
    others = [each for each in apart_from if _has_number(each)]
    return not others or any(each.figure.kind in _AMOUNTS for each in missing_figures(text, others))


@lru_cache(maxsize=256)
def _has_number(text: str) -> bool:
    return next(numbers(text), None) is not None


def quoted(sourced: SourcedSentence) -> list[str]:
    sentence = sourced.sentence
    if sourced.is_block_quote:
        return [sentence.text.strip()] if sourced.sources or length(sentence.text) >= FEWEST_WORDS else []
    return [sentence.text[start + 1 : end - 1] for start, end in quoted_extents(sentence)]


def _states(sourced: SourcedSentence, request: str) -> bool:
    sentence = sourced.sentence
    if sourced.is_label or (sourced.is_block_quote and is_attribution(sentence.text)):
        return False
    if (sentence.cites or sentence.refers_elsewhere) and not sourced.is_header:
        return True
    return has_figure(sentence, [request]) or bool(quoted(sourced))


def _is_reference(paragraph: Paragraph, report: Report) -> bool:
    """Tells whether a paragraph only gives a reference, which is counted where the prose points to it."""
    block = paragraph.block
    if paragraph.citations:
        return False
    if report.body.is_in_reference_list(block):
        return True
    if not (paragraph.markers or block.links):
        return False
    if block.footnote or re.fullmatch(_READING_LIST, words(paragraph.heading)):
        return True
    extents = sorted((each.start, each.end) for each in block.links)
    if _WORD.search(blanked(block.plain, extents)):
        return False
    return not any(has_figure(each, ()) for each in paragraph.sentences)

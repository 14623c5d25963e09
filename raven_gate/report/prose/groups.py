"""Groups the paragraphs of a list, table or block quote with their lead-in, attribution and source line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from raven_gate.report.prose.body import Paragraph
from raven_gate.text.words import length

_LONGEST_ATTRIBUTION = 20
_SOURCE = r"(?:(?i:(?:data )?sources?|data|quellen?|fuentes?|fontes?)|(?:资料|資料|数据|數據)?(?:来源|來源|出处|出典|出所)) ?[:：]"  # fmt: skip # noqa: E501
# After a dash, a capital starts a speaker's name, while a small letter continues the quotation.
_ATTRIBUTION = rf"(?:[—―–]++|--++)\s*+(?![a-z])|{_SOURCE}"
_SOURCE_LINE = re.compile(
    rf"[\s(（—―–-]*(?:{_SOURCE}|(?:Adapted|Data|Figures|Taken) from\b|Based on(?!.*[a-z]{{3}})"
    r"|(?i:(?:all |the |these )?(?:data|figures|numbers) (?:are|is|come) (?:taken )?from\b))"
)
_TABLE_CAPTION = r"\s*(?:(?:Table|表) ?[A-Z]?[\d.-]*\s*[.:：—–　]|表 ?\d+ |: |(?:Notes?|注|註)[:：])"
_ALERT = r"\s*\[!\w+\]"  # GitHub's `[!NOTE]`.
# A label such as "Key finding:", or a leading emoji.
_CALLOUT = (
    r"\s*(?:[\u2139\u2600-\u27bf\U0001f300-\U0001faff]"
    r"|(?i:note|tip|warning|caution|important|summary|tl;dr|update|in short|bottom line|takeaway|key \w+"
    r"|注|注意|提示|要点|摘要|结论|核心\w\w)[:：])"
)
_LONGEST_LABEL = 40


class Group(NamedTuple):
    """A block quote, a list or a table; or one paragraph that is in none of them."""

    paragraphs: Sequence[Paragraph]
    lead_in: Sequence[Paragraph] = ()  # The paragraph before it, if that ends in a colon.
    attribution: Sequence[Paragraph] = ()  # The lines in and after a block quote that say whose it is.
    source_lines: Sequence[Paragraph] = ()  # "Source: …" under it, or a table's caption or heading.

    @property
    def is_block_quote(self) -> bool:
        first = self.paragraphs[0]
        if not first.block.quote or re.match(_ALERT, first.text):
            return False
        return any(each.marks for each in self.lead_in) or not _is_callout(first)

    @property
    def header(self) -> Paragraph | None:
        """Finds a table's first row. An HTML table's caption comes before it."""
        return next((each for each in self.paragraphs[:2] if each.block.cell_ends), None)

    @property
    def frame(self) -> list[Paragraph]:
        """Lists the lead-in, header row and attribution, which apply to each of the paragraphs."""
        return [*self.lead_in, *filter(None, [self.header]), *self.attribution]


def groups(prose: Sequence[Paragraph]) -> Iterator[Group]:
    end = 0
    for _, members in groupby(prose, key=_container):
        paragraphs = list(members)
        start, end = end, end + len(paragraphs)
        first = paragraphs[0].block
        before = [] if first.follows_figure else prose[max(0, start - 1) : start]
        below = list(takewhile(lambda each: not each.block.follows_figure, prose[end : end + 2]))
        group = Group(paragraphs)
        if first.quote or first.listing:
            closing = [paragraphs[-1], *below[:1]] if first.quote else []
            attribution = [each for each in closing if is_attribution(each.text)]
            group = Group(paragraphs, list(filter(is_lead_in, before)), attribution)
        elif first.is_heading or first.footnote:
            below = []
        lines = list(_source_lines(group, before, below))
        yield group._replace(source_lines=lines) if lines else group


def _source_lines(
    group: Group, before: Sequence[Paragraph], below: Sequence[Paragraph]
) -> Iterator[Paragraph]:
    first, last = group.paragraphs[0], group.paragraphs[-1]
    yield from filter(is_source_line, (last, *below[:1]))
    if group.header:
        yield from (each for each in (*before, *below[:1]) if re.match(_TABLE_CAPTION, each.text))
        yield from (each for each in before if each.block.is_heading)
        if below and re.match(_TABLE_CAPTION, below[0].text):
            yield from filter(is_source_line, below[1:])
        if first is not group.header:  # An HTML table's <caption>.
            yield first
    elif last.block.listing and last.marks and names_sources(last.text.rstrip().rpartition("\n")[2]):
        yield last  # With no blank line above it, a source line is part of the last item.


def _container(paragraph: Paragraph) -> tuple[int, int, int]:
    block = paragraph.block
    return (block.quote, 0, 0) if block.quote else (0, block.listing, 0 if block.listing else id(block))


def _is_callout(first: Paragraph) -> bool:
    """Tells whether a block quote starts like the author's own highlighted remark."""
    text, label_end = first.text, first.block.bold_end
    if first.block.is_heading or re.match(_CALLOUT, text):
        return True
    label, rest = text[:label_end], text[label_end:]
    if not label or len(label) > _LONGEST_LABEL or re.match(r"\W*[\"“「]", rest):  # That names a speaker.
        return False
    is_alone = not (rest.strip() or first.marks)
    return is_alone or label.endswith((":", "：")) or rest.startswith((":", "：", "\n"))


def is_lead_in(paragraph: Paragraph) -> bool:
    return paragraph.text.rstrip().endswith((":", "："))


def is_source_line(paragraph: Paragraph) -> bool:
    """Tells whether a paragraph only cites, or only says where the text above it comes from."""
    if not paragraph.marks or paragraph.block.footnote:
        return False
    return not any(map(str.isalnum, paragraph.text)) or names_sources(paragraph.text)


def names_sources(text: str) -> bool:
    """Tells whether a line is a short note such as "Source: the port"."""
    return _SOURCE_LINE.match(text) is not None and length(text) <= _LONGEST_ATTRIBUTION


def is_attribution(text: str) -> bool:
    """Tells whether a line only names a speaker, or only cites."""
    if not any(map(str.isalnum, text)):
        return True
    return re.match(_ATTRIBUTION, text.lstrip()) is not None and length(text) <= _LONGEST_ATTRIBUTION

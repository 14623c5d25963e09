"""The figures in a text, as values, told apart from names, dates and pointers."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from raven_gate.rules.numerals import SCALES, spelt_numbers


class Kind(Enum):
    FIGURE = "figure"
    DOUBTFUL = "doubtful"  # A year, part of a date, or perhaps part of a name: "Python 3.11".
    NAME = "name"  # "RFC 9110", "H1N1"
    POINTER = "pointer"  # "Table 3"


class Figure(NamedTuple):
    text: str
    start: int
    values: frozenset[Decimal]  # Every value that it can be read as.
    kind: Kind


_MONTHS = "January February March April May June July August September October November December".split()
_MONTH = f"(?:{'|'.join(_MONTHS)}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\\b\\.?)"
_NUMBER = r"\d{1,3}(?:[\u00a0\u202f\u2009' ]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,．]\d+)*|(?<![\w.])\.\d+"
_SCALE = rf"[ \n-]?(?P<scale>{'|'.join(sorted(SCALES, key=len, reverse=True))})(?:(?<![a-z])|s?\b)"
_MYRIADS = r"(?P<myriads>(?:\d{1,4}[兆亿億万萬])+\d{1,4}[千万萬]?(?![\d.,]\d))"  # 1億2500万
_FIGURE = re.compile(rf"{_MYRIADS}|(?P<number>{_NUMBER})(?:{_SCALE}|(?P<letter>[kmb])\b)?", re.IGNORECASE)
_RANGE = re.compile(rf"\s*(?:[-–—~～至到]|to|and|or)\s*[$€£¥]?(?:{_NUMBER}){_SCALE}", re.IGNORECASE)
_MAGNITUDES = {"k": 10**3, "m": 10**6, "b": 10**9}

_CURRENCY = r"(?:[$€£¥₹]|\b(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|INR|SEK|Rs\.?))\s?"
_AMOUNT_BEFORE = re.compile(rf"{_CURRENCY}$")
_AMOUNT_AFTER = re.compile(r"\s?(?:[%％‰°×]|per ?cent|percentage|x\b|[KMGT]i?[BW]h?\b)")
_NAME_BEFORE = re.compile(
    r"(?:[A-Za-z]|[A-Za-z]\d+[.]?|\b[A-Z][\w.]*[-/‑]|\b\w*[A-Z]\w*[A-Z]\w*[ \n]|[#№_])$"
)
_NAME_AFTER = re.compile(r"[A-Za-z]+\d|_|(?![KMBWVCF])[A-Z]\b|[A-Z]{2}\b(?<!W)")
_POINTER_BEFORE = re.compile(
    r"(?:\b(?:tables?|fig(?:ure)?s?|sec(?:tion)?s?|chapters?|ch|pages?|pp?|appendix|annex|art(?:icle)?s?|"
    r"para(?:graph)?s?|steps?|phases?|parts?|items?|notes?|rules?|eq|equations?|lines?|rows?|columns?|"
    r"vol|versions?|no|options?|clauses?|exhibits?|schedules?)\b\.?|§+|[第表图図])\s*"
    r"(?:\d[\d.]*\s*(?:[-–,&]|and|to|or)\s*)*$",
    re.IGNORECASE,
)
_DATE_BEFORE = re.compile(rf"(?:{_MONTH}\s+(?:\d\d?\s*[-–]\s*)?|\d{{4}}[-/–](?:\d\d?[-/])?|\d[年月]\s*)$")
_DATE_AFTER = re.compile(rf"(?:st|nd|rd|th|\.)?(?:\s*[-–]\s*\d\d?)?\s+(?:of )?{_MONTH}|\s*[月日]")
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_PROPER_NOUN_BEFORE = re.compile(
    r"\b(?!(?:A|About|After|All|Almost|Among|An|And|Another|Approximately|Around|At|But|By|Each|Every|"
    r"Exactly|For|From|Fully|In|Its|Just|Nearly|Of|On|Only|Our|Over|Roughly|Some|That|The|Their|These|"
    r"Those|To|Today|Under|With|Within|Yet)\b)[A-Z][a-z]+[ \n]$"
)
_COUNTED_AFTER = re.compile(r"\s+(?:people|men|women|children|staff|(?!(?:has|was|does|its)\b)[a-z]{2,}s)\b")


def figures(text: str) -> list[Figure]:
    """Those that need evidence."""
    return [each for each in _numbers(text) if each.kind in (Kind.FIGURE, Kind.DOUBTFUL)]


class Offer:
    """The values that some evidence offers."""

    def __init__(self, texts: Sequence[str], metadata: Sequence[str], dates: Sequence[str]) -> None:
        numbers = [each for text in texts for each in _numbers(text)]
        # A locator's "Section 3" and a date's month would otherwise vouch for "3%".
        numbers += [each for text in metadata for each in _numbers(text) if each.kind is not Kind.POINTER]
        self._values = {value for each in numbers for value in each.values}
        self._values.update(value for text in (*texts, *metadata) for _, value in spelt_numbers(text))
        whole = " ".join((*texts, *metadata, *dates))
        self._loose = {Decimal(digits) for digits in re.findall(r"\d{1,9}", whole)}
        self._loose.update(Decimal(n) for n, month in enumerate(_MONTHS, 1) if month in whole)

    def covers(self, figure: Figure) -> bool:
        if figure.kind is Kind.DOUBTFUL and not figure.values.isdisjoint(self._loose):
            return True
        return not figure.values.isdisjoint(self._values)


def _numbers(text: str) -> Iterator[Figure]:
    for found in _FIGURE.finditer(text):
        before, after = text[max(0, found.start() - 40) : found.start()], text[found.end() : found.end() + 40]
        values = _values(found, after)
        yield Figure(found[0], found.start(), values, _kind(found, before, after) if values else Kind.NAME)
    # In words, only a percentage is surely meant as a figure: "one of the ports" is not.
    for found, value in spelt_numbers(text) if re.search("per ?cent|百分之", text) else ():
        if _AMOUNT_AFTER.match(text, found.end()) or text.endswith("百分之", 0, found.start()):
            yield Figure(found[0], found.start(), frozenset([value]), Kind.FIGURE)


def _values(found: re.Match[str], after: str) -> frozenset[Decimal]:
    if found["myriads"]:
        parts = re.findall(r"(\d+)(\D?)", found["myriads"])
        return frozenset([Decimal(sum(int(digits) * SCALES.get(scale, 1) for digits, scale in parts))])
    readings = _readings(unicodedata.normalize("NFKC", found["number"]))
    factors = {1}
    if found["scale"]:
        factors = {SCALES[found["scale"].lower()]}
    elif found["letter"]:  # "12m" may be metres.
        factors.add(_MAGNITUDES[found["letter"].lower()])
    elif shared := _RANGE.match(after):  # "5 to 7 million"
        factors.add(SCALES[shared["scale"].lower()])
    return frozenset(reading * factor for reading in readings for factor in factors)


def _readings(number: str) -> list[Decimal]:
    """Under English and continental separators. A version such as 3.11.2 has none."""
    if len(number) > 40:
        return []
    digits = re.sub("[ ']", "", number)
    readings = []
    if re.fullmatch(r"(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d+)?", digits):
        readings.append(digits.replace(",", ""))
    elif re.fullmatch(r"\d+,\d+", digits):
        readings.append(digits.replace(",", "."))
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", digits):
        readings.append(digits.replace(".", "").replace(",", "."))
    return [Decimal(reading) for reading in readings]


def _kind(found: re.Match[str], before: str, after: str) -> Kind:
    number = found["number"] or found[0]
    has_unit = (found["scale"] or _AMOUNT_AFTER.match(after)) and not re.search("[A-Za-z]$", before)
    if has_unit or _AMOUNT_BEFORE.search(before):
        return Kind.FIGURE
    if _POINTER_BEFORE.search(before):
        return Kind.POINTER
    if _NAME_BEFORE.search(before) or _NAME_AFTER.match(after):
        return Kind.NAME
    is_date = len(number) <= 2 and (_DATE_BEFORE.search(before) or _DATE_AFTER.match(after))
    is_count = "," in number or ("." not in number and _COUNTED_AFTER.match(after))
    if is_date or _YEAR.fullmatch(number) or (_PROPER_NOUN_BEFORE.search(before) and not is_count):
        return Kind.DOUBTFUL
    return Kind.FIGURE

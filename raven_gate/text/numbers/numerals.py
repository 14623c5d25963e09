"""The values of numbers, in digits or in English, Chinese or Japanese words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from raven_gate.text.languages.identify import language_of
from raven_gate.text.numbers.units import currency_before
from raven_gate.text.scripts import may_have_cjk


class Numeral(NamedTuple):
    start: int
    end: int
    values: frozenset[Decimal]  # Every value that it can be read as; 4.1.3 has none.
    is_spelt: bool = False
    is_scaled: bool = False  # By a word such as "million", and meant exactly.
    digits: int = 0  # How many significant digits are written: three in "1.20 million".


_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2, "兩": 2}
_UNITS = {
    **{word: n for n, word in enumerate(_ONES)},
    **{word: 10 * n for n, word in enumerate(_TENS, 2)},
    **{word: n for n, word in enumerate(_ORDINALS, 1)},
    **dict.fromkeys(["twice", "double", "doubled"], 2),
    **dict.fromkeys(["triple", "tripled"], 3),
    **_HAN_DIGITS,
}
_PLACES = {"十": 10, "dozen": 12, "hundred": 100, "百": 100, "千": 1000}
_SCALES = {
    **dict.fromkeys(["thousand", "tausend", "тысяч", "тысячи", "тыс", "k"], 10**3),
    **dict.fromkeys("万萬", 10**4),
    "lakh": 10**5,
    **dict.fromkeys("millionen millones milhões milioni miljoen million mio mln млн mn mm m".split(), 10**6),
    **dict.fromkeys(["миллионов", "миллиона", "миллион"], 10**6),
    "crore": 10**7,
    **dict.fromkeys("亿億", 10**8),
    **dict.fromkeys("milliarden milliard miliardi miljard bilhões billion mrd bln bn b".split(), 10**9),
    **dict.fromkeys(["миллиардов", "миллиарда", "миллиард", "млрд"], 10**9),
    **dict.fromkeys(["trillion", "трлн", "trn", "tn", "t", "兆"], 10**12),
}
_LETTERS = ("k", "mm", "m", "b", "t")
_SOME = ("数", "數", "几", "幾", "何")  # 数十万 is "hundreds of thousands".
_PARTS = {"half": 2, "quarter": 4} | {word: n for n, word in enumerate(_ORDINALS, 1) if n > 2}

_NUMBER_WORDS = frozenset([*_UNITS, *_PLACES, *_SCALES, *_PARTS, *(f"{part}s" for part in _PARTS), "halved"])

_DIGITS = (
    r"\d{1,3}(?:[\u00a0\u202f\u2009'’ ]\d{3}(?!\d)){1,6}(?:[.,]\d+)?|[０-９]{1,3}(?:，[０-９]{3})+"
    r"|\d+(?:[.,．]\d+)*|(?<![\w.])\.\d+"
)
_HAN_SCALE = "(?:[万萬亿億]|百(?!分)|[千兆](?![瓦米克卡焦伏帕赫字比]))"  # 千瓦 is a kilowatt.
_SCALE_WORD = "|".join(word for word in _SCALES if word < "\u0e00" and word not in _LETTERS)
_IN_DIGITS = rf"""(?ix)
      (?:(?P<mantissa>\d{{1,9}}(?:\.\d{{1,20}})?)\s?[×x*]\s?)?10(?P<power>\^[-−]?\d{{1,3}}|⁻?[⁰¹²³⁴-⁹]{{1,3}})
    | (?P<digits>{_DIGITS})
      (?: (?P<han>[\s多余餘]?{_HAN_SCALE}{{1,3}}(?:\d(?:,\d{{3}}|\d{{0,3}}){_HAN_SCALE}{{1,2}}){{0,4}}
                  (?:\d(?:,\d{{3}}|\d{{0,3}})(?![.,]?\d|[年月]))?)
        | [\s-]?(?P<word>(?a:{_SCALE_WORD}))s?(?![a-zа-я])
        | (?P<letter>(?a:{"|".join(_LETTERS)})|\s(?-i:[KMB]))(?![a-z0-9²³&])
      )?"""
_TABLE_SCALE = (
    r"(?:\b[Ii]n |[(,] ?(?:[$€£¥]|[A-Z]{3}|US\$)? ?)([Tt]housand|[MmBb]illion|[Tt]rillion)s?\b"
    r"|[(,] ?(?:[$€£¥]|[A-Z]{3}|US\$) ?(k|K|m|M|mn|bn|B)\b|[(（：:]([万萬亿億])|(['’]000)"
)
_RANGE = r"\s*(?:[-–—~～〜至到]|to|and|or|から)\s*[$€£¥]?"

_SMALL = (
    rf"(?:(?:{'|'.join(_TENS)})(?:[\s-](?:{'|'.join(_ONES[1:10] + _ORDINALS[:9])})\b)?"
    rf"|{'|'.join(word for word in _UNITS if word.isascii())})\b"
)
_LARGE = r"[\s-](?:dozen|hundred|thousand|million|billion|trillion)\b"
_IN_ENGLISH = rf"(?ai)\b(?:{_SMALL}|(?:half\s)?a(?={_LARGE}))(?:{_LARGE}(?:\s(?:and\s)?{_SMALL})?){{0,8}}"
_HAN_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
_IN_HAN = (
    rf"(?:{_HAN_DIGIT}|十|(?<=分之)百)(?:{_HAN_DIGIT}|十|{_HAN_SCALE}){{0,24}}"
    rf"(?:[点點]{_HAN_DIGIT}{{1,9}}{_HAN_SCALE}{{0,2}})?"
)
_TERM = rf"half\sa|[a-z]+|\d+(?:\.\d+)?|{_HAN_DIGIT}*[点點]{_HAN_DIGIT}+|{_HAN_DIGIT}+|[十百千万萬亿億兆]"
_COUNT = rf"(?:{_SMALL}|\d{{1,3}}\b)"
_HAN_COUNT = rf"(?:(?:{_HAN_DIGIT}|十){{1,3}}|[0-9０-９]{{1,3}})"
_SHARE = rf"""(?aix)
      \b(?P<part>{_COUNT}|a)[\s-](?P<whole>{"|".join(_PARTS)})s?\b
      (?=\s*(?:[^\w\s-]|\Z|(?:of(?!\san?\b)|more|less|[a-z]+er|[a-z]+ed|in|to|since|from|over|said|were|are|had|have)\b))
    | \b(?P<some>{_COUNT})\s(?:in|out\sof)\s(?:every\s)?(?P<all>{_COUNT})
    | (?P<han_whole>{_HAN_COUNT})分[之の](?P<han_part>{_HAN_COUNT})
    | (?P<tenths>{_HAN_DIGIT}|[0-9０-９](?:\.\d)?)[成割]
    | (?<!first[\s-])(?<!second[\s-])(?<!latter\s)\bhalf\b(?!\s(?:of\s)?an?\b|-) | \bhalved\b
    | 一半 | 半数 | 半分 | 减半 | 半減"""


def numerals(text: str) -> Iterator[Numeral]:
    """Finds the numbers in a text: first those in digits, then those in words."""
    for found in re.finditer(_IN_DIGITS, text) if any(map(str.isdecimal, text)) else ():
        is_scaled = bool(found["han"] or found["word"] or found["power"])
        digits = len(re.sub(r"\D", "", found["digits"] or found["mantissa"] or "1").lstrip("0"))
        yield Numeral(*found.span(), frozenset(_of_digits(found)), is_scaled=is_scaled, digits=digits)
    for pattern in [_IN_ENGLISH] * _has_number_word(text) + [_IN_HAN] * may_have_cjk(text):
        for found in re.finditer(pattern, text):
            terms = _terms(found[0])
            is_vague = found[0].lower().split()[0] in ("a", "half") or text.endswith(_SOME, 0, found.start())
            is_scaled = not is_vague and any(each in _SCALES for each in terms)
            value = _value(terms)
            digits = 0 if is_scaled or is_vague else value.adjusted() + 1
            yield Numeral(*found.span(), frozenset([value]), True, is_scaled, digits)


def shares(text: str) -> Iterator[Numeral]:
    """Finds the percentages that the text gives as fractions: "three quarters", "one in ten", 三成."""
    may_have_share = may_have_cjk(text) or _has_number_word(text) or re.search(r"(?i)\d\s(?:in|out)", text)
    for found in re.finditer(_SHARE, text) if may_have_share else ():
        part = found["part"] or found["some"] or found["han_part"] or found["tenths"] or "a"
        whole = found["all"] or found["han_whole"] or ("ten" if found["tenths"] else "two")
        if divisor := _PARTS[found["whole"].lower()] if found["whole"] else _value(_terms(whole)):
            yield Numeral(*found.span(), frozenset([100 * _value(_terms(part)) / divisor]), is_spelt=True)


def stated_scales(text: str) -> list[int]:
    """Finds the scales that a text gives for a whole table or column: "in millions", "($m)", 单位：万元."""
    words = (found[found.lastindex or 0].lower() for found in re.finditer(_TABLE_SCALE, text))
    return [_SCALES.get(word, 1000) for word in words]


def has_scale_after(text: str, at: int) -> bool:
    """Tells whether a word such as "million" follows, and belongs to, a number that ends at this point."""
    if not re.compile(rf"(?i)[\s-](?:hundred|{_SCALE_WORD})(?![a-zа-я])|\s?{_HAN_SCALE}").match(text, at):
        return False
    start = max(0, at - 30)
    return any(each.start < at - start < each.end for each in numerals(text[start : at + 15]))


def _has_number_word(text: str) -> bool:
    """Rules out most English texts before the slow patterns see them."""
    return not _NUMBER_WORDS.isdisjoint(re.findall("[a-z]+", text.lower()))


def _of_digits(found: re.Match[str]) -> Iterator[Decimal]:
    text, end = found.string, found.end()
    if found["power"]:
        power = unicodedata.normalize("NFKC", found["power"]).lstrip("^").replace("−", "-")
        yield Decimal(found["mantissa"] or 1).scaleb(int(power))
        return
    for number in _readings(found["digits"], text):
        yield from _scaled(number, found)
        if found.lastgroup != "digits":
            continue
        # In "5 to 7 million", the scale may be the first number's too.
        link = re.compile(_RANGE).match(text, end)
        if link and (upper := found.re.match(text, link.end())) and upper["digits"]:
            yield from _scaled(number, upper)


def _scaled(number: Decimal, found: re.Match[str]) -> Iterator[Decimal]:
    if found["han"]:
        yield _value([number, *_terms(found["han"])])
        return
    letter = found["letter"] or ""
    scale = (found["word"] or letter).strip().lower()
    # Unless they count money, 12m may be metres and 12 K kelvins, and 12mm and 12t are measures.
    may_measure = letter in ("m", "mm", "t") or letter[:1].isspace()
    is_measure = may_measure and not currency_before(found.string, found.start())
    if is_measure:
        yield number
    if not is_measure or letter not in ("mm", "t"):
        yield number * _SCALES.get(scale, 1)


def _readings(digits: str, text: str) -> Iterator[Decimal]:
    digits = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", digits))
    if len(digits) > 40:
        return
    if re.fullmatch(r"\d*\.?\d+|[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?:\.\d+)?", digits):
        yield Decimal(digits.replace(",", ""))
    elif re.fullmatch(r"\d+,\d+", digits):
        yield Decimal(digits.replace(",", "."))
    # Much of Europe groups thousands with points, but in English 1.250 has only one reading.
    if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", digits) and (
        len(digits.lstrip("0123456789")) > 4 or language_of(text) not in ("en", "zh", "ja")
    ):
        yield Decimal(digits.replace(".", "").replace(",", "."))


def _terms(numeral: str) -> list[str | Decimal]:
    """Splits a numeral into terms. A word such as "hundred" stays a word, and the rest become values."""
    found = re.findall(_TERM, numeral.casefold().replace(",", ""))
    return [each if each in _PLACES or each in _SCALES else _amount(each) for each in found]


def _amount(term: str) -> Decimal:
    if term.isascii() and term[0].isalpha():
        return Decimal("0.5" if term.startswith("half") else 1 if term == "a" else _UNITS.get(term, 0))
    # Han digits in a row read like Arabic ones: 二〇二六, 三点五.
    return Decimal("".join(str(_HAN_DIGITS.get(each, "." if each in "点點" else each)) for each in term))


def _value(terms: Iterable[str | Decimal]) -> Decimal:
    total = group = unit = Decimal(0)
    largest = 0
    for term in terms:
        if isinstance(term, Decimal):
            unit += term
        elif term in _PLACES:
            group, unit = group + (unit or 1) * _PLACES[term], Decimal(0)
        else:
            # The largest scale so far multiplies all before it (三万亿). A smaller one adds (三亿五万).
            scale = _SCALES[term]
            total = (total + group + unit) * scale if scale > largest else total + (group + unit) * scale
            group, unit, largest = Decimal(0), Decimal(0), max(largest, scale)
    return total + group + unit

"""Numbers written in words, in English, Chinese and Japanese."""

import re
from collections.abc import Iterator
from decimal import Decimal

SCALES = {
    **dict.fromkeys(["thousand", "千"], 10**3),
    **dict.fromkeys(["万", "萬"], 10**4),
    **dict.fromkeys(["million", "millionen", "millones", "mio", "mn", "百万"], 10**6),
    "千万": 10**7,
    **dict.fromkeys(["亿", "億"], 10**8),
    **dict.fromkeys(["billion", "milliard", "milliarden", "mrd", "bn"], 10**9),
    **dict.fromkeys(["trillion", "tn", "万亿", "兆"], 10**12),
}

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_UNITS = {
    **{word: n for n, word in enumerate(_ONES.split())},
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    **{word: n for n, word in enumerate(_ORDINALS.split(), 1)},
    **{character: n for n, character in enumerate("零一二三四五六七八九")},
    "〇": 0,
    "两": 2,
    "兩": 2,
    "twice": 2,
}
_SMALL = {"dozen": 12, "hundred": 100, "十": 10, "百": 100, "千": 1000}
_LARGE = {word: SCALES[word] for word in ("thousand", "million", "billion", "trillion", *"万萬亿億兆")}

_ENGLISH = "|".join(word for word in (*_UNITS, *_SMALL, *_LARGE) if word.isascii())
_HAN = "".join(word for word in (*_UNITS, *_SMALL, *_LARGE) if not word.isascii())
_SPELT = re.compile(
    rf"(?<!\d)(?<!\d )(?:\b(?:{_ENGLISH})\b(?:(?:[ -]|(?<=hundred) and )(?:{_ENGLISH})\b){{0,12}}"
    rf"|(?!百分)[{_HAN}]{{1,24}}(?:[点點][〇零一二三四五六七八九]{{1,9}})?)",
    re.IGNORECASE,
)


def spelt_numbers(text: str) -> Iterator[tuple[re.Match[str], Decimal]]:
    for found in _SPELT.finditer(text):
        whole, _, fraction = found[0].casefold().replace("點", "点").partition("点")
        if all(character in _UNITS for character in whole):  # 二〇二六, digit by digit.
            value = int("".join(str(_UNITS[character]) for character in whole))
        else:
            value = _value(re.findall(r"[a-z]+|[^ -]", whole))
        yield found, Decimal(f"{value}.{''.join(str(_UNITS[digit]) for digit in fraction) or 0}")


def _value(words: list[str]) -> int:
    total = group = unit = 0
    for word in words:
        if word in _SMALL:
            group, unit = group + (unit or 1) * _SMALL[word], 0
        elif word in _LARGE and total and not group + unit:  # 三万亿
            total *= _LARGE[word]
        elif word in _LARGE:
            total, group, unit = total + (group + unit or 1) * _LARGE[word], 0, 0
        else:
            unit += _UNITS.get(word, 0)
    return total + group + unit

"""Differences of presentation, which never count as differences of wording."""

import re
import unicodedata

# Character-class bodies.
CJK = "\u2e80-\u2fdf\u3001-\u30ff\u3100-\u312f\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U000323af"  # noqa: E501
INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def tidy(text: str) -> str:
    """The text composed, without invisible marks, and with each run of whitespace as one space."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def printable(text: str) -> str:
    """The text with control characters and direction overrides spelt out, so that it stays text."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def clipped(text: str, length: int = 80) -> str:
    text = tidy(text)
    return text if len(text) <= length else text[: length - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("s" if number != 1 else "")

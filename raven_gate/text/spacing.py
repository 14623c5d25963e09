"""Differences of presentation, which never count as differences of wording."""

import re
import unicodedata

INVISIBLE = "\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")


def tidy(text: str) -> str:
    """Composes accents (NFC), drops invisible marks, and turns each run of whitespace into one space."""
    if text.isprintable() and "  " not in text:  # No mark, and no whitespace but single spaces.
        return unicodedata.normalize("NFC", text).strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def closed_up(sentence: str) -> str:
    """Drops the gaps at a sentence's end, such as a blanked citation leaves. No word changes its offset."""
    text = sentence.rstrip()
    return text[:-1].rstrip() + text[-1] if text.endswith((" .", " 。")) else text

"""Writing systems, as the bodies of regular-expression character classes, and tests for them."""

import re

CJK = "\u2e80-\u2fdf\u3001-\u30ff\u3100-\u312f\u31f0-\u31ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U000323af"  # noqa: E501
# Scripts that are written without spaces: CJK, Thai, Lao, Tibetan, Myanmar and Khmer.
UNSPACED = f"{CJK}\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff"
HANGUL = "\uac00-\ud7a3"  # Korean has spaces, but none between a word and its particles.


def is_spaced_letter(character: str) -> bool:
    """Tells whether a character is a letter or digit of a script that puts spaces between words."""
    return character.isalnum() and character < "\u0e00"


# Patterns for other scripts are slow to compile and to run, and curly quotes or dashes call for none.
def has_other_letters(text: str) -> bool:
    """Tells whether a text has a letter or digit outside ASCII."""
    return not text.isascii() and re.search(r"[^\W\x00-\x7f]", text) is not None


def may_have_cjk(text: str) -> bool:
    return not text.isascii() and max(text) >= CJK[0]

"""Whether two passages differ only in ways that cannot change their meaning."""

import re

from raven_gate.text import CJK, tidy

_TOKEN = re.compile(
    rf"""(?P<sign>(?<![^\W{CJK}])(?<![-)%])[-−–](?=[$€£¥]?\.?\d))
    |(?P<inches>(?<=\d)(?:''|["”″]))|(?P<feet>(?<=\d)['’′])
    |(?P<dash>-{{1,3}}|[‐‑‒–—―]+)
    |(?P<quote>['"‘’‚“”„«»‹›「」『』])
    |\.?\d+(?:[.,:]\d+)*[^\W{CJK}]*|[^\W{CJK}]+|\S""",
    re.VERBOSE,
)


def differs_only_in_typography(excerpt: str, passage: str) -> bool:
    """Quote marks, dash style, and any spacing that neither joins nor splits a word, number or sign."""
    return _tokens(excerpt) == _tokens(passage)


def _tokens(text: str) -> list[str]:
    return [f"<{found.lastgroup}>" if found.lastgroup else found[0] for found in _TOKEN.finditer(tidy(text))]

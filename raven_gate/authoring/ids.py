"""Readable, unused ids."""

import re
import unicodedata
from collections.abc import Iterable

_FILLER = frozenset("a an and are as at by for from in is it its of on or that the to was were with".split())
_NUMBERED = re.compile(r"(.+)-(\d{1,3})")


def slug(text: str, most_words: int = 3) -> str:
    """ASCII, so that anyone can type it. "" for a text with no Latin letters or digits."""
    folded = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    words = [word[:20] for word in re.findall("[a-z0-9]+", folded.lower().replace("’", "").replace("'", ""))]
    return "-".join(([word for word in words if word not in _FILLER] or words)[:most_words])[:80].strip("-")


class Ids:
    """The ids of one kind that are taken, whatever their letter case."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = {id.casefold() for id in taken}
        self._last: dict[str, int] = {}

    def __contains__(self, id: str) -> bool:
        return id.casefold() in self._taken

    def mint(self, wanted: str) -> str:
        """`wanted` if it is free, else the next of its series: `port`, `port-2`, `port-3`."""
        numbered = _NUMBERED.fullmatch(wanted)
        stem = numbered[1] if numbered and numbered[1] in self else wanted
        while wanted in self:
            self._last[stem] = self._last.get(stem, 1) + 1
            wanted = f"{stem}-{self._last[stem]}"
        self._taken.add(wanted.casefold())
        return wanted

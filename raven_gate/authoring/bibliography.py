"""A numbered list of references, as research assistants export one."""

import re
from typing import NamedTuple

from raven_gate.report.block_reader import read_blocks

_ENTRY = re.compile(
    r"^[ \t]*(?:[-*+] +)?(?:\*\*)?(?:\\?\[(\d{1,3})\\?\]:?|(\d{1,3})\\?[.)](?=\s))(?:\*\*)?", re.MULTILINE
)
_BLANK_LINE = re.compile(r"\n[ \t]*\r?\n")


class Bibliography(NamedTuple):
    urls: dict[int, str]  # "" for an entry that gives none.
    start: int = 0
    end: int = 0


def last_bibliography(text: str) -> Bibliography:
    """The last numbered list that has a URL in it."""
    lists: list[list[re.Match[str]]] = []
    for entry in _ENTRY.finditer(text):
        previous = lists[-1][-1] if lists else None
        # Markdown lets every item be numbered 1.
        rises = previous and (_number(entry) > _number(previous) or _number(entry) == _number(previous) == 1)
        if previous and rises and not re.search(r"\n#", text[previous.end() : entry.start()]):
            lists[-1].append(entry)
        else:
            lists.append([entry])
    for entries in reversed(lists):
        gap = _BLANK_LINE.search(text, entries[-1].end())
        ends = [*(entry.start() for entry in entries[1:]), gap.start() if gap else len(text)]
        numbers = [_number(entry) for entry in entries]
        numbers = numbers if len(set(numbers)) == len(numbers) else list(range(1, len(numbers) + 1))
        found = [_url(text[entry.end() : end]) for entry, end in zip(entries, ends, strict=True)]
        if any(found):
            return Bibliography(dict(zip(numbers, found, strict=True)), entries[0].start(), ends[-1])
    return Bibliography({})


def _number(entry: re.Match[str]) -> int:
    return int(entry[1] or entry[2])


def _url(markdown: str) -> str:
    links = (link.url for block in read_blocks(" ".join(markdown.split()), 0) for link in block.links)
    return next((url for url in links if url.startswith(("http://", "https://"))), "")

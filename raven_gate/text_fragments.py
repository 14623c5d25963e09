"""Reads and writes a URL's `#:~:text=` directives (https://wicg.github.io/scroll-to-text-fragment/)."""

import re
from typing import NamedTuple
from urllib.parse import quote

from ada_url import URL

from raven_gate import urls
from raven_gate.text.spacing import tidy

_ESCAPES = re.compile("%[0-9A-Fa-f]{2}(?:%[0-9A-Fa-f]{2})*")
_WHOLE_FRAGMENT_WORDS = 12
_RANGE_END_WORDS = 5
_CONTEXT_WORDS = 3
_DISTINCT_BYTES = 20
_MOST_SHORT_PIECES = 4  # At each end of an excerpt, which keeps the link to a table row short.
# No heading, paragraph or cell ends with one of these.
_LINKING_WORDS = frozenset(
    "a about an and are as at between but by for from in into is its of on or than that the their to was "
    "were with".split()
)


class Directive(NamedTuple):
    prefix: str
    start: str
    end: str
    suffix: str


def directives_in(url: str) -> list[Directive]:
    found = []
    for directive in url.partition("#")[2].partition(":~:")[2].split("&"):
        if directive.startswith("text="):
            terms = directive.removeprefix("text=").split(",")
            prefix = terms.pop(0)[:-1] if len(terms) > 1 and terms[0].endswith("-") else ""
            suffix = terms.pop()[1:] if len(terms) > 1 and terms[-1].startswith("-") else ""
            end = terms.pop() if len(terms) > 1 else ""
            parts = (prefix, ",".join(terms), end, suffix)
            found.append(Directive._make([each and _decoded(each) for each in parts]))
    return found


def _decoded(term: str) -> str:
    """Unquotes a term. `urllib` is slow on each escape, and a trace has thousands."""
    return tidy(_ESCAPES.sub(_unescaped, term.replace("%20", " ")))


def _unescaped(escapes: re.Match[str]) -> str:
    return bytes.fromhex(escapes[0].replace("%", "")).decode(errors="replace")


def anchor(url: str) -> str:
    """Returns the URL up to where its directives begin."""
    page, _, fragment = (URL(url).href if "#" in url else urls.canonical(url)).partition("#")
    return f"{page}#{fragment.partition(':~:')[0]}"


def points_at(url: str, excerpt: str) -> bool:
    """Tells whether a link highlights something, and names only words of the excerpt."""
    text, directives = tidy(excerpt), directives_in(url)
    for prefix, start, end, suffix in directives:
        if not (start and start in text and end in text and prefix in text and suffix in text):
            return False
    return bool(directives)


def highlight(url: str, excerpt: str) -> str:
    """Returns a link that scrolls to the excerpt. A file in the repository has line numbers instead.

    A browser finds no term that crosses from one heading, paragraph or cell to the next. So the excerpt
    is cut wherever one may end, and every term lies within one piece.
    """
    if urls.is_file(url):
        return url
    pieces = _pieces(excerpt)
    distinct = [n for n, piece in enumerate(pieces) if _is_distinct(piece)]
    if not distinct:
        distinct = [max(range(len(pieces)), key=lambda n: len("".join(pieces[n])))]
    first, last = distinct[0], distinct[-1]
    # A browser scrolls to the first directive, so the range that is surest to be this passage leads.
    short = [*range(first)[-_MOST_SHORT_PIECES:], *range(last + 1, len(pieces))[:_MOST_SHORT_PIECES]]
    directives = [_directive(pieces, first, last), *(_directive(pieces, n, n) for n in short)]
    return f"{anchor(url)}:~:{'&'.join(directives)}"


def _pieces(excerpt: str) -> list[list[str]]:
    """Splits an excerpt into runs of words, at each place where a block of the page may end."""
    pieces: list[list[str]] = []
    for line in re.split("\n|(?<=[。！？])(?![”’」』）])", excerpt):
        before = ""
        for word in tidy(line).split():
            if not before or _may_end_block(before, word):
                pieces.append([])
            pieces[-1].append(before := word)
    return pieces or [[""]]


def _may_end_block(word: str, following: str) -> bool:
    if word.endswith(",") or word in _LINKING_WORDS or (len(word) > 1 and word.lower() in _LINKING_WORDS):
        return False
    return word[-1] in ".:;!?" or not following[0].islower()


def _is_distinct(words: list[str]) -> bool:
    """Tells whether a piece is long enough to be found without the words around it."""
    return len(" ".join(words).encode()) >= _DISTINCT_BYTES


def _directive(pieces: list[list[str]], first: int, last: int) -> str:
    """Selects from one piece to another. A short piece gets context, which may lie in the next block."""
    terms = [_term(pieces[first][:_RANGE_END_WORDS]), _term(pieces[last][-_RANGE_END_WORDS:])]
    if first == last and len(pieces[first]) <= _WHOLE_FRAGMENT_WORDS:
        terms = [_term(pieces[first])]
    if not _is_distinct(pieces[first]):
        before = [f"{_term(each[-_CONTEXT_WORDS:])}-" for each in pieces[:first][-1:]]
        terms = [
            *before,
            *terms,
            *(f"-{_term(each[:_CONTEXT_WORDS])}" for each in pieces[last + 1 : last + 2]),
        ]
    return f"text={','.join(terms)}"


def _term(words: list[str]) -> str:
    return quote(" ".join(words), safe="").replace("-", "%2D")

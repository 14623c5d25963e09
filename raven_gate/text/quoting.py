"""Whether a text really holds a quotation, and whether the quotation's cuts keep its sense."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from raven_gate.text.boundaries import Extent, cuts_end, cuts_start
from raven_gate.text.meaning.negations import AUXILIARIES, governing_negation, negators
from raven_gate.text.meaning.terms import (
    OPPOSITES,
    SOFT_NEGATIONS,
    SPEECH,
    TITLING,
    TermKind,
    opposite_of,
    roots,
)
from raven_gate.text.meaning.wording import wording
from raven_gate.text.scripts import CJK, may_have_cjk
from raven_gate.text.spacing import tidy

# Quoting a passage turns its own double marks into single ones, and Markdown renderers curl them.
# Backticks are markup in the prose, even where the page serves them as text.
_MARKS = str.maketrans(dict.fromkeys('"“”„‘’«»「」『』', "'") | {"`": ""})
_GAP = r"([\[(]?(?:…+|⋯+|\.(?: ?\.){2,3})[\])]?|\[[^\[\]]*\]|［[^［］]*］|（(?:中略|略)）)"
_LOOSE_SPACE = rf" (?=[{CJK},.;:!?])|(?<=[{CJK}]) "
_ALTERED = "\0"  # Marks an insertion inside a word, as in `[T]he`. The match may cut the word there.
_LONGEST_TITLE = 16
_MOST_MATCHES = 20


class _Piece(NamedTuple):
    gap: str  # The ellipses and insertions before it.
    text: str


def is_quoted_from(quotation: str, text: str) -> bool:
    """Tells whether a text has a quotation's words. Pieces around "…" or "[an insertion]" match in order."""
    return any(_matches(quotation, _comparable(text)))


def turning(quotation: str, text: str, lead_in: str = "") -> str:
    """Says how a quotation turns round the text that it is cut from, or gives "" if it does not.

    `lead_in` is what stands before the quotation in its sentence, which may supply a negation.
    """
    text = _comparable(text)
    turns = [
        next(_turns(pieces, extents, text, lead_in), "") for pieces, extents in _matches(quotation, text)
    ]
    return turns[0] if turns and all(turns) else next(_reworded(_comparable(quotation), text), "")


def is_title(sentence: str, extent: Extent) -> bool:
    """Tells whether the words in a pair of quotation marks name a work, and quote nobody."""
    text = wording(sentence)
    quoted = text.terms_in(extent)
    before, after = ([term.word for term in side.run[:2]] for side in text.around(extent))
    if TITLING.intersection(before[:1]):
        return True
    written = [
        sentence[term.start : term.end]
        for term in quoted
        if term.kind is not TermKind.FILLER and len(term.word) > 2
    ]
    is_capitalised = all(not word[0].islower() for word in written) and any(map(str.istitle, written))
    is_spoken = SPEECH.intersection(before) or quoted[0].word in ("we", "i") or "said" in after
    return is_capitalised and not is_spoken and len(quoted) <= _LONGEST_TITLE and quoted[0].word < "\u0e00"


def _comparable(text: str) -> str:
    spaces = _LOOSE_SPACE if may_have_cjk(text) else r" (?=[,.;:!?])"
    return re.sub(spaces, "", tidy(text)).translate(_MARKS)


def _matches(quotation: str, text: str) -> Iterator[tuple[list[_Piece], list[Extent]]]:
    """Finds each way that the quotation stands in the text: its pieces, and where each of them is."""
    quotation = _comparable(quotation)
    if not quotation.endswith("..."):  # A closing comma or full stop inside the marks is the author's.
        quotation = quotation.rstrip(",.，。、 ")
    whole, split = [_Piece("", quotation), _Piece("", "")], _pieces(quotation)
    for pieces in [whole] if split == whole else [whole, split]:
        position = 0
        for _ in range(_MOST_MATCHES):
            if not (extents := _in_order(pieces[:-1], text, position)):
                break
            yield pieces, extents
            position = extents[0][0] + 1


def _pieces(quotation: str) -> list[_Piece]:
    """Splits a quotation at its gaps. The last piece is empty, and holds any gap at the end."""
    marked = re.sub(r"(?<=\w)(?=\[[^.…])|(?<=[^.…]\])(?=\w)", _ALTERED, quotation)
    pieces, gap = [], ""
    for n, part in enumerate(re.split(_GAP, marked)):
        if n % 2:
            gap += part
        elif part.strip(f" ,;，；{_ALTERED}"):
            pieces.append(_Piece(gap, part.strip(" ,;，；")))
            gap = ""
    return [*pieces, _Piece(gap, "")]


def _in_order(pieces: list[_Piece], text: str, position: int) -> list[Extent]:
    extents = []
    for piece in pieces:
        if not (extent := _next_match(piece.text, text, position)):
            return []
        extents.append(extent)
        position = extent[1]
    return extents


def _next_match(piece: str, text: str, position: int) -> Extent | None:
    """Finds the piece's next match that cuts no word or number."""
    core = piece.strip(_ALTERED)
    for start in range(position, len(text) - len(core) + 1) if core else ():
        # A quotation's first letter takes the case of the sentence that it is set in.
        if text[start].lower() == core[0].lower() and text.startswith(core[1:], start + 1):
            end = start + len(core)
            may_start = (piece[0] == _ALTERED and core[0].isalpha()) or not cuts_start(text, start)
            if may_start and ((piece[-1] == _ALTERED and core[-1].isalpha()) or not cuts_end(text, end)):
                return start, end
    return None


def _turns(pieces: list[_Piece], extents: list[Extent], text: str, lead_in: str) -> Iterator[str]:
    done = 0
    for piece, (start, end) in zip(pieces, [*extents, (len(text), len(text))], strict=True):
        dropped, is_first = text[done:start], piece is pieces[0]
        cut = governing_negation(text[:start], text[start:]) if dropped.strip() else ""
        is_cut = bool(cut) and len(cut) <= len(dropped)
        added = _negation_in(piece.gap)
        if is_cut and not added and not (is_first and _ends_negated(lead_in[-200:])):
            yield f"leaves out “{cut}”"
        elif (added and not _negation_in(dropped)) or _has_opposite(piece.gap, dropped):
            yield f"inserts “{piece.gap}”"
        elif not piece.text and not added and _stops_before_negation(text, done):
            yield f"stops before “{dropped.split()[0]}”"
        done = end


def _negation_in(text: str) -> bool:
    terms = wording(text).terms if text else ()
    soft = (term.word for term in terms if term.word in SOFT_NEGATIONS)
    return any(term.kind is TermKind.NEGATION for term in terms) or any(
        "-change" not in OPPOSITES.get(word, ()) for word in soft
    )


def _ends_negated(lead_in: str) -> bool:
    """Tells whether the clause that runs into a quotation has a negation of its own."""
    return bool(negators(wording(lead_in), len(lead_in)))


def _has_opposite(inserted: str, dropped: str) -> bool:
    """Tells whether an insertion puts a word in the place of its opposite: "[rose]" for "fell"."""
    ours, theirs = (
        {meaning for term in wording(text).terms for meaning in OPPOSITES.get(term.word, ())}
        for text in (inserted, dropped if inserted else "")
    )
    return any(opposite_of(meaning) in theirs for meaning in ours - theirs)


def _reworded(quotation: str, text: str) -> Iterator[str]:
    """Finds a word that an insertion turns round from within: "[un]safe", or "can[]" for "cannot"."""
    passage = wording(text)
    for found in re.finditer(r"([A-Za-z]*)\[([A-Za-z'-]*)\]([A-Za-z]*)", quotation):
        word = "".join(found.groups()).replace("-", "").lower()
        if (found[1] or found[3]) and word not in passage.by_word:
            turned = {*roots(word), f"{word}not", f"{word}n't", f"{word}'t"}
            if turned & passage.by_word.keys() or word in passage.by_root or word.endswith(("n't", "cannot")):
                yield f"alters a word into “{found[0]}”"


def _stops_before_negation(text: str, end: int) -> bool:
    """Tells whether a quotation ends on a verb that the next word negates: "they could| not"."""
    passage = wording(text)
    last, following = passage.terms_in((max(0, end - 12), end))[-1:], passage.terms_in((end, end + 2))[:1]
    return any(
        a.word in AUXILIARIES and b.kind is TermKind.NEGATION and a.clause == b.clause
        for a in last
        for b in following
    )

"""Picks out of a page's `<style>` elements the few rules that are worth parsing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import compress
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from raven_gate.sources.formats.html import styles
from raven_gate.sources.formats.html.css_search import (
    Names,
    applying,
    as_query,
    matters,
    may_apply,
    may_conceal,
    needed_names,
    qualifies,
)

_PLAIN = r"""[^{}"'/\\]*+"""
_SLASH = r"/(?:\*.*?(?:\*/|\Z))?"  # With the comment that it begins, if it does.
_STRING = "|".join(rf"{mark}[^{mark}\\\n]*+(?:\\.[^{mark}\\\n]*+)*+{mark}?" for mark in "\"'")
# CSS up to the next brace that is in no string or comment.
_TEXT = rf"{_PLAIN}(?:(?:{_SLASH}|{_STRING}|\\.?){_PLAIN})*+"
# The last class or id of a lone, simple selector. Most rules are dropped by this alone. The classes of
# characters are spelled out, since `\w` takes twice as long.
_BETWEEN_NAMES = r"[A-Za-z0-9_ \t\r\n>:*-]*+"
_NEEDED = rf"(?=(?:{_BETWEEN_NAMES}([.#][A-Za-z0-9_-]++))++{_BETWEEN_NAMES}\{{)|"
# An innermost rule, or else the text up to a brace.
_PIECE = rf"(?s)((?:{_NEEDED}){_TEXT})(?:(\{{{_TEXT}\}})|([{{}}]|\Z))"
_Piece = tuple[str, str, str, str]  # The groups of that pattern: prelude, needed name, block and brace.
_ZEROED = ("opacity", "font-size", "color", "height", "max-height")


class _Rule(NamedTuple):
    prelude: str
    block: str  # "" if it cannot be told.
    needed: Sequence[str] = ()  # It applies only where one of these names does.


class _Sheet:
    def __init__(self, text: str) -> None:
        self._text = text
        self._rules: dict[tuple[re.Pattern[str], str], list[_Rule]] = {}

    @cached_property
    def pieces(self) -> list[_Piece]:
        return list(_in_force(self._text))

    def rules_with(self, declaration: re.Pattern[str], names: Names) -> Iterator[_Rule]:
        """Yields the rules with such a declaration that may apply to elements with these names."""
        for name in {"", *(names.all & self._by_needed_name.keys())}:
            if (declaration, name) not in self._rules:
                self._rules[declaration, name] = list(_rules_in(self._by_needed_name[name], declaration))
            for rule in self._rules[declaration, name]:
                if not (rule.needed and names.all.isdisjoint(rule.needed)) and may_apply(rule.prelude, names):
                    yield rule

    @cached_property
    def _by_needed_name(self) -> dict[str, list[_Piece]]:
        """Files each piece under the class or id that it needs, or else under ""."""
        index = defaultdict(list)
        for piece in self.pieces:
            index[piece[1].lower()].append(piece)
        return index


class Sheets:
    """Holds a page's embedded stylesheets, and reads no more of them than each question needs."""

    def __init__(self, root: LexborNode, style_elements: list[LexborNode]) -> None:
        self._root = root
        self.texts = styles.sheets_in(style_elements)
        self._sheets = list(map(_Sheet, self.texts))
        self._holding: dict[re.Pattern[str], list[_Sheet]] = {}
        self._selected = cache(partial(styles.selected, root))  # Excerpts mostly meet the same rules.

    def declared(self, elements: Iterable[LexborNode]) -> styles.Declared:
        """Finds what the sheets declare for some elements. What it has for any other is incomplete."""
        if not self.texts:
            return {}
        elements = [each for each in elements if each.is_element_node]
        declared = self._declared(elements, matters)
        # Few elements are faint, so only for those are the many rules on colours and sizes parsed.
        styled = {*declared, *(each.mem_id for each in self._root.css("[style]"))}
        if faint := [each for each in elements if each.mem_id in styled and _is_faint(each, declared)]:
            fuller = self._declared(faint, qualifies)
            declared.update((each.mem_id, fuller.get(each.mem_id, [])) for each in faint)
        return declared

    def _declared(self, elements: list[LexborNode], is_wanted: Callable[[str], bool]) -> styles.Declared:
        names, top = _survey(elements)
        return styles.declared_by(
            (_reduced(sheet.pieces, names, is_wanted) for sheet in self._sheets), top or self._root
        )

    def candidates(
        self, declaration: re.Pattern[str], elements: list[LexborNode]
    ) -> Iterator[tuple[LexborNode, str]]:
        """Yields each element that a rule with such a declaration may select, with the rule's block."""
        if declaration not in self._holding:
            self._holding[declaration] = list(compress(self._sheets, map(declaration.search, self.texts)))
        if not (self._holding[declaration] and elements):
            return
        names, wanted = _survey(elements)[0], {element.mem_id for element in elements}
        for sheet in self._holding[declaration]:
            for rule in sheet.rules_with(declaration, names):
                selected = self._selected(as_query(applying(rule.prelude, names)))
                yield from ((node, rule.block) for node in selected if node.mem_id in wanted)


def _is_faint(element: LexborNode, declared: styles.Declared) -> bool:
    """Tells whether a zero may keep an element's content out of sight, depending on its other styles."""
    written = "".join([f";{name}:{value}" for name, value, _ in declared.get(element.mem_id, [])])
    written = f"{written};{element.attrs.sget('style')}".lower()
    zeros = [each for each in written.split(";") if each.lstrip().startswith(_ZEROED) and may_conceal(each)]
    return bool(zeros and (next(element.iter(), None) or element.text_lexbor().strip()))


def _survey(elements: list[LexborNode]) -> tuple[Names, LexborNode | None]:
    """Returns the names of some elements and their ancestors, and the one that holds the others, if any."""
    seen = {element.mem_id for element in elements}
    tops = [each for each in elements if not each.parent or each.parent.mem_id not in seen]
    ancestors = []
    for node in tops:
        while (parent := node.parent) and parent.is_element_node and parent.mem_id not in seen:
            seen.add(parent.mem_id)
            ancestors.append(node := parent)
    own = _names_of(elements)
    return Names(own, own | _names_of(ancestors)), tops[0] if len(tops) == 1 else None


def _names_of(elements: list[LexborNode]) -> set[str]:
    classes = " ".join({element.attrs.sget("class") for element in elements}).split()
    tags, ids = {element.tag or "" for element in elements}, {element.id or "" for element in elements}
    return set(map(str.lower, [*tags, *("." + name for name in classes), *("#" + name for name in ids)]))


def _reduced(pieces: list[_Piece], names: Names, is_wanted: Callable[[str], bool]) -> str:
    """Drops the rules that apply to no element with these names, and the declarations of no interest."""
    kept: list[str] = []
    for prelude, needed, block, brace in pieces:
        if needed and block and needed.lower() not in names.all:
            continue
        if not block:
            is_empty_group = brace == "}" and not prelude.strip() and kept and kept[-1].endswith("{")
            if is_empty_group and ";" not in kept[-1]:
                kept.pop()
            else:
                kept.append(prelude + brace)
        elif ";" in prelude and "&gt;" not in prelude:  # It follows an @import, or is nested in another rule.
            kept.append(prelude + block)
        elif is_wanted(block) and may_apply(prelude, names):
            if not re.search(r"[\"'\\]|/\*", block):
                block = f"{{{';'.join(filter(is_wanted, block[1:-1].split(';')))}}}"
            kept.append(applying(prelude, names) + block)
    return "".join(kept).strip()


def _in_force(sheet: str) -> Iterator[_Piece]:
    """Cuts a sheet into pieces, without the rules for other media or any that a stray brace spoils."""
    depth = skipped_depth = 0
    is_spoiled = False
    for piece in re.findall(_PIECE, sheet):
        prelude, _, block, brace = piece
        if block and not (skipped_depth or is_spoiled):
            yield piece
            continue
        step = (brace == "{") - (brace == "}")
        if skipped_depth or is_spoiled or (step > 0 and _opens_other_media(prelude)):
            is_spoiled = step < 0 and not skipped_depth
            skipped_depth = max(0, skipped_depth + step)
        elif depth + step < 0:
            is_spoiled = True
        else:
            depth += step
            yield piece


def _opens_other_media(prelude: str) -> bool:
    media = re.fullmatch(r"\s*@media ([^;/]*)", prelude)
    return media is not None and not styles.media_applies(media[1])


def _rules_in(pieces: list[_Piece], declaration: re.Pattern[str]) -> Iterator[_Rule]:
    for prelude, _, block, brace in pieces:
        # A declaration beside a nested rule belongs to some rule around them, which could select anything.
        if (";" in prelude or not (block or brace == "{")) and declaration.search(f" {prelude}"):
            yield _Rule("*", "")
        if declaration.search(block):
            yield _Rule(prelude, block[1:-1], needed_names(prelude))

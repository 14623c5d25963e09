"""Guesses which part of a page holds an excerpt, by lexbor's own search and with no layout."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from selectolax.lexbor import LexborNode

from raven_gate.sources.formats.html.appearance import BLOCKS
from raven_gate.sources.formats.html.styles import Declared
from raven_gate.sources.match.reading import without

_MOST_HITS, _MOST_PARAGRAPHS = 200, 5000
_LONG_PROBE, _SHORT_PROBE = 24, 5
_LARGE = 20_000  # Characters, counting indentation.
_HOLDING = ':not(script, style):lexbor-contains("{}")'  # In a text node of their own.
_LINE_ENDS = BLOCKS - {"dialog", "details"}


class Part:
    """A block, or one line of a large block: its children from one inner block to the next."""

    def __init__(self, block: LexborNode, line: Sequence[LexborNode] = ()) -> None:
        self.line = line
        self.root = block.parser.create_node("div") if line else block  # A line is copied to be laid out.
        for node in line:
            self.root.insert_child(node)
        self.container = [block] if line else []
        self.ancestors: list[LexborNode] = []  # From the nearest up to <html>.
        parent = block if line else block.parent
        while parent and parent.is_element_node:
            self.ancestors.append(parent)
            parent = parent.parent
        # What could hide the part, or the blocks that end its line. A body's style never does.
        self.surroundings = self.ancestors[:-2]
        if line:
            self.surroundings += [node for node in (line[0].prev, line[-1].next) if node]

    @cached_property
    def elements(self) -> list[LexborNode]:
        tops = [node for node in self.line or [self.root] if node.is_element_node]
        return [node for top in tops for node in top.traverse() if node.is_element_node]

    def for_layout(self, declared: Declared) -> Declared:
        """Passes what is declared for a line's elements on to their copies."""
        if not self.line:
            return declared
        copies = [node for node in self.root.traverse() if node.is_element_node][1:]
        pairs = zip(self.elements, copies, strict=True)
        return {copy.mem_id: declared[node.mem_id] for node, copy in pairs if node.mem_id in declared}


class PartFinder:
    def __init__(self, body: LexborNode) -> None:
        self._body = body

    def likely_parts(self, excerpt: str) -> Iterator[Part]:
        """Yields the smallest blocks that have the excerpt's characters, then one that has only a piece."""
        letters, seen, near = without(" ", excerpt), set(), []
        for hit, probe in self._hits(excerpt):
            for level, (block, child) in enumerate(_blocks_around(hit)):
                if block.mem_id in seen:
                    break
                seen.add(block.mem_id)
                text = "" if block.tag == "body" else block.text_lexbor()
                if block.tag == "body" or len(text) > _LARGE:
                    if level == 0 and (line := _line(block, child, probe)):
                        yield Part(block, line)
                    break
                if len(text) >= len(letters):
                    if excerpt in text or letters in "".join(text.split()):
                        yield Part(block)
                        break
                    near.append(block)  # It may hold the excerpt around a script or a hidden element.
        yield from map(Part, near[:1])

    def _hits(self, excerpt: str) -> Iterator[tuple[LexborNode, str]]:
        """Yields elements with a piece of the excerpt, the likeliest first."""
        # Most excerpts are in a paragraph, and searching those is several times quicker.
        for piece in excerpt[:_LONG_PROBE], excerpt[-_LONG_PROBE:]:
            yield from [(node, piece) for node, text in self._paragraphs if piece in text][:_MOST_HITS]
        pairs = sorted(re.findall(r"\w+(?: \w+)?", excerpt), key=len, reverse=True)
        if not pairs:
            return
        rare = [pair[:_LONG_PROBE] for pair in pairs[:2]]
        if first := self._body.css_first(_HOLDING.format(rare[0])):
            yield first, rare[0]
        else:
            del rare[0]
        words = re.findall(r"\w+", excerpt)
        for probe in dict.fromkeys([*rare, words[0][:_SHORT_PROBE], words[-1][-_SHORT_PROBE:]]):
            for hit in self._body.css(_HOLDING.format(probe))[:_MOST_HITS]:
                yield hit, probe

    @cached_property
    def _paragraphs(self) -> list[tuple[LexborNode, str]]:
        """Lists the first paragraphs with their text. A large one may hold the rest, so it ends the list."""
        texts = ((node, node.text_lexbor()) for node in self._body.parser.tags("p")[:_MOST_PARAGRAPHS])
        return list(takewhile(lambda each: len(each[1]) <= _LARGE, texts))


def _blocks_around(element: LexborNode) -> Iterator[tuple[LexborNode, LexborNode | None]]:
    """Yields each block from an element up to the body, with its child on the way there."""
    node: LexborNode | None = element
    child = None
    while node:
        if node.tag in BLOCKS or node.tag == "body":
            yield node, child
        node, child = node.parent, node


def _line(block: LexborNode, child: LexborNode | None, probe: str) -> list[LexborNode]:
    """Lists the siblings of a child, or of the text that holds the probe, up to the blocks on either side."""
    if child is None:
        children = block.iter(include_text=True)
        child = next((each for each in children if probe in (each.text_content or "")), None)
    if child is None:
        return []
    while child.prev and not _ends_line(child.prev):
        child = child.prev
    line = [child]
    while (following := line[-1].next) and not _ends_line(following):
        line.append(following)
    return line


def _ends_line(node: LexborNode) -> bool:
    return node.tag in _LINE_ENDS and "hidden" not in node.attrs and "style" not in node.attrs

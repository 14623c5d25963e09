"""Finds the sentences that assert a Claim with words added, as against those that only mention it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from raven_gate.report.prose.body import Paragraph, Sentence
from raven_gate.report.prose.phrase_search import readings
from raven_gate.text.words import length, word_list

_MOST_INSERTED = 4  # Tokens inside the Claim's own wording.
_FEWEST_WORDS = 3  # A shorter Claim is part of too many other statements.

# Each pattern is over text as `words` gives it, so Chinese characters have spaces between them.
_DENIAL_OR_DOUBT = r"""(?x) \? | \b(?:
      no|not|never|nor|neither|none|nothing|nobody|cannot|t|without|hardly|little|lack\w*|fail\w*
    | whether|if|unless|may|might|could|would|perhaps|possibl\w+|suppos\w+|assum\w+|hypothes\w+|hope\w*
    | doubt\w*|question\w*|disput\w+|den(?:y|ies|ied|ial)|refut\w+|rebut\w*|disprov\w+|debunk\w*|contra\w+
    | reject\w*|defer\w*|withdr\w+|retract\w*|dropped|aside|draft|claim|idea|notion|belief|myth|rumou?r\w*
    | false\w*|wrong\w*|mistaken\w*|incorrect\w*|misleading|overstat\w+|exaggerat\w+
    | un(?:true|clear|certain|known|likely|able|proven|founded|supported|verified|confirmed|substantiated)
    | nicht|kein\w*|ob|pas|aucun\w*|non|não|niet|geen|nie|не|нет|ли
    | [不没沒未无無非否吗嗎若않없]|如\ 果|假\ [设如]|怀\ 疑|质\ 疑
    | 说\ 法|传\ [闻言]|撤\ 回|可\ 能|错\ 误|缺\ 乏
    | な\ [いか]|ま\ せ\ ん|ど\ う\ か|아\ 니
    )\b"""
# These look like denials, but stress what follows.
_EMPHASIS = r"""(?x) \b(?:
      (?:no|little|without(?:\ a|\ any)?|beyond(?:\ any)?)\ (?:doubt|question)|no\ (?:less|wonder|surprise)
    | not\ (?:only|surprisingly|least) | 毫\ 无\ 疑\ 问|无\ 疑|不\ [仅但]
    )\b"""
# A clause that adds a further fact, as in "…, and no ship waited". It denies nothing that came before.
_FURTHER_FACT = r"(?:and|with|without|at|so|because|while)\b"
_REFERS_BACK = r"""(?x) \? | \b(?:
      it|this|that|such|we|i|our|claim\w*|evidence|proof|prov\w+|basis|support\w*|sourc\w+|data
    | (?:un)?(?:confirm|verif|substantiat)\w+
    )\b"""


class Assertions:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self._sentences = [
            (sentence, word_list(text))
            for paragraph in paragraphs
            for sentence in paragraph.sentences
            for text in readings(sentence, sentence.text)
        ]
        self._holding: dict[str, list[int]] = defaultdict(list)
        for number, (_, tokens) in enumerate(self._sentences):
            for token in set(tokens):
                self._holding[token].append(number)

    def of(self, claim: str) -> Iterator[Sentence]:
        wanted = word_list(claim)
        if length(claim) >= _FEWEST_WORDS:
            for number in min((self._holding[token] for token in wanted), key=len):
                sentence, tokens = self._sentences[number]
                if asserts(tokens, wanted):
                    yield sentence


def asserts(tokens: list[str], wanted: Sequence[str]) -> bool:
    """Tells whether the tokens hold all that are wanted, in order, and add no denial or doubt."""
    found = _added(tokens, wanted)
    if found is None:
        return False
    added, after = found
    if added[:1] == tokens[:1] == ["had"]:  # "Had it fallen, …" only supposes.
        return False
    if not re.match(_FURTHER_FACT, " ".join(after)) or re.search(_REFERS_BACK, " ".join(after)):
        added += after
    return not re.search(_DENIAL_OR_DOUBT, re.sub(_EMPHASIS, "", " ".join(added)))


def _added(tokens: list[str], wanted: Sequence[str]) -> tuple[list[str], list[str]] | None:
    """Returns the tokens before or between the wanted ones, and those after. None if any is missing."""
    for start in (n for n, token in enumerate(tokens) if token == wanted[0]):
        found, inserted = 0, []
        for at in range(start, len(tokens)):
            if tokens[at] != wanted[found]:
                inserted.append(tokens[at])
            elif (found := found + 1) == len(wanted):
                return [*tokens[:start], *inserted], tokens[at + 1 :]
            if len(inserted) > _MOST_INSERTED:
                break
    return None

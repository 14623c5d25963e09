"""What the prose rules need to know of a language."""

from collections.abc import Mapping
from typing import NamedTuple


class Language(NamedTuple):
    """Each list is a string of words with spaces between them. Each table maps a meaning to such a list."""

    filler: str = ""  # Words that say nothing of what a sentence is about.
    determiners: str = ""
    forms: Mapping[str, str] = {}  # Irregular forms and close synonyms, which count as one word.
    clause_openers: str = ""
    negations: str = ""
    noun_negations: str = ""  # Those that go with a subject, and so deny its verb: "no ship came".
    soft_negations: str = ""  # These can stand for a negation, but never conflict by themselves: "lack".
    false_negations: str = ""  # These only look like one: "not only".
    reporting: str = ""  # These carry a negation on to what is reported: "no sign that…".
    denying: str = ""  # These deny what follows them: "denied that".
    # The next four tell a sentence that asserts a withdrawn Claim from one that only mentions it. In
    # them, a `*` at the end of a word stands for any ending.
    doubts: str = ""  # These deny or doubt.
    emphasis: str = ""  # These only look as if they did: "no doubt".
    further_facts: str = ""  # These may open a clause on another matter.
    pointing_back: str = ""  # With one of these, that clause is about what came before after all.
    auxiliaries: str = ""
    quantifiers: str = ""  # What some do not do, others may.
    exclusive: str = ""  # These deny whatever they leave out: "only".
    obligations: str = ""  # What must be done is not yet so.
    time_limits: str = ""  # "Not open before May" denies only the time before.
    conditions: str = ""  # A denial with one of these holds only in some cases: "without".
    negating_prefixes: str = ""
    suppositions: str = ""  # A clause with one of these asserts nothing: "if".
    remainders: str = ""  # So do these, right before it: "the other 88%".
    narrowing: str = ""  # These open a clause that only narrows another.
    departures: str = ""  # These make a figure another one than the excerpt's: a forecast, a total.
    speech: str = ""  # Verbs that introduce a quotation.
    titling: str = ""  # Words that introduce a title.
    opposites: Mapping[str, str] = {}  # "+size" is the opposite of "-size".
    comparing: str = ""  # What stands before these is compared with what stands after.
    bounds_before: Mapping[str, str] = {}  # "over", "under", "about" or "nearly".
    bounds_after: Mapping[str, str] = {}
    relations: Mapping[str, str] = {}  # "fell by 5" and "fell to 5" give different things.
    units: Mapping[str, str] = {}  # By the symbols of text/numbers/units.py.
    per: str = ""
    rates: Mapping[str, str] = {}  # "daily", by the symbol of its period.
    months: Mapping[str, str] = {}
    datelines: str = ""  # These open the line that says when a page came out.
    places: Mapping[str, str] = {}  # Names that are known without a capital, each with its other names.
    name_endings: str = ""  # In a script with no capitals, these end a name.
    own_parts: str = ""  # A number after one of these points into the text itself.
    seldom_figures: str = ""  # Number words that are more often something else: "one of them".
    kinds_of_name: str = ""  # These say what sort of thing is named, and writers vary them: "College".
    not_names: str = ""  # Capitalised, but no part of a name that could be mistaken.

"""The words of each language that the prose rules know. To add a language, add a file and list it here."""

from collections.abc import Callable, Mapping

from raven_gate.text.languages.chinese import CHINESE
from raven_gate.text.languages.english import ENGLISH
from raven_gate.text.languages.european import EUROPEAN
from raven_gate.text.languages.japanese import JAPANESE
from raven_gate.text.languages.korean import KOREAN
from raven_gate.text.languages.language import Language

LANGUAGES = (ENGLISH, CHINESE, JAPANESE, KOREAN, EUROPEAN)


def entries(listed: str) -> list[str]:
    """Splits a list of words. An underscore joins the words of a phrase."""
    return [each.replace("_", " ") for each in listed.split()]


def all_of(field: Callable[[Language], str]) -> frozenset[str]:
    """Gathers one list from every language."""
    return frozenset(entry for language in LANGUAGES for entry in entries(field(language)))


def meanings(field: Callable[[Language], Mapping[str, str]]) -> dict[str, tuple[str, ...]]:
    """Inverts one table of every language, so that each word gives all that it can mean."""
    found: dict[str, tuple[str, ...]] = {}
    for language in LANGUAGES:
        for meaning, listed in field(language).items():
            for entry in entries(listed):
                found[entry] = (*found.get(entry, ()), meaning)
    return found

"""What a document says to one query."""

from itertools import chain

from raven_gate.observation import SourceResult, Status
from raven_gate.sources import match
from raven_gate.sources.document import Document
from raven_gate.sources.messages import Found, Query
from raven_gate.text import tidy


def answer(document: Document, query: Query) -> Found:
    return Found(verify(document, query.text), document.title)


def verify(document: Document, excerpt: str) -> SourceResult:
    excerpt = tidy(excerpt)
    spelled = document.spelled(excerpt)
    for reading in chain([document.displayed], document.other_readings(spelled)):
        if span := match.find(reading, spelled):
            return SourceResult(
                "", Status.MATCHED, passage=reading.passage(span), hidden=bool(reading.caveat)
            )
    if document.obstacle:
        return document.obstacle.result()
    return SourceResult("", Status.ABSENT)

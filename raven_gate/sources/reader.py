"""A reader process: takes bodies on standard input and answers on standard output."""

import pickle
import sys

from raven_gate.sources.bodies import open_document
from raven_gate.sources.messages import HEADER_BYTES, Answer, Job, PageView, Refresh, framed
from raven_gate.sources.queries import answer
from raven_gate.sources.unread import Reason, UnreadError


def read(job: Job) -> Answer | Refresh:
    """Raises UnreadError."""
    document = open_document(job.body, job.most_bytes)
    if location := document.refresh():
        return Refresh(location)
    if job.queries:
        return [answer(document, query) for query in job.queries]
    if obstacle := document.obstacle:
        raise obstacle
    return PageView(job.body.url, document.title, document.markdown())


def serve() -> None:
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A library's stray print must not end up among the replies.
    while header := jobs.read(HEADER_BYTES):
        reply: object
        try:
            reply = read(pickle.loads(jobs.read(int.from_bytes(header))))
        except UnreadError as error:
            reply = error
        except (RecursionError, MemoryError):
            reply = UnreadError(Reason.TOO_COMPLEX, "the page is too large or too deeply nested to read")
        except Exception as error:
            reply = UnreadError(Reason.VERIFIER_FAULT, f"reading the page raised {error!r}")
        replies.write(framed(reply))
        replies.flush()

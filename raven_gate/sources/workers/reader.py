"""A reader process: takes bodies on standard input and answers on standard output."""

import faulthandler
import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import BinaryIO

from raven_gate.garbage import collect_less_often
from raven_gate.source_result import Found, SourceResult, Status
from raven_gate.sources.formats.detect import open_document
from raven_gate.sources.match.queries import Answerer
from raven_gate.sources.unread import Reason, UnreadError
from raven_gate.sources.workers.jobs import HEADER_BYTES, Job, Refresh, Reply, framed

_PR_SET_PDEATHSIG = 1
_GRACE_SECONDS = 2
_PIPE_BYTES = 1 << 20


def read(job: Job) -> Reply:
    """Opens the body and answers each query. Raises UnreadError."""
    document = open_document(job.body, job.most_bytes)
    if location := document.refresh():
        return Refresh(location)
    if not job.queries[0].whole_page:
        return list(map(Answerer(document).answer, job.queries))
    if document.obstacle:
        raise document.obstacle
    return [Found(SourceResult("", Status.MATCHED), document.title, markdown=document.markdown())]


def serve(seconds_a_page: float) -> None:
    _die_with_parent()
    jobs, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not end up among the replies.
    if hasattr(os, "nice"):
        os.nice(5)  # Readers starve unless the process that feeds them goes first.
    _widen_input()
    collect_less_often()
    replies.write(framed([]))  # Ready.
    replies.flush()
    while header := jobs.read(HEADER_BYTES):
        _end_after(seconds_a_page + _GRACE_SECONDS)
        replies.write(framed(_reply_to(jobs, int.from_bytes(header))))
        replies.flush()
        _end_after(0)
        gc.collect(0)  # A page that ended in an error may be held by a cycle, and it may be large.


def _reply_to(jobs: BinaryIO, size: int) -> Reply | UnreadError:
    try:
        return read(pickle.loads(jobs.read(size)))
    except UnreadError as error:
        return error
    except (RecursionError, MemoryError):
        return UnreadError(Reason.TOO_COMPLEX, "the page is too large or too deeply nested to read")
    except Exception as error:
        return UnreadError(Reason.VERIFIER_FAULT, f"reading the page raised {error!r}")


def _widen_input() -> None:
    """Lets the pipe hold several pages, so that this process has work while its parent is busy."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # The system may have a lower limit.
            fcntl.fcntl(sys.stdin, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def _end_after(seconds: float) -> None:
    """Ends a stalled reader whose parent is no longer there to. Zero seconds calls that off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _die_with_parent() -> None:
    """Has Linux kill this process when its parent ends. An idle reader notices the closed pipe anyway."""
    if sys.platform == "linux":
        with suppress(ImportError):  # Python can be built without ctypes.
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

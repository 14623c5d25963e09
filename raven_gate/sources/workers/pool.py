"""Reader processes, which put every core to work and can be killed when a page stalls or crashes one."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from raven_gate.sources.unread import Reason, UnreadError
from raven_gate.sources.workers.jobs import HEADER_BYTES, Job, Reply, framed

_MOST_READERS = 4  # One fetching process cannot feed more.
_PAGES_A_READER = 12  # Readers start while the first pages are on their way, so even a few repay one.
_SLOW_SECONDS, _MOST_SLOW = 0.5, 4
_START_SECONDS = 60
# While the caller judges a report, this thread hardly gets to run. Jobs sent ahead keep the readers busy.
_JOBS_AHEAD = 8

# A fresh interpreter needs no `__main__` guard in the caller and is safe beside threads. It gets
# this process's import path; -P keeps out the working folder, which a pull request controls.
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]\n"
    "from raven_gate.sources.workers.reader import serve; serve(float(sys.argv[1]))"
)
# Otherwise glibc hands each page's memory back to the system, and has to ask for it again for the next.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(16 << 20), "MALLOC_MMAP_THRESHOLD_": str(4 << 20)}


class _Ticket(NamedTuple):
    job: Job
    reply: asyncio.Future[Reply | UnreadError]


class ReaderPool:
    def __init__(self, pages: int, seconds_a_page: float) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._size = min(cores, _MOST_READERS, 1 + pages // _PAGES_A_READER)
        self._seconds = seconds_a_page
        self._waiting: asyncio.Queue[_Ticket] = asyncio.Queue()
        self._feeders: set[asyncio.Task[None]] = set()  # One for each reader.
        self._started: set[asyncio.Task[Process]] = set()  # Those that have not been ended.

    async def __aenter__(self) -> "ReaderPool":
        for _ in range(self._size):
            self._add_reader()
        return self

    async def __aexit__(self, *_: object) -> None:
        for feeder in self._feeders:
            feeder.cancel()
        await asyncio.gather(*self._feeders, return_exceptions=True)
        readers = await asyncio.gather(*self._started, return_exceptions=True)
        await asyncio.gather(*(_end(each) for each in readers if isinstance(each, Process)))

    async def read(self, job: Job) -> Reply:
        """Has a reader answer the job. Raises UnreadError."""
        ticket = _Ticket(job, asyncio.get_running_loop().create_future())
        self._waiting.put_nowait(ticket)
        if isinstance(reply := await ticket.reply, UnreadError):
            raise reply
        return reply

    def _add_reader(self) -> None:
        self._feeders.add(asyncio.create_task(self._keep_reader()))

    async def _keep_reader(self) -> None:
        """Keeps one reader running, until another has taken its place."""
        while True:
            self._started.add(started := asyncio.create_task(_start(self._seconds)))
            try:
                reader = await asyncio.shield(started)  # A start that is cancelled halfway leaks its pipes.
            except OSError:
                is_replaced = False
                await self._fail_next()
            else:
                is_replaced = await self._feed(reader)
                await _end(reader)
            self._started.remove(started)
            if is_replaced and (feeder := asyncio.current_task()):
                self._feeders.remove(feeder)
                return

    async def _feed(self, reader: Process) -> bool:
        """Passes jobs to a reader until one stalls it, ends it or is slow. Says whether it was replaced."""
        assert reader.stdin
        sent: deque[_Ticket] = deque()
        is_fit, is_replaced = True, False

        def take_back() -> None:
            nonlocal is_fit
            is_fit = False
            while len(sent) > 1:
                self._waiting.put_nowait(sent.pop())

        def step_aside() -> None:
            """Lets other pages go on in a new reader while a long PDF keeps this one."""
            nonlocal is_replaced
            take_back()
            if len(self._feeders) < self._size + _MOST_SLOW:
                is_replaced = True
                self._add_reader()

        # It sends an empty reply when it is ready, so that its start does not count against a page.
        if isinstance(await _receive(reader, _START_SECONDS), UnreadError):
            await self._fail_next()
            return False
        while is_fit:
            while not sent or (len(sent) < _JOBS_AHEAD and self._waiting.qsize() >= self._size):
                sent.append(await self._waiting.get())
                reader.stdin.write(framed(sent[-1].job))
            timer = asyncio.get_running_loop().call_later(_SLOW_SECONDS, step_aside)
            try:
                reply = await _receive(reader, self._seconds)
            finally:
                timer.cancel()
            if isinstance(reply, _LostReaderError):
                take_back()
            _answer(sent.popleft(), reply)
        return is_replaced

    async def _fail_next(self) -> None:
        fault = UnreadError(Reason.VERIFIER_FAULT, "the process that was to read the page did not start")
        _answer(await self._waiting.get(), fault)


class _LostReaderError(UnreadError):
    """The reader has stalled or ended, and takes no further job."""


def _answer(ticket: _Ticket, reply: Reply | UnreadError) -> None:
    if not ticket.reply.cancelled():
        ticket.reply.set_result(reply)


async def _receive(reader: Process, seconds: float) -> Reply | UnreadError:
    assert reader.stdout
    try:
        async with asyncio.timeout(seconds):
            size = int.from_bytes(await reader.stdout.readexactly(HEADER_BYTES))
            reply: Reply | UnreadError = pickle.loads(await reader.stdout.readexactly(size))
    except TimeoutError:
        return _LostReaderError(Reason.TOO_COMPLEX, f"the page was still being read after {seconds:g} s")
    except Exception:  # The pipe has closed, or holds what cannot be unpickled.
        return _LostReaderError(Reason.VERIFIER_FAULT, "the process that was reading the page ended")
    return reply


async def _start(seconds_a_page: float) -> Process:
    path = [*filter(None, sys.path), str(Path(__file__).parents[3])]
    command = (sys.executable, "-P", "-S", "-c", _BOOT, str(seconds_a_page), *path)
    # In a group of its own, Ctrl-C reaches only this process, which then ends it in good order.
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, process_group=0, env=_KEEP_MEMORY | os.environ
    )


async def _end(reader: Process) -> None:
    assert reader.stdin
    with suppress(ProcessLookupError):
        reader.kill()
    reader.stdin.close()
    await reader.communicate()  # Waiting alone would never end if a reply is left in the pipe.

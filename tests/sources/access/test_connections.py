"""Answers that are not quite HTTP, reuse of connections, and the limit on open files."""

import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.sources.servers import serving
from tests.sources.support import PAGE, answer, redirect, verify, verify_all
from tests.support.site import Site

CHUNKED = "Transfer-Encoding: chunked"
LENGTH = f"Content-Length: {len(PAGE)}"


def sending(*parts):
    def handle(connection):
        connection.recv(65536)
        for part in parts:
            connection.sendall(part.encode("latin-1"))
            time.sleep(0.01)

    return handle


@pytest.mark.parametrize(
    "parts",
    [
        [f"HTTP/1.1 200 OK\r\nX/Frame: 1\r\nA B: 2\r\n: 3\r\nbare\r\nÄ: 4\r\n{LENGTH}\r\n\r\n{PAGE}"],
        [f"HTTP/1.1 200 OK\r\nContent-Length : {len(PAGE)}\r\nX-Odd: a\0b\r\n\r\n{PAGE}<p>Stray"],
        [f"HTTP/1.1 200 OK\r\nContent-Length: unknown\r\n\r\n{PAGE}"],
        [f"HTTP/1.1 200 OK\r\n{CHUNKED}\r\n{CHUNKED}\r\n\r\n{len(PAGE):x}\r\n{PAGE}\r\n0\r\n\r\n"],
        [f"\r\nHTTP/1.0 200\nContent-Type:\n text/html\n\n{PAGE}"],
        [f"HTTP/1.1 200 OK\r\nTransfer-Encoding: identity\r\n{LENGTH}\r\n{LENGTH}\r\n\r\n{PAGE}"],
        [f"HTTP/1.1 103 Early Hints\r\nA/B: 1\r\n\r\nHTTP/1.1 200 OK\r\nA/B: 1\r\n{LENGTH}\r\n\r\n{PAGE}"],
        [f"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n{CHUNKED}\r\n\r\n{len(PAGE):x}\r\n{PAGE}\r\n0\r\n\r\n"],
        [f"HTTP/1.1 200 OK\r\n{CHUNKED}\r\n\r\n{len(PAGE):X}  \r\n{PAGE}\r\n0;a=b\r\nTrailer: 1\r\n\r\n"],
        [f"HTTP/2.0 200 OK\r\n{CHUNKED}\r\n\r\n{len(PAGE):x}\r\n{PAGE}\r\n0\r\n{LENGTH}\r\n\r\n"],
        [
            "HT",
            "TP/1.1 200 OK\r\nTransfer-Encoding: Chunked\r\n\r",
            f"\n{len(PAGE):x}\r\n{PAGE}",
            "\r\n0\r\n\r\n",
        ],
    ],
)
def test_what_a_browser_reads_is_read(parts):
    with serving(sending(*parts)) as port:
        result = verify(f"http://127.0.0.1:{port}/")
    assert (result.status, result.attempts) == ("matched", 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (PAGE, "connection"),
        (f"HTTP/1.1 101 Switching Protocols\r\n\r\n{PAGE}", "connection"),
        (f"HTTP/1.1 200 OK\r\n{LENGTH}\r\nContent-Length: 5\r\n\r\n{PAGE}", "connection"),
        (f"HTTP/1.1 200 OK\r\nX: {'x' * 600_000}\r\n\r\n{PAGE}", "connection"),
        (f"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{len(PAGE):x}\r\n{PAGE}\r\n", "cut-off"),
        (f"HTTP/1.1 200 OK\r\n{CHUNKED}\r\n\r\n{len(PAGE):x}\r\n{PAGE}\r\nzz\r\n0\r\n\r\n", "cut-off"),
        (f"HTTP/1.1 200 OK\r\nContent-Length: {len(PAGE) + 1}\r\n\r\n{PAGE}", "cut-off"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_no_whole_answer_is_not(text, reason):
    with serving(sending(text)) as port:
        assert verify(f"http://127.0.0.1:{port}/").reason == reason


def test_a_second_answer_is_no_part_of_the_first_nor_the_answer_to_the_next_request():
    first = "<title>Tides</title><p>" + "The tide turned at noon, as it does on most days. " * 99
    both = "".join(f"HTTP/1.1 200 OK\r\nContent-Length: {len(each)}\r\n\r\n{each}" for each in (first, PAGE))
    with serving(sending(both)) as port:
        results = verify_all([f"http://127.0.0.1:{port}/{n}" for n in range(2)], requests_a_host=1)
    assert [(each.status, each.attempts) for each in results] == [("absent", 1)] * 2


def test_a_connection_serves_many_pages_and_a_closed_one_costs_no_attempt(site):
    peers = set()

    def noting(page):
        return lambda request: (peers.add(request.client_address), page(request))

    def then_closes(request):
        request.reply(PAGE)
        request.close_connection = True

    site.pages = {"/": noting(answer(PAGE)), "/old": noting(redirect("/")), "/closes": then_closes}
    results = verify_all(map(site.url, ["/closes", "/", "/old", "/?again"]), requests_a_host=1)
    assert ({(each.status, each.attempts) for each in results}, len(peers)) == ({("matched", 1)}, 1)


FEW_FILES = """
import resource, sys
from tests.sources.support import verify_all
resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80))
print({(each.status.value, each.attempts) for each in verify_all(sys.argv[1:])})
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on open files")
def test_unevenly_slow_hosts_fit_in_a_low_limit_on_open_files(pytestconfig):
    with ExitStack() as stack:
        sites = [stack.enter_context(Site()) for _ in range(25)]
        for site in sites:
            site.pages = {"/0": lambda request: (time.sleep(0.3), request.reply(PAGE)), "/1": PAGE}
        urls = [site.url(f"/{min(n, 1)}?{n}") for site in sites for n in range(6)]
        command = [sys.executable, "-c", FEW_FILES, *urls]
        run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert run.stdout + run.stderr == "{('matched', 1)}\n"

"""A direct HTTP/1.1 connection: the httptools parser on an asyncio stream.

It takes a fraction of the processor time of httpx's transport, and can pass over odd header lines.
"""

import asyncio
import re
import socket
import ssl
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from httptools import HttpParserError, HttpParserUpgrade, HttpResponseParser

from raven_gate.sources.access.http.responses import Response, cut_off, no_answer
from raven_gate.sources.access.http.target import Target

_HANDSHAKE_SECONDS = 15
_MOST_HEAD_BYTES = _READ_BYTES = 256 * 1024
_END_OF_HEAD = re.compile(rb"\n\r?\n")
_FOLD = re.compile(rb"\r?\n[ \t]+")
# Browsers ignore a line that is no such field. The parser would refuse it, so it sees only the framing.
_FIELD = re.compile(rb"(?m)^([\w!#$%&'*+.^`|~-]+)[ \t]*:[ \t]*([^\0\r\n\v\f]*)\r?$")
_STATUS = re.compile(rb"HTTP/(?P<version>\d\.\d) (?P<code>[1-9]\d\d)(?!\S)")
_UNSENDABLE = re.compile("[\\0\\r\\n]")  # A line break in a value would begin another field.
_CHUNKED, _CLOSE = b"transfer-encoding: chunked", b"connection: close"


class _Body:
    """Parses one answer's body. Whatever follows its end is no part of it."""

    def __init__(self, status: bytes, framing: set[bytes]) -> None:
        """Raises HttpParserError if the fields contradict each other."""
        self.chunks: deque[bytes] = deque()
        self.has_ended = self.is_broken = False
        self.ends_at_close = framing <= {_CLOSE}
        self._parser = HttpResponseParser(self)
        # Browsers allow these in a chunked body. They endanger only a proxy, which passes answers on.
        self._parser.set_dangerous_leniencies(
            lenient_chunked_length=True, lenient_spaces_after_chunk_size=True
        )
        self._parser.feed_data(b"\r\n".join([b"HTTP/1.1 " + status, *framing, b"", b""]))

    def feed(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except (HttpParserError, HttpParserUpgrade):
            self.is_broken = True

    def on_message_begin(self) -> None:
        self.is_broken = self.has_ended

    def on_body(self, chunk: bytes) -> None:
        if not self.has_ended:
            self.chunks.append(chunk)

    def on_message_complete(self) -> None:
        self.has_ended = True


class DirectConnection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._body: _Body | None = None  # Of the latest answer, unless that closes the connection.

    @classmethod
    async def open(
        cls, url: Target, address: str, tls: ssl.SSLContext | None, seconds: float
    ) -> "DirectConnection":
        """Connects to the address itself, so that no second look-up can differ. Raises OSError."""
        plain = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, proto=socket.IPPROTO_TCP)
        try:
            plain.setblocking(False)
            async with asyncio.timeout(seconds):
                await asyncio.get_running_loop().sock_connect(plain, (address, url.port))
        except BaseException:
            plain.close()
            raise
        if not tls:
            return cls(*await asyncio.open_connection(sock=plain))
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            return cls(
                *await asyncio.open_connection(sock=plain, ssl=tls, server_hostname=url.name.rstrip("."))
            )

    @property
    def certificate(self) -> bytes:
        """The host's own certificate, in DER."""
        return self._writer.get_extra_info("ssl_object").getpeercert(binary_form=True) or b""

    async def get(self, url: Target, headers: Mapping[str, str]) -> Response:
        rest = b""
        try:
            self._writer.write(_request(url, headers))
            while True:
                head, rest = await self._read_head(rest)
                if not (status := _STATUS.match(head)) or status["code"] == b"101":
                    raise no_answer()
                if not status["code"].startswith(b"1"):  # Those only come before the answer.
                    break
            fields = _FIELD.findall(head)
            body = _Body(status["code"], framing := _framing(fields))
        except (OSError, HttpParserError):
            raise no_answer() from None
        body.feed(rest)
        self._body = None if status["version"] < b"1.1" or _CLOSE in framing else body
        return Response(int(status["code"]), fields, self._chunks(body))

    def finish(self) -> bool:
        """Says whether the connection can take another request.

        The unread body of a redirect or refusal has usually arrived with its head.
        """
        body, self._body = self._body, None
        return body is not None and body.has_ended and not body.is_broken

    def is_open(self) -> bool:
        return not (self._reader.at_eof() or self._writer.is_closing())

    async def aclose(self) -> None:
        self._writer.transport.abort()
        with suppress(OSError):
            await self._writer.wait_closed()

    async def _read_head(self, data: bytes) -> tuple[bytes, bytes]:
        """Reads to the end of an answer's head, and returns the head and what followed it."""
        while not (end := _END_OF_HEAD.search(data := data.lstrip(b"\r\n"))):
            is_http = b"HTTP/".startswith(data[:5]) and len(data) < _MOST_HEAD_BYTES
            if not is_http or not (more := await self._reader.read(_READ_BYTES)):
                raise no_answer()
            data += more
        return _FOLD.sub(b" ", data[: end.start()]), data[end.end() :]

    async def _chunks(self, body: _Body) -> AsyncIterator[bytes]:
        while body.chunks or not body.has_ended:
            if body.chunks:
                yield body.chunks.popleft()
                continue
            try:
                data = b"" if body.is_broken else await self._reader.read(_READ_BYTES)
            except OSError:
                raise cut_off() from None
            if not data:
                if body.ends_at_close:
                    return
                raise cut_off()
            body.feed(data)


def _request(url: Target, headers: Mapping[str, str]) -> bytes:
    lines = [f"GET {url.path} HTTP/1.1", f"Host: {url.host}", *map(": ".join, headers.items())]
    if _UNSENDABLE.search("".join(lines)):
        raise no_answer()
    return "\r\n".join([*lines, "", ""]).encode()


def _framing(fields: list[tuple[bytes, bytes]]) -> set[bytes]:
    """Picks the sound fields that say where the body ends."""
    kept = set()
    for name, value in fields:
        match name.lower():
            case b"content-length" if value.rstrip().isdigit():
                kept.add(b"content-length: " + value.rstrip())
            case b"transfer-encoding" if b"chunked" in value.lower():
                kept.add(_CHUNKED)
            case b"connection" if b"close" in value.lower():
                kept.add(_CLOSE)
    return kept & {_CHUNKED, _CLOSE} if _CHUNKED in kept else kept  # Chunks override a length.

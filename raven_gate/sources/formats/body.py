"""Holds the unpacked bytes that every format is opened from."""

from codecs import BOM_UTF8
from typing import NamedTuple

from w3lib.encoding import html_encoding, html_to_unicode


class SourceBody(NamedTuple):
    url: str
    content_type: str
    data: bytes
    most_bytes: int  # The limit on its size, which also holds for what is unpacked from it.

    def text(self) -> str:
        return html_to_unicode(self.content_type, self.data, url=self.url)[1]

    def utf8(self) -> bytes:
        """Returns the text in the HTML parser's own encoding. Most pages are in it, and need no decoding."""
        is_utf8 = html_encoding(self.content_type, self.data, url=self.url) == "utf-8"
        return self.data.removeprefix(BOM_UTF8) if is_utf8 else self.text().encode()

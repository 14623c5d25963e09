"""Tells which format a body is in, and opens it. A new format is one module and one row of the table."""

import re
from functools import cache
from pkgutil import resolve_name

from raven_gate.sources.download import ROUTE_PAGE, Download
from raven_gate.sources.formats.body import SourceBody
from raven_gate.sources.formats.content_coding import unpack
from raven_gate.sources.formats.html.document import HtmlDocument
from raven_gate.sources.match.document import Document
from raven_gate.sources.unread import Reason, UnreadError

_UNDECLARED = r"|(?:application|binary)/octet-stream|application/(?:unknown|(?:x-|force-)?download)|\*/\*"
_TEXT = r"text/.+|application/(?:.+\+|x-|x-nd)?(?:json|xml|yaml|toml|javascript|markdown)"
_CSV = (
    r"(?:text|application)/(?:x-)?(?:csv|tsv|(?:comma|tab)-separated-values)"
    r"|application/(?:vnd\.ms-|x-ms-?|ms-?|x-)?excel"
)
_START = rb"(?i)(?:\xef\xbb\xbf)?\s*"
_HTML_TAG = _START + rb"<(?:!doctype html|html|head|body|title|div|p|h1|table|!--)[\s>]"
_JSON_START = _START + rb'(?:\[\s*)?[\[{]\s*"'
_NOT_BINARY = rb"\xff\xfe|\xfe\xff|[^\x00-\x08\x0e-\x1a\x1c-\x1f]*\Z"  # UTF-16, or no control codes.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][\w:-]*+)([^<>]*)/>")

# Hosts of raw files call them all plain text, so the ending of the name decides.
_VAGUE = f"text/plain|{_UNDECLARED}"
_BY_ENDING = {
    "md": "text/markdown",
    "markdown": "text/markdown",
    "csv": "text/csv",
    "tsv": "text/tsv",
    "json": "application/json",
    "jsonl": "application/json",
    "xml": "application/xml",
}
# Where the name has no ending, the first line decides: a heading, or the names of columns.
_BY_FIRST_LINE = {
    rb"#{1,3} \S": "text/markdown",
    rb'(?:"?[\w\x80-\xff][^\n,;]{0,60}[,;](?="?[a-z]))+[^\n,;]{1,60}\n': "text/csv",
}

# A row holds the media types, how the first kilobyte begins, and what opens the body. The first row that
# fits is taken, and only its module is imported.
_FORMATS = (
    (".*", rb"%PDF-", "pdf.document:PdfDocument"),
    (".*", rb"PK\x03\x04", "office.document:open_office"),
    (f"(?!(?:{_TEXT})$).*", rb"(?s).*%PDF-", "pdf.document:PdfDocument"),
    (ROUTE_PAGE, b"", "html.document:RoutePage"),
    (f"text/html|.+/(?:x-)?javascript|{_VAGUE}", _JSON_START, "json_text:JsonDocument"),
    (r"text/html|application/xhtml\+xml", b"", "detect:open_html"),
    (f"application/(?:pdf|vnd.openxml.+)|{_CSV}|{_UNDECLARED}", _HTML_TAG, "detect:open_html"),
    ("application/pdf", b"", "pdf.document:PdfDocument"),
    (_CSV, _NOT_BINARY, "csv_text:CsvDocument"),
    ("(?:text|application)/(?:x-|x-web-)?markdown", _NOT_BINARY, "markdown_text:MarkdownDocument"),
    (r"(?:text|application)/(?:.+\+|x-|x-nd)?jsonl?", b"", "json_text:JsonDocument"),
    (r"(?:text|application)/(?:.+\+|x-)?xml", b"", "xml_text:XmlDocument"),
    (_VAGUE, _START + rb"<(?:\?xml|[a-z][\w:-]*[\s>])", "xml_text:XmlDocument"),
    (_TEXT, b"", "plain_text:TextDocument"),
    (_UNDECLARED, _NOT_BINARY, "plain_text:TextDocument"),
)
_imported = cache(resolve_name)


def open_document(download: Download, most_bytes: int) -> Document:
    """Opens a download in the format that it is in, or raises UnreadError."""
    data = download.data
    for coding in reversed(download.content_encoding.lower().replace(",", " ").split()):
        data = unpack(data, coding, most_bytes)
    if not data:
        raise UnreadError(Reason.EMPTY, "the host sent an empty body")
    media_type = re.split("[;,]", download.content_type)[0].strip().lower()
    if re.fullmatch(_VAGUE, media_type):
        media_type = _implied_type(download.url, data[:1024]) or media_type
    for media_types, start, opener in _FORMATS:
        if re.fullmatch(media_types, media_type) and re.match(start, data[:1024]):
            body = SourceBody(download.url, download.content_type, data, most_bytes)
            document: Document = _imported(f"{__package__}.{opener}")(body)
            return document
    raise unknown_type(media_type or "of no declared type")


def _implied_type(url: str, start: bytes) -> str:
    name = re.split("[?#]", url)[0].rpartition("/")[2]
    if "." in name:
        return _BY_ENDING.get(name.rpartition(".")[2].lower(), "")
    return next((kind for line, kind in _BY_FIRST_LINE.items() if re.match(_START + line, start)), "")


def unknown_type(what: str) -> UnreadError:
    advice = "cite a version in HTML, PDF, plain text, or a .docx, .pptx or .xlsx file without a password"
    return UnreadError(Reason.UNKNOWN_TYPE, f"the body is {what}, which cannot be read as text", advice)


def open_html(body: SourceBody) -> Document:
    if "xhtml" in body.content_type.lower():  # An HTML parser would let `<script/>` swallow the page.
        return HtmlDocument(_SELF_CLOSED.sub(r"<\1\2></\1>", body.text()), body.url)
    return HtmlDocument(body.utf8(), body.url)

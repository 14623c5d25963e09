"""Escapes other people's text for the Markdown that this project writes."""

import re
from functools import lru_cache
from urllib.parse import quote

from raven_gate.text.display import printable
from raven_gate.text.spacing import tidy

_ASCII_RUN = re.compile(r"[!-~]+")
# A search is twice as quick when every alternative begins with one fixed character.
_SYNTAX = re.compile("|".join([*map(re.escape, "\\`*_[]<>~$@^|{}"), r"&#?\w+;|://|www\.|:[\w+-]+:"]))
_TEMPLATE_TAG = re.compile(r"\{([{%])")
_LINE_START = re.compile(r"[-+#=:(]|\w+[.)](?: |$)")


@lru_cache(maxsize=256)  # Titles, roles and attributions repeat throughout a trace.
def literal(text: str, *, may_start_line: bool = True) -> str:
    """Returns the text on one line, with nothing in it that any Markdown dialect would act on.

    A risky word goes in a code span, which formatters leave alone; they rewrite backslashes.
    """
    text = tidy(text)
    if not text.isprintable():
        text = printable(text)
    opens_block = may_start_line and _LINE_START.match(text)
    if not (opens_block or _SYNTAX.search(text)):
        return text

    def quoted(run: re.Match[str]) -> str:
        return code(run[0]) if _SYNTAX.search(run[0]) or (opens_block and run.start() == 0) else run[0]

    return _ASCII_RUN.sub(quoted, text)


def code(text: str) -> str:
    """Returns the text as code. Jekyll acts on `{{` and `{%` even there, so a span ends inside each."""
    if "`" not in text and "{" not in text:
        return f"`{text}`"
    spans, done = [], 0
    for found in _TEMPLATE_TAG.finditer(text):
        spans += [_span(text[done : found.start(1)]), found[1]]
        done = found.end()
    return "".join(spans) + (_span(text[done:]) if text[done:] or not spans else "")


def _span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def destination(url: str) -> str:
    return re.sub(r"(&#?\w+);", r"\1%3B", quote(url, safe="%/:?#@!$&'*+,;=~[]"))


def item(first: str, *details: str) -> str:
    """Returns a list item, with a nested one for each detail that is not empty."""
    return "\n  - ".join([f"- {first}", *filter(None, details)])

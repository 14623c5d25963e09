"""Computes the two hashes that a Checkpoint keeps of a report. Both are stored formats."""

import json
import re
from hashlib import sha256
from typing import Any

from raven_gate.report.model import Report
from raven_gate.report.trace_markers import OPEN
from raven_gate.text.spacing import tidy

# `steer --request` rewords the request itself, which must not count as acting on the steer.
_NOT_CONTENT = ("checkpoint", "request")
# These patterns are part of the stored format, so they depend on no parser.
_TRACE_LINK = re.compile(r"^\[@[^\s\]]+\]: +<?\S+:~:text=\S+[ \t]*(?:\r?\n|\Z)", re.MULTILINE)
_CODE_OR_COMMENT = r"""(?mx)
    (?P<code> ^\ *(?P<fence>`{3,}+|~{3,}+)(?s:.*?)(?:^\ *(?P=fence)|\Z) | `[^`\n]*+` )
    | <!--(?s:.*?)(?:-->|(?P<unclosed>\Z))
    | \{/\*(?s:.*?)(?:\*/\}|(?P<unclosed_mdx>\Z))
    | ^\[[^\]\n]*+\]:\ *(?:\#|<>)\ +["'(].*"""


def artifact_digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def content_digest(report: Report) -> str:
    """Hashes the report without comments, spacing, Unicode form, YAML style, trace and `_NOT_CONTENT`."""
    return _digest(report, _without_comments(_authored_body(report)))


def has_content(report: Report, digest: str) -> bool:
    """Tells whether a Checkpoint's `content_sha256` fits the report. It may count the body's comments."""
    return digest == _digest(report, _authored_body(report)) or digest == content_digest(report)


def _authored_body(report: Report) -> str:
    text, start, trace = report.document.text, report.body.start, report.body.trace.block
    body = (
        text[start : trace.start] + "\n" + _TRACE_LINK.sub("", text[trace.end :]) if trace else text[start:]
    )
    return body.replace(OPEN, "")


def _without_comments(body: str) -> str:
    def kept(found: re.Match[str]) -> str:
        return found[0] if found.lastgroup else ""  # Only a closed comment matches no named group.

    return re.sub(_CODE_OR_COMMENT, kept, body) if re.search(r"<!--|\{/\*|\]: *[#<]", body) else body


def _digest(report: Report, body: str) -> str:
    raven = {key: value for key, value in report.front_matter["raven"].items() if key not in _NOT_CONTENT}
    content = _unspaced([report.front_matter | {"raven": raven}, body])
    return artifact_digest(json.dumps(content, sort_keys=True, ensure_ascii=False).encode())


def _unspaced(value: Any) -> Any:
    if isinstance(value, str):
        return tidy(value).replace(" ", "")
    if isinstance(value, dict):
        return dict(zip(value, map(_unspaced, value.values()), strict=True))
    return list(map(_unspaced, value)) if isinstance(value, list) else value

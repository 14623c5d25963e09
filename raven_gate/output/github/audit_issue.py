"""Writes the audit's issue, and works out what is new since its last text.

Text from reports and pages stands only in code, where GitHub makes no mention or cross-reference.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from raven_gate.output.github.audit_results import Audit, AuditFailure
from raven_gate.output.github.html import code, fenced, file_url, link, tag
from raven_gate.paths import for_shell
from raven_gate.text.display import clipped, counted, printable

TITLE = "raven-gate audit: some reports need attention"
MOST_CHARACTERS = 65_000  # GitHub takes 65,536.

_RECORD = re.compile(r"<!-- raven-gate audit ([A-Za-z0-9+/=]*) -->")
_RECORD_CHARACTERS, _CLOSING_CHARACTERS = 30_000, 1000
_FAILURES_A_REPORT, _FAILURES_A_COMMENT, _LINE_CHARACTERS = 10, 10, 300
_GAP = ""  # Stands in the record, in place of a path, while shards are missing.

Record = dict[str, list[str]]  # By path, a short digest of each failure that the issue has announced.


class AuditLinks(NamedTuple):
    run: str
    files: str  # A path appended to it opens that file.


class _Entry(NamedTuple):
    path: str
    markdown: str


def is_audit_issue(body: str) -> bool:
    return bool(_RECORD.search(body))


def read_record(body: str) -> Record:
    """Reads the hidden end of the issue's text. If an edit damaged it, every failure counts as new."""
    try:
        # The last one is the audit's own. A page's text, quoted above it, could imitate it.
        return dict(json.loads(zlib.decompress(b64decode(_RECORD.findall(body)[-1]))))
    except (IndexError, ValueError, TypeError, zlib.error):
        return {}


def issue_body(audit: Audit, known: Record, links: AuditLinks, most: int = MOST_CHARACTERS) -> str:
    unjudged = {
        path: keys for path, keys in known.items() if audit.gap and path and path not in audit.reports
    }
    record: Record = {_GAP: []} if audit.gap else {}
    record |= {path: _keys(found) for path, found in audit.reports.items() if found} | unjudged
    ending = f"<!-- raven-gate audit {_packed(record)} -->"
    entries = [
        *_grouped("To repair", audit.reports, links, lambda failure: not failure.is_transient),
        *_listed("Failed before, and not judged this time", list(unjudged), links),
        *_grouped(
            "Not read, by a fault that may pass", audit.reports, links, lambda failure: failure.is_transient
        ),
    ]
    headline = _headline(audit, links)
    room = most - len(headline) - len(ending) - _CLOSING_CHARACTERS
    shown = _fitting([each.markdown for each in entries], room)
    if len(shown) < len(entries):  # Half of the room goes to naming the reports that get no entry.
        shown = _fitting(shown, room // 2)
        rest = list(dict.fromkeys(printable(each.path) for each in entries[len(shown) :]))
        named = _fitting(rest, room // 2)
        shown += [
            f"**{counted(len(rest), 'more report')} did not fit.** The run's log has them.",
            fenced(named),
        ]
    return "\n\n".join([headline, *shown, ending])


def news(audit: Audit, known: Record, links: AuditLinks) -> str:
    """Returns a comment on what has newly failed, or "". A fault that may pass is no news."""
    fresh = {
        path: new
        for path, found in audit.reports.items()
        if (
            new := [each for each in found if not each.is_transient and _key(each) not in known.get(path, ())]
        )
    }
    parts = [f"The audit is incomplete: {audit.gap}."] if audit.gap and _GAP not in known else []
    if fresh:
        lines = [f"{path}: {_failure_line(each)}" for path, found in fresh.items() for each in found]
        if more := lines[_FAILURES_A_COMMENT:]:
            lines[_FAILURES_A_COMMENT:] = [f"and {len(more):,} more"]
        parts += [f"New in [this audit]({links.run}):", fenced(lines)]
    return "\n\n".join(parts)


def _fitting(texts: Sequence[str], room: int) -> list[str]:
    """Returns the first of the texts, as many as fit with a blank line after each."""
    return list(texts[: bisect_right(list(accumulate(len(each) + 2 for each in texts)), room)])


def _headline(audit: Audit, links: AuditLinks) -> str:
    failing = sum(map(bool, audit.reports.values()))
    judged = f"[The latest audit]({links.run}) judged {counted(len(audit.reports), 'report')}"
    if audit.gap:
        return f"**The audit is incomplete: {audit.gap}.** {judged}, of which {failing:,} failed."
    return f"{judged} at {audit.commit}" + (
        f", of which {failing:,} failed." if failing else ". All is well."
    )


def _grouped(
    heading: str,
    reports: Mapping[str, Sequence[AuditFailure]],
    links: AuditLinks,
    belongs: Callable[[AuditFailure], bool],
) -> Iterator[_Entry]:
    opening = f"## {heading}\n\n"
    for path, found in reports.items():
        if failures := list(filter(belongs, found)):
            lines = []
            for each in failures[:_FAILURES_A_REPORT]:
                lines += [_failure_line(each), f"  help: {clipped(each.help, _LINE_CHARACTERS)}"]
            if more := failures[_FAILURES_A_REPORT:]:
                lines.append(f"and {len(more):,} more")
            name = tag("h3", link(code(path), file_url(links.files, path)))
            yield _Entry(
                path, f"{opening}{name}\n\n{fenced(lines)}\n\n{fenced(_repair(path, failures), 'sh')}"
            )
            opening = ""


def _listed(heading: str, paths: Sequence[str], links: AuditLinks) -> Iterator[_Entry]:
    for number, path in enumerate(paths):
        name = tag("p", link(code(path), file_url(links.files, path)))
        yield _Entry(path, name if number else f"## {heading}\n\n{name}")


def _repair(path: str, failures: Sequence[AuditFailure]) -> list[str]:
    typed = for_shell(path)
    if any(each.is_fixable and not each.is_transient for each in failures):
        return [f"raven-gate fix {typed} --archive", f"raven-gate checkpoint {typed}"]
    if any(each.rule in ("checkpoint-mismatch", "state-missing") for each in failures):
        return [f"raven-gate checkpoint {typed}"]
    return [f"raven-gate check {typed}"]


def _failure_line(failure: AuditFailure) -> str:
    return f"line {failure.line}: {failure.rule}: {clipped(failure.message, _LINE_CHARACTERS)}"


def _key(failure: AuditFailure) -> str:
    """Leaves out the line and the message, which change while the failure stays the same."""
    return sha256(json.dumps([failure.rule, failure.subject]).encode()).hexdigest()[:6]


def _keys(failures: Sequence[AuditFailure]) -> list[str]:
    return sorted({_key(each) for each in failures if not each.is_transient})


def _packed(record: Record) -> str:
    """Drops reports from the end until the record fits. Those are announced again next time."""
    entries = list(record.items())
    while len(packed := b64encode(zlib.compress(json.dumps(entries).encode())).decode()) > _RECORD_CHARACTERS:
        entries = entries[: len(entries) * 9 // 10]
    return packed

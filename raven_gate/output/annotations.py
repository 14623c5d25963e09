"""Findings as GitHub workflow commands."""

from collections.abc import Iterable, Iterator

from raven_gate.finding import Finding
from raven_gate.outcome import Outcome
from raven_gate.output.terminal import details, inert, totals
from raven_gate.text import counted

SHOWN_A_LEVEL = 10  # GitHub drops the rest of a step's annotations.
_MESSAGE_CHARACTERS = 2000  # GitHub cuts at 4,096 UTF-16 units, which would lose the help.


def render(outcome: Outcome) -> str:
    lines = [*commands(outcome.findings), *(command("notice", notice) for notice in outcome.notices)]
    return "\n".join([*lines, f"{outcome.verdict}: {totals(outcome)}"]) + "\n"


def commands(findings: Iterable[Finding]) -> Iterator[str]:
    findings = list(findings)
    for level in ("error", "warning"):
        found = [finding for finding in findings if finding.severity == level]
        yield from map(_annotation, found[:SHOWN_A_LEVEL])
        if rest := found[SHOWN_A_LEVEL:]:
            yield command(
                "notice", f"{counted(len(rest), f'more {level}')} did not fit here, and follow in the log"
            )
            yield from (
                inert(f"{level}[{each.rule}] {each.path}:{each.place.line}: {each.message}") for each in rest
            )


def message(finding: Finding) -> str:
    *lines, help = (inert(line) for line in (finding.message, *map(": ".join, details(finding))))
    return "\n".join(lines)[: _MESSAGE_CHARACTERS - 500] + "\n" + help[:500]


def command(name: str, text: str, **properties: object) -> str:
    listed = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name}{' ' * bool(listed)}{listed}::{_escaped(text)}"


def _annotation(finding: Finding) -> str:
    place = finding.place
    where = {"file": finding.path, "line": place.line, "col": place.column, "endColumn": place.end_column - 1}
    return command(finding.severity, message(finding), **where, title=finding.rule)


def _escaped(text: str) -> str:
    text = text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
    return inert(text)

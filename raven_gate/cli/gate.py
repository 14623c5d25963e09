"""Runs the commands that only read."""

import sys
from argparse import Namespace

from raven_gate.cli.console import show, tell
from raven_gate.commands.check import Scope, check
from raven_gate.errors import CannotRunError
from raven_gate.repo.workspace import Workspace
from raven_gate.schema import did_you_mean, or_else


def run_check(arguments: Namespace, workspace: Workspace) -> int:
    scope = Scope(
        arguments.paths,
        base=arguments.base or "",
        staged=arguments.staged,
        commit=arguments.commit or "",
        shard=arguments.shard,
    )
    is_compared = bool(scope.base or scope.staged)  # Only then does the summary show matched passages.
    outcome = check(
        workspace,
        scope,
        draft=arguments.draft,
        offline=arguments.offline,
        require_complete=arguments.require_complete,
        needs_context=arguments.format == "json" or (arguments.format == "markdown" and is_compared),
    )
    return show(arguments, workspace, outcome)


def run_status(arguments: Namespace, workspace: Workspace) -> int:
    from raven_gate.output.status import status

    return tell(arguments, status(check(workspace, Scope(arguments.paths), offline=True)))


def run_explain(arguments: Namespace, workspace: Workspace) -> int:
    from raven_gate.output import explain, json_result
    from raven_gate.rules.engine.registry import all_rules

    if arguments.rule and arguments.rule not in all_rules():
        guess = did_you_mean(arguments.rule, all_rules())
        hint = or_else(guess, "`raven-gate explain` lists them")
        raise CannotRunError(f"there is no rule `{arguments.rule}`; {hint}")
    rules = [rule for id, rule in all_rules().items() if arguments.rule in (None, id)]
    match arguments.format:
        case "json":
            text = json_result.as_json({"rules": [explain.facts(rule) for rule in rules]})
        case "markdown":
            text = explain.markdown(rules)
        case _:
            text = explain.explain(rules[0]) if arguments.rule else explain.index()
    sys.stdout.write(text)
    return 0

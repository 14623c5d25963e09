"""Words what `init` did."""

from raven_gate import command_results as results
from raven_gate import paths
from raven_gate.output.replies import Reply, Typed


def started(done: results.Started, typed: Typed = str) -> Reply:
    name = paths.for_shell(typed(done.path))
    step = f"checkpoint {name}" if done.is_copy else f"cite {name} URL EXCERPT --claim TEXT"
    lines = (f"{typed(done.path)}: started the Task `{done.task}`", f"next: raven-gate {step}")
    return Reply({"path": done.path, "task": done.task}, lines)


def set_up(done: results.RepositorySetUp, typed: Typed = str) -> Reply:
    lines = [
        *(f"wrote {typed(name)}" for name in done.wrote),
        *(f"kept  {typed(name)}" for name in done.kept),
    ]
    if done.missing_hooks:
        lines += [
            "add this to .pre-commit-config.yaml, after any formatters:",
            *done.missing_hooks.splitlines(),
        ]
    if done.placeholder:
        origin = "the repository that you take raven-gate from"
        lines.append(f"next: in those files, replace {done.placeholder} with {origin}")
    return Reply({"wrote": done.wrote, "kept": done.kept}, lines)

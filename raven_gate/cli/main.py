"""The entry point, and the one place where errors become exit codes."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from raven_gate.cli.arguments import parser
from raven_gate.cli.console import complain, refuse, workspace_for
from raven_gate.errors import CannotRunError, EvidenceError
from raven_gate.garbage import collect_less_often


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    collect_less_often()
    code = main(sys.argv[1:])
    sys.stderr.flush()
    os._exit(code)  # Everything is written. Freeing it all would add a tenth to a small run.


def main(argv: Sequence[str]) -> int:
    arguments = parser().parse_args(argv or ["--help"])
    try:
        try:
            return _handle(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return 130
    except BrokenPipeError:
        return 2
    except (CannotRunError, UnicodeEncodeError) as error:
        complain(str(error))
        return 2
    except MemoryError:
        complain("out of memory; judge fewer reports at a time, with --shard")
        return 2
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 2


def _handle(arguments: Namespace) -> int:
    # Imported by name, so that each command loads only what it needs.
    module, _, name = arguments.handler.partition(":")
    handler, workspace = (
        getattr(import_module(f"raven_gate.cli.{module}"), f"run_{name}"),
        workspace_for(arguments),
    )
    try:
        return int(handler(arguments, workspace))
    except EvidenceError as error:
        return refuse(arguments, workspace, error)

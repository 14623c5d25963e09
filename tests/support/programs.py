"""Other programs that the tests marked `external` drive."""

import os
import shutil
from pathlib import Path

import pytest

_WHEELS = Path(__file__).parents[2] / ".tools" / "wheels"


def program(name):
    """The program's path. Without it the test is skipped, or fails under .ci/run, which installs them all."""
    return shutil.which(name) or _missing(f"{name} is not on PATH")


def wheels():
    """A folder from which the Action and the hooks install with no network."""
    return _WHEELS if _WHEELS.is_dir() else _missing(f"there is no {_WHEELS}")


def _missing(what):
    if os.environ.get("RAVEN_GATE_REQUIRE_PROGRAMS"):
        pytest.fail(f"{what}, although .ci/run should have seen to that")
    pytest.skip(f"{what}; .ci/run sees to that")

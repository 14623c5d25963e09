"""Other programs that the tests marked `external` drive."""

import os
import shutil

import pytest


def program(name):
    """The program's path. Without it the test is skipped, or fails under .ci/run, which installs them all."""
    if path := shutil.which(name):
        return path
    if os.environ.get("RAVEN_GATE_REQUIRE_PROGRAMS"):
        pytest.fail(f"{name} is not on PATH, although .ci/run should have installed it")
    pytest.skip(f"{name} is not on PATH")

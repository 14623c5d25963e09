"""The real action.yml and the example workflow, under act."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from raven_gate import __version__
from tests.github.hub import TOKEN
from tests.github.job import ACTION, ROOT, add_report, misquote, open_pull_request
from tests.github.shipped import copy_to
from tests.support.programs import program, wheels

pytestmark = [pytest.mark.external, pytest.mark.skipif(sys.platform != "linux", reason="needs namespaces")]

OUTSIDE = "RAVEN_GATE_OUTER_NAMESPACE"
SETUP_PYTHON = f"""\
name: Stands in for setup-python, which would download one
description: It names the Python that runs the tests.
outputs:
  python-path: {{description: The interpreter, value: {sys.executable}}}
runs:
  using: composite
  steps: [{{run: "true", shell: bash}}]
"""
SHOW_OUTPUTS = """\
        id: gate
      - if: always()
        run: echo "verdict=${{ steps.gate.outputs.verdict }}" && test -s "${{ steps.gate.outputs.sarif }}"
"""


def test_a_good_pull_request_passes_and_a_bad_one_fails(request, tmp_path):
    # act always opens a socket towards a public address, so the test starts itself again, servers
    # and all, in a namespace that has only loopback.
    namespace = str(Path("/proc/self/ns/net").readlink())
    if os.environ.get(OUTSIDE, namespace) == namespace:
        program("act"), wheels()
        again = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path}/inside", request.node.nodeid]
        command = [program("unshare"), "-rn", "sh", "-c", '"$0" link set lo up && exec "$@"', program("ip")]
        done = subprocess.run(
            command + again, cwd=ROOT, env=os.environ | {OUTSIDE: namespace}, capture_output=True, text=True
        )
        assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout + done.stderr
        return

    project, checkout = request.getfixturevalue("project"), request.getfixturevalue("checkout")
    workflow = (ROOT / "examples/workflows/required-check.yml").read_text() + SHOW_OUTPUTS
    project.write(".github/workflows/gate.yml", workflow)
    project.write("raven-gate.toml", 'allow-net = ["127.0.0.0/8"]')
    project.commit()
    project.git("checkout", "-q", "-b", "topic")
    add_report(project, "good")
    code, log = act(checkout, open_pull_request(project))
    assert (code, commands(log, "error")) == (0, []), shown(log)
    assert "raven-gate: pass" in summary(log)
    assert "verdict=pass\n" in [entry["msg"] for entry in log]

    project.git("checkout", "-q", "topic")
    misquote(project)
    code, log = act(checkout, open_pull_request(project))
    [error] = commands(log, "error")
    where = {
        "file": "false.md",
        "line": str(project.line_of("excerpt:", "false.md")),
        "title": "excerpt-mismatch",
    }
    assert (code, where.items() <= error["kvPairs"].items()) == (1, True), shown(log)
    assert "raven-gate: blocked" in summary(log)
    assert "<b>Median waiting time fell by 2% after" in summary(log)
    assert "verdict=blocked\n" in [entry["msg"] for entry in log]


def act(checkout, pull):
    """On a one-commit checkout, so that the Action has to fetch its base."""
    job = checkout(pull.merge)
    job.git("update-ref", "refs/remotes/pull/1/merge", pull.merge)  # act would not copy an empty refs/.
    (job.folder / "event.json").write_text(json.dumps(pull.payload))
    (job.folder / "python").mkdir()
    (job.folder / "python" / "action.yml").write_text(SETUP_PYTHON)
    variables = {
        "GITHUB_SERVER_URL": job.hub.url,
        "GITHUB_API_URL": f"{job.hub.url}/api",
        **dict.fromkeys(("PIP_NO_INDEX", "UV_OFFLINE"), 1),
        **dict.fromkeys(("PIP_FIND_LINKS", "UV_FIND_LINKS"), wheels()),
    }
    repositories = {
        f"OWNER/raven-gate@v{__version__}": copy_to(job.folder / "raven-gate"),
        ACTION["runs"]["steps"][0]["uses"]: job.folder / "python",
    }
    command = [
        *(program("act"), "pull_request", "--json", "--eventpath", job.folder / "event.json"),
        *("--platform=ubuntu-latest=-self-hosted", "--action-offline-mode", "--no-cache-server"),
        *("--container-daemon-socket=-", f"--secret=GITHUB_TOKEN={TOKEN}"),
        *(f"--env={name}={value}" for name, value in variables.items()),
        *(f"--local-repository={name}={folder}" for name, folder in repositories.items()),
    ]
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(job.folder / "home"),
        "ACT_DISABLE_VERSION_CHECK": "1",
        "DOCKER_HOST": f"unix://{job.folder}/none.sock",
    }
    done = subprocess.run(command, cwd=job.root, env=environment, capture_output=True, text=True, timeout=180)
    lines = (done.stdout + done.stderr).splitlines()
    return done.returncode, [json.loads(line) if line.startswith("{") else {"msg": line} for line in lines]


def commands(log, name):
    return [entry for entry in log if entry.get("command") == name]


def summary(log):
    return "".join(entry["content"] for entry in commands(log, "summary"))


def shown(log):
    return "\n".join(entry["msg"].rstrip() for entry in log)

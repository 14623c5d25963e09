"""Fetching with the token, and leaving the checkout as it was."""

import pytest

from raven_gate.errors import CannotRunError
from raven_gate.github.checkout import Checkout
from tests.github.hub import BASIC, TOKEN
from tests.github.job import add_report


@pytest.fixture
def commits(project):
    return [project.commit(message) for message in ("Base", "Head")]


def test_the_token_fetches_the_base_and_is_left_nowhere(project, checkout, site):
    before, headers = project.commit(), []
    job = checkout(add_report(project, "new"))
    page = site.pages["/port"]
    site.pages["/port"] = lambda request: (headers.append(str(request.headers)), request.reply(page))
    state = job.git("for-each-ref"), job.git("config", "--list"), (job.root / ".git/FETCH_HEAD").read_text()

    step = job.run("push", {"ref": "refs/heads/main", "before": before})

    assert (step.code, len(headers)) == (0, 1)
    files = (path.read_bytes().decode("latin-1") for path in job.folder.rglob("*") if path.is_file())
    everything = "".join([step.log, *headers, *files])
    assert TOKEN not in everything
    assert BASIC not in everything
    assert state == (
        job.git("for-each-ref"),
        job.git("config", "--list"),
        (job.root / ".git/FETCH_HEAD").read_text(),
    )


def test_the_token_goes_to_no_other_server(commits, checkout, hub, site):
    with pytest.raises(CannotRunError, match="contents: read"):
        Checkout(checkout(commits[1]).root, site.origin, TOKEN).obtain(commits[0])
    assert hub.fetches == 0


def test_a_persisted_credential_is_not_sent_as_well(commits, checkout, hub):
    job = checkout(commits[1])
    job.git("config", f"http.{hub.url}/.extraheader", f"AUTHORIZATION: basic {BASIC}")
    assert Checkout(job.root, hub.url, TOKEN).obtain(commits[0]) == commits[0]


def test_the_jobs_own_git_settings_survive(commits, checkout, hub, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "user.name", "VALUE_0": "Kept"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    git = Checkout(checkout(commits[1]).root, hub.url, TOKEN)
    assert (git.obtain(commits[0]), git.run("config", "user.name")) == (commits[0], b"Kept\n")


def test_a_full_clone_stays_full(commits, project, checkout, hub):
    job = checkout(commits[1], depth=0)
    Checkout(job.root, hub.url, TOKEN).obtain(project.commit("Later"))
    assert job.git("rev-parse", "--is-shallow-repository") == "false"


def test_a_partial_clone_loads_the_bases_blobs_with_the_token(merged, checkout):
    merged.git("config", "uploadpack.allowFilter", "true")
    before = merged.git("rev-parse", "HEAD")
    merged.ok("steer", "report.md", "Cover 2025 too")
    job = checkout(merged.commit(), "--filter=blob:none", depth=2)
    assert job.run("push", {"ref": "refs/heads/main", "before": before}).rules == {"steering-pending"}


def test_a_base_may_be_a_branch_or_an_annotated_tag(commits, project, checkout, hub):
    project.git("branch", "release", commits[0])
    project.git("tag", "-m", "First", "v1", commits[0])
    git = Checkout(checkout(commits[1]).root, hub.url, TOKEN)
    assert {git.tip(name) for name in ("release", "origin/release", "v1")} == {commits[0]}

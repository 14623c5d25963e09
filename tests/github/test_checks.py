"""The Checks API carries every annotation, and its failures change no verdict."""

import time

import pytest

from tests.github.job import add_report, open_pull_request


@pytest.fixture
def flood(project, checkout, hub):
    """Runs a pull request with 120 unknown citations."""
    project.commit()
    project.git("checkout", "-q", "-b", "topic")
    project.report(
        "\n\n".join(f"Fact [@x{number}{'y' * 50}]." for number in range(120)), sources=[], claims=[]
    )
    project.commit()
    pull = open_pull_request(project)
    hub.can_write_checks = True
    return lambda **inputs: checkout(pull.merge, depth=2).run("pull_request", pull.payload, **inputs)


def test_all_go_out_in_batches_on_the_head_and_none_twice(flood, hub, project):
    step = flood()
    [run] = hub.check_runs
    assert (run["head_sha"], run["conclusion"]) == (project.git("rev-parse", "topic"), "failure")
    messages = [each["message"] for each in run["output"]["annotations"]]
    assert len(set(messages)) == len(messages) == int(step.outputs["errors"]) > 120
    assert (step.code, step.commands, hub.api_requests) == (1, [], 3)


def test_a_read_only_token_falls_back_to_workflow_commands(flood, hub):
    hub.can_write_checks = False
    step = flood()
    assert (step.code, len(step.errors), hub.api_requests) == (1, 10, 1)
    assert "lacks `checks: write`" in step.log


@pytest.mark.parametrize(
    "reply",
    [
        (429, {"Retry-After": 0}, "Slow down"),
        (403, {"Retry-After": 0}, "You have exceeded a secondary rate limit"),
        (403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": int(time.time())}, "API rate limit exceeded"),
    ],
)
def test_a_rate_limit_is_waited_out(flood, hub, reply):
    hub.replies[2] = reply
    step = flood()
    assert len(hub.check_runs[0]["output"]["annotations"]) == int(step.outputs["errors"])
    assert hub.api_requests == 4


@pytest.mark.parametrize(
    "reply",
    [(422, {}, "Validation Failed ##[error]"), (429, {"Retry-After": 3600}, "Slow down"), (502, {}, "")],
)
def test_what_a_failed_batch_held_is_annotated_the_other_way(flood, hub, reply):
    hub.replies[2] = reply
    step = flood()
    sent = {each["message"] for each in hub.check_runs[0]["output"]["annotations"]}
    assert (step.code, len(sent), len(step.errors), hub.api_requests) == (1, 50, 10, 2)
    assert sent.isdisjoint(each.message for each in step.errors)


def test_an_endless_rate_limit_is_given_up(flood, hub):
    hub.replies = dict.fromkeys(range(10), (429, {"Retry-After": 0}, "Slow down"))
    assert (len(flood().errors), hub.api_requests) == (10, 3)


def test_an_empty_check_name_leaves_the_api_alone(flood, hub):
    assert (len(flood(check_name="").errors), hub.api_requests) == (10, 0)


def test_a_pass_stands_when_the_api_fails_and_is_recorded_when_it_works(project, checkout, hub):
    job = checkout(add_report(project, "new"))
    hub.can_write_checks, hub.replies[1] = True, (201, {}, "a reply with no id")
    assert job.run().code == job.run(shard="1/2").code == 0
    assert [(run["name"], run["conclusion"]) for run in hub.check_runs] == [
        ("raven-gate findings (1/2)", "success")
    ]

"""Real git use, each ending green with no record lost."""

import json

import pytest

SIDECAR = "report.raven.json"


def advance(project, words, *, steer=""):
    if steer:
        project.ok("steer", "report.md", steer)
    project.replace("[@port].", f"[@port]. {words}.")
    project.ok("checkpoint", "report.md", "-m", words)
    return project.commit(words)


def summaries(project, path=SIDECAR):
    return [each["summary"] for each in project.sidecar(path)["checkpoints"]]


def resolve(project, words):
    """Settles the report by hand, and the sidecar by `restore`."""
    project.git("checkout", "--theirs", "report.md")
    project.ok("restore", "report.md")
    project.replace("[@port].", f"[@port]. {words}.")
    project.ok("checkpoint", "report.md", "-m", words)
    project.git("add", "-A")


@pytest.fixture
def diverged(merged):
    merged.git("checkout", "-qb", "topic")
    advance(merged, "Topic", steer="From topic")
    merged.ok("complete", "report.md")
    merged.commit()
    merged.git("checkout", "-q", "main")
    advance(merged, "Main", steer="From main")
    merged.git("checkout", "-q", "topic")
    return merged


def test_two_branches_merged(diverged):
    diverged.git("merge", "main", check=False)
    assert "conflict markers" in diverged.offline().finding("state-invalid")["message"]
    resolve(diverged, "Both")
    diverged.ok("check", "--staged")
    diverged.commit()
    diverged.ok("check", "--base", "main")
    assert summaries(diverged) == ["First", "Main", "Topic", "Both"]
    assert [each["text"] for each in diverged.sidecar()["steering"]] == ["From main", "From topic"]
    assert [each["phase"] for each in diverged.sidecar()["transitions"]] == ["completed", "active"]


def test_a_branch_merged_into_the_trunk_keeps_the_trunk_first(diverged):
    diverged.git("checkout", "-q", "main")
    before = diverged.git("rev-parse", "HEAD")
    diverged.git("merge", "topic", check=False)
    resolve(diverged, "Both")
    diverged.commit()
    diverged.ok("check", "--base", before)
    assert summaries(diverged) == ["First", "Main", "Topic", "Both"]


def test_a_merge_does_not_count_as_acting_on_the_other_sides_steer(diverged):
    diverged.git("merge", "main", check=False)
    diverged.git("checkout", "--ours", "report.md")
    diverged.ok("restore", "report.md")
    assert diverged.offline().errors == {"steering-pending"}


def test_two_branches_rebased(diverged):
    diverged.git("rebase", "main", check=False)
    resolve(diverged, "Both")
    diverged.git("rebase", "--continue", check=False)
    diverged.ok("restore", "report.md")  # The branch's second commit, its Completion, conflicts too.
    diverged.git("add", "-A")
    diverged.git("rebase", "--continue")
    diverged.ok("check", "--base", "main")
    assert summaries(diverged) == ["First", "Main", "Topic", "Both"]
    assert "completed" in [each["phase"] for each in diverged.sidecar()["transitions"]]


def test_taking_one_side_of_a_merge_is_caught_and_mended(diverged):
    diverged.git("merge", "-X", "ours", "main", "-s", "ours")
    assert diverged.gate("check", "--base", "main").errors == {"history-rewritten"}
    diverged.ok("restore", "report.md", "--base", "main")
    advance(diverged, "Both")
    diverged.ok("check", "--base", "main")


def test_two_branches_that_give_one_id_to_different_sources(merged):
    for branch, excerpt in [
        ("topic", "Pilots welcomed the change."),
        ("main", "The channel was dredged in spring."),
    ]:
        merged.git("checkout", "-qB", branch, "main")
        merged.ok("cite", "report.md", merged.site.url("/port"), excerpt, "--id", "extra")
        advance(merged, branch)
    merged.git("checkout", "-q", "topic")
    merged.git("merge", "main", check=False)
    merged.git("checkout", "--ours", "report.md")
    merged.ok("restore", "report.md")
    assert "source-mutated" in merged.offline().errors
    merged.ok("revise", "report.md", "extra")
    merged.goes_green()
    assert all(words in merged.read(SIDECAR) for words in ("Pilots welcomed", "dredged in spring"))


def test_a_revert(merged):
    change = advance(merged, "Second", steer="Say more")
    merged.git("checkout", "-qb", "undo")
    merged.git("revert", "--no-edit", change)
    assert merged.gate("check", "--base", "main").errors == {"history-rewritten"}
    merged.ok("restore", "report.md")
    merged.ok("checkpoint", "report.md", "-m", "Reverted")
    merged.ok("check", "--base", "main")
    assert summaries(merged) == ["First", "Second", "Reverted"]


def test_a_damaged_sidecar_over_a_valid_one(merged):
    advance(merged, "Second")
    valid = merged.read(SIDECAR)
    merged.write(SIDECAR, valid[:200])
    merged.commit()
    copy = merged.gate("restore", "report.md").json["copy"]
    assert (merged.read(SIDECAR), merged.read(copy)) == (valid, valid[:200])
    merged.ok("check")


def test_an_edited_record_gives_way_to_the_original(merged):
    merged.replace('"First"', '"Rewritten"', SIDECAR)
    merged.ok("restore", "report.md")
    assert summaries(merged) == ["First"]


def test_records_that_are_not_committed_yet_survive(merged):
    merged.ok("steer", "report.md", "Not committed")
    before = merged.snapshot()
    assert "nothing to mend" in merged.ok("restore", "report.md").out
    assert merged.snapshot() == before


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_deleted_sidecar_is_never_started_afresh(merged, is_committed):
    (merged.root / SIDECAR).unlink()
    if is_committed:
        merged.commit()
    for command in (["checkpoint", "report.md"], ["steer", "report.md", "Again"]):
        assert "restore" in merged.gate(*command).finding("report-ungated")["help"]
    merged.ok("restore", "report.md")
    merged.ok("check")
    assert summaries(merged) == ["First"]


@pytest.mark.parametrize("sidecar", ["moved", "left", "deleted"])
def test_a_renamed_report(merged, sidecar):
    merged.git("checkout", "-qb", "topic")
    merged.git("mv", "report.md", "new.md")
    if sidecar == "moved":
        merged.git("mv", SIDECAR, "new.raven.json")
    else:
        if sidecar == "deleted":
            merged.git("rm", SIDECAR)
        merged.commit()
        assert merged.gate("check", "--base", "main", "--draft").code == 1
        assert merged.gate("checkpoint", "new.md").code == 1
        merged.ok("restore", "new.md")
    merged.commit()
    assert merged.gate("check", "--base", "main").json["notices"] == []
    merged.ok("check", "--base", "main")
    assert (summaries(merged, "new.raven.json"), len(merged.snapshot())) == (["First"], 2)


@pytest.mark.parametrize("with_sidecar", [False, True])
def test_a_copied_report(merged, with_sidecar):
    merged.write("copy.md", merged.read())
    if with_sidecar:
        merged.write("copy.raven.json", merged.read(SIDECAR))
    for scope in (["copy.md"], ["--base", "HEAD"]):
        assert merged.offline(*scope).errors == {"task-mismatch"}
    assert merged.run("restore", "copy.md").code == 2
    merged.commit()
    merged.ok("init", "copy.md", "--new-task")
    merged.goes_green("copy.md")
    merged.ok("check", "--base", "HEAD")
    assert (summaries(merged), merged.sidecar("copy.raven.json")["task"]) == (["First"], "copy")


def test_a_new_task_never_discards_the_only_history(merged):
    before = merged.snapshot()
    assert merged.run("init", "report.md", "--new-task").code == 2
    assert merged.snapshot() == before


def test_a_newer_format_is_refused_and_never_replaced(merged):
    merged.write(SIDECAR, json.dumps({"version": 2, "task": "dredging", "novel": True}))
    before = merged.snapshot()
    for command in ("check", "checkpoint", "complete", "stop", "restore", "fix"):
        run = merged.run(command, "report.md")
        assert run.code != 0
        assert "upgrade" in run.out + run.err
    assert merged.snapshot() == before
    newer = merged.commit()
    merged.git("checkout", "HEAD~", "--", SIDECAR)
    assert merged.offline("--base", newer).errors == {"history-rewritten"}
    assert merged.run("restore", "report.md").code == 2


def test_restore_says_when_git_has_nothing(project):
    project.report()
    project.write(SIDECAR, "{")
    run = project.run("restore", "report.md")
    assert (run.code, project.read(SIDECAR)) == (2, "{")
    assert "no valid sidecar" in run.err


def test_a_completion_on_one_side_does_not_lift_a_stop_on_the_other(merged):
    merged.git("checkout", "-qb", "topic")
    merged.ok("complete", "report.md")
    merged.commit()
    merged.git("checkout", "-q", "main")
    merged.ok("stop", "report.md")
    merged.commit()
    merged.git("checkout", "-q", "topic")
    merged.git("merge", "main", check=False)
    merged.ok("restore", "report.md")
    assert merged.offline().errors == {"task-stopped"}


def test_the_hook_accepts_what_the_pull_request_gate_asks_for(diverged):
    diverged.git("merge", "-s", "ours", "main")
    diverged.ok("restore", "report.md", "--base", "main")
    diverged.git("add", "-A")
    assert diverged.offline("--staged", "--draft").errors == set()
    assert diverged.offline("--base", "HEAD", "--draft").errors == {"history-rewritten"}


def test_a_trunk_of_another_name_comes_first_when_it_is_merged_in(diverged):
    diverged.git("branch", "-m", "main", "develop")
    diverged.git("merge", "develop", check=False)
    resolve(diverged, "Both")
    diverged.commit()
    diverged.ok("check", "--base", "develop")


def test_markers_that_were_staged_during_a_rebase_lose_nothing(diverged):
    diverged.git("rebase", "main", check=False)
    diverged.git("checkout", "--theirs", "report.md")
    diverged.git("add", "-A")
    diverged.ok("restore", "report.md")
    assert [each["text"] for each in diverged.sidecar()["steering"]] == ["From main", "From topic"]


def test_a_sidecar_that_was_broken_from_its_first_commit_can_be_started_again(project):
    project.report()
    project.write(SIDECAR, '{"task": "dredging"')
    project.commit()
    (project.root / SIDECAR).unlink()
    project.goes_green()


def test_an_excluded_copy_is_left_alone(merged):
    merged.write("raven-gate.toml", 'exclude = ["backup"]')
    merged.write(f"backup/{SIDECAR}", merged.read(SIDECAR))
    before = merged.snapshot()
    merged.ok("restore", "report.md")
    assert merged.snapshot() == before


def test_git_settings_that_change_what_commands_accept(project):
    for setting in ("submodule.recurse", "grep.fullName", "diff.relative", "log.follow", "log.showSignature"):
        project.git("config", setting, "true")
    project.commit()
    project.ok("init", "a.md", "--request", "Why?")
    project.ok("checkpoint", "a.md")
    project.ok("restore", "a.md")


def test_during_a_merge_either_parent_counts(diverged):
    diverged.git("merge", "main", check=False)
    diverged.git("checkout", "--theirs", "report.md", SIDECAR)
    diverged.replace("[@port].", "[@port]. Both.")
    diverged.ok("checkpoint", "report.md")
    diverged.git("add", "-A")
    diverged.ok("check", "--staged")

import json
import unicodedata
from hashlib import sha256

import pytest


def test_state_missing_does_not_stop_the_fetch(project):
    project.report()
    run = project.gate("check")
    assert (run.code, run.errors) == (1, {"state-missing"})
    assert run.json["reports"][0]["sources"][0]["status"] == "matched"
    assert project.gate("check", "--draft").code == 0
    project.goes_green()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text.replace("Café", "Cafe"), "Checkpoint 1"),
        (lambda text: text.replace("\n", "\r\n"), "only in its line endings"),
        (lambda text: unicodedata.normalize("NFD", text), "only in its Unicode form"),
        (
            lambda text: text.replace("Café", " Café"),
            "only in spacing, formatting, the trace or the `checkpoint` block",
        ),
    ],
)
def test_checkpoint_mismatch_says_how(project, change, said):
    project.report("Café: the port authority saw less waiting [@port].")
    project.goes_green()
    project.write("report.md", change(project.read()))
    assert project.offline().finding("checkpoint-mismatch")["message"].endswith(said)
    assert project.offline("--draft").code == 0
    project.goes_green()


def test_checkpoint_mismatch_points_at_the_first_change_that_git_can_show(merged):
    merged.replace("12% [@port].", "12% [@port]!")
    finding = merged.offline().finding("checkpoint-mismatch")
    assert (finding["line"], finding["column"]) == (merged.line_of("[@port]!"), 72)


def test_an_older_checkpoint_does_not_count(merged):
    first = merged.read()
    merged.replace("[@port].", "[@port]. More.")
    merged.goes_green()
    merged.write("report.md", first)
    assert "older Checkpoint 1" in merged.offline().finding("checkpoint-mismatch")["message"]
    merged.goes_green()


@pytest.mark.parametrize(
    "forge",
    [
        lambda checkpoint: checkpoint.update(content_sha256="0" * 64),
        lambda checkpoint: checkpoint.pop("contradictions"),
        lambda checkpoint: checkpoint.update(grounding="optional"),
        lambda checkpoint: checkpoint.update(dispositions={"waiting": "qualified"}),
        lambda checkpoint: (checkpoint.pop("sources"), checkpoint.pop("statuses")),
    ],
)
def test_a_checkpoint_with_the_right_hash_must_also_have_the_right_records(project, forge):
    clash = {"id": "x", "claims": ["waiting"], "status": "narrowed", "missing_side": "Pilots"}
    project.report(contradictions=[clash])
    project.ok("checkpoint", "report.md")
    sidecar = project.sidecar()
    forge(sidecar["checkpoints"][0])
    project.write("report.raven.json", json.dumps(sidecar))
    assert "records other content" in project.offline().finding("checkpoint-mismatch")["message"]
    project.goes_green()


@pytest.mark.parametrize("setting", ["core.autocrlf", ".gitattributes"])
def test_the_hash_is_of_the_blob_that_git_would_store(project, setting):
    if setting == "core.autocrlf":
        project.git("config", setting, "true")
    else:
        project.write("docs/.gitattributes", "*.md text eol=crlf\n")
    project.report(path="docs/a.md")
    project.write("docs/a.md", project.read("docs/a.md").replace("\n", "\r\n"))
    objects = project.git("count-objects")
    project.goes_green("docs/a.md")
    assert (project.git("count-objects"), project.git("ls-files")) == (objects, "")
    assert "\n" not in project.read("docs/a.md").replace("\r\n", "")
    project.commit()
    stored = project.read("docs/a.md").replace("\r\n", "\n").encode()
    assert project.sidecar("docs/a.raven.json")["checkpoints"][0]["sha256"] == sha256(stored).hexdigest()
    project.ok("check", "--commit", "HEAD")


def test_crlf_that_the_index_already_holds_stays_crlf(project):
    project.report()
    project.write("report.md", project.read().replace("\n", "\r\n"))
    project.commit()
    project.git("config", "core.autocrlf", "true")
    project.goes_green()
    project.commit()
    project.ok("check", "--commit", "HEAD")


def test_a_working_tree_encoding_is_undone_before_hashing(project):
    project.write(".gitattributes", "*.md working-tree-encoding=UTF-16\n")
    project.report()
    project.write("report.md", project.read().encode("utf-16"))
    project.goes_green()
    project.commit()
    project.ok("check", "--commit", "HEAD")


@pytest.mark.parametrize(
    ("old", "new", "steer"),
    [
        ("task: dredging", "task: other", None),
        ("Did dredging help?", "Was it dear?", ["--request", "Was it dear?"]),
        ("  request:", "  grounding: optional\n  request:", []),
    ],
)
def test_task_mismatch(merged, old, new, steer):
    merged.replace(old, new)
    before = merged.snapshot()
    assert merged.gate("checkpoint", "report.md").errors == {"task-mismatch"}
    assert merged.snapshot() == before
    if steer is None:
        merged.replace(new, old)
    else:
        merged.ok("steer", "report.md", "The scope has changed.", *steer)
        merged.replace("[@port].", "[@port]. Rescoped.")
    merged.goes_green()


def test_several_tasks_live_in_one_repository_but_never_share_an_id(merged):
    merged.report(path="deep/second.md")
    assert merged.gate("checkpoint", "deep/second.md").errors == {"task-mismatch"}
    assert [len(each["findings"]) > 0 for each in merged.offline().json["reports"]] == [True, True]
    merged.report(path="deep/second.md", task="second")
    merged.goes_green("deep/second.md")


def test_stop_and_resume(merged):
    merged.ok("stop", "report.md")
    assert merged.gate("check").errors == merged.gate("complete", "report.md").errors == {"task-stopped"}
    merged.replace("[@port].", "[@port]. More.")
    merged.ok("checkpoint", "report.md")
    assert merged.sidecar()["phase"] == "stopped"
    merged.ok("resume", "report.md")
    merged.ok("check")


def test_task_incomplete_and_reopening(merged):
    assert merged.gate("check", "--require-complete").errors == {"task-incomplete"}
    merged.ok("complete", "report.md")
    merged.write("raven-gate.toml", "require-complete = true")
    merged.ok("check")
    completed = merged.snapshot()
    for command in ("check", "checkpoint", "complete", "resume"):
        merged.ok(command, "report.md")
    assert merged.run("stop", "report.md").code == 2
    assert merged.snapshot() == completed
    merged.replace("[@port].", "[@port]. More.")
    assert "reopens" in merged.ok("checkpoint", "report.md").out
    assert merged.gate("check").errors == {"task-incomplete"}
    merged.ok("complete", "report.md")
    merged.ok("steer", "report.md", "Go further.")
    assert [each["phase"] for each in merged.sidecar()["transitions"]] == ["completed", "active"] * 2


def test_report_ungated_without_a_base(merged):
    merged.replace("raven:", "crow:")
    assert merged.offline("--draft").errors == {"report-ungated"}
    (merged.root / "report.md").unlink()
    finding = merged.offline().finding("report-ungated")
    assert (finding["path"], finding["message"]) == ("report.raven.json", "this sidecar has no report")
    (merged.root / "report.raven.json").unlink()
    merged.ok("check")


def test_require_covers_plain_markdown_unless_it_is_excluded(merged):
    merged.write("raven-gate.toml", 'require = ["reports"]\nexclude = ["**/README.md"]')
    for name in ("notes.md", "reports/README.md", "reports/deep/a.md"):
        merged.write(name, "# Plain\n")
    assert [(each["path"], each["rule"]) for each in merged.offline().findings] == [
        ("reports/deep/a.md", "report-ungated")
    ]


def test_the_markdown_that_quarto_renders_is_not_a_second_report(project):
    project.report(path="a.qmd")
    project.write("a.md", "# Rendered\n")
    project.goes_green("a.qmd")
    project.write("raven-gate.toml", 'require = ["*.MD"]')
    assert project.offline().errors == {"report-ungated"}


def test_any_other_file_that_shares_a_reports_name_is_ungated(merged):
    merged.write("report.mdx", "It fell by 99% [@port].\n")
    assert merged.offline().errors == merged.offline("--base", "HEAD").errors == {"report-ungated"}


def test_a_require_glob_that_covers_nothing_is_named(merged):
    merged.write("raven-gate.toml", 'require = ["reprots"]')
    assert merged.offline().json["notices"] == ["the `require` glob reprots matches no file"]


def test_optional_grounding_from_the_start_needs_no_steer(project):
    project.report(grounding="optional")
    project.goes_green()


@pytest.mark.parametrize(
    ("name", "line", "advice"),
    [(".gitignore", "*.json", "!*.raven.json"), (".gitattributes", "*.json filter=lfs", "-filter")],
)
def test_checkpoint_says_when_git_would_not_store_the_sidecar(project, name, line, advice):
    project.write(name, line)
    project.report()
    assert advice in project.ok("checkpoint", "report.md").out


@pytest.mark.parametrize("key", ["url", "title", "locator", "excerpt", "role", "family", "as_of"])
def test_source_mutated(merged, key):
    changes = {"url": merged.site.url("/port?v=2"), "excerpt": "Median waiting time fell by 12%"}
    changes |= {"role": "primary", "as_of": "2026"}
    merged.report(sources=[merged.source(**{key: changes.get(key, "Other")})])
    finding = merged.gate("checkpoint", "report.md").finding("source-mutated")
    assert finding["line"] == merged.line_of(f" {key}:")
    merged.ok("revise", "report.md", "port")
    merged.goes_green()


@pytest.mark.parametrize("change", [{"text": "The port authority saw less waiting."}, {"kind": "analysis"}])
def test_claim_mutated(merged, change):
    merged.report(claims=[merged.claim(**change), merged.claim("kept")])
    assert merged.gate("checkpoint", "report.md").errors == {"claim-mutated"}
    merged.ok("revise", "report.md", "waiting")
    merged.goes_green()


def test_an_id_keeps_its_meaning_after_it_is_removed(merged):
    merged.report("Nothing.", sources=None, claims=None)
    merged.ok("checkpoint", "report.md")
    merged.report(sources=[merged.source(title="Another")])
    assert "source-mutated" in merged.offline().errors


def test_folding_translating_and_changing_a_disposition_are_not_mutations(merged):
    claim = merged.claim(disposition="qualified", qualification="port authority reports")
    merged.report(sources=[merged.source(title="Annual\nreport", translation="Es fiel.")], claims=[claim])
    merged.goes_green()


def test_steering_unapplied_is_answered_by_a_limitation(merged):
    merged.ok("steer", "report.md", "Cover 2025.")
    merged.ok("steer", "report.md", "Cover ferries.")
    assert merged.offline().errors == merged.offline("--draft").warnings == {"steering-pending"}
    merged.replace("raven:\n", "raven:\n  # done\n  checkpoint: {summary: Covered both}\n")
    merged.replace("[@port].", "[@port].\n\n")
    assert merged.gate("checkpoint", "report.md").errors == {"steering-unapplied"}
    merged.ok("limit", "report.md", "No data were published.", "--steering", "2")
    merged.goes_green()


def test_rewording_the_request_is_not_acting_on_it(merged):
    merged.ok("steer", "report.md", "Ask about cost.", "--request", "Cost: was it dear?")
    assert merged.raven()["request"] == merged.sidecar()["request"] == "Cost: was it dear?"
    assert merged.gate("checkpoint", "report.md").errors == {"steering-unapplied"}
    assert (
        merged.offline().finding("checkpoint-mismatch")["message"] == "the report differs from Checkpoint 1"
    )


def test_a_task_can_be_steered_before_its_first_checkpoint(project):
    project.report()
    project.ok("steer", "report.md", "Keep it short.")
    assert project.offline().errors == {"steering-pending", "checkpoint-mismatch"}
    project.goes_green()


def test_the_way_back_depends_on_whether_a_plain_file_has_a_history(merged):
    merged.write("raven-gate.toml", 'require = ["*.md"]')
    merged.write("notes.md", "Plain.\n")
    merged.write("report.md", "Plain.\n")
    notes, report = merged.offline().findings
    assert ("raven-gate init" in notes["help"], "put the key back" in report["help"]) == (True, True)
    assert merged.gate("check", "notes.md").errors == {"report-ungated"}


def test_require_complete_blocks_a_report_with_no_history(project):
    project.report()
    assert "task-incomplete" in project.offline("--require-complete").errors


def test_an_error_is_never_folded_under_a_warning(merged):
    merged.write("raven-gate.toml", '[rules]\ntrace-stale = "error"')
    merged.replace("**supported**", "**rejected**")
    run = merged.offline("--draft")
    assert (run.code, run.warnings) == (1, {"checkpoint-mismatch"})
    assert "caused_by" not in run.finding("trace-stale")

import tomllib

import yaml


def test_a_new_report_reaches_completion_without_a_hand_edit_of_yaml(project):
    project.ok("init", "reports/Harbour dredging.md", "--request", "Dredging: did it help?")
    path, claim = "reports/Harbour dredging.md", "Median waiting time fell by 12%."
    token = project.ok(
        "cite", path, project.site.url("/port"), "Median waiting time fell by 12%", "--claim", claim
    )
    project.write(path, f"{project.read(path)}\n{claim[:-1]} {token.out.strip()}.\n")
    project.goes_green(path)
    assert project.raven(path)["task"] == "harbour-dredging"
    assert "completed-with-limits" in project.ok("complete", path).out


def test_the_next_step_can_be_pasted_for_a_name_like_an_option(project):
    assert "raven-gate cite ./-a.md URL" in project.ok("init", "./-a.md", "--request", "Why?").out


def test_init_adopts_a_file_but_never_restarts_a_report(project):
    project.write("a.md", before := "---\ntitle: Mine\n---\nText.\n")
    assert (project.run("init", "a.md").code, project.read("a.md")) == (2, before)
    project.ok("init", "a.md", "--request", "Why?")
    assert project.read("a.md") == "---\ntitle: Mine\nraven:\n  task: a\n  request: Why?\n---\nText.\n"
    assert project.run("init", "a.md", "--request", "How?").code == 2


def test_init_gives_a_lost_key_back_its_own_task(merged):
    merged.write("report.md", "Text.\n")
    merged.ok("init", "report.md")
    assert merged.raven() == {"task": "dredging", "request": "Did dredging help?"}


def test_task_ids_do_not_collide(merged):
    names = ["dredging.md", "a/index.md", "b/index.md", "港口.md", "报告.md"]
    for name in names:
        merged.ok("init", name, "--request", "Why?")
    assert len({"dredging", *(merged.raven(name)["task"] for name in names)}) == 6
    assert "taken" in merged.run("init", "c.md", "--request", "Why?", "--task", "dredging").err


def test_init_repo_writes_what_is_missing_and_overwrites_nothing(project):
    project.write(".pre-commit-config.yaml", mine := "repos: []\n")
    run = project.ok("init", "--repo", "--from", "acme/gate@v9")
    assert project.read(".pre-commit-config.yaml") == mine
    assert "repo: https://github.com/acme/gate" in run.out
    [job] = yaml.safe_load(project.read(".github/workflows/raven-gate.yml"))["jobs"].values()
    assert job["steps"][-1]["uses"] == "acme/gate@v9"
    assert "uses: acme/gate/bot@v9" in project.read(".github/workflows/raven-gate-bot.yml")
    assert "uses: acme/gate/audit@v9" in project.read(".github/workflows/raven-gate-audit.yml")
    assert tomllib.loads(project.read("raven-gate.toml")) == {"inherited-failures": "warn"}
    before = project.snapshot()
    project.ok("init", "--repo")
    assert project.snapshot() == before
    lines = project.read("raven-gate.toml").splitlines()
    project.write(
        "raven-gate.toml", "\n".join(line.removeprefix("# ") for line in lines if "=" in line or "[" in line)
    )
    assert "rules" in tomllib.loads(project.read("raven-gate.toml"))
    project.ok("check")


def test_init_repo_does_not_hide_settings_in_pyproject(project):
    project.write("pyproject.toml", "[tool.raven-gate]\nmax-age = 1\n")
    project.ok("init", "--repo")
    assert "raven-gate.toml" not in project.snapshot()


def test_a_later_from_fills_in_only_the_files_that_nobody_edited(project):
    project.ok("init", "--repo")
    hooks = project.read(".pre-commit-config.yaml") + "# Ours.\n"
    project.write(".pre-commit-config.yaml", hooks)
    project.ok("init", "--repo", "--from", "acme/gate")
    assert "uses: acme/gate@" in project.read(".github/workflows/raven-gate.yml")
    assert project.read(".pre-commit-config.yaml") == hooks

import pytest

from tests.support.project import SENTENCE

BOTH = "The port authority reports that median waiting time fell by 12% [@port; @audit]."


def effective(run):
    return {claim["id"]: claim["effective"] for claim in run.json["reports"][0]["claims"]}


def limitations(run):
    return [each["detail"] for each in run.json["reports"][0]["limitations"]]


def two_sources(project, port, audit, **claim):
    claim = project.claim(**{"sources": ["port", "audit"], "attributed_to": None} | claim)
    project.report(BOTH, sources=[project.source(**port), project.audit(**audit)], claims=[claim])


def test_claim_unsupported(project):
    bare = project.claim("bare", text="Pilots agree.", sources=None, importance="context")
    project.report(claims=[project.claim(), bare])
    run = project.offline("--draft")
    assert run.errors == {"claim-unsupported"}
    assert effective(run) == {"waiting": "supported", "bare": "deferred"}
    assert limitations(run) == ["Claim bare is deferred: it has no matched Source."]
    project.ok("revise", "report.md", "bare", "--disposition", "deferred")
    project.goes_green()


def test_an_analysis_claim_needs_no_source(project):
    project.report(
        claims=[project.claim(), project.claim("view", text="Good.", sources=None, kind="analysis")]
    )
    assert project.offline().findings == []


@pytest.mark.parametrize(
    "citation",
    ["", "<!-- [@port] -->", "<span hidden>[@port]</span>", "`[@port]`", "\n# Limitations\n[@port]"],
)
def test_claim_uncited(project, citation):
    project.report(SENTENCE.replace("[@port]", citation))
    assert project.offline().errors == project.offline("--draft").warnings == {"claim-uncited"}
    project.ok("revise", "report.md", "waiting", "--importance", "context")
    assert "claim-uncited" not in project.offline().errors


@pytest.mark.parametrize(
    ("port", "audit", "claim", "mend"),
    [
        (
            {"role": "self-report"},
            {"role": "historical"},
            {},
            ["waiting", "--attributed-to", "port authority"],
        ),
        ({"role": "self-report"}, {"role": "self-report"}, {}, ["audit", "--role", "dataset"]),
        ({"as_of": "2024-12-31"}, {}, {"as_of": "2026"}, ["port", "--as-of", "2025-01-01"]),
        ({"as_of": "2026"}, {}, {"as_of": "2020"}, ["waiting", "--as-of", ""]),
        ({"family": "Port"}, {"family": "port"}, {"corroborated": True}, ["audit", "--family", "audit"]),
        ({"family": "port"}, {}, {"corroborated": True}, ["waiting", "--corroborated", "false"]),
        (
            {},
            {},
            {"as_of": "2026"},
            ["waiting", "--disposition", "qualified", "--qualification", "port authority reports"],
        ),
    ],
)
def test_ceiling_exceeded(project, port, audit, claim, mend):
    two_sources(project, port, audit, **claim)
    run = project.offline("--draft")
    assert (run.errors, effective(run)) == ({"ceiling-exceeded"}, {"waiting": "qualified"})
    project.ok("revise", "report.md", *mend)
    project.goes_green()


def test_a_trivial_attribution_lifts_no_ceiling(project):
    two_sources(project, {"role": "self-report"}, {"role": "self-report"}, attributed_to="the")
    assert "ceiling-exceeded" in project.offline().errors


def test_max_age_is_a_setting_and_dated_claims_give_one_limitation(project):
    two_sources(project, {"as_of": "2026-01"}, {}, as_of="2026-06", attributed_to="port authority")
    run = project.offline()
    assert run.errors == set()
    assert limitations(run) == [
        "A match does not show that nothing has superseded the pages behind: waiting."
    ]
    project.write("raven-gate.toml", "max-age = 30")
    assert project.offline().errors == {"ceiling-exceeded"}


def test_single_family_lowers_a_claim_even_when_silenced(project):
    two_sources(project, {"family": "port"}, {})
    assert project.offline().warnings == {"single-family"}
    project.write("raven-gate.toml", '[rules]\nsingle-family = "off"')
    run = project.offline()
    assert (run.findings, effective(run), len(limitations(run))) == ([], {"waiting": "qualified"}, 1)
    project.write("raven-gate.toml", '[rules]\nsingle-family = "error"')
    assert project.offline().errors == {"single-family"}


def test_two_families_on_one_host_are_independent(project):
    two_sources(project, {"family": "port"}, {"family": "audit"}, corroborated=True)
    run = project.offline()
    assert (run.findings, effective(run), limitations(run)) == ([], {"waiting": "supported"}, [])


def test_a_failed_source_no_longer_counts_as_a_family(project):
    two_sources(project, {"family": "port"}, {"family": "audit", "page": "/deleted"}, corroborated=True)
    run = project.gate("check")
    assert run.finding("ceiling-exceeded")["caused_by"] == "source-gone"


def test_two_urls_that_lead_to_one_page_are_one_family(project):
    project.site.pages["/alias"] = lambda request: request.reply("", 302, headers={"Location": "/port"})
    alias = {"family": "audit", "page": "/alias", "excerpt": "Pilots welcomed the change."}
    two_sources(project, {"family": "port"}, alias, corroborated=True)
    assert "ceiling-exceeded" in project.gate("check").errors


def disputed(project, first="qualified", second="qualified", **contradiction):
    claims = [
        project.claim(disposition=first, qualification="median waiting time"),
        project.claim("rose", text="Waits rose.", disposition=second, importance="context")
        | {"qualification": "port authority"},
    ]
    record = {"id": "clash", "claims": ["waiting", "rose"], "status": "unresolved"} | contradiction
    project.report(claims=claims, contradictions=[record])


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ({"first": "supported", "second": "supported", "status": "narrowed"}, {"second": "qualified"}),
        ({"status": "superseded"}, {"second": "rejected"}),
        ({"status": "source-stale"}, {"second": "deferred"}),
        ({"claims": ["waiting"]}, {"missing_side": "The pilots' account"}),
    ],
)
def test_contradiction_invalid(project, wrong, right):
    disputed(project, **wrong)
    assert project.offline("--draft").errors == {"contradiction-invalid"}
    disputed(project, **wrong | right)
    project.goes_green()


def test_an_unresolved_contradiction_caps_its_sides_and_gives_a_limitation(project):
    disputed(project, "supported", consequence="The size is unsure.")
    run = project.offline()
    assert run.errors == {"ceiling-exceeded"}
    assert limitations(run) == ["Contradiction clash is unresolved. The size is unsure."]


def test_a_checkpointed_contradiction_keeps_its_record_and_sides(project):
    disputed(project)
    project.goes_green()
    disputed(project, id="other")
    assert "was deleted" in project.offline().finding("contradiction-invalid")["message"]
    disputed(project, claims=["waiting"], missing_side="Pilots")
    assert "changed" in project.offline().finding("contradiction-invalid")["message"]
    disputed(project, claims=["rose", "waiting"], status="narrowed")
    project.goes_green()


def test_grounding_missing(project):
    project.report("Nothing.", sources=None, claims=None)
    assert project.offline().errors == project.offline("--draft").warnings == {"grounding-missing"}
    project.report("Nothing.", sources=None, claims=None, grounding="optional")
    assert project.offline().errors == set()
    project.write("raven-gate.toml", 'require = ["**/*.md"]')
    assert project.offline().errors == {"grounding-missing"}
    project.report()
    project.goes_green()


@pytest.mark.parametrize("claim", [{"importance": "context"}, {"kind": "analysis", "text": "Good."}])
def test_only_a_material_external_claim_grounds_a_report(project, claim):
    project.report(claims=[project.claim(**claim)])
    assert "grounding-missing" in project.offline().errors


def test_a_ceiling_alone_lowers_a_claim(project):
    two_sources(project, {"family": "port"}, {"family": "audit"}, as_of="2026")
    assert effective(project.offline()) == {"waiting": "qualified"}

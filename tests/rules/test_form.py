import pytest

from tests.support.project import EXCERPT


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"page": "/port#top"}, "same URL and excerpt"),
        ({"page": "/x/../port", "excerpt": EXCERPT.replace(" ", "  ")}, "same URL and excerpt"),
        (
            {"page": "/search?q=pilots+WELCOMED%20the+change", "excerpt": "Pilots welcomed the change."},
            "carries",
        ),
        ({"page": "/s?a=Pilots+welcomed&b=the+change", "excerpt": "Pilots welcomed the change."}, "carries"),
        ({"page": "/audit", "as_of": "2999"}, "future"),
    ],
)
def test_report_invalid(project, changes, cause):
    project.report(sources=[project.source(), project.source("second", **changes)])
    assert cause in project.offline().finding("report-invalid")["message"]
    second = project.source("second", "/port?q=pilots", excerpt="Pilots welcomed the change.", as_of="2026")
    project.report(sources=[project.source(), second])
    project.goes_green()


def test_one_broken_source_does_not_hide_the_others_or_cascade(project):
    project.report(sources=[project.source(excerpt=EXCERPT.replace("12", "13")), project.audit(locator=None)])
    assert project.gate("check").errors == {"report-invalid", "excerpt-mismatch", "state-missing"}


@pytest.mark.parametrize(
    "raven",
    [
        {
            "contradictions": [
                {"id": "x", "claims": ["waitin"], "status": "narrowed", "missing_side": "Pilots"}
            ]
        },
        {"limitations": [{"id": "x", "kind": "source", "detail": "Thin.", "claims": ["waitin"]}]},
    ],
)
def test_reference_unknown(project, raven):
    project.report(**raven)
    finding = project.offline().finding("reference-unknown")
    assert (finding["line"], finding["help"]) == (project.line_of("- waitin\n"), "did you mean `waiting`?")
    project.replace("- waitin\n", "- waiting\n")
    project.goes_green()


def test_a_misspelt_source_is_one_cause(project):
    project.report(claims=[project.claim(sources=["prot"])], body="The port authority says little.")
    run = project.offline()
    assert [each["rule"] for each in run.findings if "caused_by" not in each] == ["reference-unknown"]
    assert run.errors == {"reference-unknown", "claim-unsupported", "claim-uncited", "grounding-missing"}


def test_a_limitation_cannot_answer_a_steer_in_advance(project):
    project.report(limitations=[{"id": "x", "kind": "coverage", "detail": "No.", "steering": 1}])
    assert project.offline().errors == {"reference-unknown"}


def test_a_limitation_cannot_answer_a_later_steer_either(merged):
    merged.ok("steer", "report.md", "More.")
    merged.report(limitations=[{"id": "x", "kind": "coverage", "detail": "No.", "steering": 2}])
    assert "reference-unknown" in merged.offline().errors
    merged.write("report.raven.json", "{")
    assert merged.offline().errors == {"state-invalid"}

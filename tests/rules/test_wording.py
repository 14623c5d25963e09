"""claim-wording-stale, qualification-missing and analysis-as-fact."""

import time

import pytest

from tests.support.project import CLAIM, SENTENCE
from tests.support.prose import case_of, everywhere, marked

HALVED = "Dredging halved waiting times."
# A Claim, a sentence that only mentions it, and words that would qualify it.
in_each_language = pytest.mark.parametrize(
    ("text", "mention", "limit"),
    [
        (HALVED, "We doubt that dredging halved waiting times.", "in one survey"),
        ("疏浚使等待时间减半。", "没有证据表明疏浚使等待时间减半。", "仅限旺季"),
        ("浚渫で待ち時間は半減した。", "浚渫で待ち時間は半減したとは言えない。", "繁忙期に限る"),
    ],
    ids=["en", "zh", "ja"],
)


def stale(body, text=HALVED, *others):
    claims = [{"text": text, "disposition": "rejected"}, *others]
    return marked("claim-wording-stale", case_of(body, claims=claims))


@everywhere
@in_each_language
def test_a_withdrawn_sentence_is_found_but_a_mention_is_not(setting, text, mention, limit):
    assert stale(setting.format(text), text) == [text]
    assert not stale(setting.format(mention), text)


@pytest.mark.parametrize(
    "body",
    [
        "It worked. DREDGING  halved\nwaiting times! So we hear.",
        "Dredging **halved** [waiting](https://port.example) times [@b].",
        "It was tried in the U.S. The port agreed. Dredging halved waiting times.",
        "Dredging halved <span hidden>nothing like </span>waiting times.",
        "Dredging hal\u00adved waiting times.",
        "## Dredging halved waiting times",
        "> Dredging halved waiting times.",
    ],
)
def test_presentation_does_not_disguise_a_withdrawn_sentence(body):
    assert len(stale(body)) == 1


@pytest.mark.parametrize(
    "body",
    [
        "Dredging halved waiting times?",
        "Had dredging halved waiting times, we would know.",
        "Dredging never halved waiting times.",
        "Dredging hasn't halved waiting times.",
        "It is unclear whether dredging halved waiting times.",
        "The claim that dredging halved waiting times rests on one anecdote.",
        "That dredging halved waiting times is a myth.",
        "The port says dredging halved waiting times, but the records disagree and show no change.",
        "The port says dredging halved waiting times, and we could not confirm it.",
        "The port says dredging halved waiting times, without any evidence.",
        "Dredging was costly, and it was the new tugs that halved waiting times.",
        "Dredging halved. Waiting times rose.",
        f"## Limitations\n\n{HALVED}",
        f"```\n{HALVED}\n```",
    ],
)
def test_other_statements_are_not_stale(body):
    assert not stale(body)


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (HALVED, "Dredging halved waiting times, the port says [@a]."),
        (HALVED, "Dredging had halved waiting times."),
        (HALVED, "Indeed, dredging halved waiting times."),
        (HALVED, "Dredging halved waiting times, and no ship was turned away."),
        (HALVED, "Dredging halved waiting times at no extra cost."),
        (HALVED, "Dredging clearly halved the waiting times."),
        (HALVED, "Dredging halved waiting times for tankers."),
        (HALVED, "Dredging halved waiting times under the new contract."),
        (HALVED, "There is no doubt that dredging halved waiting times."),
        ("The ramp is not safe.", "Clearly the ramp is not safe."),
        ("疏浚使等待时间减半。", "据报道，疏浚确实使等待时间减半。"),
    ],
)
def test_a_withdrawn_claim_cannot_return_with_words_added(text, body):
    assert len(stale(body, text)) == 1


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (HALVED, "Contrary to the view that dredging halved waiting times, ships still queue."),
        ("疏浚使等待时间减半。", "如果疏浚使等待时间减半，港口会扩建。"),
        ("Das Baggern halbierte die Wartezeit.", "Keinesfalls gilt: das Baggern halbierte die Wartezeit."),
        ("준설로 대기 시간이 줄었다.", "준설로 대기 시간이 줄었다는 증거는 없다."),
    ],
)
def test_each_languages_words_of_doubt_keep_a_sentence(text, body):
    assert not stale(body, text)


def test_an_accepted_claim_with_the_longer_wording_keeps_the_sentence():
    longer = "Dredging halved waiting times for tankers."
    assert not stale(f"So {longer}", HALVED, {"text": longer})
    assert stale(longer, HALVED, {"text": "Nothing shows that dredging halved waiting times."})


@pytest.mark.parametrize(
    ("disposition", "errors"), [("rejected", {"claim-wording-stale"}), ("supported", set())]
)
def test_removing_a_rejected_claim_does_not_free_its_wording(project, disposition, errors):
    aside = {"id": "aside", "text": HALVED, "kind": "analysis", "disposition": disposition}
    project.report(claims=[project.claim(), aside])
    project.goes_green()
    project.report(f"{SENTENCE} Indeed, dredging halved waiting times.")
    assert project.gate("checkpoint", "report.md").errors == errors


def test_a_claim_of_two_sentences_is_stale_only_as_a_whole():
    assert stale("Well. It fell. It stayed low.", "It fell. It stayed low.") == ["It fell."]
    assert not stale("It fell. It rose again.", "It fell. It stayed low.")


def test_a_sign_is_part_of_the_wording():
    assert not stale("Growth was 5%.", "Growth was −5%.")
    assert stale("Growth was -5%.", "Growth was −5%.")


def test_an_accepted_claim_with_the_same_text_keeps_the_sentence():
    assert not stale(HALVED, HALVED, {"text": HALVED})


def test_a_removed_claims_sentence_blocks_until_it_is_reworded(project):
    aside = project.claim("aside", text=HALVED, kind="analysis", sources=None, attributed_to=None)
    project.report(f"{SENTENCE} {HALVED}", claims=[project.claim(), aside])
    project.goes_green()
    project.report(f"{SENTENCE} {HALVED}")
    assert (
        "removed Claim `aside`"
        in project.gate("checkpoint", "report.md").finding("claim-wording-stale")["message"]
    )
    project.replace(HALVED, "Nothing shows that dredging halved waiting times.")
    project.goes_green()


def unqualified(body, text=HALVED, **keys):
    claim = {"text": text, "disposition": "qualified", "qualification": "in one survey"} | keys
    return marked("qualification-missing", case_of(body, claims=[claim]))


@everywhere
@in_each_language
def test_a_stated_claim_needs_its_qualification_beside_it(setting, text, mention, limit):
    assert unqualified(f"{limit} [@a]\n\n{setting.format(text)}", text, qualification=limit) == [text]
    assert not unqualified(setting.format(f"{text} ({limit})"), text, qualification=limit)


def test_every_paragraph_that_states_it_is_judged():
    assert len(unqualified(f"{HALVED}\n\nIn one survey, dredging halved waiting times.\n\nSo. {HALVED}")) == 2


def test_a_paraphrase_needs_it_in_one_citing_paragraph():
    assert unqualified("Waits fell [@a].\n\nShips came sooner [@a].\n\nIn one survey [@b].") == [
        "Waits fell [@a]."
    ]
    assert not unqualified("Waits fell [@a].\n\nIn one survey, ships came sooner [@a].")


@pytest.mark.parametrize(
    "hiding",
    [
        "<!-- in one survey -->",
        "<span hidden>in one survey</span>",
        "~~in one survey~~",
        "![in one survey](chart.png)",
        '[more](https://port.example "in one survey")',
        "[^n]\n\n[^n]: in one survey",
        "within one survey",
    ],
)
def test_a_qualification_that_is_not_read_with_the_claim_does_not_count(hiding):
    assert unqualified(f"{HALVED} {hiding}")


@pytest.mark.parametrize(
    "body",
    [
        "In one survey, we read:\n\n> Waits fell. [@a]",
        "> Waits fell. [@a]\n>\n> — In one survey",
        f"In one survey:\n\n- Ships were larger.\n- {HALVED}",
        f"| Found in one survey |\n|---|\n| Ships were larger. |\n| {HALVED} |",
    ],
)
def test_a_lead_in_header_or_attribution_is_read_with_what_it_frames(body):
    assert not unqualified(body)
    assert unqualified(body.replace("one survey", "a way"))


@pytest.mark.parametrize(
    "body",
    [
        f"In one survey, ships were larger.\n\n- {HALVED}",
        f"- In one survey, ships were larger.\n- {HALVED}",
        f"In one survey:\n\n- Ships were larger.\n\n{HALVED}",
    ],
)
def test_a_mere_neighbour_does_not_qualify(body):
    assert unqualified(body)


def test_an_attribution_may_be_possessive_or_lose_its_article():
    assert not unqualified(f"In one survey, by Port Watch’s count: {HALVED}", attributed_to="the Port Watch")


@pytest.mark.parametrize("phrase", ["the", "it is", "的", "."])
def test_a_trivial_phrase_does_not_count(phrase):
    assert unqualified(f"{HALVED} It is the 的.", qualification=phrase)


def test_naming_the_speaker_mends_a_missing_attribution(project):
    project.report("Median waiting time fell by 12% [@port].")
    assert (
        "port authority" in project.gate("checkpoint", "report.md").finding("qualification-missing")["help"]
    )
    project.replace("Median waiting time fell by 12% [", "By the port authority's count, it fell by 12% [")
    project.goes_green()


def as_fact(body, text=HALVED, *others):
    return marked("analysis-as-fact", case_of(body, claims=[{"text": text, "kind": "analysis"}, *others]))


@everywhere
@in_each_language
def test_analysis_may_cite_only_what_an_external_claim_backs(setting, text, mention, limit):
    cited = setting.format(f"{text[:-1]}[@a]{text[-1]}")
    assert len(as_fact(cited, text)) == 1
    assert as_fact(cited, text, {"text": CLAIM, "disposition": "deferred"})
    assert not as_fact(cited, text, {"text": CLAIM})
    assert not as_fact(setting.format(f"{text} Ships came [@a]."), text)


def test_a_citation_in_a_footnote_or_after_the_stop_is_the_sentences():
    assert as_fact(f"{HALVED}[^n]\n\n[^n]: [@a]")
    assert as_fact(f"{HALVED} [@a] Ships came.")


def test_dropping_the_citation_mends_analysis_shown_as_fact(project):
    view = project.claim("view", text=HALVED, kind="analysis", sources=["audit"], attributed_to=None)
    evidence = {"sources": [project.source(), project.audit()], "claims": [project.claim(), view]}
    project.report(f"{SENTENCE} {HALVED[:-1]} [@audit].", **evidence)
    project.ok("checkpoint", "report.md")
    assert project.gate("check").errors == {"analysis-as-fact"}
    project.replace(" [@audit].", ".")
    project.goes_green()


RULES = ["claim-wording-stale", "qualification-missing", "quote-not-in-excerpt", "number-not-in-excerpt"]


@pytest.mark.parametrize(
    "piece", ["“", '"a ', "'a ", ".", "1,", "1 ", "one ", "一", "1万", " <br>", "a. ", "— "]
)
def test_no_run_of_one_thing_stalls_the_rules(piece):
    run = piece * 8_000
    claims = [{"text": HALVED, "disposition": "rejected"}, {"text": CLAIM, "attributed_to": "port"}]
    started = time.process_time()
    case = case_of(f"So {run}x [@a].\n\n> So {run}x [@a]", claims=claims)
    for rule in RULES:
        marked(rule, case)
    assert time.process_time() - started < 3

"""What a reader sees of an invented page, and what only its source has."""

import pytest

from raven_gate.source_result import Query
from raven_gate.sources.formats.html import document
from raven_gate.sources.match import reading
from tests.sources.support import ask

FEES = "Harbour fees rose last year"
SHADOW = "<x-card><template shadowrootmode=open>%s</template>%s</x-card>"


@pytest.fixture(params=[True, False], ids=["whole page", "short cut"])
def judge(request):
    def judge(page, excerpt=FEES):
        result = ask(
            f"<!doctype html><p>Welcome.</p>{page}", Query("", excerpt, needs_context=request.param)
        ).result
        return "weak" if result.hidden else "plain" if result.status == "matched" else "missed"

    return judge


@pytest.mark.parametrize(
    ("style", "verdict"),
    [
        ("display:none", "weak"),
        ("visibility:hidden", "weak"),
        ("text-decoration:red line-through", "weak"),
        ("opacity:0", "weak"),
        ("font-size:0px", "weak"),
        ("color:transparent", "weak"),
        ("position:absolute;left:-9999px", "weak"),
        ("position:absolute;clip:rect(1px, 1px, 1px, 1px)", "weak"),
        ("clip-path:inset(50%)", "weak"),
        ("text-indent:-9999em", "weak"),
        ("max-height:0;overflow:hidden", "weak"),
        ("content:'}';DISPLAY : none", "weak"),
        ("opacity:0.8", "plain"),
        ("opacity:0;transition:opacity 1s", "plain"),
        ("font-size:0.9em", "plain"),
        ("color:transparent;background:red;background-clip:text", "plain"),
        ("left:-9999px", "plain"),
        ("height:0;overflow:hidden;padding-bottom:56%", "plain"),
        ("text-decoration:underline", "plain"),
        ("content:'display:none'", "plain"),
    ],
)
def test_text_that_a_style_keeps_from_a_reader_is_weak(judge, style, verdict):
    assert judge(f'<p style="{style}">{FEES}') == verdict
    assert judge(f"<style>main .x{{{style}}}</style><main><div class=x>{FEES}</div></main>") == verdict
    assert judge(f"<p>Harbour <i>fees</i> rose last year<style>i{{{style}}}</style>") == verdict


@pytest.mark.parametrize(
    ("css", "verdict"),
    [
        ("div{display:none}", "weak"),
        ("@layer a{@media (width >= 600px){#a>p{display:none}}}", "weak"),
        ("#a{color:red;& p{display:none}}", "weak"),
        ("@import url(a;b);p::after,.md\\:off{display:none}", "weak"),
        ("div{visibility:hidden} p{visibility:visible}", "plain"),
        ("div{display:none} p{visibility:visible}", "weak"),
        ("div{display:none} #a{display:block}", "plain"),
        ("div{opacity:0} #a{opacity:1}", "plain"),
        ("@media print{div{display:none}}", "plain"),
        ("/* div{display:none} */ .js div, div:hover{display:none}", "plain"),
        ("body{visibility:hidden} html{opacity:0}", "plain"),
        ("div{font-size:0}", "plain"),
        ("p{font-size:0} #a p{font-size:1rem}", "plain"),
        ("div{opacity:0} #a{transition:opacity 1s}", "plain"),
        ("div{height:0} #a{overflow:hidden}", "weak"),
        ("b{color:red}} .unused{color:red} div{display:none}", "weak"),
        ("b{color:red}} div{display:none}", "plain"),
    ],
)
def test_the_cascade_decides_what_an_ancestor_hides(judge, css, verdict):
    assert judge(f"<style>{css}</style><div id=a><p class='md:off'>{FEES}</p></div>") == verdict


@pytest.mark.parametrize(
    ("page", "excerpt", "verdict"),
    [
        (f"<del><p>{FEES}</p></del>", FEES, "weak"),
        (f"<p><s>{FEES}</s> (repealed)", FEES, "weak"),
        (f"<p><strike>{FEES}</strike><p>{FEES}", FEES, "plain"),
        (f"<style>.x{{display:none}}</style><p class=x>{FEES}<p>{FEES}", FEES, "plain"),
        (f"<style>.x{{display:block}}</style><p class=x hidden>{FEES}", FEES, "plain"),
        ("<style>i{display:inline}</style>Fees <i hidden>never</i> rose", "Fees rose", "missed"),
        ("Fees <del>fell</del> <ins>rose</ins> then", "Fees rose then", "plain"),
        ("Fees <del>fell</del> <ins>rose</ins> then", "Fees fell rose then", "weak"),
        ("Fees <del>fell</del> <ins>rose</ins> then", "Fees fell then", "missed"),
        ("Fees <ins>never</ins> rose", "Fees rose", "missed"),
        ("Fees <b style='user-select:none'>never</b> rose", "Fees never rose", "plain"),
        ("Fees <b style='user-select:none'>never</b> rose", "Fees rose", "weak"),
        ("<span style='float:left'>Home</span> <span>News</span>", "HomeNews", "plain"),
        ("<p>&#xFDD5;<p>Fees rose", "Fees rose", "plain"),
        ("Fees&#xFDD7; rose", "Feesrose", "missed"),
        ("<svg><template shadowrootmode=open></template></svg>Fees rose", "Fees rose", "plain"),
        ("It costs 1<del>0</del><ins>2</ins> euros", "costs 12 euros", "plain"),
        ("<ruby>冬<rp>(</rp><rt>ふゆ</rt><rp>)</rp></ruby>の船", "冬の船", "plain"),
        ("<ruby>冬<rp>(</rp><rt>ふゆ</rt><rp>)</rp></ruby>の船", "冬ふゆの船", "plain"),
        ("<ruby>冬<rp>(</rp><rt>ふゆ</rt><rp>)</rp></ruby>の船", "冬(ふゆ)の船", "plain"),
        ("<ruby>冬<rt>ふゆ</rt></ruby>の船", "冬なつの船", "missed"),
        (SHADOW % (f"<p>{FEES}", ""), FEES, "plain"),
        (
            SHADOW % ("Harbour <slot name=a>x</slot> <slot>", "rose<b slot=a>fees</b>"),
            "Harbour fees rose",
            "plain",
        ),
        (SHADOW % ("Harbour <slot>fees</slot> rose", ""), "Harbour fees rose", "plain"),
        (
            SHADOW % (SHADOW % ("Harbour <slot></slot>", "<slot></slot>"), "fees rose"),
            "Harbour fees rose",
            "plain",
        ),
        (SHADOW % ("No slot", FEES), FEES, "missed"),
        (SHADOW % (f"<style>p{{display:none}}</style><p>{FEES}", ""), FEES, "weak"),
        (SHADOW % ("<style>p{display:none}</style>", "") + f"<p>{FEES}", FEES, "plain"),
    ],
)
def test_a_page_reads_as_it_is_shown(judge, page, excerpt, verdict):
    assert judge(page, excerpt) == verdict


@pytest.mark.parametrize(
    "mark",
    [
        "<sup>7</sup>",
        "<sup><a href=#n>7</a></sup>",
        "<a href=#fn7>7</a>",
        "<a role=doc-noteref>7</a>",
        "<span style='vertical-align:super'>7</span>",
        "<span class=up>7</span><style>.up{vertical-align:super}</style>",
    ],
)
def test_a_footnote_mark_is_no_decimal_and_may_be_left_out(judge, mark):
    page = f"<p>The delay was 14.{mark} It fell to 3,{mark} then rose."
    for false in "The delay was 14.7", "was 14.7 It fell", "It fell to 3,7":
        assert judge(page, false) == "missed"
    for true in "The delay was 14.", "was 14.⁷ It fell", "was 14. It fell to 3, then rose.":
        assert judge(page, true) == "plain"


@pytest.mark.parametrize(
    ("page", "excerpt", "verdict"),
    [
        ("It silted.<sup>[4][5]</sup> Then", "It silted. Then", "plain"),
        ("It silted<sup><a href=#cite-4>4</a></sup> up", "It silted up", "plain"),
        ("It took 14.<sup>7</sup>5 came", "It took 14.5", "missed"),
        ("<sup>7</sup>.5 ships", "7.5 ships", "missed"),
        ("about 10<sup>6</sup> tonnes", "about 10 tonnes", "missed"),
        ("covers 5 km<sup>2</sup> now", "covers 5 km now", "missed"),
        ("It is safe<sup>[disputed]</sup> now", "It is safe now", "missed"),
        ("See <a href=#fn7>7</a> and 2.<a href=#s3>3</a>", "See 7 and 2.3", "plain"),
        ("about <sup>3</sup>/<sub>4</sub> of it", "about 3/4 of it", "plain"),
    ],
)
def test_only_a_footnote_mark_may_be_left_out(judge, page, excerpt, verdict):
    assert judge(page, excerpt) == verdict


@pytest.mark.parametrize(
    ("css", "excerpt", "verdict"),
    [
        ("", "HomeNews", "missed"),
        ("li{float:left}", "HomeNews Fees", "plain"),
        ("li{float:left}", "Home NewsFees", "plain"),
        ("li{display:inline-block}", "Home NewsFees", "plain"),
        ("li{display:inline-block}", "HomeNews", "missed"),
        ("li{display:inline}", "Fees12 34", "plain"),
        ("li{display:inline}", "1234", "missed"),
        ("ul{display:flex} li{float:left}", "NewsFees", "missed"),
    ],
)
def test_blocks_that_share_a_line_may_be_copied_without_a_space(judge, css, excerpt, verdict):
    page = f"<style>{css}</style><ul><li>Home</li> <li>News</li><li>Fees</li><li>12</li><li>34</li></ul>"
    assert judge(page, excerpt) == verdict


def test_no_passage_that_is_hidden_or_struck_is_offered():
    page = f"<style>.x{{display:none}}</style><p class=x>{FEES}<p><del>{FEES}</del><p>Harbour fees fell"
    assert [each.text for each in ask(page, Query("", FEES, candidates=3)).candidates] == [
        "Harbour fees fell"
    ]
    markdown = ask(page, Query("", whole_page=True)).markdown
    assert markdown == f"~~{FEES}~~\n\nHarbour fees fell"


def test_a_huge_page_keeps_its_metadata_and_its_text_once_its_tree_is_freed(monkeypatch):
    monkeypatch.setattr(document, "_HUGE_BYTES", 100)
    monkeypatch.setattr(reading, "_CHUNK", 10)
    page = (
        f"<meta name=date content=2026-03><h1>Annual report</h1>{'<p>Silt  returns.' * 9}<p>{FEES}<p hidden>x"
    )
    result = ask(page, Query("", f"Silt returns. {FEES}", title="Annual report", as_of="2026")).result
    assert (result.passage.locator, result.shows_title, result.shows_date) == ("Annual report", True, True)
    assert ask(page, Query("", FEES.replace("rose", "fell"))).result.status == "mismatch"
    assert ask(page, Query("", whole_page=True)).markdown.endswith(f"Silt returns.\n\n{FEES}")

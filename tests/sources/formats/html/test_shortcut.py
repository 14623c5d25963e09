"""The short cut and the CSS filter change no result. Every page here is invented."""

import random
import re

import pytest

from raven_gate.sources.download import Download
from raven_gate.sources.formats.detect import open_document
from raven_gate.sources.formats.html import likely_parts, sheets, styles
from raven_gate.sources.formats.html.document import HtmlDocument
from raven_gate.sources.match.excerpts import verify
from raven_gate.sources.unread import UnreadError

WORDS = """fees rose port silt never 14 7 500 000 million . , - ( ) 港口 吞吐 it’s [1] Ships""".split()
TAGS = """p p p div div li h2 td span span a a b sup sub del s rt details summary dialog script noscript
x-y br img""".split()
ATTRIBUTES = [""] * 6 + ["class=a", "class=b", 'class="a b"', "id=i", "hidden", "open", "href=#fn1", "alt=x"]
STYLES = """display:none display:block display:inline display:inline-block display:flex float:left
position:absolute visibility:hidden visibility:visible opacity:0 opacity:1 opacity:0;transition:all
font-size:0 left:-999px height:0;overflow:hidden clip:rect(0,0,0,0) text-decoration:line-through
vertical-align:super text-transform:uppercase color:transparent DISPLAY:NONE display:none!important
display:/**/none content:'}';display:none content:'{';display:block color:red user-select:none""".split()
STYLES += [
    "height:0",
    "overflow:hidden",
    "transition:all",
    "font-size:9px",
    "left:0",
    "display : none",
    "float : left",
]
SELECTORS = r"""p div span a b br sup * .a .b .a.b #i div>.a .a>* p+p .a~.b [hidden] :not(.a) li:first-child
.a:hover .b::before,.a body :is(.a,.b)>span .\61""".split()
SELECTORS += [".a .b", "div p", "/* } */ .a", ".a, .zz"]
GROUPS = ["%s"] * 6 + [
    "@media print{%s}",
    "@media screen{%s}",
    "@import 'a;b';%s",
    "/* %s */",
    "div{%s}",
    "%s}",
]
RULES = ["%s{%s}"] * 8 + ["%s{%s;x{}}", "%s{x{}%s}", "%s{@media screen{%s}}", "%s{&{%s}}", "%s{%s"]


def markup(chance, depth):
    if not depth or chance.random() < 0.45:
        return "".join(chance.choice(WORDS) + chance.choice(["", " ", " ", " ", "\n"]) for _ in range(3))
    tag, attributes = chance.choice(TAGS), chance.choice(ATTRIBUTES)
    if chance.random() < 0.1:
        attributes += f' style="{chance.choice(STYLES)}"'
    children = "".join(markup(chance, depth - 1) for _ in range(chance.randint(0, 3)))
    return f"<{tag} {attributes}>{children}</{tag}>"


def page_and_excerpts(seed):
    chance = random.Random(seed)
    sheet = "".join(
        chance.choice(GROUPS) % (chance.choice(RULES) % (chance.choice(SELECTORS), chance.choice(STYLES)))
        for _ in range(chance.randint(0, 4))
    )
    body = "".join(markup(chance, 4) for _ in range(4))
    excerpts = []
    for text in HtmlDocument(body, "").whole.flat, re.sub("<[^>]*>", "", body):
        words = text.split()
        for start in chance.sample(range(len(words)), min(4, len(words))):
            excerpts.append(" ".join(words[start : start + chance.randint(1, 4)]))
    return f"<!doctype html><style>{sheet}</style><body>{body}", excerpts


def verdict(result):
    return result.status, result.hidden, result.title_only


@pytest.mark.parametrize("large", [20_000, 30])
def test_the_short_cut_gives_the_status_and_weakness_of_the_whole_page(monkeypatch, large):
    monkeypatch.setattr(likely_parts, "_LARGE", large)
    settled = weak = 0
    for seed in range(400):
        page, excerpts = page_and_excerpts(seed)
        whole, untouched = HtmlDocument(page, ""), HtmlDocument(page, "")
        for excerpt in excerpts:
            expected = verify(whole, excerpt)
            weak += expected.hidden
            if untouched.quick_match(excerpt):
                settled += 1
                assert verdict(verify(untouched, excerpt, needs_context=False)) == verdict(expected), seed
    assert settled > 500
    assert weak > 100


def test_dropping_rules_before_parsing_changes_no_reading(monkeypatch):
    pages = [page_and_excerpts(seed)[0] for seed in range(400)]
    filtered = [HtmlDocument(page, "").displayed.text for page in pages]
    monkeypatch.setattr(sheets.Sheets, "declared", lambda self, _: styles.declared_by(self.texts, self._root))
    assert [HtmlDocument(page, "").displayed.text for page in pages] == filtered


@pytest.mark.parametrize(
    "page",
    [
        "<style>.menu{display:none} b{float:left}</style><p>No, <a>harbour fees</a>, they say, r&#111;se.",
        "<table><tr><td>No, harbour fees,<td>they say, rose.</table>",
        "<p>Other words</p>No, harbour <i>fees</i>, they say,\n rose.<br>More",
    ],
)
def test_an_ordinary_match_lays_out_no_whole_page_and_parses_no_css(monkeypatch, page):
    monkeypatch.delattr(HtmlDocument, "_layout")
    monkeypatch.delattr(sheets.Sheets, "declared")
    result = verify(HtmlDocument(page, ""), "harbour fees, they say, rose", needs_context=False)
    assert (result.status, result.lead_in) == ("matched", "No, ")


@pytest.mark.parametrize("css", ["b{display:block}", "p{display:flex}", "b{display : table}"])
def test_the_short_cut_does_not_fuse_words_that_a_sheet_parts(css):
    page = HtmlDocument(f"<style>{css}</style><p>Fees rose<b>Port news</b>", "")
    assert not page.quick_match("Fees rosePort news")
    assert page.quick_match("Fees rose Port news")


def test_the_short_cut_does_not_cut_a_number_that_begins_before_the_block():
    page = HtmlDocument("<style>div{display:inline-block}</style>Fees rose by 14 <div>000 a year</div>", "")
    assert verify(page, "000 a year", needs_context=False).status == "mismatch"


def test_the_short_cut_does_not_level_a_sign_that_hiding_a_block_lowers():
    page = HtmlDocument("<style>i{display:none}</style><p>Fees<sub><i><br></i>14 -never</sub> rose", "")
    assert not page.quick_match("-never rose")
    assert verify(page, "-never rose").status == "matched"


@pytest.mark.parametrize("needs_context", [True, False])
@pytest.mark.parametrize(("style", "is_hidden"), [("transition:all 1s", False), ("margin:0", True)])
def test_text_that_its_own_style_fades_in_is_in_plain_sight(style, is_hidden, needs_context):
    page = HtmlDocument(f'<style>p{{opacity:0}}</style><p style="{style}">Harbour fees rose.', "")
    assert verify(page, "Harbour fees rose.", needs_context).hidden is is_hidden


@pytest.mark.parametrize("needs_context", [True, False])
def test_stray_bytes_in_a_utf8_page_read_as_a_browser_shows_them(needs_context):
    page = b"\xef\xbb\xbf<p class=\xe2>Caf\xc3\xa9 fees r\xf6se \xe2\x80<b>\x94 again"
    document = open_document(Download("", "text/html; charset=utf-8", "", page), 999)
    assert verify(document, "Café fees r\ufffdse \ufffd\ufffd again", needs_context).status == "matched"
    assert verify(document, "Café fees rse", needs_context).status != "matched"


@pytest.mark.parametrize("width", [5, 31, 37])
def test_nesting_past_the_limit_is_refused_however_the_markup_repeats(width):
    tag = "<b".ljust(width - 1) + ">"
    assert HtmlDocument(f" {tag * 19_000}Fees rose.", "").displayed.text == "Fees rose."
    with pytest.raises(UnreadError, match="more than 20,000 deep"):
        HtmlDocument(f" {tag * 20_001}Fees rose.", "")

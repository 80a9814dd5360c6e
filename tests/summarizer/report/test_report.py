"""The report in headless Chromium."""

import io
import os
import re
import shutil
from dataclasses import fields, replace
from datetime import date, datetime

import pytest

from compressor.types import Compression, Length, TokenDecision
from summarizer.report import markup, write_report
from summarizer.stored import AuditedArticle, RejectedInput, RunLog, RunStatistics, StoredArticle
from summarizer.types import Brief, BriefSentence, Summary

MARKUP = """</script><img src=x onerror="document.title='ran'"><!--&amp;{{7*7}}"""
NOON = datetime(2026, 12, 25, 12)
RUN = RunLog(
    **{field.name: 0 for field in fields(RunLog)}
    | {
        "run_id": 7,
        "run_date": date(2026, 12, 25),
        "status": "complete",
        "signature": "version=1|rates=paper",
    }
    | {"started_at": NOON, "finished_at": NOON, "source_words": 12345}
)
STATISTICS = RunStatistics(
    lengths=[(5, 3, 3, 10), (20, 11, 11, 4)],
    solve_ms=[0.0, 1.5, 900.0],
    reasons=[("relaxed", "negation", 1)],
    rejections={},
    first_rejections=[],
)
NOTHING = RunStatistics(lengths=[], solve_ms=[], reasons=[], rejections={}, first_rejections=[])


def article(number, subject="Otters", status="optimal", **changes):
    """Its one sentence keeps its subject and verb."""
    words = [subject, "swam", "far", "upstream", f"story{number}x"]
    tokens = tuple(TokenDecision(word, n < 2, 1 - n / 4, 0.0, "score") for n, word in enumerate(words))
    text, short = " ".join(words), f"{subject} swam"
    sentence = Compression(text, short, tokens, Length(2, 3), status, "negation")
    row = {field.name: None for field in fields(StoredArticle)} | {"version": 1, "external_id": f"id{number}"}
    row |= {"document_id": number, "title": f"Title {number}", "source": f"/feeds/{number % 2}.rss"}
    row |= {"source_words": 5, "summary": short, "summary_words": 2, "brief": short, "brief_words": 2}
    result = Summary(short, (sentence,), Brief(short, (BriefSentence(0, short, sentence.keep),)))
    return AuditedArticle(StoredArticle(**row | changes), result)


def html_of(articles, run=RUN, statistics=STATISTICS):
    write_report(file := io.StringIO(), replace(run, articles=len(articles)), statistics, articles)
    return file.getvalue()


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or missing("chromium on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("the playwright package")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, and fails the test if it raises an error or asks for any other file."""
    faults, pages = [], []

    def visit(html, fragment="", **options):
        (path := tmp_path / "report.html").write_text(html, encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on(
            "request", lambda request: request.url.startswith(path.as_uri()) or faults.append(request.url)
        )
        page.goto(path.as_uri() + fragment)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults


def titles_once(page, place):
    page.locator(f"#range:text-is('{place}')").wait_for()
    return page.locator("article h3").all_text_contents()


def test_an_article_is_a_shaded_redline_beside_its_brief(visit):
    page = visit(html_of([article(1, status="relaxed", url="https://news.example/1")]))
    assert "12,345" in page.inner_text("#counts")
    assert page.locator("#plots img").evaluate_all("all => all.map(i => i.naturalWidth > 0)") == [True, True]
    assert page.inner_text("li p") == "Otters swam far upstream story1x"
    assert page.inner_text("li del") == "far upstream story1x"
    assert page.inner_text("li small") == "relaxed: negation"
    assert page.get_attribute("h3 a", "href") == "https://news.example/1"
    assert "line-through" in page.locator("li del").evaluate("e => getComputedStyle(e).textDecorationLine")
    blues = page.locator("li span").evaluate_all(
        r"all => all.map(e => +getComputedStyle(e).backgroundColor.match(/\d+/g)[2])"
    )
    assert blues == sorted(set(blues)) and len(blues) == 3  # the more salient, the deeper the yellow
    redline, brief = (page.locator(part).bounding_box() for part in ("article ol", "article aside"))
    assert brief["x"] >= redline["x"] + redline["width"] and abs(brief["y"] - redline["y"]) < 5


def test_on_a_phone_a_rejected_input_has_the_whole_width(visit):
    rejected = RejectedInput(
        location="wire.rss", title="Otters", reason_code="empty", reason="It has no text"
    )
    statistics = replace(STATISTICS, rejections={"empty": 1}, first_rejections=[rejected])
    page = visit(html_of([article(1)], statistics=statistics), viewport={"width": 375, "height": 700})
    boxes = [cell.bounding_box() for cell in page.locator("#rejects td").all()]
    assert boxes and len({box["x"] for box in boxes}) == 1


def test_an_untitled_article_is_headed_by_its_opening_words(visit):
    page = visit(html_of([article(1, title=None, source_text="Otters swam.")]))
    assert page.inner_text("article h3") == "Otters swam."
    page.fill("#search", "id1")
    assert titles_once(page, "1–1 of 1") == ["Otters swam."]


def test_markup_in_any_field_stays_text(visit):
    hostile = article(1, MARKUP, title=MARKUP, source=MARKUP, url="javascript:document.title='ran'")
    rejected = RejectedInput(location=MARKUP, title=MARKUP, reason_code="malformed", reason=MARKUP)
    statistics = replace(STATISTICS, rejections={"malformed": 1}, first_rejections=[rejected])
    page = visit(
        html_of([hostile, article(2)], replace(RUN, signature=MARKUP), statistics),
        viewport={"width": 360, "height": 700},
    )
    assert page.inner_text("#rejects").count(MARKUP) == 3
    for search, place in (("", "1–2 of 2"), (MARKUP, "1–1 of 1")):  # as written, and then as unpacked
        page.fill("#search", search)
        assert titles_once(page, place)[0] == MARKUP
        assert all(MARKUP in page.inner_text(part) for part in ("li p", "aside p"))
        assert page.locator("#articles img, h3 a").count() == 0
    assert page.title() == "Bluepencil run 7, 2026-12-25"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_pages_filters_and_links_reach_every_article(visit):
    articles = [article(n, status="relaxed" if n % 40 == 0 else "optimal") for n in range(1, 131)]
    page = visit(html_of(articles), "#document-120")
    assert titles_once(page, "101–130 of 130")[0] == "Title 101"
    assert page.is_disabled("#next")
    page.click("#previous")
    assert titles_once(page, "51–100 of 130") == [f"Title {n}" for n in range(51, 101)]
    page.select_option("#status", "relaxed")
    assert titles_once(page, "1–3 of 3") == ["Title 40", "Title 80", "Title 120"]
    page.select_option("#source", label="/feeds/1.rss")
    assert titles_once(page, "No matches") == []
    page.select_option("#status", "")
    assert titles_once(page, "1–50 of 65")[:2] == ["Title 1", "Title 3"]
    page.fill("#search", "STORY129x otters")
    assert titles_once(page, "1–1 of 1") == ["Title 129"]
    page.fill("#search", "brief")  # a label, and in no article
    assert titles_once(page, "No matches") == []


def test_the_search_takes_phrases_ids_and_addresses_and_ignores_accents(visit):
    page = visit(html_of([article(1, title="Zürich", url="https://news.example/lake"), article(2)]))
    for search, titles in (
        ("zurich", ["Zürich"]),
        ('"swam far"', ["Zürich", "Title 2"]),
        ("id2", ["Title 2"]),
        ('"far swam"', []),
        ("example/lake", ["Zürich"]),
    ):
        page.fill("#search", search)
        assert titles_once(page, f"1–{len(titles)} of {len(titles)}" if titles else "No matches") == titles


def test_a_keyboard_reaches_the_reasons_and_keeps_its_place(visit):
    page = visit(html_of([article(n) for n in range(60)]))
    shown = "e => getComputedStyle(e, '::after').content"
    assert page.locator("li del").first.evaluate(shown) == "none"
    page.press("#why", "Space")
    assert "Deleted by" in page.locator("li del").first.evaluate(shown)
    page.press("#next", "Enter")
    titles_once(page, "51–60 of 60")
    assert page.evaluate("document.activeElement.id") == "page"


def test_a_cut_that_the_score_chose_names_no_constraint():
    (sentence,) = article(1).result.sentences

    def redline(*reasons):
        cut = (replace(token, reason=name) for token, name in zip(sentence.tokens[2:], reasons, strict=True))
        return markup.redline(replace(sentence, tokens=(*sentence.tokens[:2], *cut)))

    assert 'Deleted by: score"' in redline("modifier-needs-head", "score", "name")
    assert 'Deleted by: conjunction, name"' in redline("conjunction", "name", "name")


def test_a_printed_page_says_which_part_it_is(visit):
    page = visit(html_of([article(n) for n in range(60)]))
    page.emulate_media(media="print")
    assert [page.is_visible(part) for part in ("#range", "#key", "#next")] == [True, True, False]


def luminance(page, selector, part):
    """As WCAG 2 defines it."""
    colour = page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{part}")
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (int(number) / 255 for number in re.findall(r"\d+", colour))
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_dark_theme_is_legible_and_prints_light(visit):
    page = visit(html_of([article(1)]), color_scheme="dark")
    inks = [luminance(page, part, "color") for part in ("li p", "li del", "h1 b")]
    grounds = [luminance(page, part, "backgroundColor") for part in ("body", "aside", "#controls", ".s4")]
    assert min(inks[:2]) + 0.05 >= 4.5 * (max(grounds) + 0.05)
    assert inks[2] + 0.05 >= 4.5 * (grounds[0] + 0.05)
    page.emulate_media(media="print")
    assert luminance(page, "body", "backgroundColor") == pytest.approx(1)


def test_a_result_that_was_replaced_says_so(visit):
    page = visit(html_of([article(1, is_current=0), article(2, is_current=1)]))
    assert ["replaced" in text for text in page.locator("article header").all_inner_texts()] == [True, False]


def test_the_first_page_needs_no_script(visit):
    page = visit(html_of([article(n) for n in range(60)]), java_script_enabled=False)
    assert page.locator("article").count() == 50
    assert "only the first 50" in page.inner_text("noscript")


def test_an_unfinished_run_without_a_token_audit_shows_what_it_has(visit):
    whole = article(1)
    result = replace(whole.result, sentences=(replace(whole.result.sentences[0], tokens=()),), brief=None)
    page = visit(
        html_of([replace(whole, result=result)], replace(RUN, status="compressing", finished_at=None))
    )
    assert page.inner_text("li del") == "far upstream story1x"
    assert "No token audit" in page.inner_text("article")
    assert page.inner_text("aside") == "No brief"
    assert "compressing" in page.inner_text(".notice")


def test_a_run_without_articles_has_a_report(visit):
    assert "no articles" in visit(html_of([], replace(RUN, signature=None), NOTHING)).inner_text("#articles")


def test_the_same_run_gives_the_same_file():
    assert html_of([article(1)]) == html_of([article(1)])

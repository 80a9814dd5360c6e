import csv
import io
import json
from dataclasses import fields
from datetime import date, datetime
from xml.etree import ElementTree

import feedparser
import pytest

from summarizer import export
from summarizer.stored import StoredArticle

NOON = datetime(2026, 12, 25, 12, 0, 0, 5)


def article(number=1, **changes):
    row = {field.name: None for field in fields(StoredArticle)} | {
        "article_id": number,
        "document_id": number,
        "run_id": 1,
    }
    row |= {"run_date": date(2026, 12, 25), "first_seen_at": NOON, "brief": "Otters swam.", "is_current": 1}
    return StoredArticle(**row | changes)


def written(write, articles, **options):
    write(articles, file := io.StringIO(newline=""), **options)
    return file.getvalue()


def csv_rows(articles):
    text = written(export.write_csv, articles)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def atom(articles, url=None):
    options = {"run_id": 1, "run_times": {1: NOON}, "title": "Briefs", "name": "news", "url": url}
    text = written(export.write_atom, articles, **options).encode()
    ElementTree.fromstring(text)
    return feedparser.parse(text)


def test_json_lines_hold_the_text_as_it_is():
    text = '=1+1\n\n“Café”\u2028\x85"'
    (line,) = written(export.write_jsonl, [article(source_text=text)]).splitlines()
    row = json.loads(line)
    assert (row["source_text"], row["title"]) == (text, None)
    assert (row["run_date"], row["first_seen_at"]) == ("2026-12-25", "2026-12-25T12:00:00Z")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, "'" + text) for text in ("=1+1", "+1", "-2 at dawn", "@SUM(A1)", "  =1", "\tx", "＝1")),
        ("Prices;=1+1", "Prices;'=1+1"),
        ("Prices\n@SUM(A1)", "Prices\n'@SUM(A1)"),
        *(
            (text, text)
            for text in ('Café, "quoted"; -2 at dawn', "List:\n- one\n- two (or so)", "a = b", "")
        ),
    ],
)
def test_no_cell_is_a_formula(text, cell):
    (row,) = csv_rows([article(title=text, external_id=text)])
    assert row["title"] == row["external_id"] == cell


def test_a_text_too_long_for_a_cell_is_cut_with_a_warning(caplog):
    (row,) = csv_rows([article(source_text="a" + "🦦" * 20_000)])
    assert row["source_text"] == "a" + "🦦" * 16_382 + "…"
    assert "source_text of document 1" in caplog.text


def test_the_feed_holds_each_brief_as_text_newest_first(caplog):
    brief = "<b>Fish & chips</b>\x0b cost ]]> £5"
    feed = atom(
        [
            article(1, published_at=datetime(2026, 1, 2), title="Old", url="https://news.example/?a=1&b=2"),
            article(2, brief=brief, url="javascript:void(0)"),
            article(3, brief=None),
        ],
        url="https://news.example/briefs.atom",
    )
    assert (feed.version, feed.bozo, feed.feed.id) == ("atom10", False, "https://news.example/briefs.atom")
    new, old = feed.entries
    assert (new.content[0].type, new.content[0].value) == ("text/plain", brief.replace("\x0b", " "))
    assert new.title and "links" not in new
    assert (old.title, old.link, old.published) == (
        "Old",
        "https://news.example/?a=1&b=2",
        "2026-01-02T00:00:00Z",
    )
    assert "1 of 3 articles have no brief" in caplog.text


def test_a_correction_replaces_its_entry():
    original, correction = article(is_current=0), article(document_id=2, brief="Otters dived.")
    (before,), (after,) = atom([original]).entries, atom([original, correction]).entries
    assert (after.id, after.content[0].value) == (before.id, "Otters dived.")
    assert atom([article(2)]).entries[0].id != before.id

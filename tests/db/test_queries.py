"""Reading runs back: from Python, and by the queries that docs/queries.md gives to users."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
import sqlalchemy as sa

from db import queries, runs, schema, shards
from db.database import DatabaseError
from summarizer.sources.records import Article, Rejection

PAGE = Path(__file__).resolve().parents[2] / "docs" / "queries.md"
FERRY = "Ferry returns to the harbour today"
BRIDGE = "Old bridge closes for the winter"
CORRECTED = "Old bridge reopens for the winter"
OTTERS = "Otters swim up the river"
EMPTY = Rejection(location="entry 9", reason_code="empty", reason="no text", title="Photos")
DOWN = Rejection(location="wire.rss", reason_code="unreachable", reason="timed out", whole_source=True)


def article(text, name):
    return Article(location=name, text=text, id=name, title=name, url=f"https://news.example/{name}")


@pytest.fixture
def nights(store):
    """Run 1 has two articles, run 2 a correction and a new one, and run 3 only a failed feed."""
    store.night([article(FERRY, "ferry"), article(BRIDGE, "bridge"), EMPTY], source="wire.rss", day=24)
    store.night([article(CORRECTED, "bridge"), article(OTTERS, "otters"), EMPTY], source="wire.rss")
    store.night([DOWN], source="wire.rss")
    relax = schema.sentences.update().filter_by(source_text=OTTERS).values(status="relaxed", reason="object")
    with store.database.transaction() as connection:
        connection.execute(relax)
    return store


# For each heading: the columns that are checked, and their rows.
ANSWERS = {
    "Last night's briefs": ("title brief", {("bridge", "Old bridge"), ("otters", "Otters swim")}),
    "Search": ("article_id title", {(2, "bridge")}),
    "An article, sentence by sentence": ("source_text compressed_text", {(FERRY, "Ferry returns")}),
    "Where a brief came from": ("text sentence_position source_text", {("Ferry returns", 0, FERRY)}),
    "Why a word went": ("text reason", {(word, "score") for word in FERRY.split()[2:]}),
    "All relaxed sentences": ("reason compressed_text", {("object", "Otters swim")}),
    "The most deleted words": (
        "word deleted",
        {("the", 2), ("reopens", 1), ("for", 1), ("winter", 1), ("up", 1), ("river", 1)},
    ),
    "How much each source is shortened": ("source articles percent_kept", {("wire.rss", 3, 35)}),
    "A feed's failures": ("reason_code reason", {("empty", "no text"), ("unreachable", "timed out")}),
    "Feeds that are down": ("source consecutive_failures last_error", {("wire.rss", 1, "timed out")}),
    "Corrected articles": ("article_id version", {(2, 1), (2, 2)}),
    "Recent runs": ("run_id articles failed_sources", {(1, 2, 0), (2, 2, 0), (3, 0, 1)}),
}


def test_the_documented_queries_give_the_right_rows(nights):
    text = PAGE.read_text(encoding="utf-8")
    documented = re.findall(r"^## (.+?)\n.*?```sql\n(.*?)```", text, re.MULTILINE | re.DOTALL)
    assert [heading for heading, _ in documented] == list(ANSWERS)
    assert text.count("```sql") == len(ANSWERS)
    with nights.database.connect() as connection:
        for heading, query in documented:
            columns, expected = ANSWERS[heading]
            rows = [tuple(row) for row in connection.execute(sa.text(query)).columns(*columns.split())]
            assert sorted(rows) == sorted(expected), heading


def test_the_default_run_is_the_latest_with_articles(nights):
    def found(**wanted):
        return [run.run_id for run in queries.find_runs(nights.database, **wanted)]

    assert (found(), found(run_id=3), found(run_date=date(2026, 12, 24))) == ([2], [3], [1])
    for missing in ({"run_id": 4}, {"run_id": 10**30}, {"run_date": date(2026, 1, 1)}):
        with pytest.raises(DatabaseError, match="has no run"):
            found(**missing)


def test_an_article_is_found_by_any_of_its_ids(nights):
    def text(column, value, run_id=None):
        return queries.find_article(nights.database, column, value, run_id=run_id).source_text

    assert text("article_id", 2) == text("external_id", "bridge") == CORRECTED
    assert text("document_id", 2) == text("article_id", 2, run_id=1) == BRIDGE
    with pytest.raises(DatabaseError, match=r"run 1 of .* no summary with external_id 'otters'"):
        text("external_id", "otters", run_id=1)
    nights.night([Article(location="x", text="Quite another story altogether", id="otters")], source="other")
    with pytest.raises(DatabaseError, match="articles 3, 4 all have"):
        text("external_id", "otters")


def test_results_come_back_as_they_were_stored(store, monkeypatch):
    monkeypatch.setattr(queries, "_PAGE", 2)
    texts = [FERRY, BRIDGE, OTTERS, "Snow closes every school"]
    run_id = store.freeze([Article(location=text, text=text) for text in texts], shard_size=3)
    stored = [summary for _, summary in store.summarized(run_id, 0) + store.summarized(run_id, 1)]
    store.compress(run_id, 0)
    assert [audited.result for audited in queries.audited_articles(store.database, run_id)] == stored[:3]
    assert [found.source_text for found in queries.articles(store.database, run_id)] == texts[:3]

    store.compress(run_id, 1, token_audit=False)
    assert not shards.unfinished_shards(store.database, run_id)
    runs.complete_run(store.database, run_id)
    (last,) = queries.audited_articles(store.database, run_id, [4])
    assert last.result.sentences == (replace(stored[3].sentences[0], tokens=(), heads=()),)
    assert last.result.brief == stored[3].brief


def test_a_runs_statistics_are_its_own(nights):
    first, second, third = (queries.run_statistics(nights.database, run_id) for run_id in (1, 2, 3))
    assert (first.lengths, list(first.solve_ms), first.reasons) == ([(6, 2, 2, 2)], [3.0, 3.0], [])
    assert second.reasons == [("relaxed", "object", 1)]
    assert first.rejections == second.rejections == {"empty": 1}
    assert [rejected.reason for rejected in third.first_rejections] == ["timed out"]

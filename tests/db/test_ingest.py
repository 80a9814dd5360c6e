from dataclasses import replace

import pytest

from db import ingest, invocations
from summarizer.sources import Article, Rejection

FERRY = Article(
    location="1", id="a", url="https://news.example/a", title="Ferry", text="Ferry service resumes on Monday"
)
CORRECTED = replace(FERRY, title="Ferry late", text="Ferry service resumes on Tuesday")
OTTERS = Article(location="2", id="b", title="Otters", text="Otters return to the upper river")
TITLE_ONLY = Rejection(location="3", reason_code="empty", reason="no text", title="Weather")
DOWN = Rejection(location="feed", reason_code="unreachable", reason="gone", whole_source=True)


def test_unchanged_input_adds_no_rows(store):
    views = ["article_summaries", "sentence_audit", "token_audit", "rejected_inputs", "article_sightings"]
    store.night([FERRY, OTTERS, TITLE_ONLY], day=24)
    before = [store.rows(f"SELECT count(*) FROM {view}") for view in views]
    reading = store.night([replace(TITLE_ONLY, location="1"), OTTERS, FERRY])
    assert (reading.new, reading.repeats, reading.rejected) == (0, 2, 1)
    assert [store.rows(f"SELECT count(*) FROM {view}") for view in views] == before
    assert store.rows("SELECT run_id, last_run_id FROM rejected_inputs") == [(1, 2)]


def test_a_repeat_under_another_id_in_another_feed_is_a_sighting(store):
    store.night([FERRY])
    store.night([replace(FERRY, id="z", text=FERRY.text.replace(" ", "  "))], source="other")
    assert store.rows("SELECT source FROM article_summaries") == [("feed",)]
    assert store.rows("SELECT article_id, source, external_id FROM article_sightings ORDER BY 2") == [
        (1, "feed", "a"),
        (1, "other", "z"),
    ]


def test_a_correction_shows_once_it_is_summarized_and_the_old_audit_stays(store):
    store.night([FERRY])
    run_id = store.freeze([CORRECTED])
    current = "SELECT article_id, version, title FROM article_summaries"
    assert store.rows(current) == [(1, 1, "Ferry")]
    store.compress(run_id, 0)
    assert store.rows(current) == [(1, 2, "Ferry late")]
    assert store.rows("SELECT version, is_current FROM summary_history ORDER BY 1") == [(1, 0), (2, 1)]
    assert store.rows("SELECT document_id FROM sentence_audit ORDER BY 1") == [(1,), (2,)]


def test_the_newest_version_wins_whichever_shard_ends_last(store):
    run_id = store.freeze([FERRY, CORRECTED], shard_size=1)
    store.compress(run_id, 1)
    store.compress(run_id, 0)
    assert store.rows("SELECT version FROM article_summaries") == [(2,)]


def test_an_id_used_again_for_another_story_hides_nothing(store):
    store.night([FERRY, replace(OTTERS, id=FERRY.id)])
    assert store.rows("SELECT title, version FROM article_summaries ORDER BY 1") == [
        ("Ferry", 1),
        ("Otters", 1),
    ]


def test_the_external_id_falls_back_on_the_url_and_then_on_a_hash(store):
    store.night([replace(FERRY, id=None), replace(OTTERS, id=None)])
    (url,), (digest,) = store.rows("SELECT external_id FROM article_summaries ORDER BY document_id")
    assert url == FERRY.url
    assert len(bytes.fromhex(digest)) == 16


def test_source_health_counts_failures_until_a_success(store):
    health = "SELECT last_status, consecutive_failures, last_error FROM source_health"
    store.night([DOWN], day=23)
    store.night([DOWN], day=24)
    assert store.rows(health) == [("failed", 2, "gone")]
    assert store.rows("SELECT count(*) FROM rejected_inputs") == [(2,)]
    store.night([FERRY])
    assert store.rows(health + " WHERE last_new_article_at = last_success_at") == [("ok", 0, None)]


def test_an_interrupted_ingest_goes_on_in_the_same_run(store, monkeypatch):
    monkeypatch.setattr(ingest, "BATCH_ENTRIES", 1)

    def cut_short():
        yield from [FERRY, OTTERS]
        raise KeyboardInterrupt

    first = store.begin()
    with pytest.raises(KeyboardInterrupt):
        ingest.ingest(store.database, first, "feed", cut_short(), state="etag")
    assert store.rows("SELECT count(*) FROM documents") == [(1,)]
    assert not ingest.has_read(store.database, first.id, "feed")
    assert ingest.source_state(store.database, "feed") is None
    assert invocations.interrupted_runs(store.database, store.begin(day=26), will_ingest=True) == [1]
    second = store.begin()
    assert invocations.interrupted_runs(store.database, second, will_ingest=True) == []
    ingest.ingest(store.database, second, "feed", [FERRY, OTTERS], state="etag")
    assert ingest.source_state(store.database, "feed") == "etag"
    assert store.rows("SELECT run_id FROM results") == [(1,), (1,)]


def test_a_frozen_run_takes_no_more_documents(store):
    late = store.begin()
    store.freeze([FERRY])
    ingest.ingest(store.database, late, "feed", [OTTERS])
    assert store.rows("SELECT run_id FROM results ORDER BY id") == [(1,), (2,)]
    assert invocations.own_runs(store.database, late) == [1, 2]

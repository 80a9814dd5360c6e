from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from db import identity, ingest, invocations
from db.schema import metadata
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


def test_tracking_parameters_change_neither_an_article_nor_its_sighting(store):
    def tracked(article, url):
        return replace(article, id=url, url=url)

    store.night([tracked(FERRY, "https://news.example/a?page=1&utm_source=rss")])
    store.night([tracked(FERRY, "https://news.example/a?utm_source=mail&page=1&fbclid=7")])
    assert store.rows("SELECT count(*) FROM article_sightings") == [(1,)]
    store.night([tracked(CORRECTED, "http://www.news.example/a/?page=1#xtor=RSS-3")])
    assert store.rows("SELECT article_id, version FROM article_summaries") == [(1, 2)]


@pytest.mark.parametrize(
    "other",
    [
        replace(OTTERS, url=FERRY.url, title=FERRY.title),  # a daily column under one title and link
        replace(FERRY, url="https://news.example/b", title="Bus", text="Coach service resumes on Friday"),
        replace(CORRECTED, id="b", url=f"{FERRY.url}?story=2"),
    ],
)
def test_another_story_that_shares_some_names_is_no_correction(store, other):
    store.night([FERRY, other])
    assert store.rows("SELECT version FROM article_summaries") == [(1,), (1,)]


def test_an_entry_without_names_corrects_the_one_in_its_place_only_if_nearly_the_same(store):
    for text in (FERRY.text, f"{FERRY.text} at noon", "Coach service resumes on Friday"):
        store.night([Article(location="line 1", text=text)])
    assert store.rows("SELECT article_id, version FROM article_summaries ORDER BY 1") == [(1, 2), (2, 1)]


def test_a_teaser_gives_way_to_the_full_text_and_never_replaces_it(store):
    teaser = replace(FERRY, text="Good news for islanders", teaser=True)
    store.night([teaser])
    assert store.night([replace(teaser, text="Islanders will be glad")], source="other").repeats == 1
    assert store.night([FERRY]).corrected == 1
    assert store.night([replace(teaser, text="Good news at last")]).repeats == 1
    assert store.rows("SELECT version, extent FROM article_summaries") == [(2, "full")]


def test_a_backfill_does_not_undo_a_correction(store):
    store.night([CORRECTED], day=25)
    store.night([FERRY], day=20)
    assert store.rows("SELECT title, is_current FROM summary_history ORDER BY version") == [
        ("Ferry late", 1),
        ("Ferry", 0),
    ]
    store.night([replace(FERRY, text="Ferry service resumes on Friday")], day=26)
    assert store.rows("SELECT version FROM article_summaries") == [(3,)]


def test_an_entry_with_only_a_title_is_a_sighting_of_the_article_that_it_links_to(store):
    store.night([replace(TITLE_ONLY, url=f"{FERRY.url}?utm_medium=rss"), TITLE_ONLY], source="titles")
    store.night([FERRY])
    assert store.rows(
        "SELECT source, article_id, document_id FROM article_sightings ORDER BY 1, url IS NULL"
    ) == [
        ("feed", 1, 1),
        ("titles", 1, None),
        ("titles", None, None),
    ]


def test_rejections_that_look_alike_each_have_a_row(store):
    for day in (24, 25):
        store.night([TITLE_ONLY, replace(TITLE_ONLY, location="4")], day=day)
    assert store.rows("SELECT location FROM rejected_inputs ORDER BY 1") == [("3",), ("4",)]


def test_nul_bytes_and_lone_surrogates_are_stored_harmlessly(store):
    odd = "a\0b\ud83d"
    names = {"location": odd, "id": odd, "url": odd, "title": odd}
    entries = [Article(text=f"{odd} and more", **names), replace(DOWN, reason=odd, **names)]
    store.night(entries, source=odd)
    assert store.night(entries, source=odd).repeats == 1
    assert store.rows("SELECT source, external_id, url, title FROM article_summaries") == [("ab\ufffd",) * 4]
    assert store.rows("SELECT text FROM token_audit WHERE position = 0") == [("ab\ufffd",)]
    assert store.rows("SELECT location, reason FROM rejected_inputs") == [("ab\ufffd",) * 2]


def test_a_source_may_have_a_very_long_name(store):
    name = "https://news.example/?q=" + "".join(identity.fingerprint(str(n)).hex() for n in range(400))
    store.night([FERRY], source=name)
    assert store.rows("SELECT source FROM source_health") == [(name,)]


def test_no_row_holds_the_password_of_a_url(store):
    url = "https://ann:hunter2@news.example/a?password=hunter2"
    names = {"location": f"{url}, entry 1", "id": url, "url": url}
    store.night(
        [replace(FERRY, **names), replace(DOWN, reason=f"cannot reach {url} today", **names)], source=url
    )
    assert "hunter2" not in repr([store.rows(f"SELECT * FROM {table}") for table in metadata.tables])
    assert store.rows("SELECT url FROM article_summaries") == [
        ("https://ann:***@news.example/a?password=***",)
    ]


def test_overlapping_ingests_store_each_article_once(store, monkeypatch):
    monkeypatch.setattr(ingest, "BATCH_ENTRIES", 3)
    entries = [Article(location=str(n), text=f"Story {n} ends") for n in range(20)]
    with ThreadPoolExecutor() as pool:
        readings = list(
            pool.map(lambda _: ingest.ingest(store.database, store.begin(), "feed", entries), range(3))
        )
    assert sum(reading.new for reading in readings) == 20
    assert store.rows("SELECT run_id, count(*) FROM results GROUP BY 1") == [(1, 20)]

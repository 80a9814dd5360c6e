from dataclasses import replace

import pytest
import sqlalchemy as sa

from db import runs, shards
from summarizer.sources import Article


def articles(count):
    return [Article(location=str(n), text=f"Story {n} ends") for n in range(count)]


def test_the_views_show_what_was_stored(store):
    store.night([Article(location="1", text='Café "opens" today')])
    assert store.rows("SELECT summary, summary_words, source_words, brief FROM article_summaries") == [
        ('Café "opens"', 2, 3, 'Café "opens"')
    ]
    assert store.rows(
        "SELECT kept_words, min_words, max_words, status, score, solver FROM sentence_audit"
    ) == [(2, 1, 2, "optimal", 2.5, "search")]
    assert store.rows(
        "SELECT position, text, kept, salience, score, reason, head FROM token_audit ORDER BY 1"
    ) == [
        (0, "Café", 1, 0.25, None, "subject", 1),
        (1, '"opens"', 1, 0.25, -1.5, "score", -1),
        (2, "today", 0, 0.25, -1.5, "score", None),
    ]
    assert store.rows("SELECT sentence_position, source_text, keep FROM brief_sentences") == [
        (0, 'Café "opens" today', "110")
    ]
    assert store.rows("SELECT status, signature, sources, articles, sentences, optimal FROM run_log") == [
        ("complete", "test", 1, 1, 1, 1)
    ]


def test_shards_divide_the_run_and_grow_when_there_would_be_too_many(store, monkeypatch):
    monkeypatch.setattr(runs, "MAX_SHARDS", 3)
    monkeypatch.setattr(runs, "_PAGE", 2)
    run_id = store.freeze(articles(7), shard_size=1)
    texts = [[d.text for d in shards.shard_documents(store.database, run_id, n)] for n in range(3)]
    assert list(map(len, texts)) == [3, 3, 1]
    assert [text for shard in texts for text in shard] == list(runs.run_texts(store.database, run_id))


def test_a_shard_that_fails_while_it_writes_leaves_nothing(store):
    run_id = store.freeze(articles(2))
    good, (document, summary) = store.summarized(run_id, 0)
    broken = replace(
        summary, brief=replace(summary.brief, sentences=(replace(summary.brief.sentences[0], text=None),))
    )
    with pytest.raises(sa.exc.IntegrityError):
        shards.store_shard(store.database, run_id, 0, [good, (document, broken)], seconds=1)
    assert store.rows("SELECT count(*) FROM sentences") == [(0,)]
    assert store.rows("SELECT count(*) FROM article_summaries") == [(0,)]
    assert shards.is_waiting(store.database, run_id, 0)
    with pytest.raises(RuntimeError, match="still has shards"):
        runs.complete_run(store.database, run_id)


def test_a_shard_done_twice_is_stored_once(store):
    run_id = store.freeze(articles(2))
    assert [store.compress(run_id, 0), store.compress(run_id, 0)] == [True, False]
    assert store.rows("SELECT count(*) FROM sentence_audit") == [(2,)]


def test_the_token_audit_can_be_left_out(store):
    store.compress(store.freeze(articles(1)), 0, token_audit=False)
    assert store.rows("SELECT (SELECT count(*) FROM token_audit), count(*) FROM sentence_audit") == [(0, 1)]


def test_the_first_idf_stands(store):
    run_id = store.freeze(articles(1))
    runs.freeze_idf(store.database, run_id, idf=b"another", signature="another")
    assert runs.load_idf(store.database, run_id) == b"idf"
    assert runs.get_run(store.database, run_id).signature == "test"


def test_taking_over_keeps_what_is_done_and_moves_the_rest(store):
    run_id = store.freeze(articles(3), shard_size=2)
    store.compress(run_id, 0)
    late = store.summarized(run_id, 1)
    store.night([], take_over=True, rate=0.5)
    assert not shards.store_shard(store.database, run_id, 1, late, seconds=1)
    assert store.rows("SELECT status, articles FROM run_log ORDER BY run_id") == [
        ("abandoned", 2),
        ("complete", 1),
    ]
    assert store.rows("SELECT run_id FROM article_summaries ORDER BY document_id") == [(1,), (1,), (2,)]

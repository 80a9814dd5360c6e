"""The job in this process, with the real parser, solver and database."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import luigi
import pytest

from compressor.errors import SettingError
from db import ingest, shards
from summarizer.sources import Article
from tasks import SummarizeCorpus
from tasks.cli import main
from tests.jobs import STORIES, Job, write_source

SUMMARIES = "SELECT source_text, summary FROM article_summaries ORDER BY 1"


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)


def crash_in_second_shard(job, monkeypatch, **options):
    store_shard = shards.store_shard

    def crash(database, run_id, shard, *args, **kwargs):
        if shard == 1:
            raise RuntimeError("power cut")
        return store_shard(database, run_id, shard, *args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(shards, "store_shard", crash)
        assert not job.run(STORIES, shard_size=2, **options)
    assert job.rows("SELECT status, articles FROM run_log") == [("compressing", 2)]


def test_only_new_input_is_summarized(job, capsys):
    counts = "SELECT (SELECT count(*) FROM token_audit), count(*) FROM sentence_audit"
    assert job.run(STORIES[:2])
    first = job.rows(counts)
    assert job.run(STORIES[:2])
    assert job.rows(counts) == first
    assert job.run(STORIES, parser="auto")
    assert job.rows("SELECT status, parser, articles, repeats FROM run_log") == [
        ("complete", "spacy", 2, 0),
        ("complete", "spacy", 0, 2),
        ("complete", "spacy", 1, 2),
    ]
    assert job.rows("SELECT count(*) FROM article_summaries WHERE summary_words < source_words") == [(3,)]
    assert main(["show", "--database", f"sqlite:///{job.path}", "--limit", "1"]) == 0
    assert job.rows(SUMMARIES)[2][1] in capsys.readouterr().out


def test_auto_keeps_to_the_parser_of_the_database(job, monkeypatch):
    assert job.run(STORIES[:1])
    monkeypatch.setattr("compressor.parsing.stanza_model.find_installed", lambda folder: job.path.parent)
    assert job.run(STORIES[:2], parser="auto")
    assert job.rows("SELECT parser FROM run_log") == [("spacy",), ("spacy",)]


def test_an_interrupted_run_ends_as_if_it_had_never_stopped(job, tmp_path, monkeypatch):
    crash_in_second_shard(job, monkeypatch)
    assert job.run(rate=0.9)
    undisturbed = Job(tmp_path, "undisturbed")
    assert undisturbed.run(STORIES)
    assert job.rows(SUMMARIES) == undisturbed.rows(SUMMARIES)
    assert job.rows("SELECT * FROM token_audit") == undisturbed.rows("SELECT * FROM token_audit")


def test_a_run_begun_with_other_models_is_refused_until_it_is_taken_over(job, monkeypatch, caplog):
    crash_in_second_shard(job, monkeypatch)
    with closing(sqlite3.connect(job.path)) as connection, connection:
        connection.execute("UPDATE runs SET signature = 'an older release'")
    assert not job.run(["Tonight's story is summarized all the same, without any delay."])
    assert "--take-over" in caplog.text
    assert job.rows("SELECT status, articles FROM run_log") == [("compressing", 2), ("complete", 1)]
    assert job.run(take_over=True)
    assert len(job.rows(SUMMARIES)) == 4


def test_rejections_fail_the_job_only_when_strict(job):
    assert job.run([STORIES[0], ""])
    assert job.rows("SELECT location, reason_code FROM rejected_inputs") == [
        (f"{job.source}, line 2", "empty")
    ]
    assert not job.run([STORIES[0], ""], strict=True)


def test_the_job_fails_when_most_sources_do(job):
    assert job.run(STORIES[:1], source=[job.source, job.source.with_name("gone")])
    assert not job.run(
        STORIES[:2], source=[job.source, job.source.with_name("gone"), job.source.with_name("lost")]
    )
    assert len(job.rows(SUMMARIES)) == 2


def test_a_bad_setting_creates_no_database(job, caplog):
    assert not job.run(STORIES, solver="guess")
    assert "solver is 'guess'" in caplog.text
    assert not job.path.exists()


def test_the_token_audit_can_be_turned_off_and_a_resumed_run_keeps_to_that(job, monkeypatch):
    crash_in_second_shard(job, monkeypatch, token_audit=False)
    assert job.run()
    assert (job.count("sentence_audit"), job.count("token_audit")) == (3, 0)
    assert job.rows("SELECT token_audit FROM run_log") == [(0,)]


def test_stored_articles_are_summarized_again_only_on_request_and_only_once(job):
    limits = "SELECT run_id, max_words FROM sentence_audit ORDER BY document_id"
    assert job.run(STORIES[:1], rate=0.5, date=date(2026, 12, 1))
    assert job.run(STORIES[:2], rate=0.5, date=date(2026, 12, 2))
    assert job.run(STORIES[:2], rate=0.8)
    assert job.rows(limits) == [(1, 7), (2, 8)]
    assert job.run(rate=0.8, resummarize="2026-12-02")
    assert job.rows(limits) == [(1, 7), (4, 12)]
    assert job.run(rate=0.8, resummarize="all")
    assert job.rows(limits) == [(5, 12), (4, 12)]
    assert job.count("summary_history") == 4
    assert job.rows("SELECT first_run_date FROM article_summaries ORDER BY 1") == [
        ("2026-12-01",),
        ("2026-12-02",),
    ]


def test_a_backfill_goes_day_by_day_past_a_gap_and_resumes(job, tmp_path, monkeypatch):
    write_source(tmp_path / "1130.jsonl", STORIES[:1])
    write_source(tmp_path / "1202.jsonl", STORIES)
    options = {
        "source": tmp_path / "{date:%m%d}.jsonl",
        "date": date(2026, 11, 30),
        "until": date(2026, 12, 2),
    }
    store_batch = ingest._store_batch

    def stop_within_the_last_day(database, invocation, source, batch, ending):
        if ending and source.endswith("1202.jsonl"):
            raise RuntimeError("power cut")
        return store_batch(database, invocation, source, batch, ending)

    with monkeypatch.context() as patch:
        patch.setattr(ingest, "BATCH_ENTRIES", 2)
        patch.setattr(ingest, "_store_batch", stop_within_the_last_day)
        assert not job.run(**options)
    assert job.run(**options)
    assert job.rows("SELECT run_date, run_id FROM article_summaries ORDER BY document_id") == [
        ("2026-11-30", 1),
        ("2026-12-02", 3),
        ("2026-12-02", 3),
    ]
    assert job.rows("SELECT run_date, reason_code FROM rejected_inputs") == [("2026-12-01", "unreachable")]
    assert job.count("run_log WHERE status <> 'complete'") == 0


def test_one_build_may_hold_several_jobs(job, tmp_path):
    for n in (0, 1):
        write_source(tmp_path / f"{n}.jsonl", [STORIES[n]])
    options = {"database": job.url, "parser": "spacy"}
    tasks = [
        SummarizeCorpus(source=tmp_path / f"{n}.jsonl", date=date(2026, 12, n + 1), **options) for n in (0, 1)
    ]
    assert luigi.build(tasks, local_scheduler=True, log_level="WARNING")
    assert job.rows("SELECT run_date FROM article_summaries ORDER BY 1") == [("2026-12-01",), ("2026-12-02",)]


def test_a_job_that_another_task_yields_is_remade_as_the_same_job(job):
    task = SummarizeCorpus(source=job.source, database=job.url, rate=1, max_failed_share=1)
    remade = luigi.task_register.load_task(None, "SummarizeCorpus", task.to_str_params())
    assert (remade.task_id, remade.requires()) == (task.task_id, task.requires())
    assert "rate=1.0" in repr(task)


def test_a_feeds_own_rates_are_stored_applied_and_signed(job, tmp_path, monkeypatch, caplog):
    table = tmp_path / "rates.toml"
    table.write_text("[[rule]]\nfrom = 1\nkeep = 0.8\n")
    own = dict(zip(STORIES, [{}, {"rate": 0.25}, {"rates": str(table)}], strict=True))
    store = ingest._Writer.store

    def with_rates(writer, entry, key):
        return store(writer, replace(entry, **own[entry.text]) if isinstance(entry, Article) else entry, key)

    monkeypatch.setattr(ingest._Writer, "store", with_rates)
    crash_in_second_shard(job, monkeypatch, rate=0.5)
    table.write_text("[[rule]]\nfrom = 1\nkeep = 0.9\n")
    assert not job.run()
    assert "feed_rates=" in caplog.text
    table.write_text("[[rule]]\nfrom = 1\nkeep = 0.8\n")
    assert job.run()
    assert job.rows("SELECT max_words FROM sentence_audit ORDER BY document_id") == [(7,), (4,), (11,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resummarize": "last week"}, "give all, a date, or a range"),
        ({"resummarize": "2026-12-02..2026-12-01"}, "earlier date first"),
        ({"until": date.max, "source": "feed.rss"}, "a source with {date}"),
        ({"until": date.min, "source": "{date}.rss"}, "give the first day as --date"),
    ],
)
def test_unusable_dates_are_explained(job, options, message):
    with pytest.raises(SettingError, match=message):
        job.run(**options)

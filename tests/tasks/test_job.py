"""The job in this process, with the real parser, solver and database."""

import json
import sqlite3
import uuid
from contextlib import closing

import luigi
import pytest

from db import shards
from tasks import SummarizeCorpus
from tasks.cli import main

STORIES = [
    "The old ferry finally returned to service on Monday after a long and costly refit.",
    "Otters have been seen in the upper river for the first time in nearly forty years.",
    "The town library will stay open late on Fridays during the busy exam season.",
]
SUMMARIES = "SELECT source_text, summary FROM article_summaries ORDER BY 1"


class Job:
    def __init__(self, folder, name="news"):
        self.source, self.path = folder / f"{name}.jsonl", folder / f"{name}.db"

    def run(self, texts, **options):
        self.source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        options = {"source": self.source, "parser": "spacy", "invocation": uuid.uuid4().hex, **options}
        task = SummarizeCorpus(database=f"sqlite:///{self.path}", **options)
        succeeded = luigi.build([task], local_scheduler=True, log_level="WARNING")
        assert succeeded == task.complete()
        return succeeded

    def rows(self, query):
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()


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
    assert job.run([], rate=0.9)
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
    assert job.run([], take_over=True)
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

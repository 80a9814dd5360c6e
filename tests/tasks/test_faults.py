"""Whatever happens in the night, running again ends with the rows of an undisturbed run."""

import itertools
import multiprocessing
import os
import signal
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from db import ingest
from db.database import Database
from summarizer.pipeline import Summarizer
from tests.jobs import COMMAND, STORIES, Job, Process, many_stories, write_source

TEXTS = [*STORIES, ""]
HALF_ARTICLES = """summary_history h
    WHERE (SELECT coalesce(sum(source_words), 0) FROM sentence_audit s WHERE s.document_id = h.document_id)
        <> h.source_words
    OR NOT EXISTS (SELECT 1 FROM token_audit t WHERE t.document_id = h.document_id)"""


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    job = Job(tmp_path_factory.mktemp("undisturbed"))
    assert job.run(TEXTS)
    return job.output()


def in_child(work):
    """A fork has the models loaded already, so a run that is killed costs little. Returns its exit code."""
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode


@contextmanager
def listening(event, listener):
    sa.event.listen(sa.Engine, event, listener)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, event, listener)


def test_kill_9_within_each_transaction_in_turn(tmp_path, undisturbed, monkeypatch):
    monkeypatch.setattr(ingest, "BATCH_ENTRIES", 2)
    states = set()
    for fatal in itertools.count():
        job = Job(tmp_path, f"killed-{fatal}")

        def run_until_killed(job=job, fatal=fatal):
            commits = itertools.count()
            with listening(
                "commit", lambda _: next(commits) == fatal and os.kill(os.getpid(), signal.SIGKILL)
            ):
                assert job.run(TEXTS, shard_size=2)

        if (code := in_child(run_until_killed)) == 0:
            break
        assert code == -signal.SIGKILL
        assert job.count(HALF_ARTICLES) == 0
        states |= set(job.rows("SELECT status, articles FROM run_log")) if job.count("run_log") else {None}
        assert job.run(TEXTS, shard_size=2)
        assert job.output() == undisturbed, f"killed before commit {fatal}"
    assert states >= {None, ("ingesting", 0), ("frozen", 0), ("complete", 3)}
    # A kill between the two shards. Luigi may take either first.
    assert states & {("compressing", 1), ("compressing", 2)}


def test_kill_9_of_the_command_and_then_two_overlapping_runs(job, tmp_path):
    texts = many_stories(20)
    write_source(job.source, texts)
    command = [
        *COMMAND,
        "--source",
        job.source,
        "--database",
        job.url,
        "--parser",
        "spacy",
        "--shard-size",
        "1",
    ]

    def has_summarized(least):
        assert job.count(HALF_ARTICLES) == 0
        return job.count("article_summaries") >= least

    with Process(tmp_path, *command, "--workers", "2") as first:
        first.run_until(lambda: has_summarized(3))
        os.killpg(first.pid, signal.SIGSTOP)
        with Process(tmp_path, *first.args) as twin:
            assert "already running" in twin.ends_with(10)
        first.kill_group()
    assert 3 <= job.count("article_summaries") < len(texts)
    with Process(tmp_path, *first.args) as again, Process(tmp_path, *command) as overlapping:
        again.ends_with(0)
        overlapping.ends_with(0)
    alone = Job(tmp_path, "alone")
    assert alone.run(texts)
    assert job.output() == alone.output()


def crash_on(monkeypatch, phrase, crash):
    summarize_all = Summarizer.summarize_all

    def crashing(summarizer, texts, *args, **kwargs):
        if any(phrase in text for text in texts):
            crash()
        return summarize_all(summarizer, texts, *args, **kwargs)

    monkeypatch.setattr(Summarizer, "summarize_all", crashing)


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def test_a_solver_that_crashes_once_costs_nothing(job, undisturbed, monkeypatch):
    with monkeypatch.context() as patch:
        crash_on(patch, "Otters", die)
        assert in_child(lambda: job.run(TEXTS)) == -signal.SIGKILL
    assert job.run(TEXTS)
    assert job.output() == undisturbed


@pytest.mark.parametrize(
    ("crash", "cause"), [(die, "its process died"), (lambda: 1 / 0, "ZeroDivisionError")]
)
def test_an_article_that_always_crashes_it_is_set_aside(job, undisturbed, monkeypatch, crash, cause):
    with monkeypatch.context() as patch:
        crash_on(patch, "Otters", crash)
        in_child(lambda: job.run(STORIES))
        assert job.count("article_summaries") == 0
        assert not job.run(STORIES, strict=True)
    assert job.output()[0] == undisturbed[0][::2]
    ((location, code, reason),) = job.rows("SELECT location, reason_code, reason FROM rejected_inputs")
    assert (location, code) == (f"{job.source}, line 2", "failed")
    assert cause in reason
    assert job.rows("SELECT status, articles, failed_articles FROM run_log")[0] == ("complete", 2, 1)
    assert job.run(resummarize="all")
    assert (job.count("summary_history"), job.count("rejected_inputs")) == (3, 0)


def test_a_fault_that_every_text_meets_sets_nothing_aside(job, monkeypatch):
    crash_on(monkeypatch, "", lambda: 1 / 0)
    assert not job.run(STORIES)
    assert not job.run(STORIES)
    assert job.count("rejected_inputs") == 0


def test_a_full_disk(job, tmp_path, caplog):
    texts = many_stories(8)
    assert job.run([])
    ((pages,),) = job.rows("PRAGMA page_count")
    # SQLite then fails to grow the file just as it does when the disk is full.
    with listening("connect", lambda connection, _: connection.execute(f"PRAGMA max_page_count = {pages}")):
        assert not job.run(texts, shard_size=2)
    assert "disk is full" in caplog.text
    assert job.count(HALF_ARTICLES) == 0
    assert job.run(texts)
    alone = Job(tmp_path, "alone")
    assert alone.run(texts)
    assert job.output() == alone.output()


def test_a_locked_database(job, undisturbed, caplog):
    assert job.run([])
    with Database(job.url).transaction():
        assert not job.run(TEXTS, database=f"{job.url}?timeout=0.05")
    assert "database is locked" in caplog.text
    assert job.run(TEXTS)
    assert job.output() == undisturbed

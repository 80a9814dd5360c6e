"""Several workers that share nothing but the scheduler and the database."""

import os
import re
import signal
import threading
from contextlib import ExitStack
from datetime import date

import pytest

from db import ingest, invocations, migrations, ownership, runs
from db.database import Database
from summarizer.settings import Settings
from summarizer.sources import Article
from tasks import joining
from tests.jobs import COMMAND, STORIES, Job, Process, documented, luigid, many_stories, write_source
from tests.postgresql import PASSWORD, own_server  # noqa: F401

ELSEWHERE = ownership.Process("another-machine", 1)
KEEP_HALF = "[[rule]]\nfrom = 1\nkeep = 0.5\n"


def test_a_worker_is_killed_and_postgresql_restarts(tmp_path, own_server):  # noqa: F811
    scheduler, lead, helper, stranger = (tmp_path / name for name in ("luigid", "lead", "helper", "stranger"))
    for folder in (scheduler, lead, helper, stranger):
        folder.mkdir()
        (folder / "rates.toml").write_text(KEEP_HALF.replace("5", "6") if folder == stranger else KEEP_HALF)
    config = documented("scaling.md", "ini", "[scheduler]")
    (scheduler / "luigi.cfg").write_text(
        config.replace("retry_delay = 10", "retry_delay = 1").replace("= 60", "= 5")
    )
    texts = many_stories(24)
    write_source(lead / "news.jsonl", texts)
    job = Job(tmp_path, url=own_server.url)

    def has_run_a_shard(process):
        return "done      CompressShard" in process.log

    with luigid(scheduler) as url, ExitStack() as processes:
        command = [*COMMAND, "--database", job.url, "--scheduler-url", url, "--parser", "spacy"]
        command += ["--log-level", "INFO", "--no-lock"]
        own_flags = ["--source", "news.jsonl", "--rates", "rates.toml", "--shard-size", "1"]
        first = processes.enter_context(Process(lead, *command, *own_flags))
        first.run_until(lambda: has_run_a_shard(first))
        # This lock holds each worker within a shard, however slowly the others start.
        with Database(job.url).transaction(exclusive=False) as connection:
            connection.exec_driver_sql("LOCK TABLE sentences IN SHARE MODE")
            refused = processes.enter_context(Process(stranger, *command))
            second = processes.enter_context(Process(helper, *command))
            assert "but this worker has" in refused.ends_with(30)
            second.run_until(lambda: job.count("pg_locks WHERE NOT granted") == 2)
            first.kill_group()
        second.run_until(lambda: has_run_a_shard(second))
        os.killpg(second.pid, signal.SIGSTOP)
        assert job.count("article_summaries") < len(texts)
        own_server.crash()
        os.killpg(second.pid, signal.SIGCONT)
        second.run_until(lambda: "Trying again" in second.log)
        own_server.start()
        log = second.ends_with(0)
    assert "running   CompressShard" not in refused.log
    assert PASSWORD not in log + first.log + refused.log
    alone = Job(tmp_path, "alone")
    assert alone.run(texts, rates=str(lead / "rates.toml"))
    assert job.output() == alone.output()
    assert job.rows("SELECT status, articles FROM run_log") == [("complete", len(texts))]


def test_workers_that_share_a_run_both_succeed(tmp_path, own_server):  # noqa: F811
    job = Job(tmp_path, url=own_server.url)
    write_source(job.source, STORIES)
    migrations.upgrade(Database(job.url))
    with luigid(tmp_path) as url, ExitStack() as processes:
        command = [
            *COMMAND,
            "--database",
            job.url,
            "--scheduler-url",
            url,
            "--parser",
            "spacy",
            "--log-level",
            "DEBUG",
        ]
        with Database(job.url).transaction(exclusive=False) as connection:
            connection.exec_driver_sql("LOCK TABLE sentences IN SHARE MODE")
            lead = processes.enter_context(Process(tmp_path, *command, "--source", job.source))
            lead.run_until(lambda: job.count("run_log"))
            helper = processes.enter_context(Process(tmp_path, *command, "--wait", "0.5", "--workers", "2"))
            # There is one shard, so one of them has to wait for the other.
            helper.run_until(lambda: re.search("CompressShard.* is currently run by", lead.log + helper.log))
        helper.ends_with(0)
        lead.ends_with(0)
    assert job.rows("SELECT status, articles FROM run_log") == [("complete", 3)]


@pytest.fixture
def reading(tmp_path):
    """A job, and a run that another machine has begun to fill."""
    job = Job(tmp_path)
    database = Database(job.url)
    migrations.upgrade(database)
    options = {"run_date": date(2026, 12, 1), "will_ingest": True, "process": ELSEWHERE}
    invocations.begin_invocation(database, "other", settings=Settings(parser="spacy", rate=0.5), **options)
    invocation = invocations.get_invocation(database, "other")
    ingest.ingest(database, invocation, "first", [Article(location="1", text=STORIES[0])])
    return job, database, invocation


def test_a_worker_without_sources_waits_for_a_run_that_is_being_filled(reading, monkeypatch):
    job, database, invocation = reading
    sleep, main = joining.time.sleep, threading.current_thread()

    def meanwhile(seconds):
        if seconds != joining.POLL_SECONDS or threading.current_thread() is not main:
            return sleep(seconds)
        assert runs.get_run(database, 1).status == "ingesting"
        ingest.ingest(database, invocation, "second", [Article(location="2", text=STORIES[1])])
        return monkeypatch.setattr(ownership, "IDLE_LIMIT", -ownership.IDLE_LIMIT)  # and then it falls silent

    monkeypatch.setattr(joining.time, "sleep", meanwhile)
    assert job.run()
    assert job.rows("SELECT status, articles FROM run_log") == [("complete", 2)]


def test_a_worker_with_other_settings_is_refused_unless_it_has_sources_of_its_own(reading, caplog):
    job, _, _ = reading
    assert not job.run(rate=0.9)
    assert "run 1 has rate = 0.5, but this worker was given 0.9" in caplog.text
    assert job.run(STORIES[2:], rate=0.9)
    assert job.rows("SELECT status, articles FROM run_log") == [("ingesting", 0), ("complete", 1)]

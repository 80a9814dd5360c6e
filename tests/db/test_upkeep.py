"""Summarizing again, pruning, checking, and telling a live run from an interrupted one."""

import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest

from db import checks, database, migrations, ownership, pruning, runs
from db.again import Again
from db.database import Database, DatabaseError
from db.schema import metadata
from summarizer.sources import Article, Rejection
from tasks.cli import main

FERRY = Article(location="1", id="a", title="Ferry", text="Ferry service resumes on Monday")
OTTERS = Article(location="2", id="b", title="Otters", text="Otters return to the upper river")
EMPTY = Rejection(location="3", reason_code="empty", reason="no text", title="Weather")
ALL = Again(date.min, date.max, "new")


def everything(store):
    return [sorted(store.rows(f"SELECT * FROM {table}"), key=repr) for table in metadata.tables]


def prune(store, *flags):
    return main(["prune", "--database", store.database.url.render_as_string(hide_password=False), *flags])


def test_summarizing_again_takes_each_articles_newest_text_once(store):
    store.night([FERRY, OTTERS], day=23)
    store.night([replace(FERRY, text="Ferry service resumes on Tuesday")], day=24)
    run_id = store.freeze([], again=ALL, rate=0.5, signature="new|idf=1")
    assert list(runs.run_texts(store.database, run_id)) == [OTTERS.text, "Ferry service resumes on Tuesday"]
    store.begin(again=ALL, rate=0.5)  # while they are waiting
    store.compress(run_id, 0)
    store.begin(again=ALL, rate=0.5)  # and when they are done
    assert store.rows("SELECT count(*) FROM results") == [(5,)]
    assert store.rows("SELECT document_id, run_id FROM sentence_audit ORDER BY 1") == [(1, 1), (2, 3), (3, 3)]


def test_taking_over_an_article_that_waits_in_two_runs(store):
    store.freeze([FERRY])
    store.freeze([], again=ALL, rate=0.5)
    store.night([], take_over=True, rate=0.6)
    assert store.rows("SELECT run_id FROM summary_history") == [(3,)]


def test_a_dry_run_counts_and_changes_nothing(store, capsys):
    store.night([FERRY, OTTERS], day=23)
    before = everything(store)
    assert prune(store, "--runs-before", "2026-12-24", "--token-audit-before", "2026-12-23", "--dry-run") == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Would remove the token audit of 0 runs dated before 2026-12-23: 0 articles, 0 sentences",
        "Would remove 1 runs dated before 2026-12-24: 2 articles, 2 sentences",
    ]
    assert everything(store) == before


def test_pruning_the_token_audit_leaves_the_rest(store):
    store.night([FERRY], day=23)
    store.night([OTTERS], day=24)
    assert prune(store, "--token-audit-before", "2026-12-24") == 0
    assert store.rows("SELECT DISTINCT run_id FROM token_audit") == [(2,)]
    assert store.rows("SELECT count(*) FROM article_summaries JOIN sentence_audit USING (document_id)") == [
        (2,)
    ]
    assert store.rows("SELECT token_audit FROM run_log ORDER BY run_id") == [(0,), (1,)]


def test_pruned_articles_are_gone_and_still_known(store, monkeypatch):
    monkeypatch.setattr(pruning, "BATCH_RESULTS", 1)
    store.night([FERRY, OTTERS, EMPTY], day=22)
    store.freeze([Article(location="4", text="Still to be done")], day=23, rate=0.5)
    assert prune(store, "--runs-before", "2026-12-24") == 0
    for view in ("summary_history", "sentence_history", "token_audit", "brief_sentences", "rejected_inputs"):
        assert store.rows(f"SELECT * FROM {view}") == []
    assert store.rows("SELECT text FROM documents ORDER BY id") == [(None,), (None,), ("Still to be done",)]
    assert store.rows("SELECT status FROM run_log ORDER BY run_id") == [("pruned",), ("compressing",)]
    reading = store.night([replace(OTTERS, id="z"), replace(FERRY, text="Ferry service resumes on Tuesday")])
    assert (reading.new, reading.corrected, reading.repeats) == (0, 1, 1)
    assert store.rows("SELECT article_id, version FROM article_summaries") == [(1, 2)]


@pytest.mark.parametrize(("first", "second", "left"), [(20, 25, 2), (25, 20, 1)])
def test_an_article_that_a_kept_run_also_summarized_stays_whole(store, first, second, left):
    store.night([FERRY], day=first)
    store.night([], day=second, again=ALL, rate=0.5)
    assert prune(store, "--runs-before", "2026-12-21") == 0
    assert store.rows("SELECT run_id, source_text FROM article_summaries") == [(left, FERRY.text)]


def test_prune_needs_to_be_told_what_and_creates_no_database(tmp_path, capsys):
    flags = ["prune", "--database", f"sqlite:///{tmp_path}/typo.db"]
    assert main(flags) == main([*flags, "--runs-before", "90d"]) == 1
    assert "say what to remove" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_check_describes_the_database_and_leaves_it_alone(empty_database):
    assert checks.check(empty_database).endswith("the job will create the schema")
    assert migrations.stored_revision(empty_database) is None
    migrations.upgrade(empty_database)
    assert checks.check(empty_database).endswith("is current")


def test_a_run_is_held_for_as_long_as_its_process_lives(store):
    me = ownership.Process.current()
    with subprocess.Popen(
        [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
    ) as other:
        owner = store.begin(will_ingest=True, process=replace(me, pid=other.pid))
        store.begin()
        assert ownership.held_by_others(store.database, me) == {1}
        assert runs.get_run(store.database, 1).owner == owner.id
    heir = store.begin()
    assert runs.get_run(store.database, 1).owner == heir.id


def test_postgresql_without_rights_then_restarted_then_gone(own_server, monkeypatch):
    admin = Database(own_server.url)
    with admin.transaction() as connection:
        connection.exec_driver_sql("CREATE ROLE guest LOGIN PASSWORD 'guest'")
        connection.exec_driver_sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    guest = Database(admin.url.set(username="guest", password="guest").render_as_string(hide_password=False))
    with pytest.raises(DatabaseError, match="may not create tables"):
        checks.check(guest)
    tries = []

    @database.reconnecting
    def create_table(server):
        with server.transaction() as connection:
            connection.exec_driver_sql("CREATE TABLE once (id integer)")
            tries.append(1)
            if len(tries) == 1:
                own_server.crash()
                own_server.start()

    create_table(admin)
    assert len(tries) == 2
    own_server.crash()
    monkeypatch.setattr(database, "RECONNECT_SECONDS", 0)
    with pytest.raises(DatabaseError, match="cannot use the database"):
        create_table(admin)

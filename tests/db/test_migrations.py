import shutil
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from db import migrations
from db.database import Database, DatabaseError
from db.schema import metadata
from summarizer.sources import Article

PUBLIC_COLUMNS = {
    "article_summaries": "article_id version document_id external_id run_id run_date source url title "
    "published_at first_seen_at source_text source_words summary summary_words brief",
    "sentence_audit": "document_id run_id position source_text compressed_text source_words kept_words "
    "min_words max_words status reason score gap solver solve_ms",
    "token_audit": "document_id sentence_position position text kept salience score reason",
    "rejected_inputs": "run_date source location title reason_code reason",
    "run_log": "run_id run_date status signature",
}


def test_the_migrations_build_the_schema_that_the_code_uses(store):
    with store.database.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": migrations.VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        for view, columns in PUBLIC_COLUMNS.items():
            found = {column["name"] for column in sa.inspect(connection).get_columns(view)}
            assert set(columns.split()) <= found


def test_workers_may_create_the_schema_at_once(empty_database):
    with ProcessPoolExecutor(3) as pool:
        list(pool.map(migrations.upgrade, [empty_database] * 3))
    assert migrations.is_current(empty_database)


def test_a_newer_database_is_refused(store):
    with store.database.transaction() as connection:
        connection.exec_driver_sql("UPDATE bluepencil_version SET version_num = '9999'")
    with pytest.raises(DatabaseError, match="newer release"):
        migrations.upgrade(store.database)


def test_a_foreign_database_gets_no_table_of_ours(empty_database):
    with empty_database.transaction() as connection:
        connection.exec_driver_sql("CREATE TABLE orders (id integer)")
    with pytest.raises(DatabaseError, match="another program"):
        migrations.upgrade(empty_database)
    with empty_database.connect() as connection:
        assert sa.inspect(connection).get_table_names() == ["orders"]


def test_a_foreign_file_is_refused_untouched(tmp_path):
    path = tmp_path / "shop.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE orders (id)")
    before = path.read_bytes()
    with pytest.raises(DatabaseError, match=r"another program.*orders"):
        migrations.upgrade(Database(f"sqlite:///{path}"))
    assert path.read_bytes() == before


def test_faults_of_the_file_are_reported_with_its_path(tmp_path):
    (tmp_path / "notes.txt").write_text("This is no database. " * 20)
    for name, cause in [("notes.txt", "not a database"), ("missing/news.db", "unable to open")]:
        with pytest.raises(DatabaseError, match=f"{name}.*{cause}"):
            migrations.upgrade(Database(f"sqlite:///{tmp_path}/{name}"))


def test_a_locked_database_is_reported_and_still_readable(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/news.db?timeout=0.05")
    migrations.upgrade(database)
    with database.transaction():
        assert migrations.is_current(database)
        with pytest.raises(DatabaseError, match="locked"), database.transaction():
            pass


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("news.db", "not a URL"),
        ("sqlite://", "in memory"),
        ("mysql://ann:secret@db.example/news", "neither SQLite nor PostgreSQL"),
        ("postgresql://ann:secret@secret@db.example/news", "%40"),
    ],
)
def test_an_unusable_url_is_explained_without_its_password(url, message):
    with pytest.raises(DatabaseError, match=message) as raised:
        Database(url)
    assert "secret" not in str(raised.value)


NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op

from db.migrations.views import extend_view
from db.migrations.views_0001 import view_definitions

revision, down_revision = "9000", "{last}"


def upgrade():
    connection = op.get_bind()
    op.add_column("documents", sa.Column("topic", sa.Text()))
    query = view_definitions(connection.dialect.name)["article_summaries"]
    query = query.replace(" FROM ", ", d.topic FROM ")
    {change}
"""


@pytest.fixture
def next_release(store, tmp_path, monkeypatch):
    """A database that users have built on, and a way to upgrade it by a revision that changes a view."""
    store.night([Article(location="1", text="Ferry service resumes")])
    with store.database.transaction() as connection:
        connection.exec_driver_sql("CREATE VIEW mine AS SELECT summary FROM article_summaries")
        if not store.database.is_sqlite:
            connection.exec_driver_sql("GRANT SELECT ON article_summaries TO pg_monitor")
    folder = shutil.copytree(migrations._FOLDER, tmp_path / "migrations")

    def upgrade(change):
        revision = NEXT_REVISION.format(last=migrations.REVISIONS[-1], change=change)
        (folder / "versions/r9000_topics.py").write_text(revision)
        monkeypatch.setattr(migrations, "_FOLDER", folder)
        monkeypatch.setattr(migrations, "REVISIONS", [*migrations.REVISIONS, "9000"])
        migrations.upgrade(store.database)

    return upgrade


def test_an_upgrade_keeps_results_and_users_views_and_grants(store, next_release):
    next_release('extend_view(connection, "article_summaries", query)')
    assert store.rows("SELECT summary, topic FROM article_summaries") == [("Ferry service", None)]
    assert store.rows("SELECT * FROM mine") == [("Ferry service",)]
    if not store.database.is_sqlite:
        assert store.rows("SELECT has_table_privilege('pg_monitor', 'article_summaries', 'SELECT')") == [
            (True,)
        ]


def test_an_upgrade_that_would_lose_them_is_undone(store, next_release):
    drop = "mine" if store.database.is_sqlite else "article_summaries CASCADE"
    create = "" if store.database.is_sqlite else '; op.execute(f"CREATE VIEW article_summaries AS {query}")'
    lost = "mine" if store.database.is_sqlite else "article_summaries, mine"
    with pytest.raises(RuntimeError, match=f"their grants: {lost}$"):
        next_release(f'op.execute("DROP VIEW {drop}"){create}')
    assert migrations.stored_revision(store.database) != "9000"
    assert store.rows("SELECT * FROM mine") == [("Ferry service",)]
    assert len(store.rows("SELECT * FROM documents")[0]) == len(metadata.tables["documents"].columns)

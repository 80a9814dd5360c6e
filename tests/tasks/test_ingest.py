"""Sources through the whole job, from a server of the test's own on loopback."""

import os
import sqlite3
import subprocess
import sys
import threading
import uuid
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import luigi
import pytest

from compressor.errors import SettingError
from db import ingest
from tasks import SummarizeCorpus

STORIES = {
    "/ferry": "The old ferry finally returned to service on Monday after a long and costly refit.",
    "/otters": "Otters have been seen in the upper river for the first time in nearly forty years.",
}


class Feeds(BaseHTTPRequestHandler):
    def do_GET(self):
        story = STORIES.get(self.path.partition("?")[0])
        status = 404 if not story else 304 if self.headers["If-None-Match"] == '"1"' else 200
        self.server.answers.append((status, self.headers["User-Agent"]))
        if story and self.server.together:
            self.server.together.wait(10)
        self.send_response(status)
        self.send_header("ETag", '"1"')
        self.end_headers()
        if status == 200:
            self.wfile.write(f"<rss><item><description>{story}</description></item></rss>".encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Feeds) as server:
        server.answers, server.together = [], None
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def run(folder, source, **options):
    database = f"sqlite:///{folder}/news.db"
    task = SummarizeCorpus(
        source=source, database=database, parser="spacy", invocation=uuid.uuid4().hex, **options
    )
    return luigi.build([task], local_scheduler=True, log_level="WARNING")


def rows(folder, query):
    with closing(sqlite3.connect(folder / "news.db")) as connection:
        return connection.execute(query).fetchall()


def test_one_worker_fetches_the_feeds_of_a_list_together_and_each_is_a_source(tmp_path, server):
    server.together = threading.Barrier(2)
    outlines = f'<outline xmlUrl="{server.url}/ferry" rate="0.5"/><outline xmlUrl="{server.url}/gone"/>'
    outlines += f'<outline xmlUrl="{server.url}/otters" rate="1"/>'
    (tmp_path / "feeds.opml").write_text(f"<opml><body>{outlines}</body></opml>")
    assert run(tmp_path, tmp_path / "feeds.opml", retries=0)
    assert rows(tmp_path, "SELECT source, last_status FROM source_health ORDER BY 1") == [
        (f"{server.url}/ferry", "ok"),
        (f"{server.url}/gone", "failed"),
        (f"{server.url}/otters", "ok"),
    ]
    assert rows(tmp_path, "SELECT reason_code FROM rejected_inputs") == [("unreachable",)]
    assert rows(tmp_path, "SELECT source_words, max_words FROM sentence_audit ORDER BY 1") == [
        (15, 7),
        (16, 16),
    ]


def test_an_etag_is_stored_only_with_its_articles(tmp_path, server, monkeypatch):
    def crash(*arguments):
        raise RuntimeError("power cut")

    with monkeypatch.context() as patch:
        patch.setattr(ingest._Writer, "finish", crash)
        assert not run(tmp_path, f"{server.url}/ferry")
    for _ in range(3):
        assert run(tmp_path, f"{server.url}/ferry")
    assert [status for status, _ in server.answers] == [200, 200, 304, 304]
    assert rows(tmp_path, "SELECT source_text FROM article_summaries") == [(STORIES["/ferry"],)]
    assert rows(tmp_path, "SELECT last_status FROM source_health") == [("ok",)]


def test_a_bad_rate_in_a_list_stops_the_job_before_it_starts(tmp_path):
    (tmp_path / "feeds").write_text("wire.rss rate=50")
    with pytest.raises(SettingError, match="feeds, line 1: rate is 50"):
        run(tmp_path, tmp_path / "feeds")
    assert not (tmp_path / "news.db").exists()


def test_the_command_takes_settings_and_shows_no_secret(tmp_path, server):
    (tmp_path / "table.csv").write_text("id;copy\n1;The town library will stay open late on Fridays.")
    (tmp_path / "luigi.cfg").write_text("[SummarizeCorpus]\nuser_agent = Harbour/1\nlanguage_check = false\n")
    secret_url = server.url.replace("//", "//ann:s3cret@")
    sources = [f"{secret_url}/ferry?token=s3cret1", f"{secret_url}/ferry?token=s3cret2", f"{secret_url}/gone"]
    command = [sys.executable, "-m", "luigi", "--module", "tasks", "SummarizeCorpus", "--parser", "spacy"]
    command += ["--database", "sqlite:///news.db", "--workers", "2", "--log-level", "DEBUG"]
    done = subprocess.run(
        [*command, "--text-field", "copy", "--source", "table.csv", *sources],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert sorted(server.answers) == [(200, "Harbour/1"), (200, "Harbour/1"), (404, "Harbour/1")]
    assert rows(tmp_path, "SELECT count(*) FROM article_summaries") == [(2,)]
    assert "ann:***@" in done.stderr and "s3cret" not in done.stdout + done.stderr
    assert not any(b"s3cret" in file.read_bytes() for file in tmp_path.glob("news.db*") if file.is_file())

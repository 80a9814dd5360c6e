"""The job as users start it. Each test costs a real process, so each checks several things."""

import email
import json
import os
import socket
import socketserver
import sqlite3
import subprocess
import sys
import threading
import urllib.request
from contextlib import closing

import pytest

from tests.jobs import COMMAND, ENVIRONMENT, PATIENCE, STORIES, documented, luigid, write_source


def job(folder, *flags):
    return subprocess.run(
        [*COMMAND, *flags], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=PATIENCE
    )


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def test_the_bare_command_summarizes_the_sample_quietly(tmp_path):
    done = job(tmp_path)
    assert done.returncode == 0, done.stderr
    lines = done.stderr.splitlines()
    assert lines[1].endswith(f"Database: sqlite:///{tmp_path}/bluepencil-sample.db")
    assert "WARNING" in lines[2]
    assert "Summarized 8 articles" in lines[-1]
    assert done.stdout == ""
    assert len(lines) < 10
    assert [path.name for path in tmp_path.iterdir()] == ["bluepencil-sample.db"]
    breaches = """SELECT count(*) FROM sentence_audit
        WHERE status = 'optimal' AND kept_words NOT BETWEEN min_words AND max_words"""
    assert rows(tmp_path / "bluepencil-sample.db", breaches) == [(0,)]


def test_two_workers_backfill_every_source_under_the_settings_of_luigi_cfg(tmp_path):
    for number, name in enumerate(["2026-12-01", "2026-12-02", "b", "c"]):
        (tmp_path / f"{name}.txt").write_text(
            f"The busy road number {number} was finally reopened on Monday morning."
        )
    (tmp_path / "luigi.cfg").write_text("[SummarizeCorpus]\nrate = 0.6\nshard_size = 1\ndate = 2026-12-01\n")
    sources = ["--source", "{date}.txt", "b.txt", "--source", "c.txt"]
    done = job(tmp_path, *sources, "--until", "2026-12-02", "--workers", "2", "--token-audit", "false")
    assert done.returncode == 0, done.stderr
    assert done.stderr.splitlines()[0].endswith(f"{tmp_path}/luigi.cfg")
    query = (
        "SELECT run_date, max_words FROM article_summaries JOIN sentence_audit USING (document_id) ORDER BY 1"
    )
    assert rows(tmp_path / "bluepencil.db", query) == [("2026-12-01", 6)] * 3 + [("2026-12-02", 6)]
    assert rows(tmp_path / "bluepencil.db", "SELECT count(*) FROM token_audit") == [(0,)]


def test_the_cron_recipe_is_silent_on_a_good_night_and_speaks_on_a_bad_one(tmp_path):
    def cron(holding):
        (line,) = (
            line for line in documented("operating.md", "cron", "MAILTO").splitlines() if holding in line
        )
        assert "%" not in line  # cron would end the command there
        command = line.split(maxsplit=5)[5].replace("/srv/bluepencil", str(tmp_path))
        bare = {"PATH": "/usr/bin:/bin", "PYTHONPATH": ENVIRONMENT["PYTHONPATH"]}
        bare |= {name: os.environ[name] for name in ("HOME", "BLUEPENCIL_CACHE") if name in os.environ}
        done = subprocess.run(
            ["/bin/sh", "-c", command], env=bare, capture_output=True, text=True, timeout=PATIENCE
        )
        return done.stdout + done.stderr

    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "luigi.cfg").write_text(documented("operating.md", "ini", "[SummarizeCorpus]"))
    (tmp_path / "feeds").mkdir()
    write_source(tmp_path / "feeds/wire.jsonl", [STORIES[0], ""])
    assert cron("SummarizeCorpus") == ""
    assert "WARNING Set aside 1" in (tmp_path / "job.log").read_text()
    assert rows(tmp_path / "news.db", "SELECT count(*) FROM article_summaries") == [(1,)]
    assert cron("prune") == ""
    assert "Removed the token audit of 0 runs" in (tmp_path / "job.log").read_text()
    (tmp_path / "feeds").rename(tmp_path / "moved")
    assert "1 of 1 sources failed; see source_health" in cron("SummarizeCorpus")


@pytest.mark.parametrize("password", ["hunter%40two", "hunter${NOT_SET_ANYWHERE}"])
def test_a_fault_in_luigi_cfg_shows_no_password(tmp_path, password):
    (tmp_path / "luigi.cfg").write_text(
        f"[SummarizeCorpus]\ndatabase = none://ann:{password}@db.example/news\n"
    )
    done = job(tmp_path)
    assert done.returncode == 40
    assert "database in luigi.cfg" in done.stderr
    assert "db.example" not in done.stderr


@pytest.fixture
def mail(tmp_path):
    """What Luigi sends about failures, to a mail server on loopback."""
    received = []

    class Session(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 ready\r\n")
            for line in self.rfile:
                if line.lower() == b"data\r\n":
                    self.wfile.write(b"354 go on\r\n")
                    message = email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n")))
                    received.extend(part.get_payload(decode=True) or b"" for part in message.walk())
                self.wfile.write(b"250 ok\r\n")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Session) as server:
        threading.Thread(target=server.serve_forever).start()
        (tmp_path / "luigi.cfg").write_text(
            "[email]\nreceiver = ops@example.org\nsender = job@example.org\nforce_send = true\n"
            "[smtp]\nhost = 127.0.0.1\nlocal_hostname = test\nno_tls = true\n"
            f"port = {server.server_address[1]}\n"
        )
        yield received
        server.shutdown()


def test_a_named_scheduler_is_used_and_a_failure_shows_no_password(tmp_path, mail):
    with luigid(tmp_path) as scheduler, socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        database = f"postgresql://ann:hunter2@127.0.0.1:{refusing.getsockname()[1]}/news"
        done = job(tmp_path, "--database", database, "--scheduler-url", scheduler, "--log-level", "DEBUG")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{scheduler}/api/task_list") as response:
            tasks = json.load(response)["response"]
    assert done.returncode == 30
    assert "ann:***@127.0.0.1" in done.stderr
    assert "Traceback" not in done.stderr
    assert {task["name"]: task["status"] for task in tasks.values()}["StartJob"] == "DISABLED"
    assert "hunter2" not in done.stdout + done.stderr + json.dumps(tasks) + repr(mail)
    assert "--database postgresql://ann:***@" in repr(mail)

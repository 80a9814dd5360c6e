"""The job as users start it. Each test costs a real process, so each checks several things."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("LUIGI_")}
ENVIRONMENT |= {"PYTHONPATH": str(CHECKOUT), "no_proxy": "127.0.0.1"}
JOB = [sys.executable, "-m", "luigi", "--module", "tasks", "SummarizeCorpus"]


def job(folder, *flags):
    return subprocess.run(
        [*JOB, *flags], cwd=folder, env=ENVIRONMENT, capture_output=True, text=True, timeout=600
    )


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


@pytest.fixture
def luigid(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--address", "127.0.0.1", "--port", str(port), "--state-path", str(tmp_path / "state")]
    command = [sys.executable, "-c", "from luigi.cmdline import luigid; luigid()", *flags]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT, stderr=subprocess.DEVNULL) as server:
        try:
            while True:
                assert server.poll() is None
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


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


def test_two_workers_read_every_source_under_the_settings_of_luigi_cfg(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(
            f"The busy road number {name} was finally reopened on Monday morning."
        )
    (tmp_path / "luigi.cfg").write_text("[SummarizeCorpus]\nrate = 0.6\nshard_size = 1\ndate = 2026-12-01\n")
    done = job(tmp_path, "--source", "a.txt", "b.txt", "--source", "c.txt", "--workers", "2")
    assert done.returncode == 0, done.stderr
    assert done.stderr.splitlines()[0].endswith(f"{tmp_path}/luigi.cfg")
    query = "SELECT run_date, max_words FROM article_summaries JOIN sentence_audit USING (document_id)"
    assert rows(tmp_path / "bluepencil.db", query) == [("2026-12-01", 6)] * 3


def test_a_named_scheduler_is_used_and_a_failure_shows_no_password(tmp_path, luigid):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        database = f"postgresql://ann:hunter2@127.0.0.1:{refusing.getsockname()[1]}/news"
        done = job(tmp_path, "--database", database, "--scheduler-url", luigid, "--log-level", "DEBUG")
    assert done.returncode == 30
    assert "ann:***@127.0.0.1" in done.stderr
    assert "Traceback" not in done.stderr
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{luigid}/api/task_list") as response:
        tasks = json.load(response)["response"]
    assert {task["name"]: task["status"] for task in tasks.values()}["StartJob"] == "FAILED"
    assert "hunter2" not in done.stdout + done.stderr + json.dumps(tasks)

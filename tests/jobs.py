"""Running the real job in tests, in this process or as users start it."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

import luigi
import sqlalchemy as sa

from db.database import Database
from db.migrations import is_current
from tasks import SummarizeCorpus
from tests.postgresql import free_port

CHECKOUT = Path(__file__).resolve().parents[1]
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("LUIGI_")}
ENVIRONMENT |= {"PYTHONPATH": str(CHECKOUT), "no_proxy": "127.0.0.1"}
COMMAND = [sys.executable, "-m", "luigi", "--module", "tasks", "SummarizeCorpus"]
PATIENCE = 600

STORIES = [
    "The old ferry finally returned to service on Monday after a long and costly refit.",
    "Otters, which are shy, have been seen upriver for the first time in nearly forty years.",
    "The town library will also stay open late on Fridays during the exam season.",
]
_OUTPUT = [
    "SELECT document_id, source_text, summary, brief FROM summary_history ORDER BY 1",
    "SELECT document_id, position, compressed_text, status, score FROM sentence_history ORDER BY 1, 2",
    "SELECT document_id, sentence_position, position, text, kept, salience FROM token_audit ORDER BY 1, 2, 3",
    "SELECT reason_code FROM rejected_inputs",
    "SELECT count(*) FROM article_sightings",
]


def many_stories(count):
    return [f"{STORIES[n % 3]} The council has now received {n + 2} letters about it." for n in range(count)]


def write_source(path, texts):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))


class Job:
    def __init__(self, folder, name="news", url=None):
        self.folder, self.source, self.path = folder, folder / f"{name}.jsonl", folder / f"{name}.db"
        self.url = url or f"sqlite:///{self.path}"

    def run(self, texts=None, **options):
        """Without texts, the job has no source unless one is among the options."""
        if texts is not None:
            write_source(self.source, texts)
            options = {"source": self.source, **options}
        options = {"parser": "spacy", "invocation": uuid.uuid4().hex, "database": self.url, **options}
        task = SummarizeCorpus(**options)
        succeeded = luigi.build([task], local_scheduler=True, log_level="WARNING")
        assert succeeded == task.complete()
        return succeeded

    def rows(self, query):
        with Database(self.url).connect() as connection:
            return [tuple(row) for row in connection.execute(sa.text(query))]

    def count(self, rows):
        return self.rows(f"SELECT count(*) FROM {rows}")[0][0] if is_current(Database(self.url)) else 0

    def output(self):
        """All that must not depend on how the job was run."""
        return [self.rows(query) for query in _OUTPUT]


class Process(subprocess.Popen):
    """A command in a process group of its own, with its log in a file. The group ends with the block."""

    def __init__(self, folder, *command):
        self.log_path = folder / f"{uuid.uuid4().hex}.log"
        with self.log_path.open("w") as log:
            super().__init__(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log, process_group=0)

    def __exit__(self, *error):
        if self.returncode is None:
            self.kill_group()

    @property
    def log(self):
        return self.log_path.read_text()

    def kill_group(self):
        with suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()

    def run_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.poll() is None and time.monotonic() < deadline, self.log
            time.sleep(0.03)

    def ends_with(self, code):
        assert self.wait(PATIENCE) == code, self.log
        return self.log


@contextmanager
def luigid(folder):
    """Yields the URL of a scheduler that reads the folder's luigi.cfg."""
    port = free_port()
    flags = ["--address", "127.0.0.1", "--port", str(port), "--state-path", str(folder / "state")]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with Process(
        folder, sys.executable, "-c", "from luigi.cmdline import luigid; luigid()", *flags
    ) as server:
        server.run_until(is_listening)
        yield f"http://127.0.0.1:{port}"


def documented(page, language, holding):
    """The code block of a page of the manual that holds a phrase."""
    blocks = (CHECKOUT / "docs" / page).read_text().split(f"```{language}\n")[1:]
    (found,) = (code for block in blocks if holding in (code := block.partition("```")[0]))
    return found

"""The job as cron runs it: more workers, more articles, a fuller database, and the command's start-up."""

import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import uuid
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import luigi

from tasks import SummarizeCorpus

_EARLIER_NIGHTS, _ARTICLES_A_NIGHT = 100, 20
# A child's peak memory starts at its parent's, so a small process starts each command.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def write_rows(path: Path, rows: Sequence[dict]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def run_in_process(source: Path, database: Path) -> None:
    url, name = f"sqlite:///{database}", uuid.uuid4().hex
    task = SummarizeCorpus(source=(str(source),), database=url, parser="spacy", invocation=name)
    assert luigi.build([task], local_scheduler=True, log_level="ERROR")


def _measure(*command: str) -> tuple[float, float]:
    """Seconds on the clock, and the peak megabytes of the largest process."""
    seconds, kilobytes = subprocess.check_output(
        [sys.executable, "-c", _LAUNCHER, sys.executable, *command]
    ).split()
    return float(seconds), int(kilobytes) / 1024


def _job(source: Path, database: Path, workers: int = 1) -> tuple[float, float]:
    flags = f"--source={source}", f"--database=sqlite:///{database}", f"--workers={workers}", "--parser=spacy"
    return _measure("-m", "luigi", "--module", "tasks", "SummarizeCorpus", *flags)


def run(arguments: Namespace) -> None:
    with gzip.open(arguments.shared / "corpora/load.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    # Spread over the file, which is sorted by subject.
    chosen = [rows[at * len(rows) // arguments.articles] for at in range(arguments.articles)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        many, few = write_rows(folder / "many.jsonl", chosen), write_rows(folder / "few.jsonl", chosen[::10])
        _start_up()
        small, one, two = (
            _job(few, folder / "few.db"),
            _job(many, folder / "1.db"),
            _job(many, folder / "2.db", 2),
        )
        print(
            f"{len(chosen)} articles: 1 worker {one[0]:.1f} s, 2 {two[0]:.1f} s, ratio {one[0] / two[0]:.2f}"
        )
        print(
            f"ten times the articles: {one[0] / small[0]:.1f} times the time, "
            f"{one[1] / small[1]:.2f} times the memory ({one[1]:.0f} MB; {two[1]:.0f} MB with two workers)"
        )
        _size(folder / "1.db")
        _earlier_nights(folder, rows, few)


def _start_up() -> None:
    ours = ("-m", "tasks.cli", "compress", "--parser=spacy", "The old ferry sailed again on Monday morning.")
    theirs = ("-c", "from compressor.parsing.spacy_model import load_pipeline; load_pipeline(None)")
    command, spacy = (min(_measure(*line)[0] for _ in range(3)) for line in (ours, theirs))
    print(
        f"compress, one sentence: {command:.2f} s; loading spaCy {spacy:.2f} s; {command / spacy:.2f} times"
    )


def _size(database: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        (text,) = connection.execute("SELECT sum(length(source_text)) FROM article_summaries").fetchone()
        sentences, unproven = connection.execute("SELECT sentences, unproven FROM run_log").fetchone()
    print(
        f"database: {database.stat().st_size / text:.1f} times the text; unproven {unproven} of {sentences}"
    )


def _earlier_nights(folder: Path, rows: Sequence[dict], tonight: Path) -> None:
    """Each earlier article is only an opening, or filling the database would take too long."""
    for night in range(_EARLIER_NIGHTS):
        found = rows[night * _ARTICLES_A_NIGHT :][:_ARTICLES_A_NIGHT]
        openings = [{"text": row["text"].partition(". ")[0][:300] + "."} for row in found]
        run_in_process(write_rows(folder / f"night-{night}.jsonl", openings), folder / "full.db")
    with closing(sqlite3.connect(folder / "full.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(folder / "full.db", folder / "tonight.db")
    full, empty = _job(tonight, folder / "tonight.db")[0], _job(tonight, folder / "empty.db")[0]
    print(f"after {_EARLIER_NIGHTS} nights: {full:.1f} s; after none {empty:.1f} s; ratio {full / empty:.2f}")

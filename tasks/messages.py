"""What the job says as it works."""

import logging
import shutil
import sys

from db.database import Database
from db.ingest import Reading
from db.invocations import Totals
from db.shards import run_progress
from db.text import without_passwords
from tasks.luigi_defaults import config_files

logger = logging.getLogger(__name__)

_CLEAR_LINE = "\r\x1b[K"


def log_start(database: Database, warning: str) -> None:
    logger.info("Configuration: %s", ", ".join(map(str, config_files())) or "no luigi.cfg")
    logger.info("Database: %s", database.name)
    if warning:
        logger.warning(warning)


def log_reading(source: str, reading: Reading) -> None:
    if reading.error:
        logger.warning("Source failed: %s", without_passwords(f"{source}: {reading.error}"))
    elif first := reading.first_rejection:
        example = without_passwords(f"{first.location}: {first.reason}")
        logger.warning("Set aside %s, listed in rejected_inputs. The first: %s", reading.rejected, example)


def log_totals(totals: Totals) -> None:
    rejected = totals.rejected + totals.failed
    logger.info(
        f"Summarized {totals.articles} articles in {totals.seconds:.0f} s: "
        f"{totals.source_words} words to {totals.summary_words}; "
        f"{totals.sentences} sentences ({totals.optimal} optimal, {totals.relaxed} relaxed, "
        f"{totals.unproven} unproven, {totals.verbatim} verbatim); "
        f"{totals.corrected} corrected, {totals.repeats} repeats, {rejected} rejected; "
        f"{totals.failed_sources} of {totals.sources} sources failed"
    )


def show_progress(database: Database, run_id: int) -> None:
    """Redraw the bar on a terminal, from the database, since the workers are separate processes."""
    if not sys.stderr.isatty():
        return
    from tqdm import tqdm

    done, total, seconds = run_progress(database, run_id)
    width = shutil.get_terminal_size().columns - 1
    bar = tqdm.format_meter(done, total, seconds, ncols=width, prefix=f"Run {run_id}", unit=" articles")
    # The cursor returns to the margin, so that a log line overwrites the bar rather than trailing it.
    sys.stderr.write(f"{_CLEAR_LINE}{bar}" + ("\n" if done == total else "\r"))
    sys.stderr.flush()

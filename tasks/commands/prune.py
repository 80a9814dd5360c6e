"""Remove the token audit of old runs, or old runs altogether.

WHEN is a date (2026-11-01) or an age in days (90d), and is compared with each run's date.
Unfinished runs stay, and so does what detects repeats: no pruned article is summarized again.
"""

import argparse
import re
from datetime import UTC, date, datetime, timedelta

from compressor.errors import SettingError
from tasks.configured import add_database_argument, database_url


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_database_argument(parser)
    parser.add_argument(
        "--token-audit-before", type=_day, metavar="WHEN", help="empty token_audit for earlier runs"
    )
    parser.add_argument(
        "--runs-before",
        type=_day,
        metavar="WHEN",
        help="remove the texts, summaries and audit of earlier runs",
    )
    parser.add_argument("--dry-run", action="store_true", help="count what would go, and change nothing")


def run(arguments: argparse.Namespace) -> int:
    from db import pruning
    from db.database import Database
    from db.migrations import require_current

    if not (arguments.token_audit_before or arguments.runs_before):
        raise SettingError(
            "say what to remove: --token-audit-before or --runs-before, with a date or as in 90d"
        )
    database = Database(database_url(arguments))
    require_current(database)
    print(f"Database: {database.name}")
    verb = "Would remove" if arguments.dry_run else "Removed"
    for before, what, select, remove in [
        (
            arguments.token_audit_before,
            "the token audit of ",
            pruning.old_token_audits,
            pruning.remove_token_audit,
        ),
        (arguments.runs_before, "", pruning.old_runs, pruning.remove_run),
    ]:
        if before is None:
            continue
        old = select(database, before)
        for run_id in [] if arguments.dry_run else old.run_ids:
            remove(database, run_id)
        counts = f"{old.articles} articles, {old.sentences} sentences"
        print(f"{verb} {what}{len(old.run_ids)} runs dated before {before}: {counts}")
    return 0


def _day(text: str) -> date:
    try:
        if age := re.fullmatch(r"(\d+)d", text):
            return datetime.now(UTC).date() - timedelta(days=int(age[1]))
        return date.fromisoformat(text)
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither a date (2026-11-01) nor an age (90d)"
        ) from None

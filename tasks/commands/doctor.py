"""Check the database, and fetch and try the models, before the first night.

The database and the settings default to the job's in luigi.cfg. The database is not changed.
The exit code is 1 if the job would fail.
"""

import argparse
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from compressor.errors import BluepencilError, SettingError
from summarizer.settings import Settings
from tasks.configured import add_database_argument, configured, database_url
from tasks.options import add_settings_arguments, settings_options

if TYPE_CHECKING:
    from db.database import Database

LITTLE_SPACE = 10**9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_database_argument(parser)
    add_settings_arguments(parser)
    parser.set_defaults(
        **{option.name: None for option in settings_options()}
    )  # so that luigi.cfg shows through


def run(arguments: argparse.Namespace) -> int:
    from tasks.luigi_defaults import config_files

    _say("ok", "configuration", ", ".join(map(str, config_files())) or "no luigi.cfg")
    database, healthy = None, True
    try:
        database = _check_database(database_url(arguments))
    except BluepencilError as error:
        _say("FAILED", "database", error)
        healthy = False
    try:
        _check_models(_settings(arguments), database)
    except BluepencilError as error:
        _say("FAILED", "models", error)
        healthy = False
    return 0 if healthy else 1


def _say(verdict: str, subject: str, finding: object) -> None:
    print(f"{verdict:<8}{subject:<15}{finding}", flush=True)


def _check_database(url: str) -> "Database":
    from db import checks, migrations
    from db.database import Database

    database = Database(url)
    _say("ok", "database", f"{database.name}: {checks.check(database)}")
    if database.is_sqlite:
        free = shutil.disk_usage(Path(str(database.url.database)).parent).free
        _say("note" if free < LITTLE_SPACE else "ok", "disk", f"{free / 10**9:.1f} GB free")
    for remark in checks.remarks(database) if migrations.is_current(database) else []:
        _say("note", "database", remark)
    return database


def _settings(arguments: argparse.Namespace) -> Settings:
    values = {}
    for option in settings_options():
        if (given := getattr(arguments, option.name)) is not None:
            values[option.name] = given
        elif text := configured(option.name):
            try:
                values[option.name] = option.type(text)
            except ValueError:
                raise SettingError(f"{option.name} in luigi.cfg is {text!r}; give a number") from None
    return Settings(**values)


def _check_models(settings: Settings, database: "Database | None") -> None:
    from compressor.cache import cache_dir
    from summarizer.pipeline import Summarizer
    from tasks.night import resolved

    summarizer = Summarizer(resolved(settings, database))
    _say("ok", "parser", f"{summarizer.parser.signature}; downloads are kept in {cache_dir()}")
    _say("ok", "models", summarizer.signature)
    summarizer.warm_up()
    _say("ok", "solver", "compiled, and compressed a trial sentence")

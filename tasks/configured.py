"""The job's own values in `luigi.cfg`, for the commands that look after its database."""

import argparse
import configparser

from compressor.errors import SettingError

DEFAULT_DATABASE = "sqlite:///bluepencil.db"


def add_database_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--database", help=f"a SQLAlchemy URL (default: the job's in luigi.cfg, else {DEFAULT_DATABASE})"
    )


def database_url(arguments: argparse.Namespace) -> str:
    return arguments.database or configured("database") or DEFAULT_DATABASE


def configured(option: str) -> str:
    import luigi

    try:
        return str(luigi.configuration.get_config().get("SummarizeCorpus", option, ""))
    except configparser.InterpolationError as error:
        raise explained(error) from None


def explained(error: configparser.InterpolationError) -> SettingError:
    """The parser's own message quotes the value, which may hold a password."""
    if isinstance(
        error, configparser.InterpolationSyntaxError | configparser.InterpolationMissingOptionError
    ):
        return SettingError(f"{error.option} in luigi.cfg has a single %; write each % there as %%")
    cause = error.message.partition(". Section [")[0]  # as Luigi reports an unset environment variable
    return SettingError(f"cannot read {error.option} in luigi.cfg: {cause}")

"""Luigi's defaults, changed to suit an unattended job. Whatever the user has set stands."""

import configparser
import logging
import sys
from pathlib import Path

import luigi
from luigi.cmdline_parser import CmdlineParser
from luigi.retcodes import retcode

from compressor.errors import BluepencilError
from db.text import without_passwords
from tasks.configured import explained

# Luigi's own default for all of these but the last is 0.
EXIT_CODES = {
    "already_running": 10,
    "missing_data": 20,
    "not_run": 25,
    "task_failed": 30,
    "scheduling_error": 35,
    "unhandled_exception": 40,
}
PACKAGES = ("compressor", "summarizer", "db", "tasks")


def set_exit_codes() -> None:
    """Call at import: Luigi reads these before it makes a task."""
    for name, code in EXIT_CODES.items():
        _set_default("retcode", name, str(code))
    logging.getLogger("luigi-interface").addFilter(_one_line_errors)


def set_command_line_defaults() -> None:
    """Call when the first task is made: the flags are known by then, and Luigi has not yet acted on them."""
    command_line = CmdlineParser.get_instance()
    if command_line is None:  # `luigi.build`, whose caller chooses the scheduler and the logging
        return
    config = luigi.configuration.get_config()
    names_scheduler = any(
        getattr(command_line.known_args, f"core_{name}")
        or config.has_option("core", name)
        or config.has_option("core", f"default_{name}")
        for name in ("scheduler_url", "scheduler_host", "scheduler_port")
    )
    if not names_scheduler:
        _set_default("core", "local_scheduler", "true")
    if not luigi.interface.core().local_scheduler:
        # Or a worker would leave whenever the remaining tasks are with others, and none would take over.
        _set_default("worker", "keep_alive", "true")
        _set_default("worker", "wait_jitter", "1")
    sys.argv[:] = map(without_passwords, sys.argv)  # Luigi quotes it in its mail about a failure
    _set_default("core", "log_level", "WARNING")
    _log_to_stderr()


def keeps_alive() -> bool:
    return luigi.worker.worker().keep_alive


def allow_sharing() -> None:
    """Call in the main process, once Luigi's lock on the command is held.

    Luigi exits with `already_running` if it ever saw another worker run one of its tasks, even after
    waiting for it. It has read its codes by now, into the very object that `retcode()` returns.
    """
    if keeps_alive():
        retcode().already_running = 0


def config_files() -> list[Path]:
    paths = (Path(path).absolute() for path in luigi.configuration.get_config()._config_paths)
    return [path for path in dict.fromkeys(paths) if path.is_file()]


def _set_default(section: str, option: str, value: str) -> None:
    config = luigi.configuration.get_config()
    if not config.has_option(section, option):
        config.set(section, option, value)


def _log_to_stderr() -> None:
    config = luigi.configuration.get_config()
    if (
        luigi.interface.core().logging_conf_file
        or config.getboolean("core", "no_configure_logging", False)
        or "logging" in config.sections()
    ):
        return
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    for logger in map(logging.getLogger, PACKAGES):
        if not logger.hasHandlers():
            logger.addHandler(handler)
            logger.setLevel(logging.INFO)
            logger.propagate = False


def _one_line_errors(record: logging.LogRecord) -> bool:
    """A fault that the user can mend needs its message, and no traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, ValueError):  # as Luigi wraps a bad value in its configuration
        error = error.__cause__
    if isinstance(error, configparser.InterpolationError):
        error = explained(error)
    if isinstance(error, BluepencilError):
        record.msg, record.args, record.exc_info = "%s", (error,), None
    return True

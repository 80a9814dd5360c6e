"""The `bluepencil` command."""

import argparse
import gc
import importlib
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence

from compressor import __version__
from compressor.errors import BluepencilError
from tasks import commands

EXIT_ERROR = 1
EXIT_INTERRUPTED = 130
EXIT_BROKEN_PIPE = 141
# Loading spaCy and Numba makes a million objects and no garbage, which Python would search again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bluepencil",
        description="Shorten news by deleting words.",
        epilog="The nightly job is a Luigi task: luigi --module tasks SummarizeCorpus --help",
    )
    parser.add_argument("--version", action="version", version=f"bluepencil {__version__}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        if found.name.startswith("_"):
            continue
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        description = (module.__doc__ or "").strip()
        subparser = subparsers.add_parser(
            found.name.replace("_", "-"),
            help=description.partition("\n")[0].replace("%", "%%"),
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        module.add_arguments(subparser)
        subparser.set_defaults(run_command=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:  # the process is ours
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    arguments = build_parser().parse_args(argv)
    logging.basicConfig(format="bluepencil: %(message)s", level=logging.WARNING)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding == "ascii":
        sys.stdout.reconfigure(encoding="utf-8")  # a bare locale, as under cron; news is seldom ASCII
    try:
        code: int = arguments.run_command(arguments)
        sys.stdout.flush()
    except BluepencilError as error:
        print(f"bluepencil: error: {error}", file=sys.stderr)
        return EXIT_ERROR
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python flushes once more at exit, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_BROKEN_PIPE
    return code


if __name__ == "__main__":
    sys.exit(main())

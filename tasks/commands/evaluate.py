"""Score models against reference compressions, beside trivial baselines.

Prints n-gram F1, content-word scores, dependency F1 and the rate, and paired tests of --model
against each other system. The pairs are as for `bluepencil train`.
"""

import argparse
import sys

from summarizer.evaluation.protocol import Protocol
from tasks.commands._flags import add_flags, filled, path_of
from tasks.options import add_settings_arguments, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", help="a file of pairs, which may be gzipped")
    parser.add_argument(
        "-o", "--output", help="a folder for the results, each sentence's outputs and any plots"
    )
    add_flags(parser, Protocol)
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from summarizer.evaluation.experiment import evaluate

    evaluation = evaluate(
        path_of(arguments.pairs),
        settings_from(arguments),
        filled(Protocol, arguments),
        folder=None if arguments.output is None else path_of(arguments.output),
        progress=sys.stderr.isatty(),
    )
    print(evaluation.report())
    return 0

"""Train a model on your own pairs of sentences and compressions.

Pairs are JSON Lines, TSV or CSV with "source" and "compression", and optionally "doc".
A pair that is no pure deletion is reported by line and left out. Use the result with --model PATH.
"""

import argparse
import logging
import sys

from summarizer.training.recipe import Recipe
from tasks.commands._flags import add_flags, filled, path_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("pairs", nargs="+", help="files of pairs, which may be gzipped")
    parser.add_argument(
        "-o", "--output", required=True, help="the model file to write, such as ours.npz or ours.safetensors"
    )
    add_flags(parser, Recipe)


def run(arguments: argparse.Namespace) -> int:
    from summarizer.training.trainer import train_model

    logging.getLogger("compressor.learning").setLevel(logging.INFO)  # a line for each epoch
    paths, output = list(map(path_of, arguments.pairs)), path_of(arguments.output)
    print(train_model(paths, output, filled(Recipe, arguments), progress=sys.stderr.isatty()))
    return 0

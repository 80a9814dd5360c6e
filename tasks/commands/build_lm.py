"""Build a trigram language model from your own text.

Text has a paragraph or sentence a line, or is JSON Lines with "text".
Use the result with --language-model PATH.
"""

import argparse

from summarizer.training.language import LanguageRecipe, build
from tasks.commands._flags import add_flags, filled, path_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", help="text or .jsonl files, which may be gzipped")
    parser.add_argument("-o", "--output", required=True, help="the file to write, ending in .arpa or .klm")
    add_flags(parser, LanguageRecipe)


def run(arguments: argparse.Namespace) -> int:
    sources = list(map(path_of, arguments.text))
    print(build(sources, path_of(arguments.output), filled(LanguageRecipe, arguments)))
    return 0

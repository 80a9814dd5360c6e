"""Shorten a sentence or a paragraph, or rows of JSON Lines.

A row in has "id" and either "text" or "tokens", and may have "doc" and "length".
A row that cannot be used is answered with an "error", and the exit code is then 1.
"""

import argparse
import atexit
import gc
import io
import json
import logging

from compressor.errors import InputError
from tasks.options import add_settings_arguments, settings_from
from tasks.standard_input import read_standard_input

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("text", nargs="?", help="the text; without it, or with -, standard input is read")
    source.add_argument("--jsonl", action="store_true", help="read rows from standard input, and write rows")
    add_settings_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from summarizer.api import compress, summarizer_for
    from summarizer.rows import compress_rows, read_rows

    atexit.register(gc.freeze)  # nothing is left open, so the models need no search for cycles at exit
    settings = settings_from(arguments)
    summarizer = summarizer_for(settings)
    if not arguments.jsonl:
        text = read_standard_input() if arguments.text in (None, "-") else arguments.text
        if any("\ud800" <= character <= "\udfff" for character in text):
            raise InputError("the text is not UTF-8; convert it, as with iconv")
        print(compress(text, settings=settings).text)
        return 0

    rows = read_rows(io.StringIO(read_standard_input(), newline=None))
    summarizer.warm_up()  # or the first row's solve_ms would include loading the kernels
    failed = False
    for answer in compress_rows(rows, summarizer):
        print(json.dumps(answer))
        if "error" in answer:
            logger.error("%s", answer["error"])
            failed = True
    return int(failed)

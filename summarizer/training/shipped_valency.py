"""Rebuilds the valency lists: `python -m summarizer.training.shipped_valency ../shared/corpora`."""

import argparse
from pathlib import Path

from tqdm import tqdm

from compressor.constraints.valency import Valency
from compressor.constraints.word_lists import write_counted_lists
from compressor.parsing import load_parser
from summarizer.training.teacher import read_sentences

_AT_A_TIME = 1000  # sentences


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with articles/, headline/ and the others")
    sentences, valency, parser = read_sentences(command.parse_args().corpora), Valency(), load_parser("spacy")
    for first in tqdm(range(0, len(sentences), _AT_A_TIME), disable=None):
        valency.count(parser.parse(sentences[first : first + _AT_A_TIME]))
    print(f"wrote {write_counted_lists('valency', valency.lists())} from {len(sentences):,} sentences")


if __name__ == "__main__":
    main()

"""Score a parser on a Universal Dependencies treebank: gold tokens, punctuation excluded.

python -m benchmarks.parsing ../shared/corpora/treebanks/en_pud-ud-test.conllu.gz
"""

import argparse
import gzip
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from compressor.parsing import PARSERS, load_parser
from compressor.syntax import Sentence


@dataclass(frozen=True)
class GoldWord:
    text: str
    lemma: str
    upos: str
    xpos: str
    head: int
    relation: str


def read_treebank(path: Path) -> list[list[GoldWord]]:
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    sentences = []
    for block in text.replace("\r\n", "\n").split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        words = [
            GoldWord(row[1], row[2], row[3], row[4], int(row[6]) - 1, row[7].partition(":")[0])
            for row in rows
            if row[0].isdigit()
        ]
        if words:
            sentences.append(words)
    return sentences


def score(gold: list[list[GoldWord]], parsed: list[Sentence]) -> dict[str, float]:
    """Percentages. As in the CoNLL 2018 shared task, LAS ignores the subtypes of relations."""
    right: Counter[str] = Counter()
    total = 0
    for words, sentence in zip(gold, parsed, strict=True):
        for word, token in zip(words, sentence.tokens, strict=True):
            if word.upos != "PUNCT":
                total += 1
                right["UAS"] += token.head == word.head
                right["LAS"] += token.head == word.head and token.relation == word.relation
                right["UPOS"] += token.upos == word.upos
                right["XPOS"] += token.xpos == word.xpos
                right["lemmas"] += token.lemma.lower() == word.lemma.lower()
    return {name: 100 * count / total for name, count in right.items()}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", type=Path, help="a CoNLL-U file, gzipped or not")
    options.add_argument("--parser", choices=PARSERS, default="spacy")
    options.add_argument("--model-dir", type=Path)
    arguments = options.parse_args()
    gold = read_treebank(arguments.treebank)
    started = time.process_time()
    parser = load_parser(arguments.parser, arguments.model_dir)
    loaded = time.process_time()
    parsed = parser.parse_tokens([[word.text for word in words] for words in gold])
    speed = sum(map(len, gold)) / (time.process_time() - loaded)
    print(parser.signature)
    print("  ".join(f"{name} {value:.1f}" for name, value in score(gold, parsed).items()))
    print(f"CPU time: loaded in {loaded - started:.1f} s, then {speed:,.0f} tokens a second")


if __name__ == "__main__":
    main()

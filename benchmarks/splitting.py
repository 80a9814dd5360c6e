"""Boundary accuracy on joined treebank sentences: python benchmarks/splitting.py FILE.conllu.gz..."""

import gzip
import sys
from collections.abc import Iterable, Iterator
from itertools import accumulate

from summarizer.segmentation import segment
from summarizer.segmentation.lexicon import has_stop


def paragraphs(path: str) -> Iterator[list[str]]:
    """The treebank's paragraphs; where it marks none, runs of ten sentences."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        lines = [line for line in file if line.startswith(("# newpar", "# text = "))]
    is_marked = sum(line.startswith("# newpar") for line in lines) * 10 > len(lines)
    sentences: list[str] = []
    for line in lines:
        if sentences and (line.startswith("# newpar") if is_marked else len(sentences) == 10):
            yield sentences
            sentences = []
        if line.startswith("# text = "):
            sentences.append(line.removeprefix("# text = ").strip())
    yield sentences


def boundaries(pieces: Iterable[str]) -> list[int]:
    """Where each piece but the last ends, counted in letters and digits."""
    return list(accumulate(sum(map(str.isalnum, piece)) for piece in pieces))[:-1]


def main(paths: list[str]) -> None:
    for path in paths:
        right = found = wanted = right_stopped = stopped = 0
        for sentences in paragraphs(path):
            gold = boundaries(sentences)
            after_stop = {end for end, text in zip(gold, sentences, strict=False) if has_stop(text)}
            ours = set(boundaries(piece.text for piece in segment(" ".join(sentences))))
            right += len(ours & set(gold))
            found += len(ours)
            wanted += len(set(gold))
            right_stopped += len(ours & after_stop)
            stopped += len(after_stop)
        print(
            f"{path}: {wanted} boundaries, precision {right / found:.1%}, recall {right / wanted:.1%}, "
            f"recall after a stop {right_stopped / stopped:.1%}"
        )


if __name__ == "__main__":
    main(sys.argv[1:])

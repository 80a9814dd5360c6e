"""Rebuilds and measures the neural judge: `python -m summarizer.training.shipped_neural_judge CORPORA`."""

import argparse
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from compressor.constraints.judge.model import keys_of, risks_of
from compressor.constraints.judge.neural import SHIPPED_NEURAL, NeuralJudgeModel
from compressor.constraints.judge.reader import Reader
from compressor.learning.neural_judge import fit_neural_judge
from compressor.neural.types import Architecture
from summarizer.training.cut_labels import FOLDER, LabelledCut, labelled_cuts, read_labels
from summarizer.training.neural import ENCODER
from summarizer.training.shipped_judge import labelled_sources, outcome_table

_ARCHITECTURE = Architecture(encoder=ENCODER, layers=9, frozen=9)
_AT_A_TIME = 2000  # sentences


def _views(reader: Reader, cuts: Sequence[LabelledCut]) -> np.ndarray:
    asked = [(sentence, [c.cut for c in found]) for sentence, found in groupby(cuts, lambda c: c.sentence)]
    parts = (asked[at : at + _AT_A_TIME] for at in range(0, len(asked), _AT_A_TIME))
    return np.concatenate([np.concatenate(reader.views(part), dtype=np.float16) for part in parts])


def train(cuts: Sequence[LabelledCut], *, batch_size: int = 512) -> NeuralJudgeModel:
    reader, outcomes = Reader(_ARCHITECTURE, rough=True), [cut.outcome for cut in cuts]
    keys = [keys_of(cut.facts) for cut in cuts]
    return fit_neural_judge(keys, _views(reader, cuts), outcomes, reader.architecture, batch_size=batch_size)


def risks_under(model: NeuralJudgeModel, cuts: Sequence[LabelledCut]) -> np.ndarray:
    return risks_of(model.chances([cut.facts for cut in cuts], _views(Reader(model.architecture), cuts)))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with articles/ and load.jsonl.gz")
    command.add_argument("--output", type=Path, default=SHIPPED_NEURAL, help="default: the shipped model")
    arguments = command.parse_args()
    first, further, held_out = (read_labels(FOLDER / f"{n}.tsv") for n in ("training", "further", "held_out"))
    labels = {key: {**first.get(key, {}), **further.get(key, {})} for key in {*first, *further}}
    sources = labelled_sources(arguments.corpora, {*labels, *held_out})
    model = train(list(labelled_cuts(sources, labels)))
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature})")
    allowed = [cut for cut in labelled_cuts(sources, held_out) if cut.is_allowed]
    print(outcome_table(allowed, risks_under(model, allowed)))


if __name__ == "__main__":
    main()

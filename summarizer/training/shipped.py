"""Rebuilds a shipped model: `python -m summarizer.training.shipped ../shared/corpora`."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from compressor.compress import MOST_TOKENS
from compressor.evidence import Evidence
from compressor.features.sentence import SentenceFeatures
from compressor.features.templates import JOINT, SEQUENCE, Templates
from compressor.language_model import LanguageModel
from compressor.learning.perceptron import Example, Perceptron
from compressor.models import SHIPPED
from compressor.models.linear import LinearModel
from compressor.parsing import load_parser
from summarizer.training.corpus import Item, read_corpus

TEMPLATES = {"joint": JOINT, "seq": SEQUENCE}

# Three-fold cross-validation on the training files, split by document, is flat around these values.
_RUNS, _EPOCHS, _FIDELITY = 4, 3, 0.25
_HEADLINES_AN_EPOCH, _MOST_HEADLINE_TOKENS = 600, 45


def train(
    templates: Templates,
    written: Sequence[Item],
    broadcast: Sequence[Item],
    headlines: Sequence[Item],
    *,
    runs: int = _RUNS,
) -> LinearModel:
    """The mean of several perceptrons, each with its own seed."""
    language_model = LanguageModel()
    # Broadcast sentences have three references each, so they come up twice.
    human = [item for item in (*written, *broadcast, *broadcast) if len(item.source.sentence) <= MOST_TOKENS]
    short = [item for item in headlines if len(item.source.sentence) <= _MOST_HEADLINE_TOKENS]
    features: dict[int, SentenceFeatures] = {}
    weights = []
    for seed in tqdm(range(runs), unit="run", disable=None):
        learner, chance = Perceptron(templates), random.Random(seed)
        for _ in range(_EPOCHS):
            items = [item for item in human + chance.sample(short, _HEADLINES_AN_EPOCH) if item.references]
            chance.shuffle(items)
            for item in items:
                if id(item) not in features:
                    evidence = Evidence(item.source.sentence, item.source.salience, language_model)
                    features[id(item)] = SentenceFeatures(evidence)
                learner.learn(Example(features[id(item)], chance.choice(item.references)))
        weights.append(learner.averaged(fidelity=_FIDELITY).weights)
    return LinearModel(templates, np.mean(weights, axis=0))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and headline/")
    command.add_argument("--model", choices=TEMPLATES, default="joint")
    command.add_argument("--output", type=Path, help="default: the shipped model's file")
    arguments = command.parse_args()
    parser = load_parser("spacy")
    files = ("written/train.jsonl", "broadcast/train.jsonl", "headline/train.jsonl.gz")
    model = train(
        TEMPLATES[arguments.model], *(read_corpus(arguments.corpora / file, parser) for file in files)
    )
    model.to_file().write(arguments.output or SHIPPED / f"{arguments.model}.npz")


if __name__ == "__main__":
    main()

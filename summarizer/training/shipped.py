"""Rebuilds a shipped model: `python -m summarizer.training.shipped ../shared/corpora`."""

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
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
from summarizer.training.relabelling import relabelled

TEMPLATES = {"joint": JOINT, "seq": SEQUENCE}

# Three-fold cross-validation on the training files, split by document, is flat around these values.
_RUNS = 4
_FROM_ZERO, _FROM_A_START = (3, 0.006, 0.25), (2, 0.004, 0.35)  # epochs, learning rate and fidelity
_HEADLINES, _MOST_HEADLINE_TOKENS = 1800, 45


def train(
    templates: Templates,
    written: Sequence[Item],
    broadcast: Sequence[Item],
    headlines: Sequence[Item] = (),
    *,
    runs: int = _RUNS,
    start: LinearModel | None = None,
) -> LinearModel:
    """The mean of several perceptrons, each with its own seed. From a start, they learn more gently."""
    language_model = LanguageModel()
    # A broadcast sentence had three editors, so it comes up twice.
    human = [item for item in (*written, *broadcast, *broadcast) if len(item.source.sentence) <= MOST_TOKENS]
    short = [item for item in headlines if len(item.source.sentence) <= _MOST_HEADLINE_TOKENS]
    features: dict[int, SentenceFeatures] = {}
    weights, (epochs, rate, fidelity) = [], _FROM_A_START if start else _FROM_ZERO
    for seed in tqdm(range(runs), unit="run", disable=None):
        learner = Perceptron(templates, rate=rate, start=start.weights if start else None)
        chance = random.Random(seed)
        for _ in range(epochs):
            drawn = chance.sample(short, min(len(short), _HEADLINES // epochs))
            items = [item for item in human + drawn if item.references]
            chance.shuffle(items)
            for item in items:
                if id(item) not in features:
                    evidence = Evidence(item.source.sentence, item.source.salience, language_model)
                    features[id(item)] = SentenceFeatures(evidence)
                learner.learn(Example(features[id(item)], chance.choice(item.references)))
        weights.append(learner.averaged(fidelity=fidelity).weights)
    return LinearModel(templates, np.mean(weights, axis=0))


def by_majority(item: Item) -> Item:
    """One reference, of the tokens that most of them keep. It teaches better than each in turn."""
    agreed = tuple((np.mean(item.references, axis=0) > 0.5).tolist())
    return replace(item, references=(agreed,)) if any(agreed) else item


def pretrain(templates: Templates, items: Sequence[Item]) -> LinearModel:
    """One pass, which keeps no features in memory."""
    learner, language_model = Perceptron(templates), LanguageModel()
    for item in tqdm(random.Random(0).sample(items, len(items)), unit="sentence", disable=None):
        evidence = Evidence(item.source.sentence, item.source.salience, language_model)
        learner.learn(Example(SentenceFeatures(evidence), item.references[0]))
    return learner.averaged()


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and the others")
    command.add_argument("--model", choices=TEMPLATES, default="joint")
    command.add_argument("--output", type=Path, help="default: the shipped model's file")
    arguments = command.parse_args()
    parser = load_parser("spacy")
    templates = TEMPLATES[arguments.model]
    written, broadcast = (
        read_corpus(arguments.corpora / name / "train.jsonl", parser) for name in ("written", "broadcast")
    )
    start = pretrain(templates, relabelled(arguments.corpora / "load.jsonl.gz"))
    model = train(templates, written, list(map(by_majority, broadcast)), start=start)
    model.to_file().write(arguments.output or SHIPPED / f"{arguments.model}.npz")


if __name__ == "__main__":
    main()

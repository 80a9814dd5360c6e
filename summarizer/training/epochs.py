"""Passes of a linear model's learner over a corpus, and the score that decides when to stop."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from tqdm import tqdm

from compressor import metrics
from compressor.evidence import Evidence
from compressor.features.sentence import SentenceFeatures
from compressor.features.templates import JOINT, SEQUENCE
from compressor.inference import Solver
from compressor.language_model import LanguageModel
from compressor.learning.mira import Mira
from compressor.learning.perceptron import Example, Perceptron
from compressor.models import Model
from compressor.models.linear import LinearModel
from compressor.neural.types import Prediction
from compressor.problem import Terms
from summarizer.training.corpus import Item
from summarizer.training.recipe import Recipe

FIDELITY = 0.25  # the shipped models' reward for an uncut trigram
_MOST_CELLS = 2**27  # of trigram scores, 512 MB


class FeatureCache:
    """Keeps sentences' features between epochs, as many as fit."""

    def __init__(self, language_model: LanguageModel) -> None:
        self.language_model = language_model
        self._kept: dict[int, tuple[Item, SentenceFeatures]] = {}
        self._cells = 0

    def of(self, item: Item) -> SentenceFeatures:
        if id(item) in self._kept:
            return self._kept[id(item)][1]
        sentence = item.source.sentence
        features = SentenceFeatures(Evidence(sentence, item.source.salience, self.language_model))
        if self._cells < _MOST_CELLS:
            self._cells += (len(sentence) + 2) ** 3
            self._kept[id(item)] = item, features
        return features


def run_epochs(
    learner: Perceptron,
    items: Sequence[Item],
    cache: FeatureCache,
    *,
    epochs: int,
    seed: int = 0,
    fidelity: float = FIDELITY,
    progress: bool = False,
) -> Iterator[LinearModel]:
    """The averaged model after each epoch. A sentence comes up once an epoch, with one of its references."""
    chance = random.Random(seed)
    for epoch in range(1, epochs + 1):
        order = chance.sample(items, len(items))
        for item in tqdm(order, f"Epoch {epoch}", unit=" pairs", leave=False, disable=not progress):
            learner.learn(Example(cache.of(item), chance.choice(item.references)))
        yield learner.averaged(fidelity=fidelity)


def linear_epochs(
    items: Sequence[Item],
    cache: FeatureCache,
    recipe: Recipe,
    start: LinearModel | None,
    *,
    progress: bool = False,
) -> Iterator[LinearModel]:
    """`run_epochs` with the recipe's learner, from `start` or from zero."""
    learner = (Mira if recipe.learner == "mira" else Perceptron)(
        start.templates if start else SEQUENCE if recipe.kind == "seq" else JOINT,
        rate=recipe.step,
        start=start.weights if start else None,
        own_length=recipe.kind == "headline",
    )
    fidelity = 0.0 if start else FIDELITY  # a finished model has it already
    return run_epochs(
        learner, items, cache, epochs=recipe.epochs, seed=recipe.seed, fidelity=fidelity, progress=progress
    )


def heldout_score(
    model: Model, items: Sequence[Item], cache: FeatureCache, predictions: Sequence[Prediction] = ()
) -> float:
    """N-gram F1 at gold length, averaged over n = 1 to 4. `predictions` are a neural model's."""
    scores = []
    for at, item in enumerate(items):
        evidence = cache.of(item).evidence
        evidence = replace(evidence, prediction=predictions[at]) if predictions else evidence
        sentence, length = item.source.sentence, metrics.gold_length(item.references)
        terms = Terms(np.ones(len(sentence), np.int64), length, length)
        found = Solver(model.problem(evidence, terms)).nearest()
        output = metrics.kept_tokens(sentence, found[0].keep if found else [True] * len(sentence))
        references = [metrics.kept_tokens(sentence, keep) for keep in item.references]
        scores += [metrics.ngram_f1(output, references, n) for n in metrics.ORDERS]
    return metrics.mean_of(scores) or 0.0

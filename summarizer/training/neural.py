"""Trains the three parts of a neural model: its linear weights, its network, and their mix."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from compressor import metrics
from compressor.learning.alignment import remaining_tree
from compressor.learning.mixing import FIRST_MIX, Trial, learn_mix
from compressor.learning.stopping import EarlyStopping
from compressor.models.linear import LinearModel
from compressor.models.neural import NeuralModel
from compressor.neural.encoder import count_layers
from compressor.neural.features import EncoderFeatures
from compressor.neural.network import Network
from compressor.neural.tuning import STEP, tune
from compressor.neural.types import Architecture, Lesson, Prediction
from compressor.problem import Terms
from summarizer.training.corpus import Item
from summarizer.training.epochs import FeatureCache, heldout_score, linear_epochs
from summarizer.training.recipe import Recipe

ENCODER = "FacebookAI/roberta-base"
_LINEAR_EPOCHS = 3
_FEWEST_FOR_A_MIX = 200  # held-out sentences


def architecture_for(encoder: str) -> Architecture:
    """The top sixth of the layers is left out, and the bottom third frozen."""
    layers, folder = count_layers(encoder), Path(encoder).expanduser()
    name = str(folder.resolve()) if folder.is_dir() else encoder
    return Architecture(encoder=name, layers=layers - layers // 6, frozen=layers // 3)


def lesson_of(item: Item) -> Lesson:
    sentence = item.source.sentence
    trees = [remaining_tree(sentence, keep) for keep in item.references]
    return Lesson([token.text for token in sentence.tokens], item.references, trees)


def predict(network: Network, items: Sequence[Item]) -> list[Prediction]:
    return network.predict([[token.text for token in item.source.sentence.tokens] for item in items])


def trials_of(
    items: Sequence[Item],
    linear: LinearModel,
    predictions: Sequence[Prediction],
    cache: FeatureCache,
    *,
    own_length: bool,
) -> list[Trial]:
    trials = []
    for item, prediction in zip(items, predictions, strict=True):
        sentence, gold = item.source.sentence, metrics.gold_length(item.references)
        terms = Terms(np.ones(len(sentence), np.int64), *((1, len(sentence)) if own_length else (gold, gold)))
        problem = linear.problem_from(cache.of(item), terms)
        trials.append(Trial(sentence, item.references, problem, EncoderFeatures(prediction, terms)))
    return trials


def first_mix(*, own_length: bool) -> dict[str, float]:
    """At a given length every output has as many words, so only a model that chooses one weighs them."""
    return FIRST_MIX | ({"word": 0.0} if own_length else {})


def train_linear(
    items: Sequence[Item], cache: FeatureCache, recipe: Recipe, start: LinearModel | None = None
) -> LinearModel:
    *_, model = linear_epochs(items, cache, replace(recipe, epochs=min(recipe.epochs, _LINEAR_EPOCHS)), start)
    return model


def train_neural(
    items: Sequence[Item],
    heldout: Sequence[Item],
    cache: FeatureCache,
    recipe: Recipe,
    start: NeuralModel | None,
    progress: bool,
) -> EarlyStopping[NeuralModel]:
    """The held-out sentences choose the network's epoch and, if they are enough, give the mix."""
    own_length = recipe.kind == "headline"
    architecture = start.architecture if start else architecture_for(recipe.encoder or ENCODER)
    network = Network(architecture, recipe.encoder, seed=recipe.seed)
    linear = train_linear(items, cache, recipe, start.linear if start else None)
    predictions: dict[NeuralModel, list[Prediction]] = {}

    def score(model: NeuralModel) -> float:
        predictions[model] = predict(network, heldout)
        return heldout_score(model, heldout, cache, predictions[model])

    def current() -> NeuralModel:
        return NeuralModel(
            linear=linear,
            architecture=network.architecture,
            weights=network.weights(),
            mix=start.mix if start else first_mix(own_length=own_length),
            own_length=own_length,
        )

    stopping = EarlyStopping[NeuralModel](
        score if heldout else None, patience=recipe.patience, first_epoch=0 if start else 1
    )
    if start:
        network.load(start.weights)
        stopping.should_stop(start)  # the model to beat
    tune(
        network,
        [lesson_of(item) for item in items],
        epochs=recipe.epochs,
        step=STEP / 2 if start else STEP,
        seed=recipe.seed,
        progress=progress,
        should_stop=lambda: stopping.should_stop(current()),
    )
    if stopping.epoch and len(heldout) >= _FEWEST_FOR_A_MIX:
        best, found = stopping.model, predictions[stopping.model]
        trials = trials_of(heldout, linear, found, cache, own_length=own_length)
        stopping.model = replace(best, mix=learn_mix(trials, best.mix, seed=recipe.seed))
        stopping.best = heldout_score(stopping.model, heldout, cache, found)
    return stopping

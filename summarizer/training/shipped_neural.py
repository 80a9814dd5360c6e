"""Rebuilds `neural` or `headline`: `python -m summarizer.training.shipped_neural ../shared/corpora`."""

import argparse
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from compressor.cache import cache_dir
from compressor.features.templates import JOINT
from compressor.language_model import LanguageModel
from compressor.learning.mixing import learn_mix
from compressor.models import SHIPPED, load_model
from compressor.models.linear import LinearModel
from compressor.models.neural import NeuralModel
from compressor.models.storage import ModelFile
from compressor.neural.network import Network
from compressor.neural.tuning import STEP, tune
from compressor.neural.types import Lesson, Weights
from compressor.parsing import load_parser
from summarizer.training import shipped
from summarizer.training.corpus import Item, read_corpus, usable
from summarizer.training.epochs import FeatureCache
from summarizer.training.folds import fold_numbers
from summarizer.training.lowercased import restored_lessons
from summarizer.training.neural import (
    ENCODER,
    architecture_for,
    first_mix,
    lesson_of,
    predict,
    train_linear,
    trials_of,
)
from summarizer.training.pairs import read_pairs
from summarizer.training.recipe import Recipe

_FIRST_LOWERCASED, _ALL_LOWERCASED = 12_000, 38_000  # what one core learns from in an hour and a half
_HELD_OUT_EVERY = 10
_FOLDS, _EPOCHS = 3, 3


class Build:
    """Each stage is saved in `work`, and a later build goes on from there."""

    def __init__(self, corpora: Path, work: Path) -> None:
        self._corpora, self._work = corpora, work
        self._network, self._cache = Network(architecture_for(ENCODER)), FeatureCache(LanguageModel())
        work.mkdir(parents=True, exist_ok=True)

    def headline(self) -> NeuralModel:
        items = [item for at, item in enumerate(self._headlines) if at % _HELD_OUT_EVERY]
        heldout, cased = usable(self._headlines[::_HELD_OUT_EVERY]), [lesson_of(item) for item in items]
        self._pretrain()
        self._tune("2-mixed", lambda: self._lowercased[_FIRST_LOWERCASED:] + cased)
        weights = self._tune("3-cased", lambda: cased, step=STEP / 3)
        recipe = Recipe(kind="headline")
        linear = self._linear("headline", lambda: train_linear(usable(items), self._cache, recipe))
        trials = trials_of(heldout, linear, predict(self._network, heldout), self._cache, own_length=True)
        return NeuralModel(
            linear=linear,
            architecture=self._network.architecture,
            weights=weights,
            mix=learn_mix(trials, first_mix(own_length=True)),
            own_length=True,
        )

    def neural(self) -> NeuralModel:
        """A network and a linear model for each fold give the mix. The shipped network is their mean."""
        corpora = [usable(self._read(f"{name}/train.jsonl")) for name in ("written", "broadcast")]
        numbered = [list(zip(items, fold_numbers(items, _FOLDS), strict=True)) for items in corpora]
        networks, trials = [], []
        for fold in range(_FOLDS):
            written, broadcast = ([item for item, number in found if number != fold] for found in numbered)
            heldout = [item for found in numbered for item, number in found if number == fold]
            linear, weights = self._fold(fold, written, broadcast)
            networks.append(weights)
            trials += trials_of(
                heldout, linear, predict(self._network, heldout), self._cache, own_length=False
            )
        joint = load_model("joint")
        assert isinstance(joint, LinearModel)
        return NeuralModel(
            linear=joint,
            architecture=self._network.architecture,
            weights={name: np.mean([found[name] for found in networks], axis=0) for name in networks[0]},
            mix=learn_mix(trials, first_mix(own_length=False)),
        )

    def _fold(self, fold: int, written: list[Item], broadcast: list[Item]) -> tuple[LinearModel, Weights]:
        self._pretrain()
        lessons = [lesson_of(item) for item in written + broadcast]
        return (
            self._linear(
                f"fold-{fold}", lambda: shipped.train(JOINT, written, broadcast, self._headlines, runs=1)
            ),
            self._tune(f"fold-{fold}", lambda: lessons, epochs=_EPOCHS, seed=fold),
        )

    def _pretrain(self) -> None:
        self._tune("1-lowercased", lambda: self._lowercased[:_FIRST_LOWERCASED])

    def _tune(
        self,
        name: str,
        lessons: Callable[[], list[Lesson]],
        *,
        epochs: int = 1,
        step: float = STEP,
        seed: int = 0,
    ) -> Weights:
        path = self._work / f"{name}.safetensors"
        if not path.exists():
            tune(self._network, lessons(), epochs=epochs, step=step, seed=seed, progress=True)
            save_file(self._network.weights(), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
        self._network.load(weights := load_file(path))
        return weights

    def _linear(self, name: str, train: Callable[[], LinearModel]) -> LinearModel:
        path = self._work / f"linear-{name}.npz"
        if not path.exists():
            train().to_file().write(path)
        return LinearModel.from_file(ModelFile.read(path))

    def _read(self, name: str) -> list[Item]:
        return read_corpus(self._corpora / name, load_parser("spacy"))

    @cached_property
    def _headlines(self) -> list[Item]:
        return self._read("headline/train.jsonl.gz")

    @cached_property
    def _lowercased(self) -> list[Lesson]:
        """The test sentences are read only to keep their like out of training."""
        folder, text = self._corpora / "headline", self._corpora / "lm-text/wikipedia.txt.gz"
        news, test = (
            [pair.source for pair in read_pairs(folder / name)[0]]
            for name in ("train.jsonl.gz", "test.jsonl")
        )
        lessons = restored_lessons(folder / "train-lowercased.jsonl.gz", news, text, unseen=news + test)
        return list(islice(lessons, _ALL_LOWERCASED))


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument(
        "corpora", type=Path, help="the folder with written/, broadcast/, headline/ and lm-text/"
    )
    command.add_argument("--model", choices=("neural", "headline"), default="neural")
    command.add_argument(
        "--work", type=Path, default=cache_dir() / "stages", help="the folder for checkpoints"
    )
    command.add_argument("--output", type=Path, help="default: the shipped model's file")
    arguments = command.parse_args()
    build = Build(arguments.corpora, arguments.work)
    model = build.neural() if arguments.model == "neural" else build.headline()
    model.to_file().write(arguments.output or SHIPPED / f"{arguments.model}.safetensors")
    print(f"Built {arguments.model} ({model.signature}), with the mix {model.mix}")


if __name__ == "__main__":
    main()

"""Trains a model on a user's pairs and writes its file."""

import logging
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from compressor import __version__
from compressor.compress import MOST_TOKENS
from compressor.errors import InputError, SettingError
from compressor.language_model import LanguageModel
from compressor.learning.mln import train_mln
from compressor.learning.stopping import EarlyStopping
from compressor.models import load_model
from compressor.models.linear import LinearModel
from compressor.models.mln import MarkovLogicNetwork
from compressor.models.neural import NeuralModel
from compressor.neural import require_libraries
from compressor.parsing import Parser, load_parser
from summarizer.training.corpus import Item, read_corpus
from summarizer.training.epochs import FeatureCache, heldout_score, linear_epochs
from summarizer.training.outputs import prepare_output
from summarizer.training.recipe import NEURAL_KINDS, Recipe

Learned = LinearModel | MarkovLogicNetwork

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trained:
    path: Path
    sentences: int
    heldout: int
    epoch: int  # of the weights that were kept; 0 is the starting model
    score: float | None

    def __str__(self) -> str:
        found = f"Wrote {self.path}: epoch {self.epoch} of training on {self.sentences} sentences"
        if self.score is None:
            return found
        return f"{found}; mean n-gram F1 {100 * self.score:.1f} on {self.heldout} held out"


def train_model(paths: Sequence[Path], output: Path, recipe: Recipe, *, progress: bool = False) -> Trained:
    prepare_output(output, [*paths, *([Path(recipe.heldout)] if recipe.heldout else [])])
    start, kind = _starting_model(recipe)
    _check_fit(kind, recipe, output)
    cache = FeatureCache(LanguageModel(recipe.language_model))
    parser = load_parser(recipe.parser, recipe.parser_model)
    items = _read(paths, parser, recipe)
    if recipe.heldout:
        heldout = _read([Path(recipe.heldout).expanduser()], parser, recipe)
    else:
        items, heldout = hold_out(items, recipe.heldout_share, recipe.seed)

    stopping: EarlyStopping[Any]
    if kind in NEURAL_KINDS:
        from summarizer.training.neural import train_neural

        assert not isinstance(start, LinearModel)
        stopping = train_neural(items, heldout, cache, replace(recipe, kind=kind), start, progress)
    else:
        assert not isinstance(start, NeuralModel)
        stopping = EarlyStopping[Learned](
            (lambda model: heldout_score(model, heldout, cache)) if heldout else None,
            patience=recipe.patience,
            first_epoch=0 if start else 1,
        )
        if kind == "mln":
            _train_network(items, recipe, stopping.should_stop, progress)
        else:
            _train_linear(items, cache, recipe, start, stopping.should_stop, progress)
    if stopping.epoch == 0:
        logger.warning("No epoch beat %s on the held-out pairs, so its weights are unchanged", recipe.start)

    file = stopping.model.to_file()
    origin = {
        "release": __version__,
        "learner": recipe.learner or ("mira" if recipe.kind == "mln" else "perceptron"),
        "start": start.signature if start else None,
        "epoch": stopping.epoch,
        "sentences": len(items),
        "parser": parser.signature,
        "language_model": cache.language_model.signature,
    }
    replace(file, header=file.header | {"training": origin}).write(output)
    return Trained(output, len(items), len(heldout), stopping.epoch, stopping.best)


def hold_out(items: Sequence[Item], share: float, seed: int) -> tuple[list[Item], list[Item]]:
    """The sentences to train on, and whole documents that come as near the share as they can."""
    if not share:
        return list(items), []
    if len(items) < 2:
        raise InputError("one sentence is too few to hold any out; give more, or --heldout-share 0")
    sizes, wanted = Counter(item.doc for item in items), max(1, round(share * len(items)))
    if len(sizes) == 1:
        logger.warning("All pairs are from one document, so its last sentences are held out")
        cut = max(1, len(items) - wanted)
        return list(items[:cut]), list(items[cut:])
    chosen: set[str] = set()
    for doc in random.Random(seed).sample(list(sizes), len(sizes)):
        if sizes[doc] < 2 * wanted and len(chosen) + 1 < len(sizes):
            chosen.add(doc)
            wanted -= sizes[doc]
    chosen = chosen or {min(sizes, key=sizes.__getitem__)}
    return [item for item in items if item.doc not in chosen], [item for item in items if item.doc in chosen]


def _read(paths: Sequence[Path], parser: Parser, recipe: Recipe) -> list[Item]:
    items = []
    for path in paths:
        for item in read_corpus(path, parser, tokenized=recipe.tokenized, strict=recipe.strict):
            if len(item.source.sentence) <= MOST_TOKENS:
                items.append(replace(item, doc=f"{path}:{item.doc}"))
            else:
                logger.warning("%s, %s: left out, as it has more than %d tokens", path, item.id, MOST_TOKENS)
    if not items:
        raise InputError(f"every source has more than {MOST_TOKENS} tokens; give one sentence a pair")
    return items


def _starting_model(recipe: Recipe) -> tuple[LinearModel | NeuralModel | None, str]:
    """The model to adapt, if any, and the kind to train."""
    if not recipe.start:
        return None, recipe.kind or "joint"
    model = load_model(recipe.start, encoder=recipe.encoder)
    if isinstance(model, NeuralModel):
        kind = "headline" if model.own_length else "neural"
    elif isinstance(model, LinearModel):
        kind = "joint" if model.templates.arc else "seq"
    else:
        raise SettingError(
            f"start is {recipe.start!r}; only a joint or seq model, or a neural one, can be adapted"
        )
    if recipe.kind not in (None, kind):
        raise SettingError(f"kind is {recipe.kind!r}, but {recipe.start} is a {kind} model; leave out --kind")
    return model, kind


def _check_fit(kind: str, recipe: Recipe, output: Path) -> None:
    if kind in NEURAL_KINDS:
        require_libraries()
        if output.suffix == ".npz":
            raise SettingError(f"a {kind} model is no .npz file; name it {output.stem}.safetensors")
    elif recipe.encoder:
        raise SettingError(f"a {kind} model has no encoder; give --kind neural, or leave out --encoder")


def _train_linear(
    items: Sequence[Item],
    cache: FeatureCache,
    recipe: Recipe,
    start: LinearModel | None,
    should_stop: Callable[[Learned], bool],
    progress: bool,
) -> None:
    if start:
        should_stop(start)  # the model to beat
    for model in linear_epochs(items, cache, recipe, start, progress=progress):
        if should_stop(model):
            break


def _train_network(
    items: Sequence[Item], recipe: Recipe, should_stop: Callable[[Learned], bool], progress: bool
) -> None:
    with tqdm(total=recipe.epochs, unit=" epochs", leave=False, disable=not progress) as bar:

        def after_epoch(network: MarkovLogicNetwork) -> bool:
            bar.clear()  # for the line that is logged
            stop = should_stop(network)
            bar.update()
            return stop

        examples = [(item.source, keep) for item in items for keep in item.references]
        train_mln(examples, epochs=recipe.epochs, seed=recipe.seed, after_epoch=after_epoch)

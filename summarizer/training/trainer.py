"""Trains a model on a user's pairs and writes its file."""

import logging
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from compressor import __version__
from compressor.compress import MOST_TOKENS
from compressor.errors import InputError, SettingError
from compressor.features.templates import JOINT, SEQUENCE
from compressor.language_model import LanguageModel
from compressor.learning.mira import Mira
from compressor.learning.perceptron import Perceptron
from compressor.learning.stopping import stop_early
from compressor.models import load_model
from compressor.models.linear import LinearModel
from compressor.parsing import Parser, load_parser
from summarizer.training.corpus import Item, read_corpus
from summarizer.training.epochs import FIDELITY, FeatureCache, heldout_score, run_epochs
from summarizer.training.outputs import prepare_output
from summarizer.training.recipe import Recipe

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
    start = _starting_model(recipe)
    cache = FeatureCache(LanguageModel(recipe.language_model))
    parser = load_parser(recipe.parser, recipe.parser_model)
    items = _read(paths, parser, recipe)
    if recipe.heldout:
        heldout = _read([Path(recipe.heldout).expanduser()], parser, recipe)
    else:
        items, heldout = hold_out(items, recipe.heldout_share, recipe.seed)

    def score(model: LinearModel) -> float:
        return heldout_score(model, heldout, cache) if heldout else 0.0

    epochs = _linear_epochs(items, cache, recipe, start, progress)
    if heldout:
        best = stop_early(epochs, score, patience=recipe.patience)
        epoch, model, best_score = best.epoch, best.model, best.scores[best.epoch]
    else:
        (epoch, model), best_score = next(found for found in epochs if found[0] == recipe.epochs), None
    if epoch == 0:
        logger.warning("No epoch beat %s on the held-out pairs, so its weights are unchanged", recipe.start)

    file = model.to_file()
    origin = {
        "release": __version__,
        "learner": recipe.learner or "perceptron",
        "start": start.signature if start else None,
        "epoch": epoch,
        "sentences": len(items),
        "parser": parser.signature,
        "language_model": cache.language_model.signature,
    }
    replace(file, header=file.header | {"training": origin}).write(output)
    return Trained(output, len(items), len(heldout), epoch, best_score)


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


def _starting_model(recipe: Recipe) -> LinearModel | None:
    if not recipe.start:
        return None
    model = load_model(recipe.start)
    if not isinstance(model, LinearModel):
        raise SettingError(f"start is {recipe.start!r}; only a joint or seq model can be adapted")
    kind = "joint" if model.templates.arc else "seq"
    if recipe.kind not in (None, kind):
        raise SettingError(f"kind is {recipe.kind!r}, but {recipe.start} is a {kind} model; leave out --kind")
    return model


def _linear_epochs(
    items: Sequence[Item], cache: FeatureCache, recipe: Recipe, start: LinearModel | None, progress: bool
) -> Iterator[tuple[int, LinearModel]]:
    templates = start.templates if start else SEQUENCE if recipe.kind == "seq" else JOINT
    learner = (Mira if recipe.learner == "mira" else Perceptron)(
        templates, rate=recipe.step, start=start.weights if start else None
    )
    if start:
        yield 0, start
    fidelity = 0.0 if start else FIDELITY  # a finished model has it already
    yield from run_epochs(
        learner, items, cache, epochs=recipe.epochs, seed=recipe.seed, fidelity=fidelity, progress=progress
    )

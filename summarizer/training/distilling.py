"""Builds the small encoder that ships in `mln`: it learns from `neural`, and then from human compressions."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from scipy.special import expit
from tqdm import tqdm

from compressor.language_model.corpus import read_texts
from compressor.learning.small_encoder import Student
from compressor.models import load_model
from compressor.models.mln.pieces import traits_of
from compressor.models.mln.small_encoder import SmallEncoder
from compressor.models.neural import NeuralModel
from compressor.neural.encoder import count_layers
from compressor.parsing import load_parser
from compressor.syntax import Sentence
from summarizer.segmentation import segment
from summarizer.training.corpus import Item

ENCODER = "intfloat/e5-small-v2"
_SENTENCES, _SHARD, _TOKENS = 40_000, 2000, range(6, 71)
_DISTILLING_STEP = 2e-4
_EPOCHS, _STEP = 2, 5e-5


def news_sentences(paths: Sequence[Path]) -> list[str]:
    pieces = (piece for path in paths for text in read_texts(path) for piece in segment(text))
    found = list(dict.fromkeys(piece.text for piece in pieces if piece.kind == "sentence"))
    random.Random(0).shuffle(found)
    return found[:_SENTENCES]


def taught(texts: Sequence[str], work: Path) -> Iterator[tuple[Sentence, np.ndarray]]:
    """Each sentence, with the chances that `neural` gives its tokens. Those are kept in `work`."""
    parser, teacher = load_parser("spacy"), load_model("neural")
    assert isinstance(teacher, NeuralModel)
    for start in tqdm(range(0, len(texts), _SHARD), unit="shard", disable=None):
        sentences = [found for found in parser.parse(texts[start : start + _SHARD]) if len(found) in _TOKENS]
        if not (path := work / f"odds-{start}.npy").exists():
            with path.with_suffix(".partial").open("wb") as file:
                np.save(file, np.concatenate([found.keep for found in teacher.predict(sentences)]))
            path.with_suffix(".partial").replace(path)
        ends = np.cumsum([len(sentence) for sentence in sentences])
        yield from zip(sentences, np.split(expit(np.load(path)), ends[:-1]), strict=True)


def train_encoders(
    texts: Sequence[str], items: Sequence[Item], folds: Sequence[int], work: Path, *, base: str = ENCODER
) -> tuple[SmallEncoder, list[SmallEncoder]]:
    """For each fold, an encoder that has not seen its items; and first, the mean of them all.

    Each stage is saved in `work`, and a later call goes on from there.
    """
    work.mkdir(parents=True, exist_ok=True)
    traits = {trait for item in items for row in traits_of(item.source.sentence) for trait in row}
    student = Student(base, count_layers(base), sorted(traits))

    def stage(name: str, learn: Callable[[], None]) -> dict[str, torch.Tensor]:
        if not (path := work / f"{name}.safetensors").exists():
            learn()
            save_file(student.state_dict(), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
        student.load_state_dict(weights := load_file(path))
        return weights

    def distil() -> None:
        student.learn(list(taught(texts, work)), epochs=1, step=_DISTILLING_STEP)

    weights, unseen = [], []
    for fold in range(max(folds) + 1):
        lessons = [
            (item.source.sentence, np.mean(item.references, axis=0))
            for item, number in zip(items, folds, strict=True)
            if number != fold
        ]
        stage("distilled", distil)
        weights.append(stage(f"fold-{fold}", partial(student.learn, lessons, epochs=_EPOCHS, step=_STEP)))
        unseen.append(student.packed())
    student.load_state_dict({name: torch.stack([w[name] for w in weights]).mean(0) for name in weights[0]})
    return student.packed(), unseen

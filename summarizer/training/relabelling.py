"""Further training pairs for a small model: news sentences as `neural` compresses them."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scipy.special import expit

from compressor.language_model.corpus import read_texts
from compressor.types import Length
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings
from summarizer.training.corpus import Item

_TOKENS = range(6, 61)


def relabelled(path: Path, articles: int) -> Iterator[Item]:
    """From a seeded sample of the articles. Each sentence keeps as many tokens as the encoder expects."""
    teacher = Summarizer(Settings(model="neural", constraints="none", parser="spacy"))
    texts, idf = list(dict.fromkeys(read_texts(path))), fit_idf([])
    random.Random(0).shuffle(texts)
    for number, text in enumerate(texts[:articles]):
        (document,) = teacher.read_all([text], idf)
        for position, source in enumerate(document.sources):
            if source.prediction and len(source.sentence) in _TOKENS:
                length = max(1, round(expit(source.prediction.keep).sum()))
                keep = teacher.compress(source, Length(length, length, "tokens")).keep
                yield Item(f"{number}.{position}", str(number), replace(source, prediction=None), (keep,))

"""What a large summarizer makes of each word of the training articles. Only training imports this.

One set of highlights is a noisy sample of what an editor might have written. A probe of the summarizer's
encoder gives each word a chance instead, from which a small network learns more.
"""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import StandardScaler

from compressor.cache import cache_dir
from compressor.neural import require_libraries
from summarizer.briefs.concepts import Concepts
from summarizer.briefs.context import means

TEACHER = "facebook/bart-large-cnn"
_MOST_PIECES = 512
_OPENING = 25  # characters, by which a cleaned sentence is found in its article
_PENALTY = 7e4


class Reading(NamedTuple):
    states: np.ndarray  # a row for each word that the encoder reached
    is_read: np.ndarray  # for each of the document's words


def read(text: str, concepts: Concepts, *, teacher: str = TEACHER, work: Path | None = None) -> Reading:
    """The encoder is slow, so its answers are kept in `work`."""
    digest = hashlib.sha256(f"{teacher}\n{text}".encode()).hexdigest()[:16]
    saved = (work or cache_dir() / "salience-teacher") / f"{digest}.npz"
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        states, ends = _encode(text, teacher)
        with saved.with_suffix(".partial").open("wb") as file:
            np.savez(file, states=states, ends=ends)
        saved.with_suffix(".partial").replace(saved)
    starts, at = [], 0
    for source in concepts.sources:
        found = text.find(source.sentence.text[:_OPENING], at)
        starts.append(found if found >= 0 else len(text))
        at = max(at, found)
    offsets = np.array(starts)[concepts.sentence_of] + [token.start for token in concepts.tokens]
    with np.load(saved) as arrays:
        pieces = np.searchsorted(arrays["ends"], offsets, "right")
        is_read = pieces < len(arrays["ends"])
        return Reading(arrays["states"][pieces[is_read]], is_read)


def _encode(text: str, teacher: str) -> tuple[np.ndarray, np.ndarray]:
    """The state of each piece but the closing mark, and the character at which it ends."""
    require_libraries()
    import torch

    tokenizer, encoder = _load(teacher)
    given = tokenizer(
        text, return_tensors="pt", truncation=True, max_length=_MOST_PIECES, return_offsets_mapping=True
    )
    with torch.inference_mode():
        states = encoder(given["input_ids"]).last_hidden_state[0, :-1]
    return states.half().numpy(), given["offset_mapping"][0, :-1, 1].numpy()


@cache
def _load(teacher: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(teacher).eval()
    return AutoTokenizer.from_pretrained(teacher), model.encoder if model.config.is_encoder_decoder else model


def evidence(
    articles: Sequence[Concepts],
    readings: Sequence[Reading],
    labels: Sequence[np.ndarray],
    folds: np.ndarray,
) -> list[np.ndarray]:
    """For each article, further features of its stems, from a probe that has not seen its fold."""
    stems = [article.stem_of[found.is_read] for article, found in zip(articles, readings, strict=True)]
    sizes = np.array([len(found) for found in stems])
    fold_of = np.repeat(folds, sizes)
    scores = cross_val_predict(
        Ridge(_PENALTY),
        StandardScaler(copy=False).fit_transform(np.concatenate([r.states for r in readings], dtype="f")),
        np.concatenate([wanted[found] for wanted, found in zip(labels, stems, strict=True)], dtype="f"),
        cv=[(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in set(folds)],
        params={  # each stem counts once, however often it occurs
            "sample_weight": np.concatenate(
                [1 / np.bincount(a.stem_of)[found] for a, found in zip(articles, stems, strict=True)],
                dtype="f",
            )
        },
    )
    return list(map(_pooled, articles, readings, np.split(scores, sizes.cumsum()[:-1])))


def _pooled(article: Concepts, reading: Reading, scores: np.ndarray) -> np.ndarray:
    of_words = np.zeros(len(article.tokens))
    of_words[reading.is_read] = scores
    rows = np.column_stack([of_words, article.around(of_words), reading.is_read])
    highest = np.full((len(article.stems), rows.shape[1]), -np.inf)
    np.maximum.at(highest, article.stem_of, rows)
    return np.hstack([means(article.stem_of, rows), highest])

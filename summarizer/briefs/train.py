"""Trains the salience model of briefs on articles and their highlights.

python -m summarizer.briefs.train CORPORA/articles/train.jsonl --more CORPORA/load.jsonl.gz
"""

import argparse
import json
import warnings
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from compressor.language_model.corpus import read_texts
from summarizer.briefs.concepts import Concepts, Lexicon, look_up
from summarizer.briefs.model import SHIPPED, Network, SalienceModel
from summarizer.briefs.stems import stems
from summarizer.pipeline import Document
from summarizer.training.highlight_labels import highlights_of, read_highlights
from summarizer.training.labels import FOLDER, parsed

_FEWEST_ARTICLES = 4  # for an entry in the lexicon
_FOLDS = 10
_EDITORS_SHARE = 0.5  # of a label, where a model wrote highlights too
_UNEDITED_WEIGHT = 0.3  # of an article with no editor's highlights
_PENALTY = 0.03  # scikit-learn's alpha


class _Example(NamedTuple):
    concepts: Concepts
    stem_labels: np.ndarray
    pair_labels: np.ndarray
    weight: float


def concepts_of(document: Document) -> Concepts:
    return Concepts([document.sources[at] for at in document.sentence_positions])


def train(
    documents: Sequence[Document],
    highlights: Sequence[str | None],
    *,
    written: Sequence[Sequence[str]] = (),
    members: int = 4,
    epochs: int = 3,
) -> SalienceModel:
    """One editor's highlights are a noisy label, so a document may have `written` ones too, as stems."""
    given = zip(documents, highlights, written or [()] * len(documents), strict=True)
    examples = [_example(*found) for found in given if found[0].sentence_positions]
    # An article is described by a lexicon that has not seen it, as it will be in use.
    *folds, whole = _lexicons(examples)
    described = [(example.concepts, folds[number % _FOLDS]) for number, example in enumerate(examples)]
    weights = [example.weight for example in examples]

    rows = [article.stem_features(look_up(lexicon, article.stems)) for article, lexicon in described]
    stem_network = _fit(rows, [example.stem_labels for example in examples], weights, members, epochs)
    rows = [
        article.pair_features(look_up(lexicon, article.pairs), stem_network.chances(features))
        for (article, lexicon), features in zip(described, rows, strict=True)
    ]
    pair_network = _fit(rows, [example.pair_labels for example in examples], weights, members, epochs)
    return SalienceModel(whole, stem_network, pair_network)


def _example(document: Document, edited: str | None, written: Sequence[str]) -> _Example:
    concepts, texts, shares = concepts_of(document), list(written), [1.0] * len(written)
    if edited is not None:
        texts.append(stems(edited))
        shares.append(len(written) * _EDITORS_SHARE / (1 - _EDITORS_SHARE) or 1)
    stem_labels, pair_labels = (
        np.average([[f" {key} " in f" {text} " for key in keys] for text in texts], 0, shares)
        for keys in (concepts.stems, concepts.pairs)
    )
    return _Example(concepts, stem_labels, pair_labels, _UNEDITED_WEIGHT if edited is None else 1)


def _lexicons(examples: Sequence[_Example]) -> list[Lexicon]:
    """One without each fold, and last one of all."""
    counts: dict[str, list[tuple[int, float, float]]] = defaultdict(list)
    for number, (concepts, stem_labels, pair_labels, weight) in enumerate(examples):
        keys = [*concepts.stems, *concepts.pairs]
        for key, label in dict(
            zip(keys, [*stem_labels.tolist(), *pair_labels.tolist()], strict=True)
        ).items():
            counts[key].append((number % _FOLDS, weight, weight * label))
    lexicons: list[dict[str, list[float]]] = [{} for _ in range(_FOLDS + 1)]
    for key in sorted(key for key, found in counts.items() if len(found) >= _FEWEST_ARTICLES):
        folds, *columns = zip(*counts[key], strict=True)
        by_fold = np.column_stack([np.bincount(folds, column, len(lexicons)) for column in columns])
        for lexicon, entry in zip(lexicons, (by_fold.sum(0) - by_fold).round(2).tolist(), strict=True):
            if entry[0] >= _FEWEST_ARTICLES:
                lexicon[key] = entry
    return [*lexicons]


def _fit(
    rows: Sequence[np.ndarray],
    labels: Sequence[np.ndarray],
    weights: Sequence[float],
    members: int,
    epochs: int,
) -> Network:
    """Several small networks, joined into one that gives the mean of their log odds."""
    scaler, weight_of = StandardScaler(copy=False), np.repeat(weights, list(map(len, rows)))
    # A last feature takes up what is peculiar to unedited articles. In use it is always zero.
    features = np.column_stack([np.concatenate(rows, dtype=np.float32), weight_of < 1])
    features = scaler.fit_transform(features)
    # A label between 0 and 1 counts as both answers, each by its share.
    chances = np.concatenate(labels)
    answers, at = np.nonzero(shares := np.stack([1 - chances, chances]) * weight_of)
    features, shares = features[at], shares[answers, at] / shares[answers, at].mean()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps them general
        fitted = [
            MLPClassifier((32,), alpha=_PENALTY, batch_size=512, random_state=seed, warm_start=True)
            for seed in range(members)
        ]
        for network, (rate, passes) in product(fitted, [(2e-3, epochs), (2e-4, 2)]):  # then it settles
            network.set_params(learning_rate_init=rate, max_iter=passes)
            network.fit(features, answers, sample_weight=shares)
    hidden = np.hstack([network.coefs_[0] for network in fitted]) / scaler.scale_[:, None]
    return Network(
        hidden[:-1],
        np.concatenate([network.intercepts_[0] for network in fitted]) - scaler.mean_ @ hidden,
        np.concatenate([network.coefs_[1][:, 0] for network in fitted]) / members,
        np.mean([network.intercepts_[1] for network in fitted], axis=0),
    )


def main(given: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("articles", type=Path, help='JSON Lines with "text" and "reference"')
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped model")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--more", type=Path, help="further articles; those with written highlights are used")
    either.add_argument("--no-teacher", action="store_true", help="learn from the editors' highlights alone")
    arguments = parser.parse_args(given)
    with arguments.articles.open(encoding="utf-8") as lines:
        edited = {row["text"]: row["reference"] for row in map(json.loads, filter(str.strip, lines))}
    stored = {} if arguments.no_teacher else read_highlights(FOLDER / "highlights.tsv")
    more = read_texts(arguments.more) if arguments.more else ()
    written = {text: highlights_of(text, stored) for text in (*edited, *more)}
    texts = [text for text, found in written.items() if found or text in edited]
    model = train(
        list(parsed(texts)), list(map(edited.get, texts)), written=[written[text] for text in texts]
    )
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature}) from {len(texts)} articles")


if __name__ == "__main__":
    main()

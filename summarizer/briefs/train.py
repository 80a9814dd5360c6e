"""Trains the salience model of briefs on articles and their editors' highlights.

python -m summarizer.briefs.train ../shared/corpora/articles/train.jsonl
"""

import argparse
import json
import warnings
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from tqdm import tqdm

from summarizer.briefs import teacher
from summarizer.briefs.concepts import Concepts, Lexicon, look_up, stems
from summarizer.briefs.model import SHIPPED, Network, SalienceModel
from summarizer.pipeline import Document, Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings

_FEWEST_ARTICLES = 5  # for an entry in the lexicon
_FOLDS, _TEACHER_FOLDS = 10, 5
_TEACHER_SHARE = 0.7  # of a label


def concepts_of(document: Document) -> Concepts:
    pairs = zip(document.sources, document.segments, strict=True)
    return Concepts([source for source, piece in pairs if piece.kind == "sentence"])


def train(
    documents: Sequence[Document],
    highlights: Sequence[str],
    *,
    readings: Sequence[teacher.Reading] = (),
    members: int = 4,
    epochs: int = 6,
) -> SalienceModel:
    """With the teacher's `readings` of the documents, the stems' labels are softened by its chances."""
    articles, wanted = list(map(concepts_of, documents)), [f" {stems(text)} " for text in highlights]
    # An article is described by a lexicon that has not seen it, as it will be in use.
    lexicons = [_lexicon(articles, wanted, leave_out=fold) for fold in range(_FOLDS)]
    examples = [(article, lexicons[number % _FOLDS]) for number, article in enumerate(articles)]

    counts = [look_up(lexicon, article.stems) for article, lexicon in examples]
    rows = list(map(Concepts.stem_features, articles, counts))
    labels = [_labels(article.stems, text) for article, text in zip(articles, wanted, strict=True)]
    if readings:
        labels = _softened(articles, readings, counts, labels, epochs)
    stem_network = _fit(rows, labels, members, epochs)
    rows = [
        article.pair_features(look_up(lexicon, article.pairs), stem_network.chances(features))
        for (article, lexicon), features in zip(examples, rows, strict=True)
    ]
    labels = [_labels(article.pairs, text) for article, text in zip(articles, wanted, strict=True)]
    return SalienceModel(_lexicon(articles, wanted), stem_network, _fit(rows, labels, members, epochs))


def _labels(keys: Sequence[str], highlights: str) -> np.ndarray:
    return np.array([f" {key} " in highlights for key in keys], np.float32)


def _softened(
    articles: Sequence[Concepts],
    readings: Sequence[teacher.Reading],
    counts: Sequence[np.ndarray],
    labels: Sequence[np.ndarray],
    epochs: int,
) -> list[np.ndarray]:
    """On plain labels, the features of context would only let a network tell the articles apart."""
    folds = np.arange(len(articles)) % _TEACHER_FOLDS
    probed = teacher.evidence(articles, readings, labels, folds)
    rows = [
        np.hstack([article.stem_features(found, with_context=False), more])
        for article, found, more in zip(articles, counts, probed, strict=True)
    ]
    networks = [
        _fit([rows[at] for at in others], [labels[at] for at in others], 2, epochs)
        for others in (np.flatnonzero(folds != fold).tolist() for fold in range(_TEACHER_FOLDS))
    ]
    return [
        _TEACHER_SHARE * networks[fold].chances(features) + (1 - _TEACHER_SHARE) * found
        for fold, features, found in zip(folds, rows, labels, strict=True)
    ]


def _lexicon(articles: Sequence[Concepts], wanted: Sequence[str], leave_out: int | None = None) -> Lexicon:
    seen: Counter[str] = Counter()
    used: Counter[str] = Counter()
    for number, (article, text) in enumerate(zip(articles, wanted, strict=True)):
        if number % _FOLDS != leave_out:
            keys = {*article.stems, *article.pairs}
            seen.update(keys)
            used.update(key for key in keys if f" {key} " in text)
    return {key: (seen[key], used[key]) for key in sorted(seen) if seen[key] >= _FEWEST_ARTICLES}


def _fit(rows: Sequence[np.ndarray], labels: Sequence[np.ndarray], members: int, epochs: int) -> Network:
    """Several small networks, joined into one that gives the mean of their log odds."""
    scaler = StandardScaler(copy=False)
    features = scaler.fit_transform(np.concatenate(rows, dtype=np.float32))
    # A label between 0 and 1 counts as both answers, each by its weight.
    chances = np.concatenate(labels)
    answers, at = np.nonzero(weights := np.stack([1 - chances, chances]))
    features, weights = features[at], weights[answers, at] * len(at) / len(chances)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps them general
        fitted = [
            MLPClassifier((32,), alpha=0.1, batch_size=512, random_state=seed, warm_start=True)
            for seed in range(members)
        ]
        for network, (rate, passes) in product(fitted, [(2e-3, epochs), (2e-4, 2)]):  # then it settles
            network.set_params(learning_rate_init=rate, max_iter=passes)
            network.fit(features, answers, sample_weight=weights)
    hidden = np.hstack([network.coefs_[0] for network in fitted]) / scaler.scale_[:, None]
    return Network(
        hidden,
        np.concatenate([network.intercepts_[0] for network in fitted]) - scaler.mean_ @ hidden,
        np.concatenate([network.coefs_[1][:, 0] for network in fitted]) / members,
        np.mean([network.intercepts_[1] for network in fitted], axis=0),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("articles", type=Path, help='JSON Lines with "text" and "reference"')
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped model")
    parser.add_argument("--no-teacher", action="store_true", help="learn from the highlights alone")
    arguments = parser.parse_args()
    with arguments.articles.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    documents = Summarizer(Settings(parser="spacy")).read_all([row["text"] for row in rows], fit_idf([]))
    taught = [] if arguments.no_teacher else list(zip(rows, documents, strict=True))
    readings = [teacher.read(row["text"], concepts_of(found)) for row, found in tqdm(taught, disable=None)]
    model = train(documents, [row["reference"] for row in rows], readings=readings)
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature}) from {len(rows)} articles")


if __name__ == "__main__":
    main()

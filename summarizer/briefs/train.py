"""Trains the salience model of briefs on articles and their editors' highlights.

python -m summarizer.briefs.train ../shared/corpora/articles/train.jsonl
"""

import argparse
import json
import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from summarizer.briefs.concepts import Concepts, Lexicon, look_up, stems
from summarizer.briefs.model import SHIPPED, Network, SalienceModel
from summarizer.pipeline import Document, Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings

_FEWEST_ARTICLES = 5  # for an entry in the lexicon
_FOLDS = 10


def train(
    documents: Sequence[Document], highlights: Sequence[str], *, members: int = 4, epochs: int = 16
) -> SalienceModel:
    articles = [
        Concepts([s for s, piece in zip(d.sources, d.segments, strict=True) if piece.kind == "sentence"])
        for d in documents
    ]
    wanted = [f" {stems(text)} " for text in highlights]
    # An article is described by a lexicon that has not seen it, as it will be in use.
    lexicons = [_lexicon(articles, wanted, leave_out=fold) for fold in range(_FOLDS)]
    examples = [(article, lexicons[number % _FOLDS]) for number, article in enumerate(articles)]

    rows = [article.stem_features(look_up(lexicon, article.stems)) for article, lexicon in examples]
    labels = [f" {key} " in text for a, text in zip(articles, wanted, strict=True) for key in a.stems]
    stem_network = _fit(rows, labels, members, epochs)
    rows = [
        article.pair_features(look_up(lexicon, article.pairs), stem_network.chances(features))
        for (article, lexicon), features in zip(examples, rows, strict=True)
    ]
    labels = [f" {key} " in text for a, text in zip(articles, wanted, strict=True) for key in a.pairs]
    return SalienceModel(_lexicon(articles, wanted), stem_network, _fit(rows, labels, members, epochs))


def _lexicon(articles: Sequence[Concepts], wanted: Sequence[str], leave_out: int | None = None) -> Lexicon:
    seen: Counter[str] = Counter()
    used: Counter[str] = Counter()
    for number, (article, text) in enumerate(zip(articles, wanted, strict=True)):
        if number % _FOLDS != leave_out:
            keys = {*article.stems, *article.pairs}
            seen.update(keys)
            used.update(key for key in keys if f" {key} " in text)
    return {key: (seen[key], used[key]) for key in sorted(seen) if seen[key] >= _FEWEST_ARTICLES}


def _fit(rows: Sequence[np.ndarray], labels: Sequence[bool], members: int, epochs: int) -> Network:
    """Several small networks, joined into one that gives the mean of their log odds."""
    scaler = StandardScaler(copy=False)
    features = scaler.fit_transform(np.concatenate(rows, dtype=np.float32))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is what keeps them general
        fitted = [
            MLPClassifier((32,), alpha=0.1, batch_size=512, max_iter=epochs, random_state=seed).fit(
                features, np.array(labels)
            )
            for seed in range(members)
        ]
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
    arguments = parser.parse_args()
    with arguments.articles.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines if line.strip()]
    documents = Summarizer(Settings(parser="spacy")).read_all([row["text"] for row in rows], fit_idf([]))
    model = train(documents, [row["reference"] for row in rows])
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature}) from {len(rows)} articles")


if __name__ == "__main__":
    main()

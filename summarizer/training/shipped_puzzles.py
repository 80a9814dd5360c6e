"""Rebuilds and measures the model of puzzles: `python -m summarizer.training.shipped_puzzles CORPORA`."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from compressor.compress import Source
from compressor.features.facts import UNIT, keys_of
from summarizer.briefs.puzzles.facts import EVERY_SENTENCE, Describer
from summarizer.briefs.puzzles.model import CUT, FATES, NEW, SAID, SHIPPED, PuzzleModel
from summarizer.briefs.references import References
from summarizer.briefs.selection import ALONE, OPENS, PLACES, place_of
from summarizer.briefs.stems import stems
from summarizer.training.brief_labels import PUZZLING, Briefs, labelled_briefs, read_brief_labels
from summarizer.training.labels import FOLDER, labelled_articles

_PUZZLEMENT = np.array([0, 0.3, 1])  # of a clear, a rough and a puzzling sentence
# By place: a fact weighs for that place, for all places, and for first or for later sentences.
_GROUPS = np.array([(place, len(PLACES), len(PLACES) + 1 + (place in (OPENS, ALONE))) for place in PLACES])
_FEWEST_ARTICLES = 4  # that show a fact
_LOOSENESS = 0.005  # scikit-learn's C
_FOLDS = 5


class Example(NamedTuple):
    article: int
    keys: np.ndarray  # of its facts
    fates: np.ndarray  # of each fact's word
    place: int
    label: int


def examples_of(article: int, sources: Sequence[Source], briefs: Briefs) -> Iterator[Example]:
    describer, references = Describer(sources), References(sources)

    @cache
    def described(number: int) -> tuple[np.ndarray, list[int]]:
        facts = describer.facts(number, references.of(number))
        return keys_of([fact for found in facts for fact in found]), list(map(len, facts))

    for excerpts, labels in labelled_briefs([source.sentence for source in sources], briefs):
        said, previous = set[str](), None
        for (number, keep), label in zip(excerpts, labels, strict=True):
            spelled = (stems(token.text) for token in sources[number].sentence.tokens)
            words = [(stem, stays) for stem, stays in zip(spelled, keep, strict=True) if stem]
            fates = [*((SAID if stem in said else NEW) if stays else CUT for stem, stays in words), NEW]
            keys, counts = described(number)
            place = place_of(number, previous) if len(excerpts) > 1 else ALONE
            yield Example(article, keys, np.repeat(np.array(fates, np.int8), counts), place, label)
            said, previous = said | {stem for stem, stays in words if stays}, number


def fit(examples: Sequence[Example]) -> PuzzleModel:
    sizes = [len(example.keys) for example in examples]
    keys, facts = np.unique(np.concatenate([example.keys for example in examples]), return_inverse=True)
    articles = np.repeat([example.article for example in examples], sizes)
    is_common = np.bincount(np.unique(articles * len(keys) + facts) % len(keys)) >= _FEWEST_ARTICLES
    shape, is_used = (len(keys), _GROUPS.max() + 1, len(FATES)), is_common[facts]
    rows = np.repeat(np.arange(len(examples)), sizes)[is_used]
    fates = np.concatenate([example.fates for example in examples])[is_used]
    groups = _GROUPS[[example.place for example in examples]][rows].T
    used, columns = np.unique(
        np.ravel_multi_index((facts[is_used], groups, fates), shape), return_inverse=True
    )
    table = csr_array((np.ones(columns.size, np.float32), (np.tile(rows, len(groups)), columns.ravel())))
    # A label between 0 and 1 counts as both answers, each by its share.
    chances = _PUZZLEMENT[[example.label for example in examples]]
    answers, at = np.nonzero(shares := np.stack([1 - chances, chances]))
    regression = LogisticRegression(C=_LOOSENESS, max_iter=1000)
    regression.fit(table[at], answers, sample_weight=shares[answers, at])
    weights = np.zeros(shape)
    weights.flat[used] = regression.coef_[0]
    by_place = weights[:, _GROUPS].sum(2)
    by_place[keys == keys_of([EVERY_SENTENCE]), :, NEW] += regression.intercept_
    whole = np.rint(by_place[is_common] / UNIT).astype(np.int16)
    return PuzzleModel(keys[is_common], whole.reshape(len(whole), -1))


def log_odds(model: PuzzleModel, examples: Iterable[Example]) -> list[float]:
    return [
        UNIT * model.rows(e.keys)[np.arange(len(e.keys)), len(FATES) * e.place + e.fates].sum()
        for e in examples
    ]


def cross_validated_area(examples: Sequence[Example]) -> float:
    """Under the ROC curve, for puzzling sentences against the others. Each article is in one fold."""
    folds = [[example for example in examples if example.article % _FOLDS == at] for at in range(_FOLDS)]
    models = (fit([e for e in examples if e.article % _FOLDS != at]) for at in range(_FOLDS))
    scores = np.concatenate(list(map(log_odds, models, folds)))
    return roc_auc_score([example.label == PUZZLING for fold in folds for example in fold], scores)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with articles/ and load.jsonl.gz")
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped model")
    arguments = command.parse_args()
    briefs = read_brief_labels(FOLDER / "briefs.tsv")
    articles = enumerate(labelled_articles(arguments.corpora))
    examples = [
        example
        for number, document in articles
        for example in examples_of(
            number, [document.sources[at] for at in document.sentence_positions], briefs
        )
    ]
    model = fit(examples)
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature}) from {len(examples):,} sentences of briefs")
    print(f"cross-validated area under the ROC curve: {cross_validated_area(examples):.3f}")


if __name__ == "__main__":
    main()

"""Rebuilds and measures the judge: `python -m summarizer.training.shipped_judge ../shared/corpora`."""

import argparse
from collections.abc import Container, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score
from tqdm import tqdm

from compressor.compress import Source
from compressor.constraints.judge import is_risky
from compressor.constraints.judge.model import OUTCOMES, SHIPPED, JudgeModel, keys_of
from compressor.language_model.corpus import read_texts
from compressor.learning.judge import fit_judge
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings
from summarizer.training.cut_labels import FOLDER, LabelledCut, Labels, digest, labelled_cuts, read_labels

_AT_A_TIME = 50  # articles


def labelled_sources(corpora: Path, digests: Container[str]) -> list[Source]:
    texts = [*read_texts(corpora / "articles/train.jsonl"), *read_texts(corpora / "load.jsonl.gz")]
    summarizer, idf = Summarizer(Settings(parser="spacy")), fit_idf([])
    found = []
    for first in tqdm(range(0, len(texts), _AT_A_TIME), disable=None):
        for document in summarizer.read_all(texts[first : first + _AT_A_TIME], idf):
            found += [source for source in document.sources if digest(source.sentence.text) in digests]
    return found


def train(sources: Sequence[Source], labels: Labels) -> JudgeModel:
    """Cuts that the rules forbid are learned from too, for what they tell about words."""
    found = [(keys_of(cut.facts), cut.outcome) for cut in labelled_cuts(sources, labels)]
    print(f"learning from {len(found):,} of {sum(map(len, labels.values())):,} labelled cuts")
    return fit_judge([keys for keys, _ in found], [outcome for _, outcome in found])


def report(model: JudgeModel, cuts: Sequence[LabelledCut]) -> str:
    """A table of the outcomes of the cuts that the rules allow."""
    allowed = [cut for cut in cuts if cut.is_allowed]
    return outcome_table(allowed, model.risks([cut.facts for cut in allowed]))


def outcome_table(allowed: Sequence[LabelledCut], risks: np.ndarray) -> str:
    outcomes = np.array([cut.outcome for cut in allowed])
    judged = zip(allowed, risks, strict=True)
    stopped = np.array([is_risky(found.cut, risk, len(found.sentence)) for found, risk in judged])
    lines = [f"| cuts | number | {' | '.join(OUTCOMES)} |"]
    groups = {"allowed by the rules": outcomes, "stopped": outcomes[stopped], "left": outcomes[~stopped]}
    for name, found in groups.items():
        shares = np.bincount(found, minlength=len(OUTCOMES)) / max(len(found), 1)
        lines.append(f"| {name} | {len(found):,} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    return "\n".join([*lines, f"area under the ROC curve: {roc_auc_score(outcomes > 0, risks):.3f}"])


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with articles/ and load.jsonl.gz")
    command.add_argument("--output", type=Path, default=SHIPPED, help="default: the shipped model")
    arguments = command.parse_args()
    training, held_out = (read_labels(FOLDER / f"{name}.tsv") for name in ("training", "held_out"))
    sources = labelled_sources(arguments.corpora, {*training, *held_out})
    model = train(sources, training)
    model.to_file().write(arguments.output)
    print(f"wrote {arguments.output} ({model.signature})")
    print(report(model, list(labelled_cuts(sources, held_out))))


if __name__ == "__main__":
    main()

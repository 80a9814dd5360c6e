"""What the commands that rebuild the two judges share: their flags, their tables and their report."""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from compressor.cache import cache_dir
from compressor.constraints.judge import SHIPPED, is_risky
from compressor.constraints.judge.cuts import Cut
from compressor.constraints.judge.outcomes import OUTCOMES, risks_of
from compressor.learning.cut_table import ALLOWED, LAST, OUTCOME, SENTENCE, STANDING, TOP, CutTable
from summarizer.training.cut_corpus import articles, labelled_table
from summarizer.training.cut_labels import FOLDER, read_labels


def parse_arguments(judge: str, description: str | None) -> argparse.Namespace:
    command = argparse.ArgumentParser(description=description)
    command.add_argument("corpora", type=Path, help="the folder with articles/, load.jsonl.gz and the others")
    command.add_argument("--work", type=Path, default=cache_dir() / "cuts", help="the folder for parsed text")
    command.add_argument("--output", type=Path, default=SHIPPED[judge], help="default: the shipped model")
    return command.parse_args()


def kept(path: Path, make: Callable[[], CutTable]) -> CutTable:
    """The table that an earlier run left, or else a new one."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        make().write(path)
    return CutTable.read(path)


def held_out_table(corpora: Path, work: Path) -> CutTable:
    return kept(
        work / "held_out.npz", lambda: labelled_table(articles(corpora), read_labels(FOLDER / "held_out.tsv"))
    )


def report(table: CutTable, odds: np.ndarray) -> str:
    """The outcomes of the cuts that the rules allow, by what the judge does with them."""
    is_allowed = table.cuts[:, STANDING] == ALLOWED
    cuts, risks = table.cuts[is_allowed], risks_of(odds[is_allowed])
    judged = zip(cuts[:, TOP : LAST + 1], risks, table.lengths[cuts[:, SENTENCE]], strict=True)
    stopped = np.array([is_risky(Cut(*cut), risk, tokens) for cut, risk, tokens in judged])
    outcomes = cuts[:, OUTCOME]
    lines = [f"| cuts | number | {' | '.join(OUTCOMES)} |"]
    groups = {"allowed by the rules": outcomes, "stopped": outcomes[stopped], "left": outcomes[~stopped]}
    for name, found in groups.items():
        shares = np.bincount(found, minlength=len(OUTCOMES)) / max(len(found), 1)
        lines.append(f"| {name} | {len(found):,} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    return "\n".join([*lines, f"area under the ROC curve: {roc_auc_score(outcomes > 0, risks):.3f}"])

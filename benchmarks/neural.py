"""Regenerates the tables of docs/neural.md: `python -m benchmarks.neural ../shared/corpora`."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.quality import CORPORA, Bench, Blocks, compressor, rewrite
from compressor.compress import Source
from compressor.syntax import count_words
from compressor.types import Length
from summarizer.evaluation import systems
from summarizer.evaluation.scoring import Scores
from summarizer.evaluation.significance import compare
from summarizer.evaluation.tables import TEST_COLUMNS, comparison_cells, figures, table
from summarizer.rates import load_rates

SHOWN = {"f1_1": "1-gram", "f1_4": "4-gram", "dependency_f1": "Dependency F1", "rate": "Rate"}
LEVELS = ("none", "all")


class Run:
    """One model on one corpus. Its encoder reads the sentences once, for every length and constraint."""

    def __init__(self, bench: Bench, model: str, corpus: str) -> None:
        self._bench, self._model, self._corpus = bench, model, corpus
        self._items, system = bench.items(corpus), compressor(model)
        self.gold = systems.exactly(systems.gold_counts(self._items))
        self.own = [load_rates("own").length(count_words(item.source.sentence.text)) for item in self._items]
        system.compress(self._items[0].source, self.gold[0])  # loads the kernels
        started = time.process_time()
        self._sources: Sequence[Source] = system.prepare([item.source for item in self._items])
        self._reading = time.process_time() - started

    def at(self, lengths: Sequence[Length], constraints: str) -> tuple[Scores, list[str]]:
        """The scores, and a table's cells."""
        system, started = compressor(self._model, constraints), time.process_time()
        outputs = list(map(system.compress, self._sources, lengths))
        milliseconds = 1000 * (self._reading + time.process_time() - started) / len(outputs)
        scores = self._bench.scorer.score(self._items, [output.keep for output in outputs])
        self._bench.check(self._corpus, scores)
        unproven = sum(output.status == "unproven" for output in outputs)
        return scores, [*figures(scores, tuple(SHOWN)), str(unproven), f"{milliseconds:.0f}"]


def _tests(label: str, ours: Scores, theirs: Scores) -> list[list[str]]:
    return [
        [label, SHOWN[name], *comparison_cells(compare(ours.by_sentence[name], theirs.by_sentence[name]))]
        for name in ("f1_1", "f1_4")
    ]


def tables(bench: Bench) -> Blocks:
    columns, rows, tests = [*SHOWN.values(), "Unproven", "ms a sentence"], [], []
    for corpus in CORPORA:
        runs, free = {model: Run(bench, model, corpus) for model in ("joint", "neural")}, {}
        for constraints in LEVELS:
            for model, run in runs.items():
                scores, cells = run.at(run.gold, constraints)
                free.setdefault(model, scores)
                rows.append([corpus, f"`{model}`", constraints, *cells])
        tests += _tests(f"`neural` against `joint`, {corpus}", free["neural"], free["joint"])
    yield "neural", table(["Corpus", "Model", "Constraints", *columns], rows, labels=3)

    run, items = Run(bench, "headline", "headline"), bench.items("headline")
    published = systems.read_outputs(bench.corpora / "headline/slahan-output.jsonl", items)
    slahan = bench.scorer.score(items, published)
    results = {
        (length, constraints): run.at(getattr(run, length), constraints)
        for constraints in LEVELS
        for length in ("own", "gold")
    }
    rows = [["`headline`", *setting, *cells] for setting, (_, cells) in results.items()]
    rows.append(["SLAHAN's published output", "own", "", *figures(slahan, tuple(SHOWN)), "", ""])
    yield "headline", table(["Model", "Length", "Constraints", *columns], rows, labels=3)
    tests += _tests("`headline` against SLAHAN", results["own", "none"][0], slahan)
    yield "tests", table(["Without constraints", "Measure", *TEST_COLUMNS], tests, labels=2)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and headline/")
    command.add_argument("--docs", type=Path, default=Path(__file__).resolve().parents[1] / "docs")
    arguments = command.parse_args()
    for name, text in tables(Bench(arguments.corpora.resolve(), arguments.docs)):
        rewrite(arguments.docs / "neural.md", name, text)
        print(f"{name}\n{text}\n", flush=True)


if __name__ == "__main__":
    main()

"""Evaluates models on a file of pairs, and writes the results."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from compressor.errors import SettingError
from compressor.metrics import kept_tokens
from compressor.types import Length
from summarizer.evaluation import curves, systems, tables
from summarizer.evaluation.protocol import REPORT, RESULTS, SENTENCES, Protocol
from summarizer.evaluation.scoring import MEASURES, Scorer, Scores
from summarizer.evaluation.significance import Comparison, compare
from summarizer.pipeline import Summarizer
from summarizer.settings import Settings
from summarizer.training.corpus import Item, read_corpus
from summarizer.training.outputs import prepare_output

FORMAT = 1
_SHOWN_TESTS = ("f1_4", "content_f1", "dependency_f1")


@dataclass(frozen=True)
class Evaluation:
    items: Sequence[Item]
    length: str
    scores: dict[str, Scores]  # the first is the system under test
    signatures: dict[str, str]
    statuses: dict[str, Counter[str]]
    tests: dict[str, dict[str, Comparison | None]]  # of the first system against each other, by measure
    curves: curves.Curves

    def report(self) -> str:
        references = sum(len(item.references) for item in self.items)
        title = f"Sentences: {len(self.items)}. References: {references}. Length: {self.length}. Scores in %."
        rows = [
            [name, MEASURES[measure], *tables.comparison_cells(found[measure])]
            for measure in _SHOWN_TESTS
            for name, found in self.tests.items()
        ]
        header = [f"{next(iter(self.scores))} against", "Measure", *tables.TEST_COLUMNS]
        statuses = "\n".join(
            f"- {name}: " + ", ".join(f"{count} {status}" for status, count in counts.most_common())
            for name, counts in self.statuses.items()
        )
        return "\n\n".join(
            [title, tables.score_table(self.scores), tables.table(header, rows, labels=2), statuses]
        )

    def results(self) -> dict[str, Any]:
        def means(scores: Scores) -> dict[str, float | None]:
            return {measure: scores.mean(measure) for measure in MEASURES}

        return {
            "format": FORMAT,
            "sentences": len(self.items),
            "length": self.length,
            "systems": {name: means(scores) for name, scores in self.scores.items()},
            "signatures": self.signatures,
            "statuses": self.statuses,
            "tests": {
                name: {measure: test and asdict(test) for measure, test in found.items()}
                for name, found in self.tests.items()
            },
            "curves": {name: list(map(means, points)) for name, points in self.curves.items()},
        }


def evaluate(
    path: Path, settings: Settings, protocol: Protocol, *, folder: Path | None = None, progress: bool = False
) -> Evaluation:
    """The baselines get as many tokens as the references, or else as many as the first model kept."""
    length = _length(settings, protocol)
    if protocol.curves and folder is None:
        raise SettingError("the curves are drawn into a folder; give one with --output")
    for name in (RESULTS, REPORT, SENTENCES):
        if folder is not None:
            prepare_output(folder / name, [path, *map(Path, protocol.outputs)])
    models = {name: Summarizer(replace(settings, model=name)) for name in (settings.model, *protocol.against)}
    first = models[settings.model]
    items = read_corpus(path, first.parser, tokenized=protocol.tokenized, strict=protocol.strict)
    given = {
        name: systems.read_outputs(Path(name).expanduser(), items, tokenized=protocol.tokenized)
        for name in protocol.outputs
    }

    lengths = _lengths(items, length, first)
    outputs = {
        name: systems.compress_all(model.compressor, items, lengths, progress=name if progress else None)
        for name, model in models.items()
    }
    keeps = {name: [output.keep for output in found] for name, found in outputs.items()}
    counts = systems.gold_counts(items) if length == "gold" else list(map(sum, keeps[settings.model]))
    keeps |= given | systems.baselines(items, counts, seed=protocol.seed)
    scorer = Scorer(first.parser)
    scores = {name: scorer.score(items, found) for name, found in keeps.items()}
    own = scores[settings.model].by_sentence
    compressors = {name: model.compressor for name, model in models.items()}
    evaluation = Evaluation(
        items=items,
        length=length,
        scores=scores,
        signatures={name: model.signature for name, model in models.items()},
        statuses={name: Counter(output.status for output in found) for name, found in outputs.items()},
        tests={
            name: {m: compare(own[m], other.by_sentence[m], seed=protocol.seed) for m in MEASURES}
            for name, other in scores.items()
            if name != settings.model
        },
        curves=curves.trace(compressors, items, scorer, progress=progress) if protocol.curves else {},
    )
    if folder is not None:
        _write(evaluation, folder)
    return evaluation


def _length(settings: Settings, protocol: Protocol) -> str:
    has_rule = settings.rate is not None or settings.rates not in ("auto", "paper")
    if has_rule and protocol.length not in (None, "rules"):
        raise SettingError(
            f"length is {protocol.length!r}, which leaves no use for --rate or --rates; drop one"
        )
    return protocol.length or ("rules" if has_rule else "gold")


def _lengths(items: Sequence[Item], length: str, summarizer: Summarizer) -> list[Length]:
    if length == "rules":
        return systems.lengths_by_rule(items, summarizer.rates)
    return systems.any_length(items) if length == "own" else systems.exactly(systems.gold_counts(items))


def _write(evaluation: Evaluation, folder: Path) -> None:
    def row(at: int, item: Item) -> dict[str, Any]:
        def shown(keep: Sequence[bool]) -> str:
            return " ".join(kept_tokens(item.source.sentence, keep))

        return {
            "id": item.id,
            "source": item.source.sentence.text,
            "references": list(map(shown, item.references)),
            "systems": {name: shown(scores.keeps[at]) for name, scores in evaluation.scores.items()},
        }

    rows = (json.dumps(row(at, item), ensure_ascii=False) for at, item in enumerate(evaluation.items))
    texts = {
        SENTENCES: "\n".join(rows),
        REPORT: evaluation.report(),
        RESULTS: json.dumps(evaluation.results(), indent=1, allow_nan=False),
    }
    try:
        if evaluation.curves:
            against = "cl08" if "cl08" in evaluation.curves else systems.LAST
            curves.draw(evaluation.curves, folder, against=against)
        for name, text in texts.items():
            (folder / name).write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        raise SettingError(f"cannot write the results into {folder}: {error.strerror}") from error

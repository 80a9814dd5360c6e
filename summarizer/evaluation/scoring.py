"""Per-sentence scores of a system's outputs. They are averaged only when reported, so tests can pair them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from compressor import metrics
from compressor.parsing import Parser
from compressor.syntax import Sentence
from summarizer.training.corpus import Item

Keep = tuple[bool, ...]

MEASURES = {
    "f1_1": "1-gram",
    "f1_2": "2-gram",
    "f1_3": "3-gram",
    "f1_4": "4-gram",
    "content_precision": "Content P",
    "content_recall": "Content R",
    "content_f1": "Content F1",
    "dependency_f1": "Dependency F1",
    "rate": "Rate",
}


@dataclass(frozen=True)
class Scores:
    keeps: Sequence[Keep]
    by_sentence: dict[str, np.ndarray]  # percentages; NaN where there was nothing to count

    def mean(self, measure: str) -> float | None:
        values = self.by_sentence[measure]
        return metrics.mean_of(values[~np.isnan(values)].tolist())


class Scorer:
    """Parses each distinct compression once, whichever system or reference it comes from."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._parses: dict[tuple[str, ...], Sentence] = {(): Sentence("", ())}

    def score(self, items: Sequence[Item], keeps: Sequence[Keep]) -> Scores:
        texts = [
            [tuple(metrics.kept_tokens(item.source.sentence, one)) for one in (keep, *item.references)]
            for item, keep in zip(items, keeps, strict=True)
        ]
        new = list(dict.fromkeys(text for row in texts for text in row if text not in self._parses))
        self._parses.update(zip(new, self._parser.parse_tokens(new), strict=True))
        rows = [
            (
                *(metrics.ngram_f1(output, references, n) for n in metrics.ORDERS),
                *(metrics.content_words(item.source.sentence, keep, item.references) or (None,) * 3),
                metrics.dependency_f1(self._parses[output], map(self._parses.__getitem__, references)),
                metrics.compression_rate(keep),
            )
            for item, keep, (output, *references) in zip(items, keeps, texts, strict=True)
        ]
        return Scores(keeps, dict(zip(MEASURES, 100 * np.array(rows, np.float64).T, strict=True)))

"""What is measured: a model at a chosen length, the baselines, or another program's output."""

import random
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from compressor import metrics
from compressor.compress import Compressor
from compressor.errors import InputError
from compressor.syntax import count_words
from compressor.types import Compression, Length
from summarizer.evaluation.scoring import Keep
from summarizer.rates import Rates
from summarizer.training.corpus import Item, kept_by
from summarizer.training.pairs import label, read_rows, text_of

FIRST, LAST, RANDOM = BASELINES = ("first tokens", "last tokens", "random tokens")
_AHEAD = 128  # sentences that a neural model reads at once


def exactly(counts: Sequence[int]) -> list[Length]:
    return [Length(count, count, "tokens") for count in counts]


def gold_counts(items: Sequence[Item]) -> list[int]:
    return [metrics.gold_length(item.references) for item in items]


def counts_at(items: Sequence[Item], rate: float) -> list[int]:
    return [max(1, round(rate * len(item.source.sentence))) for item in items]


def any_length(items: Sequence[Item]) -> list[Length]:
    return [Length(1, len(item.source.sentence), "tokens") for item in items]


def lengths_by_rule(items: Sequence[Item], rates: Rates) -> list[Length]:
    return [rates.length(count_words(item.source.sentence.text)) for item in items]


def compress_all(
    compressor: Compressor, items: Sequence[Item], lengths: Sequence[Length], *, progress: str | None = None
) -> list[Compression]:
    """`progress` is the title of a progress bar."""
    parts = (items[start : start + _AHEAD] for start in range(0, len(items), _AHEAD))
    sources = (source for part in parts for source in compressor.prepare([item.source for item in part]))
    shown = tqdm(sources, progress, len(items), unit=" sentences", leave=False, disable=not progress)
    return [compressor.compress(source, length) for source, length in zip(shown, lengths, strict=True)]


def baselines(items: Sequence[Item], counts: Sequence[int], *, seed: int = 0) -> dict[str, list[Keep]]:
    chance = random.Random(seed)
    found: dict[str, list[Keep]] = {name: [] for name in BASELINES}
    for item, count in zip(items, counts, strict=True):
        size = len(item.source.sentence)
        choices = (range(count), range(size - count, size), chance.sample(range(size), count))
        for name, kept in zip(BASELINES, choices, strict=True):
            found[name].append(tuple(index in kept for index in range(size)))
    return found


def read_outputs(path: Path, items: Sequence[Item], *, tokenized: bool = False) -> list[Keep]:
    """JSON Lines with `id`, and `keep`, `output` or `text`. Every sentence must have one row."""
    by_id = {item.id: item for item in items}
    if len(by_id) < len(items):
        raise InputError(f"the pairs repeat an id, so {path} cannot be matched with them")
    keeps: dict[str, Keep] = {}
    for line, row in read_rows(path):
        try:
            if isinstance(row, InputError):
                raise row
            if (name := label(row, ("id",))) in keeps:
                raise InputError(f"the id {name!r} is repeated")
            if name in by_id:
                keeps[name] = _keep_of(row, by_id[name], tokenized)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
    if missing := [name for name in by_id if name not in keeps]:
        raise InputError(f"{path} has no row for {len(missing)} of the ids; the first is {missing[0]!r}")
    return [keeps[item.id] for item in items]


def _keep_of(row: dict, item: Item, tokenized: bool) -> Keep:
    sentence, keep = item.source.sentence, row.get("keep")
    if keep is not None:
        if not (isinstance(keep, list) and len(keep) == len(sentence) and all(k in (0, 1) for k in keep)):
            raise InputError(f'"keep" must be 0 or 1 for each of the {len(sentence)} tokens')
        return tuple(map(bool, keep))
    name = "output" if "output" in row else "text"
    if row.get(name) in ([], ""):
        return (False,) * len(sentence)
    return kept_by(text_of(row.get(name), f'"{name}"', tokenized), sentence)

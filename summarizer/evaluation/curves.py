"""Quality against compression rate: Figures 2 and 3 of Thadani and McKeown."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from compressor.compress import Compressor
from summarizer.evaluation import systems
from summarizer.evaluation.scoring import Scorer, Scores
from summarizer.training.corpus import Item

RATES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
FILES = ("content-words.png", "dependencies.png")

Curves = dict[str, list[Scores]]  # for each system, its scores at each of RATES

_RATE_SLACK = 1  # points
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")  # Okabe and Ito's
_MARKERS = "osD^vP"
_DASHES = dict(zip(systems.BASELINES, ("--", "-.", ":"), strict=True))


def trace(
    compressors: Mapping[str, Compressor], items: Sequence[Item], scorer: Scorer, *, progress: bool = False
) -> Curves:
    curves: Curves = {name: [] for name in (*compressors, *systems.BASELINES)}
    for rate in RATES:
        counts = systems.counts_at(items, rate)
        keeps = systems.baselines(items, counts)
        for name, compressor in compressors.items():
            title = f"{name} at {rate:.0%}" if progress else None
            outputs = systems.compress_all(compressor, items, systems.exactly(counts), progress=title)
            keeps[name] = [output.keep for output in outputs]
        for name, found in keeps.items():
            curves[name].append(scorer.score(items, found))
    return curves


def draw(curves: Curves, folder: Path, *, against: str) -> None:
    """Content-word F1 as it is, and dependency F1 as the difference from the system `against`."""
    rates = {name: _means(points, "rate") for name, points in curves.items()}
    content = {name: _means(points, "content_f1") for name, points in curves.items()}
    _plot(rates, content, "Content-word F1 (%)", folder / FILES[0])
    base = _means(curves[against], "dependency_f1")
    gaps = {
        name: _means(points, "dependency_f1") - read_at(rates[name], rates[against], base)
        for name, points in curves.items()
        if name != systems.RANDOM  # so far below that it would flatten the rest
    }
    _plot(rates, gaps, f"Dependency F1 less that of {against} (points)", folder / FILES[1])


def read_at(wanted: np.ndarray, rates: np.ndarray, values: np.ndarray) -> np.ndarray:
    """A curve at other rates, since constraints move a system off the rate asked for. NaN beyond its ends."""
    is_covered = (wanted >= rates.min() - _RATE_SLACK) & (wanted <= rates.max() + _RATE_SLACK)
    return np.where(is_covered, np.interp(wanted, rates, values), np.nan)


def _means(points: Sequence[Scores], measure: str) -> np.ndarray:
    return np.array([point.mean(measure) for point in points], np.float64)


def _plot(rates: Mapping[str, np.ndarray], values: Mapping[str, np.ndarray], label: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.6, 3.8), dpi=100, layout="constrained")
    axes = figure.subplots()
    for at, (name, line) in enumerate(values.items()):
        if name in _DASHES:
            axes.plot(rates[name], line, label=name, color="0.5", linestyle=_DASHES[name], linewidth=1.2)
        else:
            colour, marker = _COLOURS[at % len(_COLOURS)], _MARKERS[at % len(_MARKERS)]
            axes.plot(rates[name], line, label=name, color=colour, marker=marker, markersize=4)
    axes.set(xlabel="Tokens kept (%)", ylabel=label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.92")
    figure.legend(loc="outside upper center", ncols=3, frameon=False)
    figure.savefig(path, metadata={"Software": None})

"""The report's plots, as SVG."""

import base64
import io
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter

from summarizer.stored import RunStatistics

_BLUE, _GREY = "#1d5bb8", "#5d6673"
_FASTEST_MS = 0.01  # a log scale has no zero
_STYLE = {
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
    "axes.labelcolor": _GREY,
    "xtick.color": _GREY,
    "ytick.color": _GREY,
    "svg.hashsalt": "bluepencil",  # so that the same run gives the same file
}


class Plot(NamedTuple):
    title: str
    caption: str
    uri: str


def plots_of(statistics: RunStatistics) -> list[Plot]:
    if not statistics.lengths:
        return []
    plots = []
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        for title, draw in (("Rate by sentence length", _rates), ("Solve time", _times)):
            figure, svg = Figure(figsize=(5.4, 2.1), layout="constrained"), io.BytesIO()
            caption = draw(figure.subplots(), statistics)
            figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
            plots.append(
                Plot(title, caption, "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode())
            )
    return plots


def _rates(axes: Axes, statistics: RunStatistics) -> str:
    words, kept, most, counts = np.array(statistics.lengths).T
    lengths, rows = np.unique(words), []
    for length in lengths:
        at = words == length
        shares = np.repeat(kept[at], counts[at]) / length
        allowed = np.average(most[at], weights=counts[at]) / length
        rows.append((shares.mean(), *np.quantile(shares, (0.1, 0.9)), allowed))
    mean, low, high, limit = np.array(rows).T
    axes.vlines(lengths, low, high, color=_BLUE, alpha=0.25, linewidth=3, label="middle 80%")
    axes.plot(lengths, limit, "_-", color=_GREY, linewidth=0.8, markersize=3, label="the rule's limit")
    axes.plot(lengths, mean, "o", color=_BLUE, markersize=3, label="mean")
    axes.set(xlabel="words in the sentence", ylabel="words kept", ylim=(0, 1.05))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(frameon=False, ncols=3, loc="lower left", reverse=True, borderaxespad=0.1)
    return f"{(kept @ counts) / (words @ counts):.0%} kept, verbatim sentences aside."


def _times(axes: Axes, statistics: RunStatistics) -> str:
    times = np.maximum(statistics.solve_ms, _FASTEST_MS)
    first, last = np.floor(np.log10(times.min())), np.floor(np.log10(times.max())) + 1
    axes.hist(times, np.logspace(first, last, int(8 * (last - first)) + 1).tolist(), color=_BLUE, rwidth=0.9)
    axes.set(xscale="log", xlabel="milliseconds", ylabel="sentences")
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    median, most, worst = np.quantile(times, (0.5, 0.95, 1))
    return f"Median {median:,.1f} ms; 95% within {most:,.1f} ms; slowest {worst:,.1f} ms."

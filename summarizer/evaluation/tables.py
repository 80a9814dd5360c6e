"""Results as Markdown tables, padded so that they also read well in a terminal."""

from collections.abc import Iterable, Mapping, Sequence

from summarizer.evaluation.scoring import MEASURES, Scores
from summarizer.evaluation.significance import Comparison

TEST_COLUMNS = ("Difference", "Relative", "95% interval", "t-test p", "Wilcoxon p", "Bootstrap p")


def table(header: Sequence[str], rows: Iterable[Sequence[str]], *, labels: int = 1) -> str:
    """The first `labels` columns are text, and the others figures."""
    lines = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    rule = ["-" * (width - 1) + ("-" if at < labels else ":") for at, width in enumerate(widths)]
    return "\n".join(
        "| "
        + " | ".join(
            cell.ljust(widths[at]) if at < labels else cell.rjust(widths[at]) for at, cell in enumerate(line)
        )
        + " |"
        for line in (header, rule, *lines[1:])
    )


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.1f}"


def figures(scores: Scores, measures: Iterable[str] = MEASURES) -> list[str]:
    return [figure(scores.mean(measure)) for measure in measures]


def score_table(systems: Mapping[str, Scores]) -> str:
    return table(["System", *MEASURES.values()], ([name, *figures(found)] for name, found in systems.items()))


def p_value(p: float) -> str:
    return "≤0.0001" if p <= 0.0001 else f"{p:.4f}" if p < 0.01 else f"{p:.2f}" if p > 0.1 else f"{p:.3f}"


def comparison_cells(found: Comparison | None) -> list[str]:
    if found is None:
        return [""] * len(TEST_COLUMNS)
    return [
        f"{found.difference:+.1f}",
        "" if found.relative is None else f"{found.relative:+.1f}%",
        f"{found.low:+.1f} to {found.high:+.1f}",
        *map(p_value, (found.t_p, found.wilcoxon_p, found.bootstrap_p)),
    ]

"""The exact search beside the paper's ILP, on written news at the reference's length, with no constraints."""

import time
from argparse import Namespace
from collections.abc import Callable
from functools import partial

import mip
from matplotlib.figure import Figure

from compressor.inference import solve
from compressor.inference.ilp import FlowProgram
from compressor.problem import Problem, Solution
from compressor.types import Length
from summarizer.pipeline import Summarizer
from summarizer.settings import Settings
from summarizer.training.corpus import read_corpus

BANDS = (range(8, 15), range(15, 22), range(22, 29))


def _timed(solver: Callable[[Problem], Solution | None], problem: Problem) -> tuple[float, Solution]:
    started = time.process_time()
    solution = solver(problem)
    assert solution
    return time.process_time() - started, solution


def _by_program(backend: str, problem: Problem) -> Solution | None:
    # Without the second solve that breaks ties, which the paper does not have.
    return FlowProgram(problem, backend=backend).solve(most_nodes=100_000, break_ties=False)


def run(arguments: Namespace) -> None:
    summarizer = Summarizer(Settings(parser="spacy", constraints="none"))
    problems = []
    for item in read_corpus(arguments.shared / "corpora/written/test.jsonl", summarizer.parser):
        length = sum(item.references[0])
        problems.append(summarizer.compressor.problem(item.source, Length(length, length, "tokens")))
    solve(problems[0])  # loads the kernels
    searched = [_timed(solve, problem) for problem in problems]
    times = sorted(seconds for seconds, _ in searched)
    print(
        f"search, {len(times)} sentences: mean {1000 * sum(times) / len(times):.2f} ms, "
        f"median {1000 * times[len(times) // 2]:.2f} ms, worst {1000 * times[-1]:.0f} ms, "
        f"proved {sum(solution.proved for _, solution in searched)}"
    )

    points = {"exact search": [(len(p), s) for p, (s, _) in zip(problems, searched, strict=True)]}
    for name, backend in (("CBC", mip.CBC), ("HiGHS", mip.HIGHS)):
        points[f"flow ILP, {name}"] = drawn = []
        for band in BANDS:
            chosen = [at for at, problem in enumerate(problems) if len(problem) in band][
                : arguments.sentences
            ]
            found = [_timed(partial(_by_program, backend), problems[at]) for at in chosen]
            drawn += [(len(problems[at]), seconds) for at, (seconds, _) in zip(chosen, found, strict=True)]
            ours, theirs = sum(searched[at][0] for at in chosen), sum(seconds for seconds, _ in found)
            agree = sum(
                searched[at][1].score == other.score for at, (_, other) in zip(chosen, found, strict=True)
            )
            print(
                f"{band[0]}-{band[-1]} tokens: search {1000 * ours / len(chosen):.2f} ms, {name} "
                f"{theirs / len(chosen):.2f} s, {theirs / ours:,.0f} times; "
                f"same objective {agree} of {len(chosen)}",
                flush=True,
            )

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    for label, drawn in points.items():
        axes.scatter(*zip(*drawn, strict=True), s=10, label=label)
    axes.set(xlabel="tokens in the sentence", ylabel="seconds to solve", yscale="log")
    axes.legend()
    figure.savefig(arguments.plot, dpi=110)

"""Compresses one parsed sentence."""

import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from compressor.constraints import Passage, Rulebook
from compressor.constraints.draft import Need
from compressor.enclosures import Enclosure
from compressor.evidence import Evidence
from compressor.inference import Solver
from compressor.inference.solvers import CUTTING_PLANES
from compressor.language_model import LanguageModel
from compressor.models import Model
from compressor.models.mln import MarkovLogicNetwork
from compressor.models.neural import NeuralModel
from compressor.neural.types import Prediction
from compressor.problem import Problem, Terms
from compressor.reasons import forcing_constraint, token_reasons
from compressor.surface import is_word, render
from compressor.syntax import Sentence, word_spans
from compressor.types import Compression, Length, Salience, Status, TokenDecision

MOST_TOKENS = 110  # the papers' limit; the trigram array grows with the cube
_RULED_TOGETHER = 32  # sentences


@dataclass(frozen=True)
class Source:
    """A sentence, with what its document tells about it."""

    sentence: Sentence
    salience: Salience
    enclosures: Sequence[Enclosure]
    prediction: Prediction | None = field(default=None, compare=False)  # see `Compressor.prepare`
    introductions: tuple[int, ...] = ()  # the tokens that a later sentence refers back to
    roles: tuple[Need, ...] = ()  # for the people whom it brings into the story
    is_opening: bool = False  # the first sentence of several


@dataclass(frozen=True, kw_only=True)
class Compressor:
    model: Model
    language_model: LanguageModel
    rulebook: Rulebook
    solver: str = "auto"

    def prepare(self, sources: Sequence[Source]) -> list[Source]:
        """The sources, with what a neural model computes faster in batches than one by one."""
        if not isinstance(self.model, NeuralModel):
            return list(sources)
        wanted = [at for at, source in enumerate(sources) if 0 < len(source.sentence) <= MOST_TOKENS]
        found = dict(zip(wanted, self.model.predict([sources[at].sentence for at in wanted]), strict=True))
        return [replace(source, prediction=found.get(at)) for at, source in enumerate(sources)]

    def evidence(self, source: Source) -> Evidence:
        return Evidence(source.sentence, source.salience, self.language_model, source.prediction)

    def problem(self, source: Source, length: Length) -> Problem:
        return next(self.problems([source], [length]))

    def problems(self, sources: Sequence[Source], lengths: Sequence[Length]) -> Iterator[Problem]:
        """Faster than one by one. The lengths have one unit. A problem is large, so each is built in turn."""
        in_words = all(length.unit == "words" for length in lengths)
        passages = [Passage(source.sentence, source.enclosures, source.is_opening) for source in sources]
        rulings = (
            ruling
            for start in range(0, len(passages), _RULED_TOGETHER)
            for ruling in self.rulebook.rulings(
                passages[start : start + _RULED_TOGETHER], whole_words=in_words
            )
        )
        for source, length, (constraints, risks) in zip(sources, lengths, rulings, strict=True):
            weights = word_lengths(source.sentence) if in_words else np.ones(len(source.sentence), np.int64)
            constraints += self.rulebook.for_later_sentences(source.introductions, source.roles)
            terms = Terms(weights, length.minimum, length.maximum, constraints)
            yield replace(self.model.problem(self.evidence(source), terms), risks=risks)

    def compress(self, source: Source, length: Length, *, problem: Problem | None = None) -> Compression:
        """`problem` is that of this source and length, if it is already built."""
        sentence = source.sentence
        if whole := unsolvable(source, length):
            return whole
        problem = problem or self.problem(source, length)
        solver = CUTTING_PLANES if isinstance(self.model, MarkovLogicNetwork) else self.solver
        started = time.perf_counter()
        found = Solver(problem, solver).nearest()
        solve_ms = 1000 * (time.perf_counter() - started)
        if found is None:
            return verbatim(source, "the constraints contradict each other", length)

        solution, distance = found
        status: Status = "unproven" if not solution.proved else "relaxed" if distance else "optimal"
        decisions = zip(
            [token.text for token in sentence.tokens],
            solution.keep,
            source.salience.tf_idf,
            problem.token_scores.tolist(),
            token_reasons(sentence, problem.constraints, solution.keep),
            strict=True,
        )
        return Compression(
            source_text=sentence.text,
            text=render(sentence, solution.keep, source.enclosures),
            tokens=tuple(TokenDecision(*decision) for decision in decisions),
            length=length,
            status=status,
            reason=forcing_constraint(problem) if distance else None if solution.proved else "search budget",
            score=solution.score,
            gap=solution.gap,
            solver=solution.solver,
            solve_ms=solve_ms,
            heads=solution.heads,
        )


def unsolvable(source: Source, length: Length) -> Compression | None:
    """The result for a sentence that no problem can be built for."""
    sentence = source.sentence
    if len(sentence) > MOST_TOKENS:
        return verbatim(source, f"more than {MOST_TOKENS} tokens", length)
    if not sentence.tokens or (length.unit == "words" and not is_word(sentence.text)):
        return verbatim(source, "no words")
    return None


def verbatim(source: Source, reason: str, length: Length | None = None) -> Compression:
    text, pairs = source.sentence.text, zip(source.sentence.tokens, source.salience.tf_idf, strict=True)
    tokens = tuple(TokenDecision(token.text, True, salience, None, "verbatim") for token, salience in pairs)
    return Compression(
        source_text=text, text=text, tokens=tokens, length=length, status="verbatim", reason=reason
    )


def word_lengths(sentence: Sentence) -> np.ndarray:
    """1 for the token that stands for each word, 0 for the others."""
    lengths = np.zeros(len(sentence), np.int64)
    starts, counted = [start for start, _ in word_spans(sentence.text)], 0
    for index, token in enumerate(sentence.tokens):
        if is_word(token.text):
            reached = bisect_right(starts, token.end - 1)
            lengths[index], counted = reached - counted, reached
    return lengths

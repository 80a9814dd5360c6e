"""Why a sentence came out as it did: found by undoing each cut and lifting each constraint in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from compressor.compress import Compressor, Source
from compressor.features.explanation import Feature, FeatureWeights
from compressor.inference import Solver, evaluate
from compressor.models.linear import LinearModel, scales_of
from compressor.models.neural import NeuralModel
from compressor.neural.explanation import MixedWeights
from compressor.problem import Problem, Solution, Terms
from compressor.surface import render
from compressor.syntax import Sentence
from compressor.types import Compression
from summarizer.redline import pieces_of, stretches

_SEARCH_BUDGET = 2e8  # a tenth of the job's, since there is a search for each constraint


@dataclass(frozen=True)
class Cut:
    """A run of deleted tokens, and what would come of putting it back."""

    tokens: range
    restored_length: int
    broken: Sequence[str]  # the constraints that putting it back would break
    gain: float | None  # the output's score less the restored one's; None if the model allows no such output
    weights: Mapping[Feature, float]  # that gain, by feature


@dataclass(frozen=True)
class Explanation:
    sentence: Sentence
    bound: Mapping[str, str]  # each constraint that changed the answer, and the answer without it
    cuts: Sequence[Cut]
    weights: Mapping[Feature, float]  # the output's score, by feature
    has_features: bool  # otherwise the weights are those of whole tokens, trigrams and arcs


def explain(compressor: Compressor, source: Source, result: Compression) -> Explanation | None:
    """None for a sentence that was left verbatim, and so never solved."""
    if result.status == "verbatim" or result.length is None:
        return None
    problem = compressor.problem(source, result.length)
    # A model need not score what the constraints rule out, so ask again without them.
    terms = Terms(problem.lengths, result.length.minimum, result.length.maximum)
    evidence, model = compressor.evidence(source), compressor.model
    soft = tuple(row for row in problem.constraints if row.penalty is not None)
    unconstrained = model.problem(evidence, terms)
    free = replace(unconstrained, minimum=0, maximum=int(problem.lengths.sum()), constraints=soft)
    features: FeatureWeights | MixedWeights | None = None
    if isinstance(model, LinearModel):
        features = FeatureWeights(evidence, model.templates, model.weights, scales_of(terms))
    elif isinstance(model, NeuralModel):
        features = MixedWeights(model, evidence, terms)

    def weights_of(keep: Sequence[bool]) -> dict[Feature, float] | None:
        solution = evaluate(free, keep, "explain")
        if solution is None:
            return None
        scores = features.of(keep, solution.heads) if features else _scores(free, source.sentence, solution)
        return scores | _penalties(free, keep)

    weights, cuts = weights_of(result.keep) or {}, []
    for span in (span for kept, span in stretches(pieces_of(result)) if not kept):
        keep = [kept or token in span for token, kept in enumerate(result.keep)]
        broken = (row.name for row in problem.constraints if row.penalty is None and row.excess(keep) > 0)
        restored = weights_of(keep)
        gains = (
            {}
            if restored is None
            else {name: weights.get(name, 0) - restored.get(name, 0) for name in weights | restored}
        )
        gain = None if restored is None else sum(gains.values())
        cuts.append(Cut(span, int(problem.lengths[keep].sum()), [*dict.fromkeys(broken)], gain, gains))
    bound = {} if result.status == "unproven" else _bound(source, problem, unconstrained, result)
    return Explanation(source.sentence, bound, cuts, weights, features is not None)


def _scores(problem: Problem, sentence: Sentence, solution: Solution) -> dict[Feature, float]:
    """What any model can tell: its score for each token, and for the sequence and the tree."""
    kept = [token for token, keep in enumerate(solution.keep) if keep]
    scores: dict[Feature, float] = {}
    for token in kept:
        name = Feature("its own score", f"“{sentence.tokens[token].text}”")
        scores[name] = scores.get(name, 0) + float(problem.token_scores[token])
    path = [0, *(token + 1 for token in kept), len(problem) + 1]
    scores[Feature("trigrams")] = float(problem.trigram_scores[path[:-2], path[1:-1], path[2:]].sum())
    if problem.arc_scores is not None:
        arcs = ((head + 1, token + 1) for token, head in enumerate(solution.heads) if head is not None)
        scores[Feature("tree")] = float(sum(problem.arc_scores[arc] for arc in arcs))
    return scores


def _penalties(problem: Problem, keep: Sequence[bool]) -> dict[Feature, float]:
    paid: dict[Feature, float] = {}
    for row in problem.constraints:
        if row.penalty and row.excess(keep) > 0:
            name = Feature(f"the weighted rule {row.name}")
            paid[name] = paid.get(name, 0) - row.penalty
    return paid


def _bound(source: Source, problem: Problem, unconstrained: Problem, result: Compression) -> dict[str, str]:
    bound = {}
    for name in dict.fromkeys(row.name for row in problem.constraints if row.penalty is None):
        rest = tuple(row for row in problem.constraints if row.name != name or row.penalty is not None)
        found = Solver(replace(unconstrained, constraints=rest), budget=_SEARCH_BUDGET).nearest()
        # An answer that the constraint allows is a tie, or comes of the smaller budget.
        if found and any(row.name == name and row.excess(found[0].keep) > 0 for row in problem.constraints):
            text = render(source.sentence, found[0].keep, source.enclosures)
            if text != result.text:
                bound[name] = text
    return bound

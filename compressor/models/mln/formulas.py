"""The formulas of Huang et al., by their numbers, and those that the shipped model adds."""

from compressor.models.mln.logic import Formula

PAPER_FORMULAS = (
    Formula("word", "word(i, +w) => delete(i)"),  # 2
    Formula("tag", "pos(i, +t) => delete(i)"),  # 3
    Formula("relation", "dep(h, m, +d) => delete(m)"),  # 4
    Formula("tagged-relation", "pos(h, +t1) & dep(h, m, +d) & pos(m, +t2) => delete(m)"),  # 5
    Formula("strength", "depstrength(h, m, +f) => delete(m)"),  # 6
    Formula("tf", "tf(i, +v) => delete(i)"),  # 7
    Formula("idf", "idf(i, +v) => delete(i)"),  # 8
    Formula("clause-depth", "cldepth(i, +d) => delete(i)"),  # 9
    Formula("modifier", "dep(h, m, d) & keephead(d) & delete(h) => delete(m)", hard=True),  # 10
    Formula("together", "dep(h, m, d) & simdel(d) => (delete(m) <=> delete(h))", hard=True),  # 11
    Formula("verb", "verb(v) => |{verb(i) & keep(i) | all i}| >= 1", hard=True),  # 12
    Formula("punctuation", "span(p, j) & keep(p) => |{span(p, i) & keep(i) | all i}| >= 1", hard=True),
    Formula("paired-marks", "pair(p, q) => (delete(p) <=> delete(q))", hard=True),
)

# As a hard formula this is the rate rule `paper`, which the terms of a problem state.
SOFT_RATE_FORMULA = Formula("rate", "alpha(a) => |{word(i, w) & !punctuation(i) & delete(i) | all i}| >= a")


def _at_least(percent: int, hidden: str) -> str:
    count = f"|{{word(i, w) & !punctuation(i) & {hidden}(i) | all i}}|"
    return f"length(+n) & share({percent}, a) => {count} >= a"


# A soft rate in steps. Without it, a network guts some sentences and leaves others whole.
RATE_STEPS = (
    *(Formula(f"keep-{percent}", _at_least(percent, "keep")) for percent in (40, 50, 60, 70)),
    *(Formula(f"delete-{percent}", _at_least(percent, "delete")) for percent in (10, 20)),
)

ADDED_FORMULAS = (
    Formula("final-stop", "stop(i) => keep(i)", hard=True),
    Formula("sentence-length", "length(+n) & word(i, w) => delete(i)"),
    Formula("word-relation", "dep(h, m, +d) & lemma(m, +w) => delete(m)"),
    Formula("head-word", "dep(h, m, +d) & lemma(h, +w) & marker(m, +p) => delete(m)"),
    Formula("marker", "dep(h, m, +d) & marker(m, +p) => delete(m)"),
    Formula("two-relations", "dep(g, h, +d1) & dep(h, m, +d2) => delete(m)"),
    Formula("size", "dep(h, m, +d) & size(m, +n) => delete(m)"),
    Formula("depth", "depth(i, +n) => delete(i)"),
    Formula("place", "place(i, +n) => delete(i)"),
    Formula("set-off", "dep(h, m, +d) & edges(m, +l, +r) => delete(m)"),
    Formula("root", "root(i) & lemma(i, +w) => delete(i)"),
    Formula("tag-before", "next(i, j) & pos(i, +t1) & pos(j, +t2) => delete(j)"),
    Formula("tag-after", "next(i, j) & pos(i, +t1) & pos(j, +t2) => delete(i)"),
    Formula("orphan", "dep(h, m, +d) & !keephead(d) & !simdel(d) & delete(h) => delete(m)"),
    Formula("dependent", "dep(h, m, +d) & !simdel(d) & keep(h) => keep(m)"),
    Formula("unbroken", "next(i, j) => (delete(i) <=> delete(j))"),
    *RATE_STEPS,
)

SHIPPED_FORMULAS = PAPER_FORMULAS + ADDED_FORMULAS

# The shipped network has these too. They stand apart because a network needs an encoder for them.
ENCODER_FORMULAS = (Formula("chance", "chance(i, +p) => keep(i)"),)

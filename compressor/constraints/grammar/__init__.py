"""The rules that keep an output well formed, also where its parse is wrong."""

from compressor.constraints.grammar import (
    awaited_clauses,
    causes,
    circumstances,
    clauses,
    comparisons,
    complements,
    coordination,
    doubts,
    enumerations,
    junctions,
    noun_complements,
    punctuation,
    seams,
)

# Where two rules state one constraint, the later names it.
RULES = (
    *doubts.RULES,
    *seams.RULES,
    *junctions.RULES,
    *clauses.RULES,
    *complements.RULES,
    *awaited_clauses.RULES,
    *circumstances.RULES,
    *noun_complements.RULES,
    *comparisons.RULES,
    *causes.RULES,
    *enumerations.RULES,
    *coordination.RULES,
    *punctuation.RULES,
)

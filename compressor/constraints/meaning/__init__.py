"""The rules that keep an output true to its source."""

from compressor.constraints.meaning import (
    antecedents,
    asides,
    attributions,
    contrasts,
    dates,
    extent,
    figures,
    frames,
    identity,
    kinds,
    names,
    parallels,
    premises,
    quantities,
    restriction,
    statements,
    unrealized,
)

# Where two rules state one constraint, the later names it.
RULES = (
    identity.terms,
    *extent.RULES,
    *dates.RULES,
    *figures.RULES,
    *asides.RULES,
    *frames.RULES,
    *premises.RULES,
    *parallels.RULES,
    *kinds.RULES,
    *restriction.RULES,
    *unrealized.RULES,
    *quantities.RULES,
    *antecedents.RULES,
    *identity.RULES,
    *names.RULES,
    *contrasts.RULES,
    *attributions.RULES,
    *statements.RULES,
)

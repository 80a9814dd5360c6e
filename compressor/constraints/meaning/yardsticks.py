"""A result keeps the measure that tells against it."""

from compressor.constraints.draft import Draft
from compressor.constraints.meaning.statements import statement

_REACH = 3  # words of an aside; "far" or "but still" may come before its comparison
_NARROW = frozenset({"single", "one", "just", "only", "mere", "narrow", "narrowest", "slim", "razor-thin"})
_MARGINS = frozenset({"vote", "votes", "margin", "margins", "majority"})


def targets_missed(draft: Draft) -> None:
    """By position: a rise ", missing forecasts" is bad news, and a fall ", beating forecasts" good."""
    standards = [at for at, *_ in draft.phrases("yardsticks")]
    for aside in draft.asides if standards else ():
        result = statement(draft, draft.top(aside))
        comparisons = draft.phrases("excesses" if draft.opens(result, "losses") else "shortfalls")
        for phrase in (found for found in comparisons if result < found[0] and found[0] in aside[:_REACH]):
            for standard in [at for at in standards if at >= phrase.stop and at in aside][:1]:
                draft.need_all("contrast", result, (phrase[0], standard))


def narrow_margins(draft: Draft) -> None:
    """A bill that passed "by a single vote" nearly failed."""
    for margin in (at for at in draft.places(*_MARGINS) if draft.marker(at) == "by"):
        signs = [at for at in range(draft.spans[margin][0], margin) if draft.words[at] in _NARROW]
        draft.need_all("hedge", draft.predicate_over(margin), signs[-1:])


RULES = (targets_missed, narrow_margins)

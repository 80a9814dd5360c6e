"""A favour or a ruling keeps the tie that makes it suspect."""

from compressor.constraints.draft import Draft


def ties(draft: Draft) -> None:
    """A post given to Lee, "his son-in-law", or a case ended by a judge "who owns shares", is other news."""
    if not draft.phrases("favours"):
        return
    for aside in (at for at in draft.labelled("appos", "acl") if draft.is_set_off(at)):
        inside = draft.sentence.subtrees[aside]
        clause = draft.predicate_over(draft.heads[aside])
        if _is_a_favour(draft, clause):
            signs = [found for found in draft.phrases("ties") if found[0] in inside]
            signs += [range(at, at + 1) for at in inside if _is_someones_relative(draft, at)]
            for sign in signs[:1]:
                draft.need_all("identity", draft.heads[aside], (at for at in sign if not draft.is_mark[at]))


def _is_a_favour(draft: Draft, clause: int) -> bool:
    return any(draft.opens(at, "favours") for at in (clause, *draft.below(clause, "nsubj", "obj")))


def _is_someones_relative(draft: Draft, noun: int) -> bool:
    return draft.is_owned(noun) and draft.listed(noun, "relatives")


RULES = (ties,)

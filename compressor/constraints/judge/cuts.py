"""The phrases that an output might delete, and the rules that object to each."""

from collections.abc import Iterator

from compressor.constraints.draft import Draft, Need, Rule

_MODIFIERS = (
    *("amod", "compound", "nmod", "nummod", "acl", "appos"),
    *("obl", "advmod", "advcl", "conj", "parataxis", "discourse", "vocative"),
)


def objections(draft: Draft) -> dict[int, list[Rule]]:
    """For the top of each modifier, the rules that forbid deleting its phrase alone."""
    found: dict[int, list[Rule]] = {top: [] for top in draft.labelled(*_MODIFIERS)}
    heads = draft.heads
    for rule, needs in draft.needs.items():
        for need in needs:
            kept, any_of = need
            if len(kept) == 1 and heads[kept[0]] in any_of:
                continue  # most say only that a word needs its head
            for top in _cuts_against(draft, need):
                if top in found and rule not in found[top]:
                    found[top].append(rule)
    return found


def _cuts_against(draft: Draft, need: Need) -> Iterator[int]:
    """The tops of the phrases whose deletion alone breaks a need. Marks follow words."""
    (kept, (first, *others)), ancestors = need, draft.sentence.ancestors
    for index in (first, *kept, *others):
        if draft.is_mark[index]:
            return
    for top in (first, *ancestors[first]):
        for index in kept:
            if top == index or top in ancestors[index]:
                return
        if not others or all(top == index or top in ancestors[index] for index in others):
            yield top

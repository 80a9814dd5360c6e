"""The phrases that an output might delete, and the rules that object to each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from compressor.constraints.draft import Draft, Need, Rule

_MODIFIERS = (
    *("amod", "compound", "nmod", "nummod", "acl", "appos"),
    *("obl", "advmod", "advcl", "conj", "parataxis", "discourse", "vocative"),
)


class Cut(NamedTuple):
    """A modifier, and the first and last token that go with it."""

    top: int
    first: int
    last: int


def cuts_of(draft: Draft) -> list[Cut]:
    return [_cut_of(draft, top) for top in draft.labelled(*_MODIFIERS)]


def objections(draft: Draft, known: Sequence[Cut] = ()) -> dict[Cut, list[Rule]]:
    """For each modifier, the rules that forbid making its cut alone. The cuts may be `known` already."""
    cuts = {cut.top: cut for cut in known or cuts_of(draft)}
    found: dict[Cut, list[Rule]] = {cut: [] for cut in cuts.values()}
    heads = draft.heads
    for rule, needs in draft.needs.items():
        for need in needs:
            kept, any_of = need
            if len(kept) == 1 and heads[kept[0]] in any_of:
                continue  # most say only that a word needs its head
            for cut in _cuts_against(draft, need, cuts):
                if rule not in found[cut]:
                    found[cut].append(rule)
    return found


def possible(draft: Draft, objecting: Mapping[Cut, Sequence[Rule]]) -> list[Cut]:
    """The cuts that an output may make, alone or with others: no chain of needs binds them to a head."""
    needed: dict[int, list[int]] = defaultdict(list)
    for kept, any_of in chain.from_iterable(draft.needs.values()):
        if len(kept) == len(any_of) == 1:
            needed[kept[0]].append(any_of[0])

    @cache
    def kept_with(head: int) -> set[int]:
        found, pending = {head}, [head]
        while pending:
            for index in needed[pending.pop()]:
                if index not in found:
                    found.add(index)
                    pending.append(index)
        return found

    return [
        cut for cut, rules in objecting.items() if not rules or cut.top not in kept_with(draft.heads[cut.top])
    ]


def _cut_of(draft: Draft, top: int) -> Cut:
    """In "A, B and C", B goes with C, whose conjunction it needs."""
    earliest = top
    if draft.relations[top] == "conj" and draft.has(top, "cc"):
        for other in reversed([at for at in draft.below(draft.heads[top], "conj") if at < top]):
            if draft.has(other, "cc"):
                break
            earliest = other
    return Cut(top, draft.spans[earliest][0], draft.spans[top][1])


def _cuts_against(draft: Draft, need: Need, cuts: Mapping[int, Cut]) -> Iterator[Cut]:
    """Those that break a need by deleting what is needed with their top. Marks follow words."""
    (kept, (first, *others)), ancestors = need, draft.sentence.ancestors
    for index in (first, *kept, *others):
        if draft.is_mark[index]:
            return
    for top in (first, *ancestors[first]):
        for index in kept:
            if top == index or top in ancestors[index]:
                return
        if top in cuts and (not others or all(top == at or top in ancestors[at] for at in others)):
            cut, own = cuts[top], draft.spans[top][0]
            if cut.first == own or not any(cut.first <= index < own for index in kept):
                yield cut

"""Two parts of a sentence that mirror each other keep what tells them apart, and what one leaves unsaid."""

from itertools import combinations, pairwise

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.narrowing import hold, is_definite_phrase

_NEARBY = 7  # tokens
_ECHOES = frozenset({"same", "opposite", "likewise", "otherwise"})
_IN_A_SERIES = frozenset({"next", "last", "following", "previous", "other"})


def namesakes(draft: Draft) -> None:
    """In "a vote in the Senate or a vote in the states", the modifiers tell the two apart."""
    for second in draft.labelled("conj", "advcl", "parataxis"):
        first = draft.heads[second]
        if draft.lemmas[second] != draft.lemmas[first] or draft.listed(second, "reporting_verbs"):
            continue
        if draft.upos[second] == "NOUN":
            hold(draft, first, whole=True)
            hold(draft, second, whole=True)
        elif draft.upos[second] == "ADJ":  # "cold or very cold"
            draft.need_all("restriction", second, draft.below(second, "advmod"))
        elif draft.upos[second] == "VERB":
            for verb in (first, second):
                draft.need_all(
                    "restriction", second, [at for at in draft.below(verb, "obl") if at > verb][:1]
                )


def subsets(draft: Draft) -> None:
    """In "nine divers, including one novice diver", only its modifiers set the part off from the whole."""
    for part in (at for at in draft.labelled("nmod", "obl") if draft.marker(at) == "including"):
        for whole in (at for at in draft.nodes_before(part) if draft.lemmas[at] == draft.lemmas[part]):
            shared = {draft.words[at] for at in draft.children[whole]}
            traits = draft.below(part, "amod", "compound", "nmod", "acl")
            own = [at for at in traits if draft.words[at] not in shared and not draft.is_set_off(at)]
            draft.need_any("restriction", (part,), own)


def grades(draft: Draft) -> None:
    """In "from high to very high", only the adverb tells the two apart."""
    for adverb in (at for at in draft.labelled("advmod") if draft.heads[at] == at + 1):
        if draft.upos[adverb + 1] == "ADJ":
            for other in (at for at in draft.places(draft.words[adverb + 1]) if at != adverb + 1):
                if abs(other - adverb) <= _NEARBY:
                    draft.need_any("restriction", (adverb + 1, other), (adverb,))


def repeated_nouns(draft: Draft) -> None:
    """In "found a crack in the hull and a crack in the mast", the noun is new both times."""
    nouns = (at for at in draft.labelled("nsubj", "obj", "obl", "nmod") if draft.upos[at] == "NOUN")
    parts = (at for at in nouns if draft.relations[at] != "nmod" or draft.marker(at) == "than")
    new = [at for at in parts if not is_definite_phrase(draft, at) and not draft.listed(at, "units")]
    for pair in (pair for pair in combinations(new, 2) if draft.words[pair[0]] == draft.words[pair[1]]):
        for noun in pair:
            later = [at for at in draft.below(noun, "nmod", "acl") if at > noun and not draft.is_set_off(at)]
            draft.need_any("restriction", pair, later[:1])


def matching_phrases(draft: Draft) -> None:
    """In "a strike at the port and a fire at the depot", a lone phrase would pass for both."""
    for second in (at for at in draft.labelled("conj") if draft.has(at, "cc")):
        first, start = draft.heads[second], draft.spans[second][0]
        ends = [at for at in draft.nodes if first < at < start][-1:]
        earlier = {draft.marker(at): at for end in ends for at in _closing_phrases(draft, first, end)}
        for late in _closing_phrases(draft, second, draft.spans[second][1]):
            if (early := earlier.get(draft.marker(late))) is None:
                continue
            draft.need("restriction", late, early)
            draft.need_any("restriction", (early, second), (late,))
            # "$5 for men and $6 for boys", "rare in Peru but common in Chile"
            if draft.has_figure(second) or draft.words[start] == "but":
                draft.need("restriction", second, late)


def _closing_phrases(draft: Draft, head: int, last: int) -> list[int]:
    """The prepositional phrases below a word that end at a token."""
    return [
        at
        for at in (last, *draft.sentence.ancestors[last])
        if at > head and draft.spans[at][1] == last and draft.relations[at] in ("obl", "nmod")
        if draft.marker(at) not in ("", "of") and not draft.is_set_off(at)
    ]


def matching_brackets(draft: Draft) -> None:
    """In "Hull (2001) and York (2014)", a lone bracket would pass for both."""
    brackets = [found.opener for found in draft.enclosures if found.opener and not found.is_quotation]
    for early, late in pairwise(sorted(brackets)):
        is_list = not {"and", "or", ","}.isdisjoint(draft.words[early:late])
        if is_list and not any(map(draft.is_finite, range(early, late))):
            draft.need_any("restriction", (early - 1, late), (early,))


def unsaid_predicates(draft: Draft) -> None:
    """A closing "and they have not", or "will do the same", takes its verb from the clause before."""
    for clause in (at for at in draft.nodes if draft.is_predicate(at) and _lacks_its_verb(draft, at)):
        first = draft.heads[clause] if draft.relations[clause] in ("conj", "ccomp") else clause
        above = (at for at in draft.sentence.ancestors[clause] if not draft.has(at, "ccomp"))
        earlier = [at for at in (*draft.below(first, "conj", "advcl"), *above) if at < clause]
        if earlier:
            draft.need("antecedent", clause, max(earlier))
            for subject in draft.below(clause, *SUBJECTS):
                hold(draft, subject)


def _lacks_its_verb(draft: Draft, clause: int) -> bool:
    if draft.words[draft.spans[clause][1]] in ("why", "how") and clause in draft.main_clauses:
        return True  # "but nobody knows why"
    if draft.lemmas[clause] == "do" and any(draft.words[at] in _ECHOES for at in draft.children[clause]):
        return True
    is_helper = draft.upos[clause] == "AUX" or draft.lemmas[clause] in ("be", "do", "have")
    rest = draft.words[clause + 1 : draft.spans[clause][1] + 1]
    is_stated = draft.relations[clause] in ("root", "conj") and not draft.has(clause, "ccomp", "obj")
    return is_helper and is_stated and all(word in ("not", "n't", "too") for word in rest)


def awaited_predicates(draft: Draft) -> None:
    """By position: in "ought to be and can be safer", the first "be" waits for the second's predicate."""
    for index in draft.nodes:
        if draft.lemmas[index] == "be" and draft.upos[index + 1 : index + 3] == ["CCONJ", "AUX"]:
            draft.need("complement", index, index + 1)


def unsaid_nouns(draft: Draft) -> None:
    """In "this Friday and the next", the noun is the one before "and"."""
    for index in (at for at in draft.labelled("conj") if draft.words[at] in _IN_A_SERIES):
        draft.need_all("antecedent", index, draft.nodes_before(draft.spans[index][0])[-1:])


def pairs_recalled(draft: Draft) -> None:
    """A later "neither case" or "both men" counts two things that were joined by "and"."""
    for index in (at for at in draft.labelled("det", "nsubj") if draft.words[at] in ("neither", "both")):
        links = [at for at in draft.labelled("cc") if draft.words[at] == "and" and draft.heads[at] < index]
        draft.need_all(
            "antecedent", index, [at for at in links if not draft.is_predicate(draft.heads[at])][-1:]
        )


RULES = (
    namesakes,
    subsets,
    grades,
    repeated_nouns,
    matching_phrases,
    matching_brackets,
    unsaid_predicates,
    awaited_predicates,
    unsaid_nouns,
    pairs_recalled,
)

"""Which modifiers narrow a phrase, and which only set the scene."""

import re

from compressor.constraints.draft import NOUNS, SUBJECTS, Draft

_HYPHENATED_SUPERLATIVE = re.compile(
    r"^(?:most|least|worst|first|\w{3,}(?<!w)est)-|-(?:most|best|worst|\w{3,}est)$"
)
_NARROWING = frozenset({"amod", "compound", "nmod", "nummod", "acl", "obl", "advmod", "advcl"})
_ARGUMENTS = frozenset({"obj", "iobj", "xcomp", "ccomp", *SUBJECTS})
_DEFINITE = frozenset({"the", "this", "that", "these", "those"})
_SCENE = frozenset({"", "on", "at", "in", "during", "near", "behind", "beside", "along", "outside"})
_BACKGROUND = frozenset({"after", "although", "though", "despite", "while", "whereas", "as"})


def hold(draft: Draft, index: int, *, whole: bool = False) -> None:
    """Keep what narrows a phrase, and go down into it. A definite phrase means the same without it."""
    is_nominal = draft.upos[index] in NOUNS and not draft.has(index, "cop")
    is_known = is_nominal and not whole and is_definite_phrase(draft, index)
    for child in draft.children[index]:
        relation = draft.relations[child]
        if is_known and relation != "conj" and not _picks_a_part(draft, child):
            continue
        if relation in _NARROWING and not is_aside(draft, child):
            draft.attach("restriction", child)
            hold(draft, child)
        elif relation in _ARGUMENTS:
            hold(draft, child)
        elif relation == "conj" and shares_scope(draft, child):
            if _is_joint(draft, child):
                draft.attach("restriction", child)
            hold(draft, child)


def _is_joint(draft: Draft, conjunct: int) -> bool:
    """Who may not "drink and drive", or "mix bleach and vinegar", may do the one without the other."""
    first = draft.heads[conjunct]
    if not any(draft.first_word(at) == "and" for at in draft.below(first, "conj") if at >= conjunct):
        return False
    if "VERB" not in (draft.upos[first], draft.upos[conjunct]):  # a bare verb is often tagged as a noun
        return draft.relations[first] == "obj"
    is_own_claim = draft.has(conjunct, "aux") or (draft.is_finite(conjunct) and draft.has(first, "aux"))
    return not (is_own_claim and first in draft.main_clauses)  # "did not vote and has resigned"


def _picks_a_part(draft: Draft, modifier: int) -> bool:
    """Even under a definite noun: "her letters to ministers" are not all her letters."""
    noun = draft.heads[modifier]
    if draft.upos[noun] == "PROPN":
        return draft.relations[modifier] in ("amod", "compound") and draft.listed(modifier, "regions")
    if draft.relations[modifier] == "amod" and draft.listed(modifier, "wholes"):
        return True  # who does not publish "the full report" may publish some
    is_restrictive = modifier > noun and draft.relations[modifier] in ("nmod", "acl")
    return is_restrictive and draft.xpos[noun] == "NNS"


def shares_scope(draft: Draft, conjunct: int) -> bool:
    return not draft.has(conjunct, *SUBJECTS) and draft.first_word(conjunct) != "but"


def further_criteria(draft: Draft, clause: int) -> list[int]:
    return [at for at in draft.below(clause, "conj") if draft.is_predicate(at) and shares_scope(draft, at)]


def is_definite_phrase(draft: Draft, index: int) -> bool:
    return draft.upos[index] == "PROPN" or any(
        (draft.deprels[child] == "nmod:poss" and draft.first_word(child) not in ("a", "an"))
        or (draft.relations[child] == "det" and draft.words[child] in _DEFINITE)
        for child in draft.children[index]
    )


def is_aside(draft: Draft, index: int) -> bool:
    """Whether a phrase only sets the scene, as a time or place that the reader knows of does."""
    relation, marker = draft.relations[index], draft.marker(index)
    if relation == "amod":
        return False
    if draft.is_set_off(index) or draft.listed(index, "loose_adverbs"):
        return True
    if relation in ("advcl", "obl") and marker in _BACKGROUND:
        return True
    if relation == "advcl":
        verbs = (index, *(child for child in draft.children[index] if draft.relations[child] == "aux"))
        is_past = any(draft.xpos[verb] == "VBD" for verb in verbs)
        return is_past and draft.first_word(index) == "when"
    if relation not in ("obl", "nmod") or marker not in _SCENE:
        return False
    if is_date(draft, index):
        return True
    follows_another = any(
        draft.heads[index] < at < index for at in draft.below(draft.heads[index], "obl", "nmod")
    )
    return is_definite_phrase(draft, index) and (follows_another or marker == "during")


def details_of(draft: Draft, action: int) -> list[int]:
    """The phrases after a verb that narrow it or its object, in order."""
    owners = (action, *draft.below(action, "obj"))
    phrases = (at for owner in owners for at in draft.below(owner, "obl", "nmod") if at > owner)
    return sorted(at for at in phrases if not is_aside(draft, at))


def years_of(draft: Draft, phrase: int) -> list[int]:
    """Those that date it, and no clause within it."""
    years = filter(draft.is_year, draft.sentence.subtrees[phrase])
    return [at for at in years if draft.predicate_over(at) in (phrase, draft.predicate_over(phrase))]


def is_superlative(draft: Draft, index: int) -> bool:
    is_tagged = draft.xpos[index] in ("JJS", "RBS") and not draft.in_phrase(index, "bounds")
    return is_tagged or bool(_HYPHENATED_SUPERLATIVE.search(draft.words[index]))


def is_date(draft: Draft, index: int) -> bool:
    named = (at for at in (index, *draft.below(index, "compound")) if draft.xpos[at] == "NNP")
    return draft.listed(index, "times") and any(draft.listed(at, "times") for at in named)

"""Phrases that complete a word. UD does not tell them from adjuncts, so position and word lists do."""

from compressor.constraints.draft import SUBJECTS, Draft

_ADJUNCT_MARKERS = frozenset(
    {"after", "before", "during", "despite", "since", "because", "while", "although"}
)
_PHRASES = frozenset({"amod", "obl", "advmod", "advcl", "nmod", "acl"})
_COMPARED_BY = {"than": ("more", "less", "fewer", "rather", "other"), "as": ("as", "same", "such")}
_RESULT_OF = {"that": ("so", "such"), "to": ("too", "enough")}


def predicates(draft: Draft) -> None:
    for index in draft.nodes:
        if draft.upos[index] not in ("VERB", "AUX", "ADJ", "ADV") or draft.relations[index] in ("aux", "cop"):
            continue
        following = _following(draft, index)
        objects = [
            child for child in draft.children[index] if draft.relations[child] == "obj" and child > index
        ]
        for phrase in following:
            if _is_selected(draft, index, phrase) or (phrase == following[0] and _is_placed(draft, index)):
                draft.attach("complement", phrase)
        for noun in objects:
            # The parser often hangs a verb's phrase on its object: "gave the prize to her".
            for phrase in _following(draft, noun):
                is_state = draft.deprels[phrase] in ("acl", "amod") and draft.listed(
                    index, "verbs_of_perceiving"
                )
                if (
                    is_state
                    or _is_listed_for(draft, index, phrase)
                    or (not following and _is_placed(draft, index))
                ):
                    draft.attach("complement", phrase)
        if objects and draft.listed(index, "verbs_of_perceiving") and draft.upos[objects[0]] == "PRON":
            draft.need_any("complement", (index,), following)
        if not draft.has(index, "obj", "ccomp", "xcomp") and draft.deprels[index] != "advmod":
            _complete_bare(draft, index, following)


def _following(draft: Draft, index: int) -> list[int]:
    return [
        child
        for child in draft.children[index]
        if child > index and draft.relations[child] in _PHRASES and not draft.is_set_off(child)
    ]


def _complete_bare(draft: Draft, index: int, following: list[int]) -> None:
    if draft.lemmas[index] == "be" and not following:
        draft.need_any(
            "complement", (index,), [child for child in draft.children[index] if child > index][-1:]
        )
    is_reduced = draft.deprels[index] in ("acl", "advcl") and not draft.has(index, "aux", "mark", *SUBJECTS)
    if not is_reduced and (draft.listed(index, "complete_verbs") or draft.listed(index, "reporting_verbs")):
        return
    if draft.deprels[index] == "amod" and index < draft.heads[index]:
        return
    after = index + 1 + (index + 1 < draft.size and draft.deprels[index + 1] == "compound:prt")
    if after < draft.size and draft.relations[after] in ("case", "mark") and draft.heads[after] > after:
        following = [draft.heads[after], *following]  # wherever the parser attached it
    draft.need_any(
        "complement", (index,), [c for c in following if not _is_adjunct(draft, c)][:1] or following
    )


def _is_adjunct(draft: Draft, index: int) -> bool:
    if draft.relations[index] == "advmod" and draft.words[index].endswith("ly"):
        return True
    return draft.listed(index, "times") or draft.marker(index) in _ADJUNCT_MARKERS


def _is_placed(draft: Draft, verb: int) -> bool:
    noun = draft.child(verb, "obj")
    is_reflexive = noun is not None and draft.words[noun].endswith(("self", "selves"))
    return is_reflexive or draft.listed(verb, "verbs_of_placing")


def _is_listed_for(draft: Draft, head: int, phrase: int) -> bool:
    return draft.listed(head, f"verbs_with_{draft.marker(phrase)}") and not _is_adjunct(draft, phrase)


def _is_selected(draft: Draft, head: int, phrase: int) -> bool:
    is_clause = draft.relations[phrase] == "advcl"
    if _is_adjunct(draft, phrase) or (is_clause and draft.has(phrase, *SUBJECTS)):
        return draft.marker(phrase) in ("like", "as") and _is_listed_for(draft, head, phrase)
    marker = draft.marker(phrase)
    return (
        marker in ("of", "into", "onto")
        or (marker == "as" and not is_clause)
        or _is_listed_for(draft, head, phrase)
    )


def second_terms(draft: Draft) -> None:
    """Words such as "compare" and "ratio" need both their terms, however deep the parser buried the second."""
    for index, *_ in draft.phrases("words_with_two_terms"):
        rest = range(index + 1, draft.size)
        second = next((at for at in rest if draft.words[at] in ("to", "with", "from", "against", ",")), None)
        if second is not None and draft.relations[second] == "case" and draft.upos[index] != "PROPN":
            draft.need("complement", index, second)


def infinitives(draft: Draft) -> None:
    """The "to" clause of "urged them to leave" or "it is time to leave", wherever the parser attached it."""
    for index in draft.nodes:
        subject = draft.child(index, *SUBJECTS)
        is_placeholder = subject is not None and draft.words[subject] == "it" and draft.has(index, "cop")
        is_causative = draft.upos[index] == "VERB" and draft.listed(index, "verbs_with_infinitive")
        if draft.lemmas[index] in ("need", "require"):  # what is needed is needed for something
            for at in range(index + 1, draft.spans[index][1]):
                if draft.words[at] == "to" and draft.relations[draft.heads[at]] == "advcl":
                    draft.need("complement", index, at)
        if not is_placeholder and not (is_causative and not draft.has(index, "xcomp", "ccomp")):
            continue
        for at in range(index + 1, draft.spans[index][1]):
            if draft.words[at] in (";", ":") or (is_placeholder and draft.words[at] == ","):
                break
            opens_clause = (
                draft.relations[at] == "mark" and draft.words[at] in ("to", "that")[: 1 + is_placeholder]
            )
            if opens_clause or (is_placeholder and draft.xpos[at] in ("WP", "WDT")):
                draft.need("complement", index, at)
                break


def nouns(draft: Draft) -> None:
    for index in draft.dependents:
        noun = draft.heads[index]
        if (
            draft.relations[index] in ("nmod", "acl", "appos")
            and index > noun
            and _completes(draft, noun, index)
        ):
            draft.attach("noun-complement", index)
    for index in draft.nodes:
        is_described = (
            draft.has(index, "cop")
            or draft.relations[index] == "appos"
            or draft.marker(index) in ("as", "like")
        )
        is_definite = draft.words[draft.spans[index][0]] == "the"
        is_described |= any(
            draft.marker(child) == "of" or (is_definite and draft.deprels[child] == "acl:relcl")
            for child in draft.children[index]
        )
        if draft.listed(index, "vague_nouns") or (draft.upos[index] == "NOUN" and is_described):
            details = [
                c for c in draft.children[index] if draft.relations[c] in ("amod", "compound", "nmod", "acl")
            ]
            draft.need_any("noun-complement", (index,), (c for c in details if not draft.is_set_off(c)))


def _is_determined(draft: Draft, noun: int) -> bool:
    return any(draft.deprels[child] in ("det", "nmod:poss", "nummod") for child in draft.children[noun])


def _completes(draft: Draft, noun: int, index: int) -> bool:
    if draft.words[draft.spans[index][0] - 1] == ":":
        return True
    if draft.is_set_off(index):  # "the newspaper, The Post" can lose its name; "newspaper, The Post" cannot
        return (
            draft.relations[index] == "appos" and draft.xpos[noun] == "NN" and not _is_determined(draft, noun)
        )
    marker = draft.marker(index)
    if marker == "of" and draft.relations[index] == "acl":
        return True
    if draft.relations[index] == "appos" or marker in ("between", "whether"):
        return True
    if index != min(child for child in draft.children[noun] if child > noun):
        return False
    if draft.upos[noun] not in ("NOUN", "PROPN") or draft.listed(noun, "vague_nouns"):
        return marker == "of" or not draft.listed(index, "times")
    if marker == "of":
        # "In front of" and "a string of" have no phrase of their own to stand on.
        has_article = any(
            draft.words[c] == "the" or draft.deprels[c] == "nmod:poss" for c in draft.children[noun]
        )
        if draft.listed(noun, "nouns_with_of") or (draft.xpos[noun] == "NN" and not has_article):
            return True
    return bool(marker) and draft.listed(noun, "relational_nouns") and not draft.listed(index, "times")


def comparisons(draft: Draft) -> None:
    """A word such as "more", "so" or "too" stays with the phrase that completes it."""
    for index in draft.dependents:
        marker = draft.marker(index)
        is_clause = draft.relations[index] in ("advcl", "ccomp", "acl", "xcomp")
        if (
            draft.words[index] == "than"
            and not draft.is_mark[index - 1]
            and draft.relations[index] != "fixed"
        ):
            draft.need("comparison", index - 1, index)
        if draft.words[index] == "as" and draft.relations[index] == "advmod":
            draft.attach("comparison", index)
        if openers := _COMPARED_BY.get(marker) or (is_clause and _RESULT_OF.get(marker)):
            first = draft.spans[index][0]
            for at in range(first - 1, max(first - 9, -1), -1) if not draft.is_set_off(index) else ():
                if draft.in_phrase(at, "bounds"):
                    continue
                is_opener = draft.words[at] in openers or (
                    marker == "than" and draft.xpos[at] in ("JJR", "RBR")
                )
                if (
                    is_opener
                    and draft.relations[at] not in ("case", "mark", "fixed")
                    and at != draft.nodes[0]
                ):
                    draft.tie("comparison", (at, index))
                    draft.attach("comparison", index)
                    break


RULES = (predicates, second_terms, infinitives, nouns, comparisons)

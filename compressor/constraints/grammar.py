"""What a clause and a noun phrase need to be well formed."""

from compressor.constraints.draft import NOUNS, SUBJECTS, Draft

_BOUND = {
    **dict.fromkeys(SUBJECTS, "subject"),
    **dict.fromkeys(("obj", "iobj"), "object"),
    **dict.fromkeys(("ccomp", "xcomp"), "complement"),
    **dict.fromkeys(("aux", "cop"), "auxiliary"),
    **dict.fromkeys(("fixed", "goeswith"), "fixed-expression"),
    "case": "preposition",
    "mark": "marker",
    "compound:prt": "particle",
    "dep": "unparsed",  # the parser could not say what it is, so nothing shows that it can go
}
_CLITICS = frozenset({"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"})
_ADJUNCT_MARKERS = frozenset(
    {"after", "before", "during", "despite", "since", "because", "while", "although"}
)


def modifiers(draft: Draft) -> None:
    # Huang et al., formula 10.
    for index in draft.dependents:
        if index not in draft.main_clauses:
            draft.need("modifier-needs-head", index, draft.heads[index])


def main_clause(draft: Draft) -> None:
    """One finite clause heads the output: the root, or a lower clause with all above it gone."""
    clauses = draft.main_clauses
    draft.need_any("main-clause", (), clauses)
    for clause in clauses[1:]:
        head = draft.heads[clause]
        for other in clauses:
            if other != clause and clause not in draft.sentence.ancestors[other]:
                draft.need_any("main-clause", (clause, other), (head,))
        for child in draft.children[clause]:
            if draft.relations[child] in ("mark", "cc"):
                draft.need("main-clause", child, head)
    # Formula 12.
    draft.need_any("verb", (), (index for index in draft.nodes if draft.upos[index] in ("VERB", "AUX")))


def bound_pairs(draft: Draft) -> None:
    # Formula 11.
    for index in draft.dependents:
        head = draft.heads[index]
        name = _BOUND.get(draft.deprels[index]) or _BOUND.get(draft.relations[index])
        if name == "marker" and draft.words[index] == "that":
            if draft.relations[head] == "ccomp" and draft.listed(draft.heads[head], "verbs_without_that"):
                continue
            if head in draft.main_clauses[1:]:
                draft.need_any(name, (head, draft.heads[head]), (index,))
                continue
        if name:
            draft.attach(name, index)
        elif draft.relations[index] == "advmod" and draft.listed(index, "bound_adverbs"):
            draft.attach("particle", index)
        if draft.xpos[index].startswith("W"):
            draft.need("marker", draft.predicate_over(index), index)


def determiners(draft: Draft) -> None:
    for index in draft.nodes:
        if draft.upos[index] not in NOUNS and draft.upos[index] != "ADJ":
            continue
        found = [c for c in draft.children[index] if draft.deprels[c] in ("det", "nmod:poss", "nummod")]
        if draft.xpos[index] != "NNS" or any(draft.xpos[child] == "JJS" for child in draft.children[index]):
            for child in found:
                draft.attach("determiner", child)
        # "Last year" and "on Monday night" have no determiner; their modifier does its work.
        before = [
            c for c in draft.children[index] if c < index and draft.relations[c] in ("amod", "compound")
        ]
        if before and not found and draft.xpos[index] == "NN" and draft.relations[index] != "compound":
            if draft.deprels[index] != "nmod:desc":
                draft.attach("determiner", before[-1])


def complements(draft: Draft) -> None:
    """UD does not tell a verb's prepositional complement from an adjunct, so position and word lists do."""
    for index in draft.nodes:
        is_verb = draft.upos[index] in ("VERB", "AUX")
        if not is_verb and draft.upos[index] not in ("ADJ", "ADV"):
            continue
        following = [
            child
            for child in draft.children[index]
            if child > index and draft.relations[child] in ("obl", "advmod", "advcl", "nmod")
            if not draft.is_set_off(child)
        ]
        selected = [child for child in following if _is_selected(draft, index, child)]
        for child in selected:
            draft.attach("complement", child)
        if selected or not following or draft.has(index, "obj", "ccomp", "xcomp"):
            continue
        if draft.deprels[index] in ("acl", "advcl", "amod") and not draft.has(index, "aux", *SUBJECTS):
            draft.need_any("complement", (index,), following)  # "a man seen", with nothing after it
        elif not draft.listed(index, "complete_verbs") and not draft.listed(index, "reporting_verbs"):
            draft.need_any(
                "complement", (index,), [c for c in following if not _is_adjunct(draft, c)][:1] or following
            )


def _is_adjunct(draft: Draft, index: int) -> bool:
    return (
        draft.listed(index, "times")
        or draft.marker(index) in _ADJUNCT_MARKERS
        or draft.words[index].endswith("ly")
    )


def _is_selected(draft: Draft, head: int, index: int) -> bool:
    marker = draft.marker(index)
    if not marker or _is_adjunct(draft, index):
        return False
    if draft.relations[index] == "advcl" and draft.has(index, *SUBJECTS):
        return False
    if marker in ("of", "into", "onto") or (draft.relations[index] != "advcl" and marker in ("to", "as")):
        return True
    if draft.listed(head, f"verbs_with_{marker}"):
        return True
    return draft.listed(head, "verbs_of_placing") and index == min(
        child for child in draft.children[head] if child > head and draft.marker(child)
    )


def comparisons(draft: Draft) -> None:
    """A word such as "more", "so" or "too" stays with the phrase that completes it."""
    for index in draft.dependents:
        marker, head = draft.marker(index), draft.heads[index]
        openers = {"than": ("more", "less", "fewer", "rather", "other"), "as": ("as", "same", "such")}.get(
            marker
        )
        if draft.relations[index] in ("advcl", "ccomp", "acl", "xcomp"):
            openers = openers or {"that": ("so", "such"), "to": ("too", "enough")}.get(marker)
        if not openers:
            continue
        first = draft.spans[index][0]
        for at in range(first - 1, max(first - 9, -1), -1):
            if draft.words[at] in openers or (marker == "than" and draft.xpos[at] in ("JJR", "RBR")):
                if not draft.is_mark[at] and draft.relations[at] not in ("case", "mark"):
                    draft.tie("comparison", (at, index))
                    draft.need("comparison", head, index)
                    break


def whole_words(draft: Draft) -> None:
    """Hyphenated words and contractions stay whole. Marks at the edge of a word are not part of it."""
    tokens, run_start = draft.sentence.tokens, None
    for index, token in enumerate(tokens):
        is_clitic = draft.words[index] in _CLITICS and index > 0 and not draft.is_mark[index - 1]
        if index and tokens[index - 1].end < token.start and not is_clitic:
            run_start = None
        if token.xpos == "HYPH" and 0 < index < draft.size - 1 and " ." in draft.sentence.text[-4:]:
            draft.tie("whole-word", range(index - 1, index + 2))
        if not draft.is_mark[index]:
            if run_start is not None:
                draft.tie("whole-word", range(run_start, index + 1))
            run_start = index


RULES = (modifiers, main_clause, bound_pairs, determiners, complements, comparisons, whole_words)

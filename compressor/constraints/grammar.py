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
}
_CLITICS = frozenset({"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"})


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
            if draft.heads[head] == index - 1 and draft.listed(index - 1, "verbs_without_that"):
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


def idioms(draft: Draft) -> None:
    for phrase in draft.phrases("idioms"):
        draft.tie("fixed-expression", phrase)


def determiners(draft: Draft) -> None:
    for index in draft.nodes:
        if draft.upos[index] not in NOUNS and draft.upos[index] != "ADJ":
            continue
        children = draft.children[index]
        found = [child for child in children if draft.deprels[child] in ("det", "nmod:poss", "nummod")]
        if draft.xpos[index] != "NNS" or any(draft.xpos[child] == "JJS" for child in children):
            for child in found:
                draft.attach("determiner", child)
        if not found and draft.xpos[index] == "NN" and draft.xpos[draft.spans[index][0]] in ("DT", "PRP$"):
            draft.need("determiner", index, draft.spans[index][0])  # the parser gave it to a modifier
        if found and draft.has(index, "flat"):  # "the striker Ann Lee" has its article for "striker"
            nouns = [child for child in children if child < index and draft.upos[child] in ("NOUN", "PROPN")]
            draft.need_any("determiner", found[:1], nouns[-1:])
        # "Last year" and "Monday night" have no determiner; their modifier does its work.
        before = [
            child for child in children if child < index and draft.relations[child] in ("amod", "compound")
        ]
        is_bare = not found and draft.xpos[index] == "NN" and not draft.is_title(index)
        if (
            before
            and is_bare
            and (draft.relations[index] != "compound" or draft.upos[draft.heads[index]] == "PROPN")
        ):
            draft.attach("determiner", before[-1])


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


RULES = (modifiers, main_clause, bound_pairs, idioms, determiners, whole_words)

"""What a clause and a noun phrase need to be well formed."""

from compressor.constraints.draft import FINITE, NOUNS, SUBJECTS, Draft
from compressor.enclosures import quoted_tokens
from compressor.parsing.conversion.words import NAME_HEADS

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
_BEFORE_NO_NAME = frozenset({"a", "an", "his", "her", "their", "my", "our"})
_STRANDED = frozenset({"on", "in", "at", "of", "for", "with", "from", "to", "into", "by", "about"})
_CLITICS = frozenset({"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"})


def modifiers(draft: Draft) -> None:
    # Huang et al., formula 10.
    for index in draft.dependents:
        if index not in draft.main_clauses:
            name = "conjunction" if draft.relations[index] == "cc" else "modifier-needs-head"
            draft.need(name, index, draft.heads[index])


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
            # In a quotation, its ellipsis would save nothing and hint that something was left out.
            if _is_spare_that(draft, index) and index not in quoted_tokens(draft.enclosures):
                continue
            if head in draft.main_clauses[1:]:
                draft.need_any(name, (head, draft.heads[head]), (index,))
                continue
        if name:
            draft.attach(name, index)
        elif _is_bound_adverb(draft, index):
            draft.attach("particle", index)
        elif draft.words[index] in _STRANDED and index > head and not draft.children[index]:
            draft.attach("preposition", index)  # "a film that she was a producer on"
        if draft.xpos[index].startswith("W"):
            draft.need("marker", draft.predicate_over(index), index)


def _is_bound_adverb(draft: Draft, index: int) -> bool:
    """As in "fell apart", but not "sales were 9m, up from 8m"."""
    if draft.relations[index] != "advmod" or index < draft.heads[index]:
        return False
    if draft.words[index] in ("up", "down") and draft.children[index] and draft.is_set_off(index):
        return not any(map(draft.is_figure, range(index)))
    return draft.listed(index, "bound_adverbs")


def _is_spare_that(draft: Draft, index: int) -> bool:
    clause = draft.heads[index]
    verb = draft.heads[clause]
    if verb == index - 1 and draft.listed(verb, "verbs_without_that"):
        is_doubt = draft.words[index - 2] in ("not", "n't")  # "I don't know that" means "I doubt"
        return not is_doubt and (draft.lemmas[verb] == "say" or not _may_point(draft, clause))
    if draft.relations[clause] != "ccomp" or not 0 <= verb < index or draft.has(clause, "conj"):
        return False
    is_told = draft.lemmas[verb] == "tell" and not any(draft.is_mark[verb:index])
    if is_told and draft.words[index + 1 : index + 2] in (["the"], ["a"], ["it"], ["his"], ["her"]):
        return True
    is_said = verb == index - 1 and draft.listed(verb, "reporting_verbs")
    return (is_told or is_said) and _shows_the_start(draft, index + 1, clause)


def _may_point(draft: Draft, clause: int) -> bool:
    """In "I think that bridge is unsafe", the subject has no other determiner."""
    return any(draft.xpos[at] == "NN" and not draft.determiners(at) for at in draft.below(clause, "nsubj"))


def _shows_the_start(draft: Draft, word: int, clause: int) -> bool:
    """A subject pronoun does, as a noun would not in "confirmed the plan failed"."""
    if draft.heads[word : word + 1] != [clause]:
        return False
    if draft.words[word] == "it" and draft.relations[word + 1 : word + 2] == ["aux"]:
        return True
    return draft.words[word] in ("he", "she", "they", "we", "i") or draft.deprels[word] == "expl"


def idioms(draft: Draft) -> None:
    for phrase in draft.phrases("idioms"):
        draft.tie("fixed-expression", phrase)
    for phrase in draft.phrases("idiom_ends"):
        verbs = [at for at in range(phrase.start) if draft.upos[at] == "VERB"]
        for verb in verbs[-1:]:
            draft.need_all("fixed-expression", verb, phrase)
    for phrase in draft.phrases("leaning_words"):
        draft.need_all("fixed-expression", phrase[0], phrase)
    for index in draft.nodes:
        if draft.upos[index + 1 : index + 2] == ["ADP"] and draft.words[index + 2 : index + 3] == [
            draft.words[index]
        ]:
            draft.tie("fixed-expression", range(index, index + 3))  # "case by case"
            if draft.words[index + 3 : index + 4] == ["with"]:  # "side by side" needs its partner
                draft.need("fixed-expression", index, index + 3)


def determiners(draft: Draft) -> None:
    for noun in draft.nodes:
        if not draft.children[noun] or (draft.upos[noun] not in NOUNS and draft.upos[noun] != "ADJ"):
            continue
        found = draft.determiners(noun)
        before = [child for child in draft.children[noun] if child < noun]
        if draft.xpos[noun] != "NNS" or any(draft.xpos[child] == "JJS" for child in before):
            for determiner in found:
                draft.attach("determiner", determiner)
        if (
            draft.upos[noun] == "PROPN"
        ):  # in "the club's striker Ann Lee", all that comes first is about "striker"
            titles = [c for c in before if draft.upos[c] == "NOUN" or draft.is_title(c)]
            for child in before if titles else ():
                if child < titles[-1] and draft.relations[child] not in ("case", "cc", "cop", "nsubj", "aux"):
                    draft.need("determiner", child, titles[-1])
        if draft.xpos[noun] == "NNP" and any(_needs_an_adjective(draft, at) for at in found):
            draft.need_all("determiner", noun, draft.below(noun, "amod")[-1:])
        is_measure = draft.listed(noun, "times") or draft.listed(noun, "units")
        if is_measure and draft.xpos[noun] == "NNS":  # "the past few years"
            draft.need_all("determiner", noun, draft.below(noun, "amod"))
        elif draft.listed(noun, "times") and draft.words[noun - 1] in ("last", "next"):
            draft.need("determiner", noun, noun - 1)
        if not found and draft.xpos[noun] == "NN":
            _determine_bare(draft, noun)


def _needs_an_adjective(draft: Draft, determiner: int) -> bool:
    """Before a name, as in "a tired Spain" and "the cheerful Ann Lee"; "the Senate Committee" needs none."""
    name = draft.heads[determiner]
    is_plain = draft.words[name] not in NAME_HEADS and not draft.has(name, "nmod")
    is_plain &= not draft.sentence.tokens[name].text.isupper()
    return draft.words[determiner] in _BEFORE_NO_NAME or (draft.words[determiner] == "the" and is_plain)


def _determine_bare(draft: Draft, noun: int) -> None:
    first = draft.spans[noun][0]
    if draft.xpos[first] in ("DT", "PRP$"):  # the parser gave it to a modifier
        draft.need("determiner", noun, first)
    # "Last year" and "Monday night" have no determiner; their modifier does its work.
    before = [child for child in draft.below(noun, "amod", "compound") if child < noun]
    is_inner = draft.relations[noun] == "compound" and draft.upos[draft.heads[noun]] != "PROPN"
    if before and not is_inner and not draft.is_title(noun):
        draft.attach("determiner", before[-1])


def inversions(draft: Draft) -> None:
    """What comes before an inverted verb holds it up: "among them were two cannons"."""
    for subject in draft.labelled("nsubj"):
        predicate = draft.heads[subject]
        verb = min((at for at in draft.verb_group(predicate) if draft.xpos[at] in FINITE), default=subject)
        if verb < subject and not draft.has(predicate, "expl", "ccomp"):
            earlier = [
                c for c in draft.children[predicate] if c < verb and draft.relations[c] not in ("cc", "mark")
            ]
            draft.need_any("inversion", (predicate,), earlier[-1:])
            if predicate < verb and earlier and draft.words[earlier[0]] == "also":
                draft.attach("inversion", earlier[0])  # "also up this year was the rent"


def whole_words(draft: Draft) -> None:
    """Hyphenated words and contractions stay whole. Marks at the edge of a word are not part of it."""
    tokens, run_start = draft.sentence.tokens, None
    for index, token in enumerate(tokens):
        is_clitic = draft.words[index] in _CLITICS and index > 0 and not draft.is_mark[index - 1]
        if index and tokens[index - 1].end < token.start and not is_clitic:
            run_start = None
        if token.xpos == "HYPH" and index and draft.heads[index - 1] == index + 1:  # split into tokens
            draft.tie("whole-word", range(index - 1, index + 2))
        if not draft.is_mark[index]:
            if run_start is not None:
                draft.tie("whole-word", range(run_start, index + 1))
            run_start = index


RULES = (idioms, modifiers, main_clause, bound_pairs, determiners, inversions, whole_words)

"""Where one conjunct alone would be too few for the words around it."""

from compressor.constraints.draft import NOUNS, Draft

PLURAL = ("NNS", "NNPS")


def needs_several(draft: Draft, first: int) -> bool:
    relation, head = draft.relations[first], draft.heads[first]
    if draft.marker(first) in ("between", "among"):
        return True
    after = draft.spans[first][1] + 1
    if draft.words[after : after + 3] in ([",", word, "of"] for word in ("both", "all", "each", "neither")):
        return True
    if relation in ("amod", "compound", "nummod") or draft.deprels[first] == "nmod:poss":
        return draft.xpos[head] in PLURAL and not _are_qualities(draft, first)
    if relation == "appos":
        return not _are_roles(draft, first)
    if draft.upos[first] in NOUNS and draft.has(first, "cop"):
        return _are_what_several_are(draft, first)
    # "The presidents of Peru and Chile", "the deaths of Lee and Ortiz"
    is_each_ones = any(draft.listed(head, name) for name in ("titles", "personal_nouns", "areas"))
    if draft.marker(first) == "of" and draft.upos[first] == "PROPN" and is_each_ones:
        return draft.xpos[head] in PLURAL
    if relation in ("obj", "nsubj") and draft.opens(head, "reciprocal_verbs"):
        return True
    if relation != "nsubj":
        return False
    states = draft.below(head, "xcomp", "obj") if draft.lemmas[head] in ("become", "remain", "stay") else ()
    if any(draft.xpos[at] == "NNS" for at in states):
        return True  # "became friends"
    rest = range(first, draft.spans[head][1] + 1)
    if draft.xpos[head] == "NNS" or any(draft.listed(index, "reciprocals") for index in rest):
        return True
    verbs = (head, *draft.below(head, "aux", "cop", "conj"))
    is_plural_verb = any(draft.xpos[verb] == "VBP" or draft.words[verb] == "were" for verb in verbs)
    return is_plural_verb and draft.xpos[first] != "NNS"


def _are_qualities(draft: Draft, first: int) -> bool:
    """As in "new and useful tools", where "the old and new ports" are one of each."""
    is_plain = draft.xpos[first] == "JJ" and draft.sentence.tokens[first].text.islower()
    return is_plain and not draft.determiners(draft.heads[first])


def _are_roles(draft: Draft, first: int) -> bool:
    """As in "Ann Lee, a writer and critic". Other nouns after a comma are most often a misread list."""
    is_person = draft.has(draft.heads[first], "flat") and draft.xpos[draft.heads[first]] == "NNP"
    return is_person and all(draft.xpos[at] == "NN" for at in (first, *draft.below(first, "conj")))


def _are_what_several_are(draft: Draft, first: int) -> bool:
    """As in "the victims were a cook and a porter", but not "he is a cook and has two sons"."""
    if all(draft.is_finite(at) for at in draft.below(first, "conj")):
        return False
    subject = draft.child(first, "nsubj")
    if subject is None or draft.has(subject, "conj"):
        return True
    return not draft.has(subject, "flat") and draft.words[subject] not in ("i", "he", "she")

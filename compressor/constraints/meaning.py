"""A statement that stays keeps whatever says how far it holds, and of whom."""

from compressor.constraints.draft import NOUNS, SUBJECTS, Draft

from compressor.syntax import ROOT

_THIRD_PERSON = frozenset(
    {"he", "she", "it", "they", "his", "her", "its", "their", "this", "that", "him", "them"}
)
_NAME_LINKS = (
    ("of",),
    ("of", "the"),
    ("for",),
    ("&",),
    ("de",),
    ("la",),
    ("van",),
    ("von",),
    ("bin",),
    ("al",),
)
_COUNTING = frozenset({"a", "the", "past", "last", "next", "first", "his", "her", "their", "my", "our"})
_MODIFIERS = ("amod", "compound", "advmod")
_PART_OF_A_NAME = frozenset({"mrs", "sir", "dame", "general", "captain", "cardinal", "admiral"})
_ANTECEDENTS = {
    **dict.fromkeys(("they", "them", "their"), ("NNS", "NNPS")),
    **dict.fromkeys(("he", "him", "his", "she", "her"), ("NN", "NNP")),
}
_MODALS = frozenset(
    {"will", "'ll", "wo", "would", "'d", "can", "ca", "could", "may", "might", "must", "should"}
)


def _keep_with(draft: Draft, name: str, owner: int, phrase: range) -> None:
    for index in phrase:
        draft.need(name, owner, index)


def _governor(draft: Draft, phrase: range) -> int:
    top = draft.top(phrase)
    return top if draft.heads[top] == ROOT else draft.heads[top]


def _statement(draft: Draft, index: int) -> int:
    """The finite clause that a token bears on, wherever the parser attached it."""
    above = draft.sentence.ancestors[index]
    return next((at for at in above if draft.is_predicate(at) and draft.is_finite(at)), draft.sentence.root)


def negation(draft: Draft) -> None:
    for phrase in negations(draft):
        governor = _governor(draft, phrase)
        _keep_with(draft, "negation", governor, phrase)
        # "At no time" negates its clause; a phrase with "without" can go whole.
        if draft.relations[phrase[0]] not in ("case", "mark") and not draft.is_predicate(governor):
            _keep_with(draft, "negation", draft.predicate_over(governor), phrase)


def negations(draft: Draft) -> list[range]:
    """Neither "a few" nor "fewer than" negates."""
    return [
        phrase
        for phrase in draft.phrases("negations")
        if draft.lemmas[phrase[0]] not in ("few", "little")
        or (draft.words[phrase[0] - 1] not in _COUNTING and not draft.in_phrase(phrase[0], "bounds"))
    ]


def hedges(draft: Draft) -> None:
    for name, list_name in (("hedge", "hedges"), ("allegation", "allegations")):
        for phrase in draft.phrases(list_name):
            top = draft.top(phrase)
            if (
                len(phrase) == 1
                and draft.upos[top] in ("VERB", "NOUN")
                and draft.relations[top] not in _MODIFIERS
            ):
                continue
            _keep_with(draft, name, _governor(draft, phrase), phrase)
            if len(phrase) > 1 and draft.relations[top] in ("case", "mark"):
                _keep_with(draft, name, _statement(draft, draft.heads[top]), phrase)
            # An adverb bears on the word after it, whatever the parser says.
            if draft.upos[top] == "ADV" and phrase.stop < draft.size and not draft.is_mark[phrase.stop]:
                _keep_with(draft, name, phrase.stop, phrase)
    for index in draft.dependents:
        if draft.xpos[index] == "MD":
            draft.attach("modality", index)


def attribution(draft: Draft) -> None:
    for phrase in draft.phrases("attributions"):
        top = draft.top(phrase)
        source = draft.heads[top] if draft.relations[top] in ("case", "mark") else top
        _keep_with(draft, "attribution", _statement(draft, source), phrase)
        if draft.is_set_off(source):
            _keep_with(draft, "attribution", draft.sentence.root, phrase)
    for index in draft.dependents:
        if draft.listed(index, "reporting_verbs") and _is_reporting_aside(draft, index):
            draft.need("attribution", _statement(draft, index), index)
            if draft.spans[index][1] == draft.nodes[-1]:
                draft.need("attribution", draft.sentence.root, index)
    for clause in draft.main_clauses[1:]:
        if not _holds_alone(draft, clause):
            draft.need("attribution", clause, draft.heads[clause])


def _is_reporting_aside(draft: Draft, index: int) -> bool:
    """As in "the fire, police said, was set": the verb's complement is the clause around it."""
    if draft.upos[index] != "VERB" or draft.has(index, "ccomp", "xcomp"):
        return False
    if draft.words[index - 1 : index + 1] in (["you", "know"], ["you", "see"], ["i", "mean"]):
        return False
    if draft.relations[index] == "parataxis" or draft.marker(index) == "as":
        return True
    return (
        draft.has(index, "nsubj")
        and draft.is_set_off(index)
        and not draft.marker(index)
        and not draft.has(index, "cc")
    )


def _holds_alone(draft: Draft, clause: int) -> bool:
    """Whether the source asserts a lower clause in its own right, and it needs nothing said before it."""
    head = draft.heads[clause]
    if draft.relations[clause] == "ccomp" or draft.listed(head, "reporting_verbs"):
        return False
    if draft.has(head, "ccomp", "advcl", "parataxis") or (
        draft.heads[head] != ROOT and not _holds_alone(draft, head)
    ):
        return False
    if any(draft.relations[child] == "obl" and child < head for child in draft.children[head]):
        return False
    first, last = draft.spans[clause]
    if draft.words[first] in ("or", "nor", "so") or not _THIRD_PERSON.isdisjoint(
        draft.words[first : last + 1]
    ):
        return False
    subject = draft.child(clause, *SUBJECTS)
    return subject is not None and (
        draft.upos[subject] == "PROPN" or draft.words[subject] in ("i", "we", "you")
    )


def conditions(draft: Draft) -> None:
    for clause in condition_clauses(draft):
        draft.attach("condition", clause)
        draft.need("condition", _statement(draft, clause), clause)
        if draft.spans[clause][0] <= draft.nodes[0] + 1:
            draft.need("condition", draft.sentence.root, clause)
    for phrase in draft.phrases("conditions"):
        _keep_with(draft, "condition", _governor(draft, phrase), phrase)
    for index in draft.dependents:
        # "A or B" does not claim A.
        if draft.words[index] in ("or", "nor") and draft.relations[draft.heads[index]] == "conj":
            for conjunct in draft.children[draft.heads[draft.heads[index]]]:
                if draft.relations[conjunct] == "conj" and conjunct <= draft.heads[index]:
                    draft.attach("alternative", conjunct)


def condition_clauses(draft: Draft) -> list[int]:
    found = []
    for phrase in draft.phrases("conditions"):
        top = draft.top(phrase)
        if draft.relations[top] in ("case", "mark") or (
            draft.relations[top] == "advmod" and len(phrase) == 1
        ):
            found.append(draft.heads[top])
        elif draft.relations[top] in ("advcl", "advmod", "obl"):
            found += [top, *(child for child in draft.children[top] if child >= phrase.stop)]
    for index in draft.dependents:
        if draft.relations[index] != "advcl":
            continue
        opener, head = draft.words[draft.spans[index][0]], draft.heads[index]
        if opener in ("should", "had", "were") or (
            opener in ("when", "once", "where") and _is_general(draft, head)
        ):
            found.append(index)
    return [clause for clause in found if draft.heads[clause] != ROOT]


def _is_general(draft: Draft, predicate: int) -> bool:
    """With a present or modal verb, "when" sets a condition; with a past one it gives a time."""
    verbs = (
        predicate,
        *(child for child in draft.children[predicate] if draft.relations[child] in ("aux", "cop")),
    )
    return any(draft.xpos[verb] in ("VBP", "VBZ") or draft.words[verb] in _MODALS for verb in verbs)


def identity(draft: Draft) -> None:
    for phrase in draft.phrases("identity"):
        if draft.relations[draft.top(phrase)] in ("amod", "compound", "nmod") or _is_before_noun(
            draft, phrase
        ):
            _keep_with(draft, "identity", _governor(draft, phrase), phrase)
            if phrase.stop < draft.size and draft.upos[phrase.stop] in NOUNS:
                _keep_with(draft, "identity", phrase.stop, phrase)
    for index in draft.dependents:
        if draft.deprels[index] in ("det", "nmod:poss"):
            draft.attach("determiner", index)
        elif draft.deprels[index] == "compound" and draft.upos[index : draft.heads[index] + 1] == [
            "NOUN",
            "NOUN",
        ]:
            draft.attach("compound", index)  # a heart attack is no attack


def _is_before_noun(draft: Draft, phrase: range) -> bool:
    return len(phrase) > 1 or draft.upos[phrase.stop : phrase.stop + 1] in (["NOUN"], ["PROPN"])


def names(draft: Draft) -> None:
    in_capitals, opening = draft.sentence.text.isupper(), draft.nodes[0]
    is_name = [
        token.upos == "PROPN" or (token.text[0].isupper() and index > opening and not in_capitals)
        for index, token in enumerate(draft.sentence.tokens)
    ]
    for index in draft.dependents:
        is_part = draft.relations[index] == "flat" or (is_name[index] and draft.deprels[index] == "compound")
        if is_part and is_name[draft.heads[index]] and not _is_spare_title(draft, index):
            draft.attach("name", index)
    for index in draft.nodes:
        if not is_name[index] and not (index == opening and draft.relations[index] in ("amod", "compound")):
            continue
        for link in ((), *_NAME_LINKS):
            after = index + 1 + len(link)
            is_linked = (
                after < draft.size and is_name[after] and tuple(draft.words[index + 1 : after]) == link
            )
            if is_linked and _in_one_name(draft, index, after):
                draft.tie("name", range(index, after + 1))
    for phrase in draft.phrases("names"):
        draft.tie("name", phrase)


def _is_spare_title(draft: Draft, index: int) -> bool:
    """A title can go from before a full name, and most from before a surname, though not from "Mrs Lee"."""
    name = draft.heads[index]
    is_full = draft.has(name, "flat") or draft.spans[index][1] + 1 < name
    is_plain = draft.deprels[index] == "nmod:desc" and draft.words[index].rstrip(".") not in _PART_OF_A_NAME
    return draft.is_title(index) and (is_full or is_plain)


def _in_one_name(draft: Draft, left: int, right: int) -> bool:
    if draft.listed(right, "times") and draft.relations[right] == "obl":
        return False
    if (
        draft.deprels[left] == "amod"
        and draft.xpos[left] == "JJ"
        and draft.listed(draft.heads[left], "times")
    ):
        return False
    chain = (left, *draft.sentence.ancestors[left])
    if any(_is_spare_title(draft, above) and draft.spans[above][1] == left for above in chain):
        return False
    return draft.relations[right] not in SUBJECTS or right in chain


def antecedents(draft: Draft) -> None:
    """A pronoun keeps one of the earlier nouns that it could stand for, if there is any."""
    for index in draft.nodes:
        if tags := _ANTECEDENTS.get(draft.words[index]):
            earlier = (
                at for at in range(index) if draft.xpos[at] in tags and draft.relations[at] != "compound"
            )
            same = (at for at in range(index) if _ANTECEDENTS.get(draft.words[at]) is tags)
            if next(same, None) is None:
                draft.need_any(
                    "antecedent", (index,), (at for at in earlier if not draft.listed(at, "times"))
                )


def protected_phrases(draft: Draft) -> None:
    for phrase in draft.phrases("protect"):
        for index in phrase:
            draft.need_any("protected-phrase", (), (index,))


RULES = (antecedents, identity, names, conditions, attribution, hedges, negation)

"""Where a tree has a shape that English does not, the parser erred, and the words there stay together."""

from compressor.constraints.draft import NOUNS, SUBJECTS, Draft

_NAME = "doubtful-parse"
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def unlabelled(draft: Draft) -> None:
    for index in draft.dependents:
        if draft.relations[index] in ("dep", "orphan"):
            draft.attach(_NAME, index)


def verbs_after_strangers(draft: Draft) -> None:
    """The noun right before a finite verb belongs to its subject, whatever the tree says."""
    for verb in draft.nodes:
        before = verb - 1
        while before > 0 and draft.upos[before] == "ADV":
            before -= 1
        if draft.xpos[verb] not in _FINITE or before < 0 or draft.upos[before] not in NOUNS:
            continue
        predicate = draft.heads[verb] if draft.relations[verb] in ("aux", "cop") else verb
        subject = draft.child(predicate, *SUBJECTS)
        if subject is None or (subject != before and subject not in draft.sentence.ancestors[before]):
            draft.need(_NAME, verb, before)


def unclosed_asides(draft: Draft) -> None:
    """A phrase that one comma opens ends at another, or with its clause."""
    for index in draft.dependents:
        after = draft.spans[index][1] + 1
        if draft.heads[index] > index or after == draft.size or draft.is_mark[after]:
            continue
        if draft.relations[index] != "conj" and draft.is_set_off(index) and draft.relations[after] != "cc":
            opener = draft.words[draft.spans[index][0] - 1]
            if opener not in "([" or draft.words[after - 1] not in ")]":
                draft.need(_NAME, after, index)


def broken_phrases(draft: Draft) -> None:
    """A phrase with a stranger in its midst cannot be cut out cleanly."""
    for index in draft.dependents:
        first, last = draft.spans[index]
        members = sum(not draft.is_mark[member] for member in draft.sentence.subtrees[index])
        if members < last - first + 1 and members < draft.is_mark[first : last + 1].count(False):
            draft.attach(_NAME, index)


def bare_nouns(draft: Draft) -> None:
    """A noun with no preposition is an adjunct only if it tells a time."""
    for index in draft.dependents:
        is_loose = draft.relations[index] in ("obl", "nmod") and draft.deprels[index] != "nmod:desc"
        if is_loose and not draft.has(index, "case") and not draft.is_set_off(index):
            if not draft.listed(index, "times") and draft.upos[index] != "NUM":
                draft.attach(_NAME, index)


def inversions(draft: Draft) -> None:
    """What comes before an inverted verb holds it up: "among them were two cannons"."""
    for subject in draft.dependents:
        predicate = draft.heads[subject]
        if draft.relations[subject] != "nsubj" or draft.has(predicate, "expl"):
            continue
        verbs = [predicate, *(c for c in draft.children[predicate] if draft.relations[c] in ("aux", "cop"))]
        verb = min((at for at in verbs if draft.xpos[at] in _FINITE), default=subject)
        earlier = [
            c for c in draft.children[predicate] if c < verb and draft.relations[c] not in ("cc", "mark")
        ]
        if verb < subject and earlier and not draft.has(predicate, "ccomp"):
            draft.attach("inversion", earlier[-1])


RULES = (unlabelled, verbs_after_strangers, unclosed_asides, broken_phrases, bare_nouns, inversions)

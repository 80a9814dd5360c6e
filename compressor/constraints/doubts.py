"""Where a tree has a shape that English does not, the parser erred, and the words there stay together."""

from compressor.constraints.draft import FINITE, NOUNS, SUBJECTS, Draft

_NAME = "doubtful-parse"
_SUBORDINATORS = frozenset({"as", "after", "before", "since", "until", "while", "because", "when", "once"})


def misfits(draft: Draft) -> None:
    for index in draft.dependents:
        relation, is_late = draft.relations[index], index > draft.heads[index]
        is_misplaced = is_late and relation in ("amod", "compound") and not draft.children[index]
        is_stray_noun = (
            not is_late and relation in ("advcl", "appos", "parataxis") and draft.upos[index] in NOUNS
        )
        if (
            relation in ("dep", "orphan")
            or is_misplaced
            or (is_stray_noun and not draft.has(index, "cop", "mark", "case"))
        ):
            draft.attach(_NAME, index)
        if draft.words[index].endswith(("self", "selves")) and index and draft.upos[index - 1] in NOUNS:
            draft.need(_NAME, index, index - 1)


def verbs_after_strangers(draft: Draft) -> None:
    """The word right before a finite verb ends its subject, whatever the tree says."""
    for verb in draft.nodes:
        before = verb - 1
        while before > 0 and draft.upos[before] == "ADV":
            before -= 1
        if draft.xpos[verb] not in FINITE or before < 0 or draft.is_mark[before]:
            continue
        predicate = draft.heads[verb] if draft.relations[verb] in ("aux", "cop") else verb
        subject = draft.child(predicate, *SUBJECTS)
        ends_subject = subject is not None and before in draft.sentence.subtrees[subject]
        if (
            not ends_subject
            and draft.upos[before] != "CCONJ"
            and (subject is None or draft.upos[before] in NOUNS)
        ):
            draft.need(_NAME, verb, before)


def lost_main_verbs(draft: Draft) -> None:
    """With no finite verb at the root, any verb in the past or present tense may be the real one."""
    root = draft.sentence.root
    if not draft.is_finite(root) and draft.xpos[root] != "VB":
        for index in draft.nodes:
            if draft.xpos[index] in (*FINITE, "VBN") and draft.relations[index] != "amod":
                draft.need(_NAME, root, index)


def stray_verbs(draft: Draft) -> None:
    """A finite verb with no subject and no conjunction is most likely the sentence's real main verb."""
    for verb in draft.dependents:
        if (
            not draft.is_finite(verb)
            or draft.relations[verb] in ("aux", "cop")
            or draft.has(verb, "cc", *SUBJECTS)
        ):
            continue
        siblings = draft.children[draft.heads[verb]]
        is_listed = draft.relations[verb] == "conj" and any(s > verb and draft.has(s, "cc") for s in siblings)
        if not is_listed and draft.relations[verb] != "acl" and not draft.has(verb, "mark"):
            draft.need(_NAME, draft.sentence.root, verb)


def impossible_clauses(draft: Draft) -> None:
    for index in draft.nodes:
        relations = [draft.relations[child] for child in draft.children[index]]
        has_subject, relation = "nsubj" in relations, draft.relations[index]
        is_verbless = (
            (has_subject or relation == "ccomp")
            and draft.upos[index] not in ("VERB", "AUX")
            and "cop" not in relations
        )
        is_headless = relation == "root" and not draft.is_finite(index) and draft.xpos[index] != "VB"
        lacks_subject = (
            relation in ("root", "ccomp") and draft.is_finite(index) and not draft.has(index, *SUBJECTS)
        )
        is_marked_noun = relation == "advcl" and draft.upos[index] in NOUNS and "mark" in relations
        if (is_verbless and relation in ("root", "ccomp")) or (is_marked_noun and "cop" not in relations):
            for member in draft.sentence.subtrees[index]:
                if not draft.is_mark[member] and not draft.is_set_off(member):
                    draft.attach(_NAME, member)
        elif is_headless or lacks_subject or relations.count("obj") > 1 or relations.count("nsubj") > 1:
            for child in draft.children[index]:
                if draft.relations[child] not in ("advmod", "amod", "cc"):
                    draft.attach(_NAME, child)
        if relation == "conj" and has_subject and not draft.is_predicate(draft.heads[index]):
            draft.attach(_NAME, index)
        if relation == "conj" and draft.upos[index] in NOUNS and not draft.is_predicate(index):
            before = [at for at in draft.nodes if at < draft.spans[index][0]]
            if draft.upos[draft.heads[index]] == "VERB" and before:
                draft.need(_NAME, index, before[-1])
        if (
            relation == "advcl"
            and has_subject
            and draft.is_finite(index)
            and not _is_introduced(draft, index)
        ):
            draft.attach(_NAME, index)


def _is_introduced(draft: Draft, clause: int) -> bool:
    first = draft.spans[clause][0]
    return (
        draft.has(clause, "mark")
        or draft.upos[first] in ("ADV", "SCONJ", "ADP")
        or draft.xpos[first][0] == "W"
    )


def lost_reports(draft: Draft) -> None:
    """After "said" with no clause in the tree, the next verb is most likely that clause's."""
    for verb, *_ in draft.phrases("verbs_without_that"):
        if draft.upos[verb] != "VERB" or draft.has(verb, "ccomp") or draft.relations[verb] == "parataxis":
            continue
        for after in range(verb + 1, draft.spans[verb][1] + 1):
            if draft.upos[after] in ("VERB", "AUX"):
                draft.need(_NAME, verb, after)
                if draft.xpos[after] in FINITE:
                    break


def verbs_taken_for_participles(draft: Draft) -> None:
    """In "as the crowd cheered", a past tense can pass for a participle that describes a noun."""
    for index in draft.dependents:
        noun = draft.heads[index]
        if (
            draft.deprels[index] == "acl"
            and draft.xpos[index] in ("VBN", "VBD")
            and not draft.is_set_off(index)
        ):
            is_reported = draft.relations[noun] == "obj" and draft.listed(
                draft.heads[noun], "reporting_verbs"
            )
            if is_reported or draft.marker(noun) in _SUBORDINATORS:
                draft.attach(_NAME, index)
        first, last = draft.spans[index]
        if draft.relations[index] in ("amod", "compound") and "VBG" in draft.xpos[first + 1 : last + 1]:
            draft.attach(_NAME, index)


def auxiliaries_before_adverbs(draft: Draft) -> None:
    """Neither "they are ostensibly" nor "oddly" without its "enough" is complete."""
    for index in draft.nodes:
        after = index + 1
        while after < draft.size and draft.upos[after] == "ADV":
            after += 1
        is_open = draft.upos[index] == "AUX" and index + 1 < after < draft.size and not draft.is_mark[after]
        if is_open and draft.relations[after] in ("mark", "case") and draft.words[index + 1].endswith("ly"):
            draft.need(_NAME, index, after)
        if draft.relations[index] == "cop" and draft.relations[index + 1 : index + 2] == ["case"]:
            draft.need(_NAME, index, index + 1)
        if draft.words[index] == "enough" and index and draft.upos[index - 1] in ("ADV", "ADJ"):
            draft.tie(_NAME, (index - 1, index))


def phrases_after_clauses(draft: Draft) -> None:
    """A phrase right after a relative clause may be part of it, and must not slide onto another word."""
    for index in draft.dependents:
        before = draft.spans[index][0] - 1
        if draft.relations[index] not in ("obl", "nmod", "advcl") or draft.heads[index] > before:
            continue
        for clause in () if draft.is_mark[before] else (before, *draft.sentence.ancestors[before]):
            is_passed_over = draft.heads[clause] < clause and draft.spans[clause][1] == before
            if is_passed_over and draft.relations[clause] in ("acl", "amod") and not draft.is_set_off(clause):
                draft.need(_NAME, index, clause)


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
        is_time = draft.listed(index, "times") or draft.upos[index] == "NUM"
        if (
            is_loose
            and not is_time
            and not draft.has(index, "case")
            and not (index > draft.heads[index] and draft.is_set_off(index))
        ):
            draft.attach(_NAME, index)


def inversions(draft: Draft) -> None:
    """What comes before an inverted verb holds it up: "among them were two cannons"."""
    for subject in draft.dependents:
        predicate = draft.heads[subject]
        if draft.relations[subject] != "nsubj" or draft.has(predicate, "expl"):
            continue
        verbs = [predicate, *(c for c in draft.children[predicate] if draft.relations[c] in ("aux", "cop"))]
        verb = min((at for at in verbs if draft.xpos[at] in FINITE), default=subject)
        earlier = [
            c for c in draft.children[predicate] if c < verb and draft.relations[c] not in ("cc", "mark")
        ]
        if verb < subject and earlier and not draft.has(predicate, "ccomp"):
            draft.attach("inversion", earlier[-1])


RULES = (
    misfits,
    lost_main_verbs,
    stray_verbs,
    verbs_taken_for_participles,
    auxiliaries_before_adverbs,
    phrases_after_clauses,
    impossible_clauses,
    lost_reports,
    verbs_after_strangers,
    unclosed_asides,
    broken_phrases,
    bare_nouns,
    inversions,
)

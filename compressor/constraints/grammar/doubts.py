"""Where a tree has a shape that English does not, the parser erred, and the words there stay together."""

import re

from compressor.constraints.draft import FINITE, NOUNS, SUBJECTS, Draft
from compressor.syntax import ROOT

NAME = "doubtful-parse"
_SUBORDINATORS = frozenset({"as", "after", "before", "since", "until", "while", "because", "when", "once"})
_OTHER_SCRIPT = re.compile(r"[^\W\d\u0000-\u036f\u1e00-\u1eff]")  # a letter that is not Latin
_SHORTEST_CLAUSE = 3  # words


def rivals(draft: Draft) -> None:
    """Where the parser wavered, the output must suit either choice."""
    for dependent, head, is_bound in draft.sentence.rivals:
        if draft.is_mark[dependent] or (head != ROOT and draft.is_mark[head]):
            continue
        are_conjuncts = draft.relations[head] == draft.relations[dependent] == "conj"
        if head != ROOT and not (are_conjuncts and draft.heads[head] == draft.heads[dependent]):
            draft.need(NAME, dependent, head)
        if is_bound:
            draft.need(NAME, draft.sentence.root if head == ROOT else head, dependent)


def misfits(draft: Draft) -> None:
    for index in draft.labelled("dep", "orphan"):
        draft.attach(NAME, index)
    for index in draft.labelled("cc"):
        if draft.upos[index] in NOUNS:
            draft.attach(NAME, index)
    for index in draft.labelled("appos"):
        if (
            draft.has(index, "nummod")
            and draft.xpos[index] == "NNS"
            and draft.xpos[draft.heads[index]] == "NN"
        ):
            draft.attach(NAME, index)  # a list, as in "a cook, two waiters and a porter"
        names = (draft.heads[index], index, *draft.below(index, "conj"))
        is_listed = len(names) > 2 and draft.words[draft.spans[index][0] - 1] == ","
        if is_listed and all(draft.upos[at] == "PROPN" for at in names):
            draft.attach(NAME, index)  # so is "Kent, Essex and Surrey"
    for index in draft.labelled("amod", "compound"):
        first, last = draft.spans[index]
        follows_its_noun = index > draft.heads[index] and first == last
        if follows_its_noun or "VBG" in draft.xpos[first + 1 : last + 1]:
            draft.attach(NAME, index)
    for index in draft.labelled("acl"):
        if draft.xpos[index] == "VBG" and not draft.children[index]:  # its object went to another head
            draft.attach(NAME, index)
    for index in draft.labelled("advcl", "appos", "parataxis"):
        is_bare_noun = draft.upos[index] in NOUNS and not draft.has(index, "cop", "mark", "case")
        if is_bare_noun and index < draft.heads[index]:
            draft.attach(NAME, index)


def bare_nouns(draft: Draft) -> None:
    """A noun with no preposition is an adjunct only if it tells a time, or names who is spoken to."""
    for index in draft.labelled("obl", "nmod"):
        if draft.has(index, "case") or draft.deprels[index] == "nmod:desc":
            continue
        is_aside = draft.is_set_off(index) and (index > draft.heads[index] or draft.upos[index] == "PROPN")
        if is_aside or draft.listed(index, "times"):
            continue
        if draft.upos[index] != "NUM":
            draft.attach(NAME, index)
        before = draft.spans[index][0] - 1
        if draft.has(index, "det") and before > 0 and draft.upos[before - 1 : before + 1] == ["ADP", "NOUN"]:
            draft.need(NAME, index, before)  # "on board the ferry"


def lost_main_verbs(draft: Draft) -> None:
    """Under a root that is no clause nothing can be trusted; a verb with no subject may be the main one."""
    root = draft.sentence.root
    is_clause = draft.has(root, *SUBJECTS) if draft.is_finite(root) else draft.xpos[root] == "VB"
    for index in draft.dependents:
        if not is_clause:
            draft.need(NAME, root, index)
        elif _is_stray_verb(draft, index):
            draft.need(NAME, root, index)
            draft.need_all(NAME, index, _since_last_break(draft, index))  # its subject is among them


def _since_last_break(draft: Draft, index: int) -> range:
    start = index
    while start > 0 and not draft.is_mark[start - 1] and draft.upos[start] not in ("CCONJ", "SCONJ"):
        start -= 1
    return range(start, index) if draft.upos[start] in ("CCONJ", "SCONJ") else range(0)


def _is_stray_verb(draft: Draft, index: int) -> bool:
    if draft.relations[index] == "acl":
        is_bare = not draft.has(index, "cc", "mark", *SUBJECTS) and not draft.is_set_off(index)
        return is_bare and draft.xpos[index] == "VBD" and draft.has(index, "obj", "xcomp", "ccomp")
    if draft.relations[index] in ("aux", "cop") or not draft.is_finite(index):
        return False
    later = [sibling for sibling in draft.children[draft.heads[index]] if sibling > index]
    is_in_list = draft.relations[index] == "conj" and any(draft.has(sibling, "cc") for sibling in later)
    return not is_in_list and not draft.has(index, "cc", "mark", *SUBJECTS)


def lost_reports(draft: Draft) -> None:
    """After "said" with no clause in the tree, the next verb is most likely that clause's."""
    for verb, *_ in draft.phrases("verbs_without_that"):
        if draft.upos[verb] != "VERB" or draft.has(verb, "ccomp") or draft.relations[verb] == "parataxis":
            continue
        if draft.words[verb + 1 : verb + 2] in (["to"], ["as"], ["for"], ["like"]):  # "hopes to", "known as"
            continue
        for after in range(verb + 1, draft.spans[verb][1] + 1):
            is_second_verb = draft.upos[after : after + 2] in (["CCONJ", "VERB"], ["CCONJ", "AUX"])
            if is_second_verb or draft.xpos[after].startswith("W") or draft.words[after] == "because":
                break
            if draft.upos[after] in ("VERB", "AUX"):
                draft.need(NAME, verb, after)
                if draft.xpos[after] in FINITE:
                    break


def verbs_taken_for_participles(draft: Draft) -> None:
    """In "as the crowd cheered", a past tense can pass for a participle that describes a noun."""
    for index in draft.labelled("acl"):
        noun = draft.heads[index]
        is_past = draft.deprels[index] == "acl" and draft.xpos[index] in ("VBN", "VBD")
        is_reported = draft.relations[noun] == "obj" and draft.listed(draft.heads[noun], "reporting_verbs")
        if is_past and not draft.is_set_off(index) and (is_reported or draft.marker(noun) in _SUBORDINATORS):
            draft.attach(NAME, index)


def verbless_clauses(draft: Draft) -> None:
    for index in draft.labelled("root", "ccomp", "advcl", "obj"):
        if draft.upos[index] in ("VERB", "AUX") or draft.has(index, "cop"):
            continue
        is_clause = {
            "root": draft.has(index, "nsubj"),
            "ccomp": True,
            "obj": draft.marker(index) in ("that", "whether"),
            "advcl": draft.upos[index] in NOUNS and draft.has(index, "mark"),
        }[draft.relations[index]]
        for member in draft.sentence.subtrees[index] if is_clause else ():
            if not draft.is_mark[member] and not draft.is_set_off(member):
                draft.attach(NAME, member)


def wrong_arguments(draft: Draft) -> None:
    """Two subjects, two objects, a finite verb with no subject, or a subject that does not agree."""
    clauses = draft.labelled("ccomp")
    doubted = [index for index in clauses if draft.is_finite(index) and not draft.has(index, *SUBJECTS)]
    for index in draft.labelled("nsubj", "obj"):
        head = draft.heads[index]
        if draft.child(head, draft.relations[index]) != index:
            doubted.append(head)
        is_plural_subject = draft.relations[index] == "nsubj" and draft.xpos[index] == "NNS"
        if is_plural_subject and any(draft.xpos[verb] == "VBZ" for verb in draft.verb_group(head)):
            doubted.append(index)
    for copula in draft.labelled("cop"):
        if draft.words[copula + 1 : copula + 2] == [","]:  # an aside follows, and passes for the predicate
            doubted.append(draft.heads[copula])
    for index in doubted:
        for child in draft.children[index]:
            if draft.relations[child] not in ("advmod", "amod", "cc"):
                draft.attach(NAME, child)


def unlike_conjuncts(draft: Draft) -> None:
    for index in draft.labelled("conj"):
        first, start = draft.heads[index], draft.spans[index][0]
        if draft.has(index, "nsubj") and not draft.is_predicate(first):
            draft.attach(NAME, index)
        if draft.is_figure(first) and draft.xpos[index] == "NNS" and not draft.has_figure(index):
            draft.attach(NAME, index)  # "with deaths passing 900 and riots spreading"
        is_noun = draft.upos[index] in NOUNS and not draft.is_predicate(index)
        if is_noun and draft.upos[first] == "VERB" and start > draft.nodes[0]:
            draft.need(NAME, index, draft.nodes_before(start)[-1])
            if draft.has(index, "obj") and draft.upos[start - 1] in NOUNS:
                draft.need(NAME, start - 1, index)  # "the rose and tulip beds"
        for clause in () if draft.has(index, *SUBJECTS) else draft.below(first, "conj"):
            lends_auxiliary = draft.has(clause, "aux") and not draft.has(index, "aux", "cop")
            if clause < index and (lends_auxiliary or draft.has(clause, *SUBJECTS)):  # it belongs to that one
                draft.need(NAME, index, clause)


def other_scripts(draft: Draft) -> None:
    """The parser knows English alone. With a clause's worth of another script, it only guesses."""
    if sum(_OTHER_SCRIPT.match(word) is not None for word in draft.words) >= _SHORTEST_CLAUSE:
        draft.need_all(NAME, draft.sentence.root, draft.dependents)


def unintroduced_clauses(draft: Draft) -> None:
    for index in draft.labelled("advcl"):
        first = draft.spans[index][0]
        opens = draft.upos[first] in ("ADV", "SCONJ", "ADP") or draft.xpos[first].startswith("W")
        if (
            draft.has(index, "nsubj")
            and draft.is_finite(index)
            and not opens
            and not draft.has(index, "mark")
        ):
            draft.attach(NAME, index)


def opening_questions(draft: Draft) -> None:
    """An opening such as "What are" is the main clause, even with no question mark to show it."""
    first = draft.nodes[0]
    if draft.xpos[first] in ("WP", "WRB") and draft.lemmas[first + 1 : first + 2] in (["be"], ["do"]):
        clause = draft.clause_of(first)
        if draft.relations[clause] == "advcl" and not draft.is_set_off(clause):
            draft.attach(NAME, clause)


def opening_conditions(draft: Draft) -> None:
    """A sentence that opens with "in case" has its main clause after the comma, whatever the tree says."""
    root = draft.sentence.root
    for phrase in (found for found in draft.phrases("conditions") if found.start <= draft.nodes[0] + 1):
        if len(phrase) > 1 and not any(draft.is_mark[phrase.start : root]) and draft.has(root, "nsubj"):
            draft.need_all(NAME, root, [at for at in draft.below(root, "parataxis") if at > root])


def opening_prepositions(draft: Draft) -> None:
    """In "In the work that we did, one worry is cost", a root before the first comma is no main clause."""
    first, root = draft.nodes[0], draft.sentence.root
    is_opened = draft.upos[first] in ("ADP", "SCONJ") and not draft.listed(draft.heads[first], "times")
    if is_opened and not any(draft.is_mark[first:root]):
        later = (at for at in draft.below(root, "parataxis", "ccomp", "conj") if at > root)
        clauses = [at for at in later if draft.has(at, *SUBJECTS) and not draft.has(at, "cc", "mark")]
        draft.need_all(NAME, root, [at for at in clauses[:1] if draft.words[draft.spans[at][0] - 1] == ","])


def verbs_after_strangers(draft: Draft) -> None:
    """The word right before a finite verb ends its subject, whatever the tree says."""
    for verb in (index for index in draft.nodes if draft.xpos[index] in FINITE):
        before = verb - 1
        while before > 0 and draft.upos[before] == "ADV":
            before -= 1
        if before < 0 or draft.is_mark[before] or draft.upos[before] == "CCONJ":
            continue
        predicate = draft.heads[verb] if draft.relations[verb] in ("aux", "cop") else verb
        subject = draft.child(predicate, *SUBJECTS)
        if subject is not None and _is_date_after(draft, subject, before):
            continue
        if subject is None or (
            draft.upos[before] in NOUNS and before not in draft.sentence.subtrees[subject]
        ):
            draft.need(NAME, verb, before)


def _is_date_after(draft: Draft, subject: int, index: int) -> bool:
    """As in "the board yesterday voted"."""
    is_own = draft.deprels[index] == "obl:tmod" and draft.heads[index] == draft.heads[subject]
    return is_own and subject < index and draft.listed(index, "times") and not draft.has(index, "det")


def neighbours(draft: Draft) -> None:
    """Words that lean on the one beside them: "oddly enough", "the firm itself", "were in"."""
    for index in draft.nodes[1:]:
        word, before = draft.words[index], index - 1
        if word == "enough" and draft.upos[before] in ("ADV", "ADJ"):
            draft.tie(NAME, (before, index))
        elif draft.words[index + 1 : index + 3] == [",", word]:  # "very, very"
            draft.tie(NAME, range(index, index + 3))
        elif draft.words[index + 1 : index + 3] == ["and", word] and draft.relations[index + 2] == "conj":
            draft.tie(NAME, range(index, index + 3))  # "time and time again"
        elif draft.is_reflexive(index) and draft.upos[before] in NOUNS:
            draft.need(NAME, index, before)
        elif word == "in" and draft.upos[before] == "VERB" and _is_weekday(draft, index + 1):
            draft.need(NAME, before, index)  # "chimed in Sunday"
        elif draft.relations[index] == "case" and draft.lemmas[before] == "be":
            draft.need(NAME, before, index)
        elif draft.relations[index] in ("case", "mark") and draft.upos[before] == "ADV":
            while before > 0 and draft.upos[before] == "ADV":
                before -= 1
            if draft.upos[before] == "AUX" and draft.words[before + 1].endswith("ly"):
                draft.need(NAME, before, index)


def _is_weekday(draft: Draft, index: int) -> bool:
    return draft.listed(index, "times") and draft.xpos[index] == "NNP" and draft.words[index].endswith("day")


def open_ends(draft: Draft) -> None:
    """A preposition or subordinator keeps the word after it, where that word can only open its phrase."""
    for index in draft.nodes:
        after = index + 1
        if after == draft.size or draft.is_mark[after]:
            continue
        tags = draft.upos[index], draft.upos[after]
        is_stranded = draft.heads[index] < index and draft.deprels[index] != "compound:prt"
        if tags[0] == "ADP" and (tags[1] == "CCONJ" or (tags[1] != "ADP" and is_stranded)):
            draft.need(NAME, index, after)
        has_other_article = tags == ("ADP", "DET") and draft.heads[after] != draft.heads[index]
        if has_other_article or (
            draft.words[index] in ("once", "while", "or", "whether", "though", "when")
            and tags[1] in ("ADP", "SCONJ")
        ):
            draft.need(NAME, index, after)


def phrases_after_clauses(draft: Draft) -> None:
    """A phrase right after a relative clause may be part of it, and must not slide onto another word."""
    for index in draft.labelled("obl", "nmod", "advcl"):
        before = draft.spans[index][0] - 1
        if draft.heads[index] > before or draft.is_mark[before]:
            continue
        for clause in (before, *draft.sentence.ancestors[before]):
            is_passed_over = draft.heads[clause] < clause and draft.spans[clause][1] == before
            if (
                is_passed_over
                and draft.relations[clause] in ("acl", "amod", "advcl")
                and not draft.is_set_off(clause)
            ):
                draft.need(NAME, index, clause)


def unclosed_asides(draft: Draft) -> None:
    """A phrase that one comma opens ends at another, or with its clause."""
    for index in draft.dependents:
        after = draft.spans[index][1] + 1
        if draft.heads[index] > index or after == draft.size or draft.is_mark[after]:
            continue
        if draft.relations[index] != "conj" and draft.relations[after] != "cc" and draft.is_set_off(index):
            draft.need(NAME, after, index)


def broken_phrases(draft: Draft) -> None:
    """A phrase with a stranger in its midst cannot be cut out cleanly."""
    for index in draft.dependents:
        (first, last), subtree = draft.spans[index], draft.sentence.subtrees[index]
        if last > first and any(at not in subtree and not draft.is_mark[at] for at in range(first, last)):
            draft.attach(NAME, index)


RULES = (
    rivals,
    other_scripts,
    *(misfits, bare_nouns, lost_main_verbs, lost_reports, verbs_taken_for_participles, verbless_clauses),
    *(wrong_arguments, unlike_conjuncts, unintroduced_clauses, verbs_after_strangers, neighbours),
    *(
        opening_questions,
        opening_conditions,
        opening_prepositions,
        open_ends,
        phrases_after_clauses,
        unclosed_asides,
        broken_phrases,
    ),
)

"""Lists whose first item may not stand for the rest."""

from collections.abc import Iterator

from compressor.constraints.draft import DASHES, NOUNS, SUBJECTS, Draft
from compressor.constraints.grammar.doubts import NAME as DOUBT
from compressor.surface import PAUSES

_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten"}
_EXHAUSTING = frozenset(
    {"only", "solely", "most", "mostly", "mainly", "largely", "every", "majority", "jointly"}
)
_SINGLING = frozenset({"what", "main", "key", "only", "sole", "chief"})
_ASKING = frozenset({"how", "what", "why", "whether"})
_REQUIRING = frozenset({"must", "need", "require"})
_OFFENCE_MARKERS = frozenset({"with", "of", "to", "on", "for"})


def _lists(draft: Draft) -> Iterator[list[int]]:
    for first in draft.first_conjuncts:
        if len(others := draft.below(first, "conj")) > 1:
            yield [first, *others]


def complete_lists(draft: Draft) -> None:
    """One is counted, is said to be all or most, or names who did something or whose it is."""
    for first, *others in _lists(draft):
        count, clause = len(others) + 1, draft.clause_of(first)
        is_counted = any(word.partition("-")[0] in (_NUMBERS.get(count), str(count)) for word in draft.words)
        is_exhaustive = not _EXHAUSTING.isdisjoint(draft.words[draft.spans[clause][0] : first])
        is_roll = draft.relations[first] == "nsubj" or draft.marker(first) in ("of", "in", "to", "against")
        is_roll |= draft.relations[first] == "obj" and draft.lemmas[draft.heads[first]] != "include"
        is_roll |= draft.marker(first) in ("from", "by") and draft.xpos[draft.heads[first]] == "NNS"
        if is_counted or is_exhaustive or (is_roll and draft.upos[first] == "PROPN"):
            draft.need_all("whole-list", first, others)


def counted_pairs(draft: Draft) -> None:
    """What follows "two prizes," names them both."""
    for first in draft.first_conjuncts:
        mark = draft.spans[first][0] - 1
        if (
            mark > 0
            and draft.is_mark[mark]
            and "two" in (draft.words[at] for at in draft.determiners(mark - 1))
        ):
            draft.need_all("whole-list", first, draft.below(first, "conj"))


def sole_pairs(draft: Draft) -> None:
    """What is known "only to the captain and the cook" is not known only to the captain."""
    for first in (at for at in draft.first_conjuncts if not draft.is_predicate(at)):
        start = draft.spans[first][0]
        if any(draft.words[at] in ("only", "solely") for at in range(max(start - 2, 0), start + 1)):
            draft.need_all("whole-list", first, draft.below(first, "conj"))


def pairs_taken_up(draft: Draft) -> None:
    """A later "them", or "as winners", is too many for one name."""
    for first in (at for at in draft.first_conjuncts if draft.xpos[at] in ("NN", "NNP")):
        last = draft.below(first, "conj")[-1]
        after = draft.spans[last][1] + 1
        if draft.words[after : after + 1] == ["as"] and draft.xpos[after + 1 : after + 2] == ["NNS"]:
            draft.need("agreement", after + 1, last)
        if draft.relations[first] == "nsubj":
            pronoun = draft.find(("they", "them"), after)
            if pronoun and not any(tag in ("NNS", "NNPS") for tag in draft.xpos[:pronoun]):
                draft.need("agreement", pronoun, last)


def two_sides(draft: Draft) -> None:
    """By position: a balance "between old habits" needs its "and", wherever the parser attached that."""
    for noun in (at for at in draft.labelled("nmod", "obl") if draft.marker(at) == "between"):
        link = draft.find(("and",) if draft.xpos[noun] == "NNP" else ("and", *PAUSES), noun)
        if link and draft.words[link] == "and" and not draft.has(noun, "conj", "nummod", "det"):
            draft.need("whole-list", noun, link)


def parted_counts(draft: Draft) -> None:
    """In "killed three pupils in a bus and two drivers", the second count goes on from the first."""
    for last in (at for at in draft.labelled("conj") if draft.has(at, "nummod")):
        first = draft.heads[last]
        if draft.relations[first] in ("obl", "nmod") and not draft.has(first, "nummod"):
            for counted in draft.below(draft.predicate_over(first), "obj"):
                if counted < first and draft.has(counted, "nummod"):
                    draft.need("whole-list", counted, last)


def shared_nouns(draft: Draft) -> None:
    """In "the bread, cakes and pies counter", each item is a part of what follows."""
    for first, *others in _lists(draft):
        after = draft.spans[others[-1]][1] + 1
        if draft.relations[first] == "compound" or draft.upos[after : after + 1] == ["NOUN"]:
            draft.need_all("whole-list", first, others)


def odd_lists(draft: Draft) -> None:
    """With no comma before its second item, with semicolons or with no conjunction, a list cuts badly."""
    for first, *others in _lists(draft):
        is_unparted = not draft.is_mark[draft.spans[others[0]][0] - 1] and not draft.has(others[0], "cc")
        is_unjoined = not any(draft.has(other, "cc") for other in others)
        if is_unparted or is_unjoined or ";" in draft.words[first : others[-1]]:
            draft.need_all(DOUBT, first, others)


def unjoined_examples(draft: Draft) -> None:
    """In "every service -- buses, trams, ferries --", the later items pass for asides on the first."""
    for first in (at for at in draft.labelled("appos") if draft.words[draft.spans[at][0] - 1] in DASHES):
        if len(others := draft.below(first, "appos")) > 1:
            draft.need_all(DOUBT, first, others)


def numbered_items(draft: Draft) -> None:
    """By position: a list that counts "(1)", "(2)" and "(3)" stays complete."""
    labels = [at for at in draft.nodes[:-1] if draft.words[at + 1] == ")"]
    for series in ("123456789", "abcdefghi"):
        found = [at for at in labels if draft.words[at] in set(series)]
        if [draft.words[at] for at in found] == list(series[: len(found)]):
            draft.tie("whole-list", found)


def long_lists(draft: Draft) -> None:
    """By position, as parsers lose their way in one: items parted by semicolons need their last "and"."""
    marks = [at for at in range(draft.size - 1) if draft.words[at] == ";"]
    if marks and draft.words[marks[-1] + 1] in ("and", "or"):
        for mark in marks[:-1]:
            draft.need(DOUBT, mark - 1, marks[-1] + 1)
            draft.need_any("punctuation", (mark, marks[-1] + 1), marks[-1:])
    elif len(marks) > 1 and not any(map(draft.is_finite, range(marks[0], marks[1]))):
        # With no "and" after a semicolon, nothing shows where the last item starts.
        draft.need_all(DOUBT, marks[1] - 1, [at for at in draft.places("and", "or") if at > marks[-1]])


def lists_of_clauses(draft: Draft) -> None:
    """By position: in "how it began, what it cost, and why", the second item needs the last "and"."""
    ends = [at for at in draft.places("and") if draft.words[at - 1 : at] == [","]]
    for item in (at for at in draft.nodes[1:] if draft.words[at - 1] == ","):
        is_question = draft.words[item] in _ASKING and not _ASKING.isdisjoint(draft.words[:item])
        is_deed = draft.xpos[item] == draft.xpos[draft.heads[item]] == "VBG"
        is_deed &= not draft.is_finite(draft.heads[item])
        if is_question or is_deed:
            draft.need_all(DOUBT, item, [end for end in ends if end > item][:1])


def joint_conjuncts(draft: Draft) -> None:
    """Half of a toll, a requirement or "the main thing" would pass for all of it."""
    for first in draft.first_conjuncts:
        others = draft.below(first, "conj")
        if draft.relations[first] == "nsubj":  # "a degree plus two years at sea" qualifies, not a degree
            draft.need_all("whole-list", first, [at for at in others if draft.first_word(at) == "plus"])
        if draft.relations[first] == "nsubj" and draft.has(first, "nummod"):
            draft.need_all("whole-list", first, [other for other in others if draft.determiners(other)])
        if any(holds(draft, first) for holds in (_shares_a_figure, _is_required, _is_singled_out)):
            # A conjunct with a subject of its own is another claim.
            draft.need_all("whole-list", first, [at for at in others if not draft.has(at, *SUBJECTS)])


def _shares_a_figure(draft: Draft, first: int) -> bool:
    """As in "thousands of sheds and boats", "floods and slides killed six", "a year for theft and fraud"."""
    head, relation, marker = draft.heads[first], draft.relations[first], draft.marker(first)
    if marker == "of" and (draft.upos[head] == "NUM" or draft.listed(head, "amounts")):
        return True
    is_ground = relation in ("obl", "nmod", "advcl") and marker in ("for", "by", "in", "from", "on")
    is_ground |= relation == "obl" and marker == "to"
    if not (relation in ("nsubj", "xcomp") or is_ground) or draft.is_set_off(first):
        return False
    clause = draft.predicate_over(first)
    parts = [at for at in draft.below(clause, "nsubj", "obj", "obl") if at != first]
    return any(_is_amount(draft, at) for at in (clause, *parts))


def _is_amount(draft: Draft, index: int) -> bool:
    """A count, a sum or a length of time, and no date."""
    is_date = draft.listed(index, "times") and not draft.listed(index, "units")
    is_number = draft.upos[index] == "NUM" or draft.has(index, "nummod")
    is_number |= any(draft.words[at] == "half" for at in (index, *draft.below(index, "det")))
    return is_number and not is_date and not draft.is_year(index) and not draft.is_set_off(index)


def _is_required(draft: Draft, first: int) -> bool:
    verb = draft.clause_of(first)
    while draft.relations[verb] == "xcomp":
        verb = draft.heads[verb]
    is_requiring = any(draft.lemmas[at] in _REQUIRING for at in draft.verb_group(verb))
    is_requiring |= draft.lemmas[verb : verb + 2] == ["have", "to"]
    return is_requiring and first > verb and not draft.is_set_off(first)


def _is_singled_out(draft: Draft, first: int) -> bool:
    clause = draft.heads[first] if draft.relations[first] in ("ccomp", "xcomp") else first
    subject = draft.child(clause, "nsubj", "csubj")
    if subject is not None and draft.words[subject] == "all" and draft.has(subject, "acl"):
        return True  # "all it does is"
    if subject is None or not (draft.has(clause, "cop") or draft.lemmas[clause] == "be"):
        return False
    before = range(draft.spans[subject][0], subject)
    return any(draft.xpos[at] in ("JJS", "RBS") or draft.words[at] in _SINGLING for at in before)


def victims(draft: Draft) -> None:
    """A blast that "killed a driver and two guards" did not kill one person. So with an arrest."""
    for first in (at for at in draft.first_conjuncts if draft.upos[at] in NOUNS):
        is_object = draft.deprels[first] in ("obj", "nsubj:pass")
        if is_victim(draft, first) or (is_object and draft.listed(draft.heads[first], "verbs_of_punishing")):
            others = draft.below(first, "conj")
            draft.need_all("whole-list", first, [at for at in others if not draft.is_predicate(at)])


def is_victim(draft: Draft, noun: int) -> bool:
    if draft.relations[noun] == "appos" and draft.upos[noun] == "PROPN":  # "a nurse, Ann Lee, and her son"
        noun = draft.heads[noun]
    harm = draft.heads[noun]
    if draft.relations[noun] == "nsubj" and draft.listed(harm, "deaths") and not draft.has(harm, "obj"):
        return True
    is_harmed = draft.deprels[noun] in ("obj", "nsubj:pass") or draft.marker(noun) == "of"
    return is_harmed and draft.listed(harm, "harms")


def offences(draft: Draft) -> None:
    """Of someone "charged with theft and murder", the graver charge may be the second."""
    for first in (at for at in draft.first_conjuncts if draft.marker(at) in _OFFENCE_MARKERS):
        above = (draft.heads[first], draft.predicate_over(first))
        charging = (at for at in above if draft.listed(at, "charging_words") or draft.words[at] == "trial")
        if any(draft.words[at - 1] != "in" for at in charging):  # not "in charge of"
            others = draft.below(first, "conj")
            draft.need_all("whole-list", first, [at for at in others if not draft.is_finite(at)])


def named_partners(draft: Draft) -> None:
    """If "Lee and Ortiz wrote the letter", neither wrote it."""
    for first in (at for at in draft.first_conjuncts if draft.relations[at] == "nsubj"):
        objects = draft.below(draft.heads[first], "obj")
        if draft.upos[first] == "PROPN" and any(draft.xpos[at] == "NN" for at in objects):
            draft.need_all("whole-list", first, draft.below(first, "conj"))


def named_members(draft: Draft) -> None:
    """By position: in "its rivals are Hull, Leeds and York", one name is too few."""
    for name in (at for at in draft.nodes if draft.xpos[at] == "NNP"):
        is_plural = any(draft.words[at] in ("are", "were") for at in draft.below(name, "cop"))
        if is_plural and draft.relations[name] == "conj":
            later = (at for at in draft.below(draft.heads[name], "conj") if at > name)
            draft.need_all(DOUBT, name, [at for at in later if draft.upos[at] == "PROPN"])


def described_lists(draft: Draft) -> None:
    """In "Lee, Ortiz and Park, the only runners to finish", the last words are true of no fewer."""
    for first, *others in _lists(draft):
        for noun in (at for at in draft.below(first, "appos") if at > others[-1] and draft.xpos[at] == "NNS"):
            draft.need_all("whole-list", noun, others)


def titled_names(draft: Draft) -> None:
    """In "Councillors Lee and Ortiz", the title is too many for one name."""
    for title in (at for at in draft.first_conjuncts if draft.xpos[at] == "NNPS"):
        if title + 1 in draft.below(title, "flat") and not draft.has(title, "det"):
            draft.need_any("agreement", (title,), draft.below(title, "conj"))


def shared_phrases(draft: Draft) -> None:
    """In "sent food and tents to Peru" and "files and clerks who spoke", the last words need both nouns."""
    for first in (at for at in draft.first_conjuncts if draft.upos[at] == "NOUN"):
        last = draft.below(first, "conj")[-1]
        is_bare = not any(at > first for at in draft.below(first, "nmod", "acl"))
        is_sent = any(draft.marker(at) in ("to", "into") for at in draft.below(last, "nmod"))
        if is_bare and is_sent and draft.relations[first] == "obj":
            draft.need("complement", first, last)
        for clause in draft.below(first, "acl"):
            if clause > last and draft.first_word(clause) == "who":
                draft.need("agreement", clause, last)


RULES = (
    joint_conjuncts,
    complete_lists,
    counted_pairs,
    sole_pairs,
    pairs_taken_up,
    two_sides,
    parted_counts,
    shared_nouns,
    odd_lists,
    unjoined_examples,
    numbered_items,
    long_lists,
    lists_of_clauses,
    victims,
    offences,
    named_partners,
    named_members,
    described_lists,
    titled_names,
    shared_phrases,
)

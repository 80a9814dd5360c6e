"""A statement that stays keeps whatever says how far it holds."""

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.comparisons import is_also
from compressor.constraints.narrowing import is_definite_phrase
from compressor.syntax import ROOT

_COUNTING = frozenset({"a", "the", "past", "last", "next", "first", "his", "her", "their", "my", "our"})
_SHORT_OF = frozenset({"almost", "nearly", "virtually", "practically"})
_LONGEST_GLOSS = 4  # words
_QUALIFIERS = (("hedge", "hedges"), ("allegation", "allegations"))  # a constraint and its list
_MODIFIERS = ("amod", "compound", "advmod")


def statement(draft: Draft, index: int) -> int:
    """The finite clause that a token bears on, wherever the parser attached it."""
    above = draft.sentence.ancestors[index]
    return next((at for at in above if draft.is_predicate(at) and draft.is_finite(at)), draft.sentence.root)


def event_before(draft: Draft, verb: int) -> int | None:
    """The one that a verb goes on from, with "and", "before", "where" or no word at all."""
    head, relation = draft.heads[verb], draft.relations[verb]
    is_joined = relation == "conj" or (relation == "advcl" and draft.marker(verb) in ("", "before"))
    is_joined |= draft.marker(verb) == "with" and draft.listed(head, "charging_words")
    if relation == "acl" and draft.first_word(verb) == "where":
        head, is_joined = draft.predicate_over(verb), True
    is_event = ROOT < head < verb and draft.is_predicate(head) and draft.relations[head] != "acl"
    return head if is_joined and is_event else None


def negation(draft: Draft) -> None:
    for phrase in negations(draft):
        governor = draft.governor(phrase)
        draft.need_all("negation", governor, phrase)
        # "At no time" negates its clause; a phrase with "without" can go whole.
        if draft.relations[phrase[0]] not in ("case", "mark") and not draft.is_predicate(governor):
            draft.need_all("negation", draft.predicate_over(governor), phrase)


def negations(draft: Draft) -> list[range]:
    """Neither "a few" nor "fewer than" negates."""
    return [
        phrase
        for phrase in draft.phrases("negations")
        if draft.lemmas[phrase[0]] not in ("few", "little")
        or (draft.words[phrase[0] - 1] not in _COUNTING and not draft.in_phrase(phrase[0], "bounds"))
    ]


def hedges(draft: Draft) -> None:
    for name, list_name in _QUALIFIERS:
        for phrase in draft.phrases(list_name):
            top = draft.top(phrase)
            is_link = top == draft.nodes[0] and draft.words[top] == "yet"
            if (
                is_link
                or is_also(draft, top)
                or (
                    len(phrase) == 1
                    and draft.upos[top] in ("VERB", "NOUN")
                    and draft.relations[top] not in _MODIFIERS
                )
            ):
                continue
            draft.need_all(name, draft.governor(phrase), phrase)
            head = draft.heads[top]
            if draft.upos[top] == "ADV" and (draft.xpos[head], draft.relations[head]) == ("VBN", "amod"):
                draft.attach(name, head)  # "improperly stored guns"
            if draft.words[top] in _SHORT_OF and draft.relations[head] == "advmod":
                draft.attach(name, head)  # what is "almost certainly" so is not simply so
            if len(phrase) > 1 and draft.relations[top] in ("case", "mark"):
                draft.need_all(name, statement(draft, draft.heads[top]), phrase)
            if (
                name == "allegation"
                and draft.relations[top] == "amod"
                and draft.words[top].endswith("-called")
            ):
                draft.need_all(name, top, (at for at in draft.nodes if top < at < draft.heads[top]))
            # An adverb bears on the word after it, whatever the parser says.
            if draft.upos[top] == "ADV" and phrase.stop < draft.size and not draft.is_mark[phrase.stop]:
                draft.need_all(name, phrase.stop, phrase)
    for index in draft.dependents:
        if draft.xpos[index] == "MD":
            draft.attach("modality", index)
        elif draft.words[index] == "about" and draft.relations[index] == "advmod":
            if draft.upos[index + 1 : index + 2] in (["ADJ"], ["DET"]):  # "about right", "about the same"
                draft.attach("hedge", index)
        elif draft.words[index] == "more" and (
            draft.relations[index] == "advmod" or draft.upos[draft.heads[index]] in ("ADJ", "ADV")
        ):
            draft.attach("hedge", index)  # what is more likely may not be likely


def shared_hedges(draft: Draft) -> None:
    """In "felt cold and tired at times", the hedge may be on both."""
    for phrase in draft.phrases("hedges"):
        last = draft.governor(phrase)
        first = draft.heads[last]
        if draft.relations[last] == "conj" and last < phrase[0] and last - first == 2:
            draft.need_all("hedge", first, phrase)


def hedged_compounds(draft: Draft) -> None:
    """In "a preliminary traffic report", it may be the report that is so."""
    for name, list_name in _QUALIFIERS:
        for word, *_ in draft.phrases(list_name):
            if draft.relations[word] == "amod" and draft.relations[draft.heads[word]] == "compound":
                draft.need(name, draft.heads[draft.heads[word]], word)


def caveats(draft: Draft) -> None:
    """What was said "in a joking aside" was not meant, and "without giving figures" not shown."""
    jests = [(at, word) for word, *_ in draft.phrases("jests") for at in (word, draft.heads[word])]
    lacks = [
        (at, word)
        for word, *_ in draft.phrases("proofs")
        for at in (word, *draft.sentence.ancestors[word])
        if draft.marker(at) == "without"
    ]
    for phrase, word in (*jests, *lacks):
        verb = draft.heads[phrase]
        is_speech = draft.listed(verb, "reporting_verbs") or draft.has(verb, "ccomp")
        if phrase != ROOT and is_speech and draft.relations[phrase] in ("obl", "advcl"):
            draft.need("hedge", verb, word)


def mandates(draft: Draft) -> None:
    """A break-in "at the owner's request" is no crime, and a confession "after days of beatings" no proof."""
    for noun, *_ in draft.phrases("mandates"):
        if draft.relations[noun] in ("obl", "nmod") and draft.marker(noun) in ("at", "with", "on", "under"):
            draft.need("hedge", draft.predicate_over(noun), noun)
    for verb, *_ in draft.phrases("confessing_verbs"):
        duress = (found[-1] for found in draft.phrases("duress"))
        draft.need_all("hedge", verb, [at for at in duress if at > verb and draft.words[at - 1] != "to"][:1])


def successes(draft: Draft) -> None:
    """Who "successfully" sued did more than sue."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] == "successfully"):
        if draft.listed(draft.heads[adverb], "verbs_of_trying"):
            draft.attach("hedge", adverb)


def insertions(draft: Draft) -> None:
    """Square brackets, or any after a pronoun, hold words that an editor found the meaning to need."""
    for found in draft.enclosures:
        words = draft.nodes_inside(found)
        is_square = found.opener is not None and draft.words[found.opener] == "["
        if is_square and words and draft.relations[top := draft.top(words)] in ("obl", "nmod"):
            draft.attach("restriction", top)
        if is_square and words and found.closer is not None and _stands_in(draft, words[0], found.closer):
            draft.need("restriction", found.closer + 1, draft.top(words))
        is_gloss = not found.is_quotation and 0 < len(words) <= _LONGEST_GLOSS
        if is_gloss and found.opener and draft.xpos[found.opener - 1] in ("PRP", "PRP$"):  # "he (Lee) will"
            draft.need("antecedent", found.opener - 1, draft.top(words))


def _stands_in(draft: Draft, first: int, closer: int) -> bool:
    """With no word before it to gloss, "[Ann] and I" replaces the speaker's own."""
    return (first < 2 or draft.is_mark[first - 2]) and closer + 1 in draft.nodes


def conditions(draft: Draft) -> None:
    for clause in condition_clauses(draft):
        draft.attach("condition", clause)
        draft.need("condition", statement(draft, clause), clause)
        # At either end of the sentence it may bear on the whole, wherever the parser attached it.
        above = [draft.relations[at] for at in draft.sentence.ancestors[clause]]
        closes = draft.spans[clause][1] == draft.nodes[-1] and "parataxis" in above
        if closes or draft.spans[clause][0] <= draft.nodes[0] + 1:
            draft.need("condition", draft.sentence.root, clause)
    for phrase in draft.phrases("conditions"):
        draft.need_all("condition", draft.governor(phrase), phrase)
    for index in draft.dependents:
        # "A or B" does not claim A.
        if draft.words[index] in ("or", "nor") and draft.relations[draft.heads[index]] == "conj":
            for conjunct in draft.children[draft.heads[draft.heads[index]]]:
                if draft.relations[conjunct] == "conj" and conjunct <= draft.heads[index]:
                    draft.attach("alternative", conjunct)
    for index in draft.nodes[1:]:
        if "".join(draft.words[index : index + 3]).startswith("and/or"):
            draft.need("alternative", draft.nodes_before(index)[-1], index)
    if draft.words[draft.nodes[0]] == "or":  # the other side is in the sentence before
        draft.need("alternative", draft.sentence.root, draft.nodes[0])


def condition_clauses(draft: Draft) -> list[int]:
    found = []
    for phrase in draft.phrases("conditions"):
        links = [at for at in phrase if draft.relations[at] in ("case", "mark")]
        outer = [at for at in links if draft.heads[at] not in phrase]  # the "as" of "at least as"
        top = next(iter(outer or links), draft.top(phrase))
        if draft.relations[top] in ("case", "mark") or (
            draft.relations[top] == "advmod" and len(phrase) == 1
        ):
            found.append(draft.heads[top])
        elif draft.relations[top] in ("advcl", "advmod", "obl"):
            found += [top, *(child for child in draft.children[top] if child >= phrase.stop)]
    for index in draft.dependents:
        if draft.relations[index] != "advcl":
            continue
        # An infinitive has its head's tense.
        tensed = (at for at in draft.sentence.ancestors[index] if draft.relations[at] != "xcomp")
        opener, head = draft.first_word(index), next(tensed, draft.sentence.root)
        if opener in ("should", "had", "were") or (
            opener in ("when", "once", "where") and is_general(draft, head)
        ):
            found.append(index)
    found += [at for at in draft.labelled("advcl", "acl") if _is_proviso(draft, at)]
    return [clause for clause in found if draft.heads[clause] != ROOT]


def _is_proviso(draft: Draft, clause: int) -> bool:
    """As "providing the wind drops" and "to tow cars, where they block a road", but not "providing jobs"."""
    if draft.words[clause] == "providing":
        # The tagger may take the clause's verb for a noun.
        return draft.has(clause, "ccomp") or draft.words[clause + 1 : clause + 2] in (["the"], ["there"])
    if draft.first_word(clause) != "where" or not is_general(draft, clause) or not draft.is_set_off(clause):
        return False
    is_planned = draft.xpos[draft.clause_of(draft.heads[clause])] == "VB"
    return is_planned and not is_definite_phrase(draft, draft.heads[clause])


def is_general(draft: Draft, predicate: int) -> bool:
    """With a present or modal verb, "when" sets a condition; with a past one it gives a time."""
    return any(draft.xpos[verb] in ("VBP", "VBZ", "MD") for verb in draft.verb_group(predicate))


def is_standing(draft: Draft, predicate: int) -> bool:
    """Whether a clause tells a rule or a custom, as "has sold" and "is selling" do not."""
    return is_general(draft, predicate) and not draft.is_perfect(predicate) and draft.xpos[predicate] != "VBG"


RULES = (
    insertions,
    conditions,
    successes,
    mandates,
    caveats,
    shared_hedges,
    hedged_compounds,
    hedges,
    negation,
)

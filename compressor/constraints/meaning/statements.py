"""A statement that stays keeps whatever says how far it holds, and who says so."""

from itertools import islice

from compressor.constraints.draft import FINITE, NOUNS, SUBJECTS, Draft
from compressor.constraints.grammar.comparisons import is_also
from compressor.constraints.narrowing import is_definite_phrase
from compressor.enclosures import Enclosure
from compressor.syntax import ROOT

_POINTING_BACK = frozenset({
    "he", "she", "it", "they", "his", "her", "its", "their", "this", "that", "him", "them",
    "these", "those", "such", "country", "nation",
})  # fmt: skip
_COUNTING = frozenset({"a", "the", "past", "last", "next", "first", "his", "her", "their", "my", "our"})
_SHORT_OF = frozenset({"almost", "nearly", "virtually", "practically"})
_WORDINGS = frozenset({"put", "point", "sum", "spell", "phrase"})  # "as the mayor put it"
_LONGEST_GLOSS = 4  # words
_QUALIFIERS = (("hedge", "hedges"), ("allegation", "allegations"))  # a constraint and its list
_MODIFIERS = ("amod", "compound", "advmod")


def statement(draft: Draft, index: int) -> int:
    """The finite clause that a token bears on, wherever the parser attached it."""
    above = draft.sentence.ancestors[index]
    return next((at for at in above if draft.is_predicate(at) and draft.is_finite(at)), draft.sentence.root)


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


def attribution(draft: Draft) -> None:
    for phrase in draft.phrases("attributions"):
        top = draft.top(phrase)
        source = draft.heads[top] if draft.relations[top] in ("case", "mark") else top
        draft.need_all("attribution", statement(draft, source), phrase)
        if draft.is_set_off(source):
            draft.need_all("attribution", draft.sentence.root, phrase)
        if draft.upos[source] == "NOUN":  # "a report" is no source without "in the Tribune"
            named = [at for at in draft.below(source, "nmod") if draft.upos[at] == "PROPN" and at > source]
            draft.need_all("attribution", source, [at for at in named if not draft.listed(at, "times")][:1])
    for index in draft.dependents:
        if draft.listed(index, "reporting_verbs") and _is_reporting_aside(draft, index):
            draft.need("attribution", statement(draft, index), index)
            if draft.spans[index][1] == draft.nodes[-1]:
                draft.need("attribution", draft.sentence.root, index)
        is_judged = draft.listed(draft.heads[index], "reporting_verbs") or draft.listed(
            draft.heads[index], "judging_verbs"
        )
        is_wording = draft.marker(index) == "as" and draft.lemmas[index] in _WORDINGS
        if (is_wording or draft.marker(index) == "per") and draft.is_set_off(index):
            draft.attach("attribution", index)
        if is_judged and draft.marker(index) == "by" and not draft.listed(index, "times"):
            draft.attach("attribution", index)  # "called a fraud by his rivals"
    for found in draft.enclosures:
        if found.is_quotation and found.closer and draft.words[found.closer - 1] == ",":
            after = (at for at in range(found.closer, draft.size) if draft.listed(at, "reporting_verbs"))
            draft.need_all(
                "attribution", found.closer, islice((at for at in after if draft.is_finite(at)), 1)
            )
            is_title = bool(found.opener) and not any(map(draft.is_finite, found.inside))
            if is_title and draft.upos[found.closer + 1 : found.closer + 2] == ["AUX"]:
                continue  # the comma after a title closes an aside: 'who wrote "Tides," is'
            speaking = (at for at in range(found.closer, draft.size) if draft.is_finite(at))
            for verb in islice(speaking, 1):  # "the guard implored" needs what he implored
                if not _has_its_words(draft, verb, found):
                    draft.need("attribution", verb, found.closer)
                if draft.sentence.root in found.inside:  # then it is the speaker's verb, on a list or not
                    draft.need("attribution", found.closer, verb)
    for clause in draft.main_clauses[1:]:
        if not _holds_alone(draft, clause):
            draft.need("attribution", clause, draft.heads[clause])


def _has_its_words(draft: Draft, verb: int, quotation: Enclosure) -> bool:
    """Whether a verb reports a clause in which the quotation is only a phrase."""
    return any(at < (quotation.opener or 0) and draft.is_finite(at) for at in draft.below(verb, "ccomp"))


def authors(draft: Draft) -> None:
    """What "a letter said" has no source without "from the ministry" or "sent by the ministry"."""
    for noun, *_ in draft.phrases("messages"):
        if draft.relations[noun] == "nsubj" and draft.listed(draft.heads[noun], "reporting_verbs"):
            owners = (noun, *draft.below(noun, "acl"))
            phrases = (at for owner in owners for at in draft.below(owner, "nmod", "obl"))
            sources = [at for at in phrases if draft.marker(at) in ("by", "from")]
            draft.need_all("attribution", noun, sources[:1])


def passing_sources(draft: Draft) -> None:
    """By position: "in the mayor's words", or an "I think" with no commas, may hang from any word."""
    for noun, *_ in draft.phrases("outlooks"):
        if draft.marker(noun) == "in" and _is_owned(draft, noun):
            draft.need("attribution", statement(draft, noun), noun)
    for noun in draft.places("case", "account", "evidence", "version", "figures"):
        is_opening = draft.spans[noun][0] == draft.nodes[0] and draft.marker(noun) in ("on", "by")
        if is_opening and _is_owned(draft, noun):  # "On the prosecution's case,"
            draft.attach("attribution", noun)
    for verb, *_ in draft.phrases("verbs_of_opinion"):
        is_inserted = verb > 1 and draft.words[verb - 1] == "i" and draft.upos[verb - 2] in NOUNS
        if is_inserted and not FINITE.isdisjoint(draft.xpos[verb + 1 : verb + 2]):
            draft.need("attribution", verb + 1, verb)


def _is_owned(draft: Draft, noun: int) -> bool:
    return any(draft.deprels[at] == "nmod:poss" for at in draft.children[noun])


def successes(draft: Draft) -> None:
    """Who "successfully" sued did more than sue."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] == "successfully"):
        if draft.listed(draft.heads[adverb], "verbs_of_trying"):
            draft.attach("hedge", adverb)


def _is_reporting_aside(draft: Draft, index: int) -> bool:
    """As in "the fire, police said, was set": the verb's complement is the clause around it."""
    if draft.upos[index] != "VERB" or draft.has(index, "ccomp", "xcomp"):
        return False
    if draft.words[index - 1 : index + 1] in (["you", "know"], ["you", "see"], ["i", "mean"]):
        return False
    if draft.first_word(index) == "who" and draft.lemmas[index] == "write" and draft.has(index, "obj"):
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
    if not draft.is_set_off(clause):
        return False
    if draft.words[first] in ("or", "nor", "so") or not _POINTING_BACK.isdisjoint(
        draft.words[first : last + 1]
    ):
        return False
    subject = draft.child(clause, *SUBJECTS)
    return subject is not None and (
        draft.upos[subject] == "PROPN" or draft.words[subject] in ("i", "we", "you")
    )


def insertions(draft: Draft) -> None:
    """Square brackets, or any after a pronoun, hold words that an editor found the meaning to need."""
    for found in draft.enclosures:
        words = draft.nodes_inside(found)
        is_square = found.opener is not None and draft.words[found.opener] == "["
        if is_square and words and draft.relations[top := draft.top(words)] in ("obl", "nmod"):
            draft.attach("restriction", top)
        is_gloss = not found.is_quotation and 0 < len(words) <= _LONGEST_GLOSS
        if is_gloss and found.opener and draft.xpos[found.opener - 1] in ("PRP", "PRP$"):  # "he (Lee) will"
            draft.need("antecedent", found.opener - 1, draft.top(words))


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
    authors,
    passing_sources,
    attribution,
    successes,
    caveats,
    shared_hedges,
    hedged_compounds,
    hedges,
    negation,
)

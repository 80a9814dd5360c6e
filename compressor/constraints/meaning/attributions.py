"""A statement that stays keeps who says so."""

from itertools import islice

from compressor.constraints.draft import FINITE, NOUNS, SUBJECTS, Draft
from compressor.constraints.meaning.frames import openings
from compressor.constraints.meaning.statements import statement
from compressor.enclosures import Enclosure, quoted_tokens
from compressor.syntax import ROOT

_POINTING_BACK = frozenset({
    "he", "she", "it", "they", "his", "her", "its", "their", "this", "that", "him", "them",
    "these", "those", "such", "country", "nation",
})  # fmt: skip
_LONGEST_NAME, _LONGEST_LABEL = 4, 14  # tokens
_WORDINGS = frozenset({"put", "point", "sum", "spell", "phrase"})  # "as the mayor put it"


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
            name = "attribution" if _is_reported(draft, clause) else "main-clause"
            draft.need(name, clause, draft.heads[clause])


def _is_reported(draft: Draft, clause: int) -> bool:
    """Whether a verb of saying may reach it, which none does in "rain fell, and the fair closed"."""
    return any(
        draft.listed(at, "reporting_verbs") or draft.has(at, "ccomp", "parataxis")
        for at in draft.sentence.ancestors[clause]
    )


def _has_its_words(draft: Draft, verb: int, quotation: Enclosure) -> bool:
    """Whether a verb reports a clause in which the quotation is only a phrase."""
    return any(at < (quotation.opener or 0) and draft.is_finite(at) for at in draft.below(verb, "ccomp"))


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


def authors(draft: Draft) -> None:
    """What "a letter said" or "a poll found" has no source without "from the ministry" or "for the union"."""
    for noun, *_ in (*draft.phrases("messages"), *draft.phrases("studies")):
        is_cited = any(draft.listed(draft.heads[noun], name) for name in ("reporting_verbs", "judging_verbs"))
        if draft.relations[noun] == "nsubj" and is_cited:
            owners = (noun, *draft.below(noun, "acl"))
            phrases = (at for owner in owners for at in draft.below(owner, "nmod", "obl"))
            links = ("by", "from", "for") if draft.listed(noun, "studies") else ("by", "from")
            sources = [at for at in phrases if draft.marker(at) in links and not draft.listed(at, "times")]
            draft.need_all("attribution", noun, sources[:1])


def passing_sources(draft: Draft) -> None:
    """By position: "in the mayor's words", or an "I think" with no commas, may hang from any word."""
    for noun, *_ in draft.phrases("outlooks"):
        is_telling = draft.marker(noun) in ("on", "by") and draft.is_set_off(noun)
        if (is_telling or draft.marker(noun) == "in") and draft.is_owned(noun):
            draft.need("attribution", statement(draft, noun), noun)
    for noun in draft.places("case", "account", "evidence", "version", "figures"):
        is_opening = draft.spans[noun][0] == draft.nodes[0] and draft.marker(noun) in ("on", "by")
        if is_opening and draft.is_owned(noun):  # "On the prosecution's case,"
            draft.attach("attribution", noun)
    for verb, *_ in draft.phrases("verbs_of_opinion"):
        is_inserted = verb > 1 and draft.words[verb - 1] == "i" and draft.upos[verb - 2] in NOUNS
        if is_inserted and not FINITE.isdisjoint(draft.xpos[verb + 1 : verb + 2]):
            draft.need("attribution", verb + 1, verb)


def viewpoints(draft: Draft) -> None:
    """As in "to her critics, the plan is a fraud" and "by one report, he won"."""
    for phrase, predicate in openings(draft):
        marker, is_someone = draft.marker(phrase), draft.xpos[phrase] in ("NNP", "NNPS", "NNS", "PRP", "DT")
        is_someone |= draft.listed(phrase, "parties") and draft.has(predicate, "cop")
        is_source = marker == "per" or (marker == "by" and draft.upos[phrase] == "NOUN")
        if (is_source or (marker in ("to", "for") and is_someone)) and not draft.listed(phrase, "times"):
            draft.attach("attribution", phrase)


def speaker_labels(draft: Draft) -> None:
    """An interview or a list of quotations puts the speaker's name first, with a colon."""
    colon = draft.find((":", "):"), 1)  # the tokenizer takes the second for a face
    if colon is None or colon > _LONGEST_LABEL or colon in quoted_tokens(draft.enclosures):
        return
    is_name = colon <= _LONGEST_NAME and draft.upos[colon - 1] == "PROPN"
    opens_with_name = draft.upos[0] == "PROPN" or draft.sentence.text[:3].isupper()
    has_role = not {",", "("}.isdisjoint(draft.words[:colon])  # "Ann Lee (Labour):"
    if is_name or (opens_with_name and has_role and not any(map(draft.is_finite, range(colon)))):
        for index in range(colon + 1):
            draft.need_any("attribution", (), (index,))


def estimates(draft: Draft) -> None:
    """What is so "on early projections" or "by its own estimate" may not be so."""
    for noun, *_ in draft.phrases("estimates"):
        links = ("by",) if draft.lemmas[noun] == "count" else ("on", "by")  # unlike "guilty on two counts"
        if draft.relations[noun] in ("obl", "nmod") and draft.marker(noun) in links:
            draft.need_all("attribution", draft.predicate_over(noun), (noun, *draft.below(noun, "amod")))


RULES = (estimates, viewpoints, speaker_labels, authors, passing_sources, attribution)

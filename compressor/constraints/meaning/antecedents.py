"""A word that stands for another in its sentence keeps that other."""

from compressor.constraints.draft import Draft
from compressor.constraints.persons import is_person_noun
from compressor.enclosures import quoted_tokens
from compressor.surface import PAUSES

_ANTECEDENTS = {
    **dict.fromkeys(("they", "them", "their"), ("NNS", "NNPS")),
    **dict.fromkeys(("he", "him", "his", "she", "her"), ("NN", "NNP")),
}
_SETTINGS = frozenset({"in", "on", "at", "during", "before", "after", "through", "from", "despite"})
_POINTERS = frozenset({*_ANTECEDENTS, "it", "its", "this", "that", "these", "those"})
_WITH_EMPTY_IT = frozenset({"make", "know", "mean", "admit"})  # "made it a habit", "and they know it"


def glosses(draft: Draft) -> None:
    """By position: only ", referring to the ferry" says what the "it" or "that thing" before it is."""
    for phrase in (found for found in draft.phrases("glosses") if draft.words[found[0] - 1] in PAUSES):
        for index in draft.nodes_before(phrase[0]):
            is_pointer = draft.words[index] in _POINTERS and draft.xpos[index] in ("PRP", "PRP$", "DT")
            if is_pointer and not draft.listed(draft.heads[index], "reporting_verbs"):
                draft.need("antecedent", index, phrase[-1])


def antecedents(draft: Draft) -> None:
    """A pronoun keeps one of the earlier nouns that it could stand for, if there is any."""
    firsts: dict[tuple[str, ...], int] = {}  # a later pronoun stands for what the first of its kind does
    for index in draft.places(*_ANTECEDENTS):
        tags = _ANTECEDENTS[draft.words[index]]
        nouns = (at for at in range(firsts.setdefault(tags, index)) if draft.xpos[at] in tags)
        heads = [at for at in nouns if draft.relations[at] != "compound" and not draft.listed(at, "times")]
        if any(_could_be_meant(draft, at, index) for at in heads):
            draft.need_any("antecedent", (index,), _people(draft, heads, index) or heads)
        if draft.words[index] in ("he", "she") and index == firsts[tags]:
            # With the last person named gone, it would pass for another.
            names = [at for at in heads if draft.deprels[at] in ("flat", "flat:name")]
            draft.need_all("antecedent", index, names[-1:])


def _people(draft: Draft, nouns: list[int], pronoun: int) -> list[int]:
    """In "anger with Lee over his remark", the anger is no one. A subject may be, whatever its noun."""
    is_speaker = draft.listed(draft.heads[pronoun], "reporting_verbs")  # seldom someone in the quotation
    if is_speaker or "NNP" not in _ANTECEDENTS[draft.words[pronoun]]:
        return []
    people = [at for at in nouns if _is_person(draft, at)]
    return people and [at for at in nouns if at in people or draft.relations[at] == "nsubj"]


def _is_person(draft: Draft, noun: int) -> bool:
    name = draft.heads[noun] if draft.relations[noun] in ("appos", "flat") else noun
    is_name = draft.upos[noun] == "PROPN" and draft.marker(name) not in _SETTINGS
    return (is_name or is_person_noun(draft, noun)) and not draft.is_title(noun)


def _could_be_meant(draft: Draft, noun: int, pronoun: int) -> bool:
    """The noun of "during the trial, he" or "on two occasions, they" only sets the scene."""
    phrase = draft.heads[noun] if draft.marker(noun) == "of" else noun
    is_scene = draft.relations[phrase] == "obl" and draft.marker(phrase) in _SETTINGS
    is_person = is_person_noun(draft, noun) or draft.upos[noun] == "PROPN"
    return is_person or not is_scene or draft.relations[pronoun] != "nsubj"


def things_acted_on(draft: Draft) -> None:
    """In "protests over the ban led the school to drop it", only the ban can be dropped."""
    for index in draft.places("it")[:1]:
        verb = draft.heads[index]
        is_empty = draft.lemmas[verb] in _WITH_EMPTY_IT or draft.in_phrase(index, "idioms")
        if draft.relations[index] == "obj" and not is_empty and not draft.has(verb, "ccomp"):
            quoted = quoted_tokens(draft.enclosures)  # a speaker cannot refer to the reporter's words
            earlier = (at for at in range(verb) if index not in quoted or at in quoted)
            things = [at for at in earlier if _is_known_thing(draft, at) and not _acts(draft, at, verb)]
            draft.need_all("antecedent", index, things[-1:])


def _is_known_thing(draft: Draft, noun: int) -> bool:
    is_other = any(draft.listed(noun, name) for name in ("times", "plain_things", "loose_openings"))
    is_other |= is_person_noun(draft, noun)
    return draft.xpos[noun] == "NN" and bool(draft.determiners(noun)) and not is_other


def _acts(draft: Draft, noun: int, verb: int) -> bool:
    """What does the deed would be "itself", as the school of "told the school to drop it" would."""
    is_told = draft.relations[verb] == "xcomp" and draft.relations[noun] in ("obj", "iobj")
    is_told &= draft.heads[noun] == draft.heads[verb]
    return is_told or (draft.relations[noun] == "nsubj" and draft.heads[noun] == verb)


def lone_owners(draft: Draft) -> None:
    """In "pilots at the airline rejected its offer", only the airline can be "it"."""
    for index in draft.places("its")[:1]:
        singular = (at for at in range(index) if draft.xpos[at] in ("NN", "NNP") or draft.words[at] == "it")
        owners = [
            at for at in singular if draft.relations[at] != "compound" and not draft.listed(at, "times")
        ]
        draft.need_any("antecedent", (index,), owners)


def opening_clauses(draft: Draft) -> None:
    """In "although the fund grew, it lost money", the subject stands for something in the first clause."""
    for pronoun in (at for at in draft.labelled("nsubj") if draft.words[at] in ("it", "they")):
        for clause in (at for at in draft.below(draft.heads[pronoun], "advcl") if at < pronoun):
            if any(draft.upos[at] in ("NOUN", "PROPN") for at in draft.below(clause, "nsubj")):
                draft.need("antecedent", pronoun, clause)


def places(draft: Draft) -> None:
    """With the last place named gone, "there" would pass for another."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] == "there"):
        if adverb < draft.heads[adverb] or draft.in_phrase(adverb, "idioms"):
            continue
        phrases = (at for at in draft.labelled("obl", "nmod") if draft.marker(at) in ("in", "at", "on"))
        named = [at for at in phrases if at < adverb and draft.upos[at] == "PROPN"]
        draft.need_all("antecedent", adverb, [at for at in named if not draft.listed(at, "times")][-1:])


def countries(draft: Draft) -> None:
    """Only "Danish" or "in Denmark" says which "the country's" court is."""
    for noun in draft.places("country", "nation", first=2):
        if draft.words[noun - 1] == "the" and draft.xpos[noun + 1 : noun + 2] == ["POS"]:
            named = (at for at in draft.nodes_before(noun) if draft.sentence.tokens[at].text[0].isupper())
            places = [at for at in named if draft.xpos[at] == "JJ" or draft.marker(at) == "in"]
            draft.need_any("antecedent", (noun,), [at for at in places if not draft.listed(at, "times")])


def repeated_nouns(draft: Draft) -> None:
    """The second noun of "in Tarn province, the province's governor" or "that province" needs the first."""
    owners = (at for at in draft.labelled("nmod") if draft.deprels[at] == "nmod:poss")
    found = [(at, at) for at in owners if draft.words[at - 1] == "the"]
    pointers = draft.places("that", "those", first=2)
    found += [(draft.heads[at], at) for at in pointers if draft.relations[at] == "det"]
    for noun, start in found:
        draft.need_any("antecedent", (noun,), [at for at in draft.places(draft.words[noun]) if at < start])


def remainders(draft: Draft) -> None:
    """There are no "others" without the "some" before them, nor "the rest" without each share."""
    for index in draft.labelled("nsubj"):
        if draft.words[index] == "others":
            parts = [at for at in range(index) if draft.words[at] in ("some", "many", "most", "one")]
            draft.need_all("antecedent", index, parts[-1:])
    for index in draft.places("rest", "remaining", "remainder", first=1):
        if draft.words[index - 1] == "the" and draft.words[index + 1 : index + 2] != ["of"]:
            draft.need_all("antecedent", index, filter(draft.is_figure, range(index)))


RULES = (
    antecedents,
    things_acted_on,
    lone_owners,
    opening_clauses,
    places,
    countries,
    repeated_nouns,
    remainders,
    glosses,
)

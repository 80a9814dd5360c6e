"""A noun that stays still refers to the same thing."""

import re

from compressor.constraints.draft import FINITE, SUBJECTS, Draft
from compressor.surface import PAUSES

_PARTICLES = ("de", "la", "van", "von", "bin", "al", "des", "du", "del", "da", "di", "der", "le", "el")
_NAME_LINKS = [link.split() for link in ("", "of", "of the", "for", "for the", "&", *_PARTICLES)]
_CHANGING_AFFIX = re.compile(
    r"^(non|no|anti|pro|ex|pre|then|now|once|since|soon|semi|quasi|pseudo|near|half|under)-"
    r"|-(free|like|elect|to-be)$|^un(?!it|if).+ed$|-wide$"
)
_LACKING = re.compile(r"(?!count|end|number)\w{3,}less")
_BODIES = re.compile(
    r"(sub)?committee|commission|council|panel|convention|conference|summit|forum|treaty|declaration"
    r"|protocol|agreement|institute|center|centre|group|force"
)
_PART_OF_A_NAME = frozenset({"mrs", "sir", "dame", "general", "captain", "cardinal", "admiral"})
_SMALL_WORDS = ("ADP", "DET", "CCONJ", "SCONJ", "PART")
_ANTECEDENTS = {
    **dict.fromkeys(("they", "them", "their"), ("NNS", "NNPS")),
    **dict.fromkeys(("he", "him", "his", "she", "her"), ("NN", "NNP")),
}
_SETTINGS = frozenset({"in", "on", "at", "during", "before", "after", "through", "from", "despite"})
_POINTERS = frozenset({*_ANTECEDENTS, "it", "its", "this", "that", "these", "those"})


def identity(draft: Draft) -> None:
    for phrase in draft.phrases("identity"):
        is_verb = draft.xpos[phrase[0]] in (*FINITE, "VB") and draft.is_predicate(phrase[0])  # "owns shops"
        if is_verb or draft.is_title(phrase[-1]):
            continue
        precedes_noun = draft.upos[phrase.stop : phrase.stop + 1] in (["NOUN"], ["PROPN"])
        is_modifier = draft.relations[draft.top(phrase)] in ("amod", "compound", "nmod")
        is_modifier |= _is_inside_a_noun_phrase(draft, phrase[0])
        if is_modifier or precedes_noun or len(phrase) > 1:
            draft.need_all("identity", draft.governor(phrase), phrase)
        if precedes_noun:
            draft.need_all("identity", phrase.stop, phrase)
    for index in draft.labelled("compound"):
        if draft.words[index] in ("majority", "minority") and draft.upos[index - 1] in ("ADJ", "PROPN"):
            draft.need("identity", index, index - 1)  # "Muslim majority countries"
    for index in draft.dependents:
        if _CHANGING_AFFIX.search(draft.words[index]) and draft.relations[index] in (
            "amod",
            "compound",
            "advmod",
        ):
            draft.attach("identity", index)
        elif draft.relations[index] == "amod" and (
            _is_comparative(draft, index) or (draft.xpos[index] == "VBN" and draft.listed(index, "reversals"))
        ):
            draft.attach("identity", index)  # to build a better world is not to build a world
        elif draft.relations[index] == "amod" and _LACKING.fullmatch(draft.words[index]):
            draft.attach("identity", index)  # a winless run is no run of wins
        elif _is_identifying_adverb(draft, index) or _is_identifying_participle(draft, index):
            draft.attach("identity", index)
        elif draft.deprels[index] in ("det", "det:predet", "nmod:poss"):
            draft.attach("determiner", index)


def _is_inside_a_noun_phrase(draft: Draft, adverb: int) -> bool:
    """As in "the then mayor" and "its then new model"."""
    is_determined = draft.words[adverb - 1] == "the" or draft.xpos[adverb - 1] in ("POS", "PRP$")
    return is_determined and draft.relations[adverb] == "advmod"


def former_posts(draft: Draft) -> None:
    """A "former England forward" may still be a forward."""
    for index in draft.labelled("amod"):
        if draft.words[index] == "former":
            owners = [at for at in draft.below(draft.heads[index], "compound") if draft.upos[at] == "PROPN"]
            draft.need_all("identity", index, owners)


def _is_comparative(draft: Draft, adjective: int) -> bool:
    is_graded = any(draft.words[at] in ("more", "less") for at in draft.below(adjective, "advmod"))
    return is_graded or draft.xpos[adjective] == "JJR"


def _is_identifying_adverb(draft: Draft, index: int) -> bool:
    """As in "sexually abused", "mentally ill" and "legally, it is over"."""
    return draft.relations[index] == "advmod" and draft.listed(index, "respects")


def _is_identifying_participle(draft: Draft, index: int) -> bool:
    """A tunnel "planned by the council" is a planned tunnel."""
    if draft.deprels[index] != "acl" or draft.is_set_off(index):
        return False
    return any(draft.listed(index, name) for name in ("identity", "hedges", "allegations", "posing_verbs"))


def terms(draft: Draft) -> None:
    """Social media are not media at large, and the last minute is no minute."""
    for phrase in draft.phrases("terms"):
        if draft.relations[phrase[0]] in ("amod", "compound") and draft.upos[phrase[-1]] in ("NOUN", "PROPN"):
            is_written = phrase in draft.phrases(draft.written("terms"))
            draft.need_all("compound", phrase[-1], phrase, presumed=not is_written)


def glosses(draft: Draft) -> None:
    """By position: only ", referring to the ferry" says what the "it" or "that thing" before it is."""
    for phrase in (found for found in draft.phrases("glosses") if draft.words[found[0] - 1] in PAUSES):
        for index in draft.nodes_before(phrase[0]):
            is_pointer = draft.words[index] in _POINTERS and draft.xpos[index] in ("PRP", "PRP$", "DT")
            if is_pointer and not draft.listed(draft.heads[index], "reporting_verbs"):
                draft.need("antecedent", index, phrase[-1])


def compounds(draft: Draft) -> None:
    """A heart attack is no attack, and a running mate no mate."""
    for index in draft.dependents:
        if _is_one_term(draft, index):
            draft.attach("compound", index, presumed=True)


def _is_one_term(draft: Draft, index: int) -> bool:
    if draft.heads[index] != index + 1 or draft.upos[index + 1] != "NOUN":
        return False
    if draft.relations[index] == "amod" and draft.relations[index + 1] == "compound":
        return True  # "a mixed age class"
    return draft.xpos[index] == "VBG" or (draft.deprels[index] == "compound" and draft.upos[index] == "NOUN")


def named_modifiers(draft: Draft) -> None:
    """The name in "NATO drills" or "Danish trawlers" says whose they are."""
    for index in (at for at in draft.labelled("amod", "compound") if not draft.is_attached(at)):
        is_named = draft.sentence.tokens[index].text[0].isupper() and index > draft.nodes[0]
        is_named |= draft.upos[index] == "PROPN"
        if is_named and draft.upos[draft.heads[index]] == "NOUN" and not draft.listed(index, "times"):
            draft.attach("identity", index, presumed=True)


def names(draft: Draft) -> None:
    in_capitals, opening = draft.sentence.text.isupper(), draft.nodes[0]
    is_name = [
        token.upos == "PROPN" or (token.text[0].isupper() and index > opening and not in_capitals)
        for index, token in enumerate(draft.sentence.tokens)
    ]
    _names_in_the_tree(draft, is_name)
    _names_in_the_text(draft, is_name)
    _topics_in_names(draft, is_name)
    for phrase in draft.phrases("names"):
        draft.tie("name", phrase)


def works(draft: Draft) -> None:
    """Quoted words in title case are the name of a work."""
    for found in draft.enclosures:
        words = [at for at in found.inside if not draft.is_mark[at]]
        if found.is_quotation and None not in (found.opener, found.closer):
            texts = [draft.sentence.tokens[at].text for at in words if draft.upos[at] not in _SMALL_WORDS]
            if not any(text[0].islower() and text != "n't" for text in texts):
                draft.tie("name", words)


def _names_in_the_tree(draft: Draft, is_name: list[bool]) -> None:
    for index in draft.labelled("flat", "compound", "conj"):
        head, relation = draft.heads[index], draft.relations[index]
        if relation == "conj":  # "Ministry of Arts and Sport"
            is_part = is_name[index] and draft.relations[head] == "nmod" and is_name[draft.heads[head]]
            # The first word of "Carrow Roads, Parks and Harbours" goes with all three.
            is_part |= (
                is_name[index]
                and draft.has(head, "compound")
                and not draft.has(index, "det", "flat", "compound")
            )
        else:
            is_part = (is_name[index] or relation == "flat") and not _is_spare_title(draft, index)
        if is_part and is_name[head]:
            draft.attach("name", index)


def _names_in_the_text(draft: Draft, is_name: list[bool]) -> None:
    for index in draft.nodes:
        opens = index == draft.nodes[0] and draft.relations[index] in ("amod", "compound")
        for link in _NAME_LINKS if is_name[index] or opens else ():
            after = index + 1 + len(link)
            is_linked = after < draft.size and is_name[after] and draft.words[index + 1 : after] == link
            if is_linked and _in_one_name(draft, index, after):
                draft.tie("name", range(index, after + 1))
        if index and draft.words[index] == "et":  # "Lee et al."
            draft.need("name", index, index - 1)
        if draft.words[index] in _PARTICLES and is_name[index + 1 : index + 2] == [True]:
            draft.need("name", index + 1, index)
        is_wedged = draft.upos[index : index + 3] == ["PROPN", "ADJ", "PROPN"]
        if is_wedged and draft.heads[index] > index:  # "Wales international Ann Lee"
            draft.need("name", index, index + 1)
        if draft.xpos[index + 1 : index + 3] == ["TO", "VB"] and is_name[index] and is_name[index + 2]:
            draft.need("name", index, index + 2)  # "the Campaign to Save Hedgerows"
        if draft.upos[index : index + 2] == ["PROPN", "NUM"] and not draft.listed(index, "times"):
            draft.need("name", index + 1, index)  # "Falcon 9"


def _topics_in_names(draft: Draft, is_name: list[bool]) -> None:
    """As in "the Committee on the Future of Fishing"."""
    for body in (at for at in draft.nodes if is_name[at] and _BODIES.fullmatch(draft.words[at])):
        if draft.words[body + 1 : body + 2] == ["on"]:
            topic = [at for at in draft.nodes if at > body + 1 and draft.words[at] != "the"][:1]
            draft.need_all(
                "name", body, [at for at in topic if is_name[at] and not draft.listed(at, "times")]
            )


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
    firsts: dict[tuple[str, ...], int] = {}  # a later pronoun stands for what the first of its kind does
    for index in draft.places(*_ANTECEDENTS):
        tags = _ANTECEDENTS[draft.words[index]]
        nouns = (at for at in range(firsts.setdefault(tags, index)) if draft.xpos[at] in tags)
        heads = [at for at in nouns if draft.relations[at] != "compound" and not draft.listed(at, "times")]
        if any(_could_be_meant(draft, at, index) for at in heads):
            draft.need_any("antecedent", (index,), heads)
        if draft.words[index] in ("he", "she") and index == firsts[tags]:
            # With the last person named gone, it would pass for another.
            people = [at for at in heads if draft.deprels[at] in ("flat", "flat:name")]
            draft.need_all("antecedent", index, people[-1:])


def _could_be_meant(draft: Draft, noun: int, pronoun: int) -> bool:
    """The noun of "during the trial, he" or "on two occasions, they" only sets the scene."""
    phrase = draft.heads[noun] if draft.marker(noun) == "of" else noun
    is_scene = draft.relations[phrase] == "obl" and draft.marker(phrase) in _SETTINGS
    is_person = draft.listed(noun, "titles") or draft.listed(noun, "plain_people")
    is_person |= draft.upos[noun] == "PROPN"
    return is_person or not is_scene or draft.relations[pronoun] != "nsubj"


def opening_clauses(draft: Draft) -> None:
    """In "although the fund grew, it lost money", the subject stands for something in the first clause."""
    for pronoun in (at for at in draft.labelled("nsubj") if draft.words[at] in ("it", "they")):
        for clause in (at for at in draft.below(draft.heads[pronoun], "advcl") if at < pronoun):
            if any(draft.upos[at] in ("NOUN", "PROPN") for at in draft.below(clause, "nsubj")):
                draft.need("antecedent", pronoun, clause)


def countries(draft: Draft) -> None:
    """Only "Danish" or "in Denmark" says which "the country's" court is."""
    for noun in draft.places("country", "nation", first=2):
        if draft.words[noun - 1] == "the" and draft.xpos[noun + 1 : noun + 2] == ["POS"]:
            named = (at for at in draft.nodes_before(noun) if draft.sentence.tokens[at].text[0].isupper())
            places = [at for at in named if draft.xpos[at] == "JJ" or draft.marker(at) == "in"]
            draft.need_any("antecedent", (noun,), [at for at in places if not draft.listed(at, "times")])


def repeated_owners(draft: Draft) -> None:
    """The second "province" in "in Tarn province, the province's governor said" needs the first."""
    for owner in draft.labelled("nmod"):
        if draft.deprels[owner] == "nmod:poss" and draft.words[owner - 1] == "the":
            same = [at for at in draft.places(draft.words[owner]) if at < owner]
            draft.need_any("antecedent", (owner,), same)


def remainders(draft: Draft) -> None:
    """There are no "others" without the "some" before them, nor "the rest" without each share."""
    for index in draft.labelled("nsubj"):
        if draft.words[index] == "others":
            parts = [at for at in range(index) if draft.words[at] in ("some", "many", "most", "one")]
            draft.need_all("antecedent", index, parts[-1:])
    for index in draft.places("rest", "remaining", "remainder", first=1):
        if draft.words[index - 1] == "the" and draft.words[index + 1 : index + 2] != ["of"]:
            draft.need_all("antecedent", index, filter(draft.is_figure, range(index)))


def protected_phrases(draft: Draft) -> None:
    for phrase in draft.phrases("protect"):
        for index in phrase:
            draft.need_any("protected-phrase", (), (index,))


RULES = (
    antecedents,
    opening_clauses,
    countries,
    repeated_owners,
    remainders,
    glosses,
    named_modifiers,
    compounds,
    former_posts,
    identity,
    names,
    works,
)

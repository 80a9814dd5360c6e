"""A noun that stays still refers to the same thing."""

import re

from compressor.constraints.draft import FINITE, Draft

_CHANGING_AFFIX = re.compile(
    r"^(ai|non|no|anti|pro|ex|pre|then|now|once|since|soon|semi|quasi|pseudo|near|half|under)-"
    r"|-(free|like|elect|only|to-be)$|^un(?!it|if).+ed$|-wide$"
)
_LACKING = re.compile(r"(?!count|end|number)\w{3,}less")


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
    """A "former England forward" may still be a forward, and a "former rebel-held town" is still a town."""
    for index in draft.labelled("amod"):
        if draft.words[index] == "former":
            owners = [at for at in draft.below(draft.heads[index], "compound") if draft.upos[at] == "PROPN"]
            states = [at for at in draft.below(draft.heads[index], "amod") if at == index + 1]
            draft.need_all("identity", index, (*owners, *states))


def successors(draft: Draft) -> None:
    """What "the new chief will" do is not what the chief will do."""
    for index in (at for at in draft.labelled("amod") if draft.words[at] == "new"):
        post = draft.heads[index]
        is_ahead = any(draft.xpos[at] == "MD" for at in draft.verb_group(draft.predicate_over(post)))
        if draft.listed(post, "titles") and is_ahead:
            draft.attach("identity", index)


def alleged_kinds(draft: Draft) -> None:
    """A "purported tourism firm" may well be a firm."""
    for *_, last in draft.phrases("allegations"):
        if draft.relations[last] == "amod":
            kinds = [at for at in draft.below(draft.heads[last], "amod", "compound") if at > last]
            draft.need_all("allegation", last, kinds)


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
        is_named = draft.has_own_capital(index) or draft.upos[index] == "PROPN"
        if is_named and draft.upos[draft.heads[index]] == "NOUN" and not draft.listed(index, "times"):
            draft.attach("identity", index, presumed=True)


def protected_phrases(draft: Draft) -> None:
    for index in sorted(draft.protected):
        draft.need_any("protected-phrase", (), (index,))


RULES = (
    named_modifiers,
    compounds,
    former_posts,
    successors,
    alleged_kinds,
    identity,
)

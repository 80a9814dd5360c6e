"""What is sought or done for someone else keeps for whom. Otherwise it passes for the subject's own."""

from compressor.constraints.draft import Draft
from compressor.constraints.meaning.harm import PEOPLE
from compressor.constraints.persons import is_person_noun

_NAME = "restriction"
_OTHERS = frozenset({"others", "someone", "somebody", "client", "clients"})
_IN_OTHERS_STEAD = frozenset({"behalf", "stead", "absence"})


def beneficiaries(draft: Draft) -> None:
    """Who buys a gun "for a friend" does not keep it, and who hopes for a transplant "for Lee" is well."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "for"):
        thing = draft.spans[phrase][0] - 1  # by position: the parser often gives the phrase to the verb
        if thing < 0 or draft.upos[thing] != "NOUN" or draft.listed(phrase, "times"):
            continue
        is_close = draft.listed(phrase, "relatives") and bool(draft.determiners(phrase))  # no "music lovers"
        is_close |= draft.words[phrase] in _OTHERS
        is_party = draft.upos[phrase] == "PROPN" or draft.words[phrase] in PEOPLE
        is_party |= is_person_noun(draft, phrase)
        if is_close or (is_party and draft.listed(thing, "personal_needs")):
            draft.need(_NAME, thing, phrase)


def stand_ins(draft: Draft) -> None:
    """Who pleads "on her client's behalf", or leads "in place of" the captain, is not the party itself."""
    for phrase in (at for at in draft.labelled("obl") if draft.marker(at) in ("on", "in")):
        is_owned = draft.words[phrase] in _IN_OTHERS_STEAD and draft.is_owned(phrase)
        if is_owned or draft.words[phrase - 1 : phrase + 2] == ["in", "place", "of"]:
            draft.attach(_NAME, phrase)


def handovers(draft: Draft) -> None:
    """Who steps aside "while he has surgery", or takes over "during her absence", does so for a time."""
    for verb, *_ in draft.phrases("handovers"):
        for phrase in draft.below(verb, "advcl", "obl"):
            is_spell = draft.marker(phrase) in ("while", "during") and not draft.listed(phrase, "times")
            if is_spell and not draft.is_set_off(phrase):
                draft.attach(_NAME, phrase)


RULES = (beneficiaries, stand_ins, handovers)

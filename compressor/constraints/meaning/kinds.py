"""A noun keeps the words that say which ones, or whose, are meant."""

from compressor.constraints.draft import NOUNS, Draft
from compressor.constraints.meaning.statements import is_standing
from compressor.constraints.narrowing import further_criteria, hold, is_definite_phrase

_ANY = frozenset({"local", "several", "additional", "specific"})  # these name no field


def kinds(draft: Draft) -> None:
    """Without the words that say which, "countries that reform" and "the Leeds branch" are others."""
    for noun in (index for index in draft.dependents if draft.upos[index] in NOUNS):
        is_bare = draft.xpos[noun] in ("NNS", "NNPS") and not draft.determiners(noun)
        is_definite = is_definite_phrase(draft, noun)
        is_counted = draft.has(noun, "nummod") or draft.upos[noun] in ("NUM", "SYM")
        is_set = draft.marker(noun) == "of" and draft.words[draft.heads[noun]] == "one"
        if is_set and draft.has(draft.heads[noun], "cop"):  # "is one of the major clubs"
            hold(draft, noun, whole=True)
        if is_bare or (is_definite and (is_counted or draft.xpos[noun] == "NNS")):
            is_ruled = is_bare and draft.relations[noun] == "nsubj" and is_standing(draft, draft.heads[noun])
            for clause in draft.below(noun, "acl", "nmod"):
                is_trait = draft.relations[clause] == "acl" or draft.marker(clause) in ("with", "without")
                if is_trait and not draft.is_set_off(clause):
                    draft.attach("restriction", clause)
                    if is_ruled and draft.deprels[clause] == "acl:relcl":  # "dogs that roam and bite"
                        draft.need_all("restriction", clause, further_criteria(draft, clause))
        is_speaker = draft.relations[noun] == "nsubj" and draft.listed(draft.heads[noun], "reporting_verbs")
        is_title = draft.relations[noun] in ("compound", "appos") or draft.deprels[noun] == "nmod:desc"
        if draft.upos[noun] == "NOUN" and (is_bare or is_definite) and not is_speaker and not is_title:
            with_names = is_definite and not draft.listed(noun, "named_things")  # grammar holds those
            draft.need_all("restriction", noun, _proper_modifiers(draft, noun, with_names=with_names))


def bare_subjects(draft: Draft) -> None:
    """With no determiner, only a name says whose "US farm output" or "Zandor shares" these are."""
    for noun in (at for at in draft.labelled("nsubj") if draft.upos[at] == "NOUN"):
        is_speaker = draft.xpos[noun] == "NNS" and draft.listed(draft.heads[noun], "reporting_verbs")
        if not draft.determiners(noun) and not is_speaker:
            for owner in (noun, *draft.below(noun, "compound")):
                draft.need_all("restriction", noun, _proper_modifiers(draft, owner, with_names=True))


def counted_nationals(draft: Draft) -> None:
    """Forty "Danish" sailors are no count of the sailors."""
    for noun in (at for at in draft.dependents if draft.xpos[at] == "NNS" and draft.has(at, "nummod")):
        draft.need_all("restriction", noun, _proper_modifiers(draft, noun, with_names=False))


def defined_counts(draft: Draft) -> None:
    """Without its adjective, "the town's three private schools" or "the one large port" is a wrong count."""
    for number in draft.labelled("nummod"):
        noun = draft.heads[number]
        is_owned = draft.xpos[number - 1] == "POS"
        if number and (is_owned or draft.words[number - 1 : number + 1] == ["the", "one"]):
            draft.need_all("restriction", noun, [at for at in draft.below(noun, "amod") if at > number])


def sides(draft: Draft) -> None:
    """Without its name, "the Danish government" or "a Labour spokesman" passes for the one named last."""
    for noun, *_ in draft.phrases("sides"):
        if draft.upos[noun] == "NOUN":
            draft.need_all("identity", noun, _proper_modifiers(draft, noun, with_names=True))


def bodies(draft: Draft) -> None:
    """The "church authorities" are not the authorities, and three "security forces" are not three forces."""
    for noun, *_ in draft.phrases("bodies"):
        if draft.upos[noun] == "NOUN" and noun - 1 in draft.below(noun, "compound", "amod"):
            is_field = (
                draft.words[noun - 1].endswith(("al", "ary", "ic")) and draft.words[noun - 1] not in _ANY
            )
            if draft.upos[noun - 1] == "NOUN" or is_field:
                draft.need("compound", noun, noun - 1)


def _proper_modifiers(draft: Draft, noun: int, *, with_names: bool) -> list[int]:
    return [
        at
        for at in draft.below(noun, "amod", "compound")
        if (with_names and draft.upos[at] == "PROPN")
        or (draft.relations[at] == "amod" and _is_proper(draft, at))
    ]


def _is_proper(draft: Draft, adjective: int) -> bool:
    return draft.has_own_capital(adjective) and not draft.sentence.tokens[adjective].text.isupper()


RULES = (kinds, bare_subjects, counted_nationals, defined_counts, sides, bodies)

"""Some phrases are there for their particulars, and say something else without them."""

from compressor.constraints.draft import EDGES, Draft

_AGGRAVATING = frozenset({"by", "while", "during", "because"})
_ACCUSATIONS = frozenset({"accusation", "allegation", "charge", "conviction", "offence", "offense"})
_POINTS = frozenset({"charge", "claim", "count", "ground", "issue", "point", "question"})
_CHARGES = ("charges", "counts", "crimes", "offences", "offenses", "felonies")


def faults(draft: Draft) -> None:
    """Who is criticised for taking a holiday "during the floods" is not criticised for taking one."""
    for deed in (at for at in draft.labelled("advcl", "acl") if draft.marker(at) == "for"):
        blame = draft.heads[deed]
        is_blamed = draft.listed(blame, "reproaches") or draft.listed(blame, "verbs_of_punishing")
        if not is_blamed or not draft.words[deed].endswith("ing"):
            continue
        # The parser often gives the last phrase to the verb of blaming.
        for owner in (deed, blame, *draft.below(deed, "obj")):
            for phrase in (at for at in draft.below(owner, "advcl", "obl", "nmod") if at > deed):
                is_critic = draft.marker(phrase) == "by" and draft.relations[phrase] != "advcl"
                if draft.marker(phrase) in _AGGRAVATING and not (is_critic or draft.is_set_off(phrase)):
                    draft.need("restriction", deed, phrase)


def named_charges(draft: Draft) -> None:
    """That someone faces charges says little without ", including murder"."""
    for first in (at for at in draft.labelled("nmod", "obl") if draft.marker(at) == "including"):
        if draft.upos[first] == "PROPN":
            continue  # "in three states, including Ohio"
        for noun in (at for at in draft.places(*_CHARGES) if at < first and not draft.has(at, "compound")):
            if draft.predicate_over(noun) == draft.predicate_over(first):
                draft.need_all("restriction", noun, (first, *draft.below(first, "conj")))


def kinds_of_charges(draft: Draft) -> None:
    """Who is cleared of the "fraud" charges may face others."""
    for kind in (at for at in draft.labelled("compound") if draft.upos[at] == "NOUN"):
        if draft.heads[kind] == kind + 1 and draft.lemmas[kind + 1] in _ACCUSATIONS:
            draft.attach("compound", kind)


def pleas(draft: Draft) -> None:
    """Without "to a lesser charge", a guilty plea answers whatever the story accuses someone of."""
    for guilty in (at for at in draft.places("guilty") if draft.relations[at] == "xcomp"):
        phrases = (*draft.below(guilty, "obl"), *draft.below(draft.heads[guilty], "obl"))
        draft.need_all("restriction", guilty, [at for at in phrases if draft.marker(at) == "to"][:1])


def points_at_issue(draft: Draft) -> None:
    """Who wins "on one claim", or is upheld "on the lesser count", may have lost on the rest."""
    for point in (at for at in draft.labelled("obl", "nmod") if draft.lemmas[at] in _POINTS):
        verb = draft.predicate_over(point)
        is_decision = draft.opens(verb, "rulings") or draft.opens(verb, "verdicts")
        is_decision |= draft.lemmas[verb] in ("agree", "side")
        if is_decision and draft.marker(point) == "on" and not draft.is_bound(point):
            draft.need("restriction", verb, point)


def partners(draft: Draft) -> None:
    """Who wrote a book "with Ann Lee" or runs a firm "with her brother" may not take all the credit."""
    for verb, *_ in draft.phrases("verbs_of_making"):
        owners = (verb, *draft.below(verb, "obj")) if draft.upos[verb] == "VERB" else ()
        for phrase in (at for owner in owners for at in draft.below(owner, "obl", "nmod") if at > verb):
            is_joint = draft.first_word(phrase) in ("along", "alongside", "together", "jointly")
            is_partner = draft.upos[phrase] == "PROPN" or draft.listed(phrase, "partners")
            if is_partner and (is_joint or (draft.marker(phrase) == "with" and not draft.is_set_off(phrase))):
                draft.need("restriction", verb, phrase)


def similes(draft: Draft) -> None:
    """What is like changing the band "on a sinking ship" is not like changing a band."""
    for like in draft.places("like", first=1, last=2):
        image = like + 1
        if draft.xpos[image] != "VBG" or draft.upos[like] == "VERB" or draft.is_mark[like - 1]:
            continue
        if draft.upos[like - 1] not in ("AUX", "VERB", "ADV") and draft.words[like - 1] != "bit":
            continue  # "chores like washing up" gives an example
        end = draft.find(EDGES, image) or draft.size
        inside = [at for at in draft.sentence.subtrees[image] if image < at < end and not draft.is_mark[at]]
        draft.need_all("restriction", image, inside)


RULES = (faults, named_charges, kinds_of_charges, pleas, points_at_issue, partners, similes)

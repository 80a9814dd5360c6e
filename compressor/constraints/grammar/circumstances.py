"""Clauses whose whole news is where, when or why."""

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.narrowing import details_of

_NAME = "complement"
_ADVERBIALS = ("obl", "advcl", "advmod")
_HOLDING = ("in", "on", "at", "under", "within")
_GROUND_MARKERS = ("for", "over", "after", "following")
_STIMULUS_MARKERS = ("by", "at", "with", "about", "over")


def happenings(draft: Draft) -> None:
    """That "the crash happened", or that someone "did so", is known already."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in ("happen", "occur", "start", "begin", "do")):
        if draft.lemmas[verb] == "do":
            is_known = draft.words[verb + 1 : verb + 2] == ["so"] and verb == draft.sentence.root
        elif draft.lemmas[verb] in ("start", "begin"):
            is_known = draft.words[verb - 2 : verb] == ["it", "all"]
        else:
            is_known = any(draft.first_word(at) == "the" for at in draft.below(verb, "nsubj"))
        if is_known:
            later = (at for at in draft.below(verb, *_ADVERBIALS) if at > verb and draft.words[at] != "so")
            draft.need_any(_NAME, (verb,), later)


def obituaries(draft: Draft) -> None:
    """Of someone "who died" or "who was born", the when or where is all that the aside tells."""
    for verb in (at for at in draft.labelled("acl") if draft.words[at] in ("died", "born")):
        if draft.is_set_off(verb):
            draft.need_any(_NAME, (verb,), draft.below(verb, *_ADVERBIALS))


def commencements(draft: Draft) -> None:
    """Of a ban "which came into force", only the when is news."""
    for noun in (at for at in draft.places("effect", "force") if draft.marker(at) == "into"):
        verb = draft.heads[noun]
        if draft.relations[noun] == "obl" and draft.relations[verb] == "acl":
            phrases = (*draft.below(verb, *_ADVERBIALS), *draft.below(noun, "nmod"))
            draft.need_any(_NAME, (verb,), (at for at in phrases if at != noun))


def holdings(draft: Draft) -> None:
    """To have the unions and the press "on his side" is not to have them."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.xpos[at - 1] == "PRP$"):
        verb = draft.predicate_over(phrase)
        if draft.lemmas[verb] == "have" and draft.marker(phrase) in _HOLDING and not draft.is_set_off(phrase):
            for noun in (at for at in draft.below(verb, "obj") if at < phrase):
                draft.need(_NAME, noun, phrase)


def postures(draft: Draft) -> None:
    """By position: neither half of "with his arm in a sling" or "with blood on his shirt" says anything."""
    for noun in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "with"):
        if draft.upos[noun + 1 : noun + 2] == ["ADP"] and draft.words[noun + 1] != "of":
            place = draft.heads[noun + 1]
            if any(draft.listed(at, "body_parts") and draft.has(at, "nmod") for at in (noun, place)):
                draft.tie(_NAME, (noun, place))
        if noun and draft.xpos[noun - 1] == "PRP$" and draft.xpos[noun + 1 : noun + 2] in (["VBG"], ["VBN"]):
            draft.need(_NAME, noun, noun + 1)  # "with her hair flowing"


def misdeeds(draft: Draft) -> None:
    """To be accused of "claiming wages" is nothing without "for staff who had left"."""
    for deed in (at for at in draft.labelled("advcl", "xcomp") if draft.xpos[at] == "VBG"):
        verb = draft.heads[deed]
        if draft.listed(verb, "verbs_of_accusing") or draft.lemmas[verb : verb + 2] == ["charge", "with"]:
            for phrase in [at for at in details_of(draft, deed) if not draft.listed(at, "times")][:1]:
                draft.attach(_NAME, phrase)


def penalties(draft: Draft) -> None:
    """Without "for breaking a rule", a sacking passes for the price of whatever the story is about."""
    for ground in (at for at in draft.labelled("advcl", "obl") if draft.marker(at) == "for"):
        if draft.listed(draft.heads[ground], "verbs_of_punishing") and draft.words[ground] != "time":
            draft.attach(_NAME, ground)
        is_deed = draft.words[ground].endswith("ing") and not draft.has(ground, "obj")
        if is_deed and draft.listed(draft.predicate_over(ground), "verbs_of_punishing"):
            # "for parking on the path"
            draft.need_all(_NAME, ground, draft.below(ground, "obl", "nmod", "advmod")[:1])


def offending_words(draft: Draft) -> None:
    """Who is sacked or says sorry over "racist" remarks does not do so over remarks."""
    for noun, *_ in draft.phrases("messages"):
        grounds = (
            at for at in (noun, *draft.sentence.ancestors[noun]) if draft.marker(at) in _GROUND_MARKERS
        )
        verbs = (verb for ground in grounds for verb in _verbs_explained_by(draft, ground))
        if any(
            draft.listed(at, "verbs_of_punishing") or draft.listed(at, "verbs_of_disgrace") for at in verbs
        ):
            draft.need_all(_NAME, noun, draft.below(noun, "amod"))


def _verbs_explained_by(draft: Draft, ground: int) -> tuple[int, ...]:
    verb = draft.predicate_over(ground)
    return (verb, draft.heads[verb]) if draft.relations[verb] == "conj" else (verb,)


def things_taken(draft: Draft) -> None:
    """In "took the idea and ran with it", the first verb only leads up to the second."""
    for second in (at for at in draft.labelled("conj") if draft.lemmas[draft.heads[at]] == "take"):
        first = draft.heads[second]
        is_bare = draft.has(first, "obj") and not draft.has(first, "obl", "compound", "advmod")
        is_taken_up = any(draft.words[at] in ("it", "them") for at in draft.below(second, "obj", "obl"))
        if is_bare and is_taken_up and not draft.has(second, *SUBJECTS):
            draft.attach(_NAME, second)


def appointments(draft: Draft) -> None:
    """By position: someone is sworn in "as mayor", however much stands between."""
    for verb, *_ in draft.phrases("verbs_of_appointing"):
        for phrase in draft.sentence.subtrees[verb]:
            is_office = draft.relations[phrase] in ("obl", "nmod") and draft.marker(phrase) == "as"
            if is_office and phrase > verb and draft.predicate_over(phrase) == verb:
                draft.need(_NAME, verb, phrase)


def firsts(draft: Draft) -> None:
    """That something happened "for the first time" is why it is news."""
    for noun in (at for at in draft.labelled("obl", "nmod") if draft.words[at] == "time"):
        if draft.words[noun - 3 : noun] == ["for", "the", "first"]:
            draft.need(_NAME, draft.predicate_over(noun), noun)
    for noun in (at for at in draft.labelled("obj") if draft.words[at] == "debut"):
        draft.need_all(_NAME, noun, details_of(draft, draft.heads[noun])[:1])  # "on television"


def discoveries(draft: Draft) -> None:
    """Found by position: "there it was", "here they come"."""
    for index in draft.places("here", "there", last=2):
        if draft.xpos[index + 1] == "PRP" and draft.lemmas[index + 2] in ("be", "come", "go"):
            draft.need(_NAME, index + 2, index)


def interrupted_scenes(draft: Draft) -> None:
    """That she "was walking home" only sets the scene for "when the wall fell"."""
    for clause in (at for at in draft.labelled("advcl") if draft.first_word(at) == "when"):
        scene = draft.heads[clause]
        scene = draft.heads[scene] if draft.relations[scene] == "xcomp" else scene
        is_past = any(draft.words[at] in ("was", "were", "been") for at in draft.below(scene, "aux", "cop"))
        is_ongoing = draft.xpos[scene] == "VBG" or (draft.has(scene, "cop") and draft.upos[scene] != "ADJ")
        is_ongoing |= draft.listed(scene, "states")
        is_event = any(draft.xpos[at] == "VBD" for at in draft.verb_group(clause)) and not draft.has(
            clause, "cop"
        )
        if scene < clause and is_past and is_ongoing and is_event:
            draft.need(_NAME, scene, clause)


def citations(draft: Draft) -> None:
    """A paper cites someone for what they said."""
    for clause in (at for at in draft.labelled("acl") if draft.listed(at, "reporting_verbs")):
        source = draft.heads[clause]
        if draft.relations[source] == "obj" and draft.lemmas[draft.heads[source]] in ("cite", "quote"):
            draft.attach(_NAME, clause)


def reactions(draft: Draft) -> None:
    """By position: to be "astonished, and thrilled," is nothing without "by the turnout"."""
    for word in (at for at in draft.nodes if draft.listed(at, "feelings") and draft.is_predicate(at)):
        after = word + 1 + (draft.words[word + 1 : word + 2] == [","])
        if after in draft.nodes and draft.words[after] in _STIMULUS_MARKERS:
            first = draft.heads[word] if draft.relations[word] == "conj" else word
            draft.need(_NAME, first if draft.listed(first, "feelings") else word, after)


RULES = (
    happenings,
    obituaries,
    commencements,
    holdings,
    postures,
    misdeeds,
    penalties,
    offending_words,
    things_taken,
    appointments,
    firsts,
    discoveries,
    interrupted_scenes,
    citations,
    reactions,
)

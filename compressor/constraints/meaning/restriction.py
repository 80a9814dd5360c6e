"""Where deleting a modifier would widen the claim, the modifier stays.

"Three red cars crashed" implies "three cars crashed", but "no red cars crashed" does not imply "no
cars crashed". Negations, conditions, superlatives, universals and definitions all work like the latter.
"""

from compressor.constraints.draft import NOUNS, SUBJECTS, Draft
from compressor.constraints.meaning.statements import condition_clauses, is_standing, negations
from compressor.constraints.narrowing import details_of, hold, is_aside, is_date, is_superlative, shares_scope
from compressor.surface import PAUSES
from compressor.syntax import ROOT

_OCCASIONS = frozenset({"while", "after", "because", "so", "amid", "amidst", "despite", "although"})


def _hold_its_field(draft: Draft, noun: int) -> None:
    """What is the worst or the whole "in the region" is so only there, however well known the region is."""
    for phrase in draft.below(noun, "nmod"):
        if phrase > noun and not draft.is_set_off(phrase) and not is_date(draft, phrase):
            draft.attach("restriction", phrase)
            if draft.marker(phrase) == "of":
                _hold_its_field(draft, phrase)


def _hold_with_its_set(draft: Draft, index: int) -> None:
    """As in "none of the firms that bid"."""
    hold(draft, index, whole=True)
    _hold_its_field(draft, index)
    for child in draft.children[index]:
        if draft.marker(child) == "of":
            hold(draft, child, whole=True)


def _hold_occasions(draft: Draft, verb: int) -> None:
    """Who did not vote "on Tuesday" may have on Monday, and who sells no beer "after ten" sells beer."""
    is_never = any(draft.words[at] == "never" for at in draft.children[verb])
    is_lasting = is_never or is_standing(draft, verb)
    openers = ("when", "after", "before", "during", "while") if is_lasting else ("when",)
    for phrase in (at for at in draft.below(verb, "obl", "advcl") if at > verb and not draft.is_set_off(at)):
        is_field = is_never and draft.marker(phrase) in ("in", "at")  # "never beat them in the league"
        if is_field or is_date(draft, phrase) or draft.first_word(phrase) in openers:
            draft.need("restriction", verb, phrase)
    for action in draft.below(verb, "xcomp") if is_lasting else ():  # "will not let them in before noon"
        for deed in (action, *draft.below(action, "conj")):
            draft.need_all(
                "restriction",
                deed,
                [at for at in draft.below(deed, "advcl", "obl") if draft.marker(at) == "before"],
            )


def _hold_later_verbs(draft: Draft, verb: int) -> None:
    draft.need_all("restriction", verb, (at for at in draft.below(verb, "conj") if shares_scope(draft, at)))


def under_negation(draft: Draft) -> None:
    for phrase in negations(draft):
        top = draft.top(phrase)
        scope = draft.heads[top]
        if scope == ROOT:
            continue
        if draft.upos[top] in NOUNS or draft.relations[top] in ("nsubj", "obj"):  # nobody, none of them
            _hold_with_its_set(draft, top)
        hold(draft, scope, whole=draft.relations[top] != "cc")
        for noun in draft.below(scope, "obj"):  # the verb's phrase, which the parser gave to its object
            for after in draft.below(noun, "nmod"):
                if draft.marker(after) not in ("", "of") and not is_aside(draft, after):
                    draft.attach("restriction", after)
        if draft.is_predicate(scope):
            _hold_occasions(draft, scope)
        without = draft.find(("without", *PAUSES), phrase.stop)  # "cannot win without", wherever it hangs
        if without is not None and draft.words[without] == "without":
            draft.need("restriction", scope, without)
        if draft.relations[scope] in ("nsubj", "obj", "advmod"):
            hold(draft, verb := draft.heads[scope], whole=True)
            _hold_later_verbs(draft, verb)  # "no team has lost and recovered"
            if draft.relations[scope] == "obj":
                _hold_occasions(draft, verb)


def denied_pairs(draft: Draft) -> None:
    """Who will not run "both" races may run one."""
    for both in draft.places("both"):
        clause = draft.predicate_over(both)
        if any(found[0] < both and draft.predicate_over(found[0]) == clause for found in negations(draft)):
            draft.attach("restriction", both)


def under_negative_verbs(draft: Draft) -> None:
    for verb, *_ in draft.phrases("negative_verbs"):
        for child in draft.children[verb] if draft.upos[verb] != "PROPN" else ():
            is_content = (
                draft.relations[child] in ("obj", "xcomp", "ccomp") or draft.deprels[child] == "nsubj:pass"
            )
            if is_content or draft.marker(child) in ("from", "on", "of", "to", "against", "for"):
                hold(draft, child)
            if is_content and draft.listed(verb, "banning_verbs"):  # "bans the use of nets for trawling"
                _hold_its_field(draft, child)
            is_limit = draft.marker(child) == "after" and draft.has(child, "nummod")  # "after 20 weeks"
            is_extent = child > verb and draft.relations[child] in ("obl", "advcl")
            is_extent &= is_limit or not is_aside(draft, child)
            if is_extent and draft.listed(verb, "banning_verbs"):
                draft.attach("restriction", child)


def under_beginnings(draft: Draft) -> None:
    """A studio that starts making films "in colour" has made films before."""
    for verb, *_ in draft.phrases("starting_verbs"):
        for action in draft.below(verb, "xcomp"):
            draft.need_all("restriction", action, details_of(draft, action)[:1])


def under_conditions(draft: Draft) -> None:
    """A condition is too easily met without "and the county" or "for the shed", however definite."""
    for clause in condition_clauses(draft):
        hold(draft, clause)
        for member in draft.sentence.subtrees[clause]:
            is_phrase = draft.relations[member] in ("obl", "nmod", "acl") and not draft.is_set_off(member)
            if draft.relations[member] == "conj" or (is_phrase and not is_date(draft, member)):
                draft.attach("condition", member)


def under_reasons(draft: Draft) -> None:
    """A film banned "because it showed scenes from a trial" was not banned for showing scenes."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "because"):
        for noun in draft.below(clause, "obj"):
            hold(draft, noun)


def under_judgements(draft: Draft) -> None:
    """That it is wrong "to pass a law that bans strikes" does not make every law wrong."""
    for pronoun in draft.labelled("expl", "nsubj"):
        predicate = draft.heads[pronoun]
        if draft.words[pronoun] == "it" and draft.upos[predicate] == "ADJ":
            for clause in draft.below(predicate, "csubj", "xcomp", "advcl"):
                if draft.marker(clause) == "to":
                    hold(draft, clause)


def under_comparisons(draft: Draft) -> None:
    """To earn more "than nurses in Wales" is not to earn more than nurses."""
    for index in draft.dependents:
        if draft.marker(index) == "than":
            hold(draft, index, whole=draft.words[draft.heads[index]] == "other")
            if draft.words[index] in ("one", "ones", "that", "those"):  # "than one for an adult"
                for subject in draft.below(draft.predicate_over(index), "nsubj"):
                    hold(draft, subject, whole=True)
            after = draft.spans[index][1] + 1
            if draft.upos[after : after + 1] == ["ADP"] and draft.xpos[index] == "NNS":
                draft.need("restriction", index, after)  # wherever the parser attached it


def under_only(draft: Draft) -> None:
    """What has happened "only once" is all that follows, or it may have happened often."""
    root = draft.sentence.root
    if draft.words[draft.nodes[0]] == "only":
        hold(draft, root)
        _hold_later_verbs(draft, root)
    for index in (at for at in draft.labelled("advmod") if draft.words[at] == "only"):
        verb = draft.heads[index]  # "was only released last week": any later phrase may be the point
        if index < verb and draft.upos[verb] == "VERB" and draft.words[index - 1] not in ("not", "n't"):
            owners = (verb, *draft.below(verb, "xcomp"))
            later = [at for one in owners for at in draft.below(one, "obl", "advcl", "advmod") if at > verb]
            phrases = [at for at in later if draft.listed(at, "times") or not draft.is_set_off(at)]
            draft.need_all("restriction", index, phrases)
        elif index < verb and draft.relations[index + 1] in ("case", "mark"):
            draft.attach("restriction", verb)  # "survived only through a loan"
        elif draft.is_title(verb) or draft.deprels[verb] in ("nmod:desc", "compound", "amod"):
            draft.need("restriction", draft.heads[verb], index)  # "only goalkeeper Tom Reed"


def lone_cases(draft: Draft) -> None:
    """A sum "in June alone" is only a part, and "not just in June" is no denial."""
    for index in draft.places("alone", "just", "simply", "solely", first=1):
        if draft.words[index] == "alone" and draft.upos[index - 1] in ("PROPN", "NUM", "NOUN"):
            draft.need_all("restriction", draft.predicate_over(index), (index - 1, index))
        elif draft.words[index] != "alone" and draft.words[index - 1] in ("not", "n't"):
            draft.need("restriction", index - 1, index)


def under_questions(draft: Draft) -> None:
    """Without its modifiers, a question is another question."""
    if draft.words[-1] == "?":
        _hold_question(draft, draft.sentence.root)
        first = draft.nodes[0]
        for index in draft.nodes:
            is_asked = draft.words[index] in ("what", "which") and draft.relations[index] == "det"
            if is_asked or (index == first and draft.xpos[index].startswith("W")):
                draft.need("restriction", draft.sentence.root, index)
    for found in draft.enclosures:
        words = draft.nodes_inside(found)
        if found.is_quotation and words and draft.words[found.inside[-1]] == "?":
            _hold_question(draft, draft.top(words))


def _hold_question(draft: Draft, verb: int) -> None:
    hold(draft, verb)
    limits = (at for at in draft.below(verb, "obl", "advcl") if draft.marker(at) == "after")
    draft.need_all("restriction", verb, [at for at in limits if not draft.is_set_off(at)])


def places_of_extremes(draft: Draft) -> None:
    """The lowest readings, which were found "in the southern uplands", were not in all the uplands."""
    for subject in draft.labelled("nsubj"):
        if any(is_superlative(draft, at) for at in draft.below(subject, "amod")):
            predicate = draft.heads[subject]
            for place in (predicate, *draft.below(predicate, "obl")):
                parts = (at for at in draft.below(place, "amod") if draft.listed(at, "regions"))
                draft.need_all("restriction", place, parts)


def under_superlatives(draft: Draft) -> None:
    for index in draft.nodes:
        is_ranking = draft.listed(index, "rankings") and (
            draft.upos[index] != "NOUN" or draft.relations[index] == "compound"
        )
        is_ranking &= draft.words[index] != "record" or not draft.listed(draft.heads[index], "music_trade")
        if draft.lemmas[index] in ("record", "champion", "title") and draft.upos[index] == "NOUN":
            fields = [at for at in draft.below(index, "amod") if draft.listed(at, "regions")]
            draft.need_all("restriction", index, fields)
        if not is_superlative(draft, index) and not is_ranking:
            continue
        ranked = index
        while draft.relations[ranked] in ("advmod", "amod", "compound", "det", "nummod"):
            ranked = draft.heads[ranked]
        if draft.upos[ranked] == "VERB" or (draft.words[index] == "last" and draft.listed(ranked, "times")):
            continue
        hold(draft, ranked, whole=True)
        _hold_its_field(draft, ranked)
        for other in draft.labelled("obl", "nmod", "advcl", "advmod", "acl"):
            if draft.spans[other][0] > ranked and _gives_the_field(draft, ranked, other, is_ranking):
                draft.need("restriction", ranked, other)
        if draft.lemmas[ranked] == "time" and draft.heads[ranked] != ROOT:
            for child in draft.children[draft.heads[ranked]]:
                if draft.relations[child] == "obl" and not is_aside(draft, child):
                    draft.need("restriction", ranked, child)


def _gives_the_field(draft: Draft, ranked: int, phrase: int, is_ranking: bool) -> bool:
    """As "in a decade" or "since May" does, though the parser may hang it on the verb."""
    marker, is_clause = draft.marker(phrase), draft.relations[phrase] in ("advcl", "acl")
    if draft.words[phrase] == "ever" or (marker == "after" and draft.heads[phrase] == ranked):
        return True
    if is_ranking and marker == "to" and (is_clause or not draft.has(phrase, "nummod")):
        return True
    if is_clause and draft.is_set_off(phrase):
        return False
    if marker == "since":
        return True
    if draft.spans[phrase][0] != draft.spans[ranked][1] + 1:
        return False
    if marker == "as":  # "the best as a captain", but not "a record as sales rose"
        return not draft.has(phrase, *SUBJECTS)
    return marker not in _OCCASIONS and not (marker == "on" and is_date(draft, phrase))


def under_universals(draft: Draft) -> None:
    for phrase in draft.phrases("universals"):
        word = phrase[0]
        if draft.relations[word] in ("det", "amod", "advmod") or (
            draft.xpos[word],
            draft.relations[word],
        ) == ("DT", "nummod"):
            draft.attach("restriction", word)
            noun = draft.heads[word]
            if draft.relations[noun] == "nummod":  # "all 40 people"
                noun = draft.heads[noun]
            hold(draft, noun, whole=True)
            if draft.words[word] in ("every", "each", "any", "all") and draft.upos[noun + 1 : noun + 2] == [
                "ADP"
            ]:
                draft.need("restriction", noun, noun + 1)  # wherever the parser attached it
        elif draft.upos[word] != "VERB":
            _hold_with_its_set(draft, word)
    for index in draft.dependents:
        # A bare plural or mass noun in the present tense speaks of a whole kind: "drivers who drink crash".
        if (
            draft.relations[index] == "nsubj"
            and draft.xpos[index] in ("NNS", "NN")
            and not draft.has(index, "det", "nummod")
        ):
            head = draft.heads[index]
            verbs = (
                head,
                *(child for child in draft.children[head] if draft.relations[child] in ("aux", "cop")),
            )
            is_general = draft.has(head, "cop") or any(
                draft.xpos[verb] in ("VBP", "VBZ", "MD") for verb in verbs
            )
            if is_general and not draft.listed(head, "reporting_verbs") and not draft.has(head, "expl"):
                hold(draft, index)


def under_norms(draft: Draft) -> None:
    """What "a sealed bid must" be, or what "usually" happens, holds of each case described."""
    for index in draft.dependents:
        predicate = draft.heads[index]
        if draft.listed(index, "habits"):
            hold(draft, predicate)
        elif draft.words[index] in ("must", "should", "shall"):
            for subject in draft.below(predicate, "nsubj"):
                hold(draft, subject)
        elif draft.relations[index] == "xcomp" and draft.listed(predicate, "permitting_verbs"):
            for bound in draft.below(predicate, "obj", "iobj"):  # "requires drivers over 70 to"
                hold(draft, bound)


def in_definitions(draft: Draft) -> None:
    for phrase in draft.phrases("defining_verbs"):
        if draft.upos[phrase[0]] == "VERB":
            for child in draft.children[phrase[0]]:
                if draft.relations[child] in ("nsubj", "obj", "xcomp") or draft.marker(child) in ("as", "to"):
                    hold(draft, child)


def mere_means(draft: Draft) -> None:
    """What cannot be done "simply by asking" may be done by asking and paying."""
    for index in (at for at in draft.nodes[:-1] if draft.listed(at, "minimizers")):
        denials = [phrase[0] for phrase in negations(draft) if phrase[0] < index]
        if denials and draft.relations[index + 1] in ("case", "mark"):
            draft.need_any("restriction", (denials[-1], index + 1), (index,))


RULES = (
    in_definitions,
    under_judgements,
    under_reasons,
    under_comparisons,
    under_norms,
    under_universals,
    under_superlatives,
    places_of_extremes,
    under_beginnings,
    under_conditions,
    under_only,
    lone_cases,
    under_questions,
    denied_pairs,
    under_negative_verbs,
    under_negation,
    mere_means,
)

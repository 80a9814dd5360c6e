"""What a cut may not part or bring together. These go by position, and so hold where the tree is wrong."""

from itertools import pairwise

from compressor.constraints.draft import DASHES, FINITE, NOUNS, SUBJECTS, Draft
from compressor.constraints.grammar.complements import SELECTED_MARKERS
from compressor.constraints.grammar.doubts import NAME

_ARTICLES = ("a", "an", "the")
_DASHES = ("--", "–", "—")
_DEGREES_OF_CAUSE = ("part", "measure", "partly", "partially", "largely", "mainly", "mostly", "primarily")
_EVENTS = ("after", "following", "when", "because", "as", "before", "until")
_ASIDE_OPENERS = frozenset({"who", "which", "whose", "whom", "including"})
_RESUMING = frozenset({"to", "into", "without", "as", "of", "by", "for", "from"})
_MEASURED_FROM = ("after", "before", "into", "since", "ago", "later", "earlier", "from")


def intervals(draft: Draft) -> None:
    """In "two weeks after the vote", the weeks measure what follows."""
    for index in draft.nodes:
        is_period = draft.listed(index, "units") and (draft.xpos[index] == "NNS" or draft.determiners(index))
        if is_period and draft.find(_MEASURED_FROM, index + 1) == index + 1:
            draft.need("quantity", index, index + 1)
            if draft.words[index + 1] == "into":  # "into the speech" is no time without them
                draft.need("quantity", index + 1, index)


def tallies(draft: Draft) -> None:
    """In "nine hired and four dismissed", the word after a bare number says what is counted."""
    for index in draft.nodes[:-1]:
        is_bare = draft.upos[index] == "NUM" and draft.relations[index] in ("obj", "conj", "appos")
        if is_bare and draft.xpos[index + 1] in ("JJ", "VBN", "VBD"):
            draft.need("quantity", index, index + 1)


def participles(draft: Draft) -> None:
    """An auxiliary keeps the verb form after it, and it or a preposition what follows an aside."""
    for index in draft.nodes:
        after = index + 1
        is_open = draft.lemmas[index] == "be" or (
            draft.upos[index] == "ADP" and draft.relations[index] != "compound"
        )
        if is_open and draft.words[after : after + 1] == [","]:  # an aside comes between
            closer = draft.find((",",), after + 1) or draft.size
            draft.need_all(NAME, index, [at for at in draft.nodes if at > closer][:1])
        if draft.lemmas[index] not in ("have", "be") and draft.xpos[index] != "MD":
            continue
        while after < draft.size and (draft.upos[after] in ("ADV", "PART") or draft.words[after] == "since"):
            after += 1
        if after < draft.size and draft.xpos[after] in ("VB", "VBN", "VBD", "VBG"):
            draft.need(NAME, index, after)


def subjects(draft: Draft) -> None:
    """Where its supposed subject is far off or may be another verb's, a verb keeps the noun before it."""
    for verb in (index for index in draft.nodes[1:] if draft.xpos[index] in FINITE):
        predicate = draft.heads[verb] if draft.relations[verb] in ("aux", "cop") else verb
        subject = draft.child(predicate, *SUBJECTS)
        if subject is None or draft.upos[verb - 1] not in NOUNS or subject > verb - 1:
            continue
        is_parted = sum(word == "," for word in draft.words[subject:verb]) % 2
        if is_parted or draft.xpos[subject] in ("WDT", "WP", "DT"):
            draft.need(NAME, verb, verb - 1)


def clauses_side_by_side(draft: Draft) -> None:
    """A clause with no word to introduce it keeps what parts it from the clause before."""
    for subject in draft.labelled("nsubj"):
        predicate, first = draft.heads[subject], draft.spans[subject][0]
        is_reported = (
            draft.relations[predicate] == "ccomp"
            and draft.heads[predicate] < first
            and (
                draft.listed(draft.heads[predicate], "reporting_verbs")
                or draft.listed(draft.heads[predicate], "verbs_without_that")
            )
        )
        is_introduced = draft.has(predicate, "mark", "cc") or draft.relations[predicate] == "acl"
        if first == 0 or draft.is_mark[first - 1] or is_reported or is_introduced or subject > predicate:
            continue
        if draft.xpos[first - 1].startswith("W"):
            continue
        earlier = [at for at in range(first) if draft.xpos[at] in FINITE]
        if earlier and not any(draft.is_mark[earlier[-1] : first]):
            draft.need_any(NAME, (predicate, earlier[-1]), (first - 1,))


def nouns_side_by_side(draft: Draft) -> None:
    """In "Lee is chairman and Ortiz his deputy", the last phrase needs the noun right before it."""
    for index in draft.labelled("conj", "appos", "parataxis", "advcl"):
        first = draft.spans[index][0]
        is_unlinked = draft.upos[index] in NOUNS and not draft.has(index, "cc", "mark", "case")
        if first and is_unlinked and draft.upos[first - 1] in NOUNS:
            draft.need(NAME, index, first - 1)


def appositives(draft: Draft) -> None:
    """In "on Sunday, May Day" or "in Graz, Austria", the last name may go with the noun right before it."""
    for index in draft.labelled("appos"):
        before = draft.spans[index][0] - 2
        is_named = draft.listed(before, "times") or draft.upos[before] == draft.upos[index] == "PROPN"
        if before > draft.heads[index] and draft.words[before + 1] == "," and is_named:
            draft.need(NAME, index, before)


def nouns_after_dashes(draft: Draft) -> None:
    """In "when a parcel came -- something heavy", the last phrase explains what is right before the dash."""
    for index in draft.labelled("appos", "advcl", "parataxis"):
        before = draft.spans[index][0] - 2
        is_bare = draft.upos[index] in NOUNS and not draft.has(index, "case", "mark", "cop")
        if is_bare and before > draft.heads[index] and draft.words[before + 1] in _DASHES:
            draft.need_all(NAME, index, [at for at in draft.nodes if at <= before][-1:])


def consequences(draft: Draft) -> None:
    """In "was closed after a blast, killing four", the last clause may tell of the event right before it."""
    for clause in (at for at in draft.labelled("advcl") if draft.xpos[at] == "VBG" and draft.is_set_off(at)):
        verb = draft.heads[clause]
        between = [at for at in draft.below(verb, "obl", "advcl") if verb < at < clause]
        if not draft.has(clause, "mark", *SUBJECTS):
            draft.need_all(NAME, clause, [at for at in between if draft.first_word(at) in _EVENTS][-1:])


def concessions(draft: Draft) -> None:
    """In "despite Lee, the mayor, objecting", the name is the subject of the verb after the aside."""
    for name in (at for at in draft.labelled("obl") if draft.marker(at) == "despite"):
        after = draft.spans[name][1] + 2
        if draft.upos[name] == "PROPN" and draft.xpos[after : after + 1] == ["VBG"]:
            draft.tie(NAME, (name, after))
        for clause in draft.below(name, "advcl", "acl"):  # "despite a ban having been sought"
            if draft.xpos[draft.spans[clause][0]] == "VBG" and not draft.is_set_off(clause):
                draft.attach(NAME, clause)


def lead_ins(draft: Draft) -> None:
    """In "new victims -- this time, teachers", the words before the comma announce the phrase after it."""
    for phrase in draft.phrases("lead_ins"):
        if draft.words[phrase.stop : phrase.stop + 1] == [","]:
            for noun in (at for at in draft.labelled("appos") if draft.spans[at][0] == phrase.stop + 1):
                draft.need(NAME, phrase[-1], noun)


def second_objects(draft: Draft) -> None:
    """In "offered Ortiz, 34, a contract", what follows the aside passes for another."""
    for name in (at for at in draft.labelled("obj") if draft.upos[at] == "PROPN"):
        verb = draft.heads[name]
        if draft.listed(verb, "verbs_with_two_objects") and not draft.has(verb, "iobj"):
            asides = [at for at in draft.labelled("appos") if at in draft.sentence.subtrees[name]]
            draft.need_all("object", verb, [at for at in asides[1:] if draft.upos[at] != "PROPN"][-1:])


def verdicts(draft: Draft) -> None:
    """In "ruled invalid a contract", an adjective before an article belongs to the verb."""
    for index in draft.nodes[1:-1]:
        if draft.upos[index - 1 : index + 1] == ["VERB", "ADJ"] and draft.words[index + 1] in _ARTICLES:
            draft.need("complement", index - 1, index)


def partial_reasons(draft: Draft) -> None:
    """In "won in large part because turnout rose", the part is of the reason."""
    for before, index in pairwise(draft.nodes):
        if draft.words[before] in _DEGREES_OF_CAUSE and draft.words[index] in ("because", "thanks", "due"):
            draft.need("complement", before, index)


def infinitive_subjects(draft: Draft) -> None:
    """In "permission for a tenant to build", it is the tenant who builds."""
    for noun in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "for"):
        after = draft.spans[noun][1] + 1
        if draft.xpos[after : after + 1] == ["TO"]:
            draft.need("subject", after, noun)


def infinitives_after_asides(draft: Draft) -> None:
    """In "has the power, as mayor, to close it", the second comma ends the aside and sets nothing off."""
    for index in draft.nodes[1:]:
        if draft.xpos[index] == "TO" and draft.relations[index] == "mark" and draft.words[index - 1] == ",":
            openers = [at for at in range(1, index - 1) if draft.words[at] == ","]
            if openers and draft.upos[openers[-1] - 1] in ("NOUN", "ADJ", "VERB"):
                draft.need("complement", openers[-1] - 1, index)


def asides_in_dashes(draft: Draft) -> None:
    """A phrase after a closing dash goes on with the sentence, whatever the parser gave it to."""
    found = (at for at in range(1, draft.size - 1) if draft.words[at] in DASHES)
    dashes = [at for at in found if draft.words[at] != "-" or _is_before_a_space(draft, at)]
    if len(dashes) == 2:
        before, after = dashes[0] - 1, dashes[1] + 1
        is_second_side = draft.words[after] == "and" and "between" in draft.words[:before]
        goes_on = draft.upos[after] in ("ADP", "PART", "VERB") or draft.words[after] in ("that", "as")
        if goes_on or is_second_side:
            draft.need(NAME, before, after)


def _is_before_a_space(draft: Draft, index: int) -> bool:
    tokens = draft.sentence.tokens
    return tokens[index].end < tokens[index + 1].start


def reported_questions(draft: Draft) -> None:
    """Without "asked", an "if" would set a condition."""
    for verb in (at for at in draft.nodes if draft.lemmas[at] in ("ask", "wonder")):
        if (opener := draft.find(("if", "whether"), verb)) is not None:
            draft.need("marker", opener, verb)


def enclosed(draft: Draft) -> None:
    """Brackets explain the word before them, and a quotation may be its preposition's object."""
    for found in draft.enclosures:
        if found.opener and found.closer and not draft.is_mark[before := found.opener - 1]:
            if all(draft.is_mark[index] for index in found.inside):  # an editor's "[...]"
                draft.tie("paired-brackets", range(found.opener, found.closer + 1))
            elif not found.is_quotation or draft.upos[before] == "ADP":
                draft.need(NAME, found.opener, before)
            if found.is_quotation and draft.upos[before] == "ADP" and draft.deprels[before] != "compound:prt":
                draft.need(NAME, before, found.opener)


def closing_abbreviations(draft: Draft) -> None:
    """In '"We sell in the U.S." Lee said', the stop of the last word is all that ends the quotation."""
    for closer in (found.closer for found in draft.enclosures if found.is_quotation):
        if closer and closer < draft.nodes[-1] and draft.words[closer - 1].endswith("."):
            draft.need("punctuation", closer, closer - 1)


def unclosed_quotations(draft: Draft) -> None:
    """A mark that opens in mid-phrase and never closes must stay, so the word on each side stays too."""
    for found in draft.enclosures:
        if found.opener and found.closer is None and draft.upos[found.opener - 1] in ("DET", "ADP"):
            draft.need_all(NAME, found.opener, (found.opener - 1, *draft.nodes_inside(found)[:1]))


def quoted_subjects(draft: Draft) -> None:
    """A quoted title right before an auxiliary is its subject."""
    for closer in (found.closer for found in draft.enclosures if found.is_quotation):
        if closer and not draft.is_mark[closer - 1] and draft.upos[closer + 1 : closer + 2] == ["AUX"]:
            draft.need(NAME, closer + 1, closer)


def adverbs_as_subjects(draft: Draft) -> None:
    """In "said that now is the time", the verb has no other subject."""
    for index in draft.places("now", "here", last=1):
        opens = index == draft.nodes[0] or draft.upos[index - 1] in ("SCONJ", "CCONJ", "VERB")
        if draft.words[index + 1] in ("is", "was") and (opens or draft.words[index - 1] == "that"):
            draft.need("subject", index + 1, index)


def bounded_objects(draft: Draft) -> None:
    """In "done in under a minute", the second preposition opens the first one's object."""
    for start, *_ in draft.phrases("bounds"):
        if draft.words[start] in ("under", "over") and draft.words[start - 1 : start] in (["in"], ["for"]):
            draft.need("preposition", start - 1, start)


def articles(draft: Draft) -> None:
    """An article that the parser gave to a far noun, past another article, belongs to the next noun."""
    for index in (at for at in draft.labelled("det") if draft.words[at] in _ARTICLES):
        between = range(index + 1, draft.heads[index])
        if any(draft.words[at] in _ARTICLES for at in between):
            draft.need_all(NAME, index, [at for at in between if draft.upos[at] in NOUNS][:1])


def particles(draft: Draft) -> None:
    """In "a film backing up her story", the word after the verb may pass for a preposition."""
    for index in draft.places("up", "out", "off", "down", first=1):
        if draft.upos[index - 1] == "VERB" and not draft.in_phrase(index, "bounds"):
            draft.need("particle", index - 1, index)


def compared_phrases(draft: Draft) -> None:
    """In "does more in the north than anyone", the noun before "than" is part of the comparison."""
    for than in draft.places("than", first=1):
        if draft.upos[than - 1] in ("NOUN", "PROPN"):
            draft.need("comparison", than, than - 1)


def resumptions(draft: Draft) -> None:
    """In "beat Lee, who was injured, by a length", what follows the aside goes on from before it."""
    commas = [at for at in range(1, draft.size - 2) if draft.words[at] == ","]
    for opener, closer in pairwise(commas):
        is_aside = not _ASIDE_OPENERS.isdisjoint(draft.words[opener + 1 : opener + 3])
        goes_on = draft.words[closer + 1] in _RESUMING or draft.xpos[closer + 1] in ("VBN", "VBD")
        is_aside |= draft.words[closer + 1] in SELECTED_MARKERS and set(draft.upos[opener + 1 : closer]) == {
            "PROPN"
        }
        before = draft.nodes_before(opener)
        if is_aside and goes_on and before and not draft.in_phrase(closer + 1, "links"):
            draft.need(NAME, before[-1], closer + 1)


def relatives(draft: Draft) -> None:
    """In "most of which she sold", the pronoun is nothing without the clause after it."""
    for index in draft.places("which", "whom", first=1, last=1):
        if draft.upos[index - 1] == "ADP" and not draft.is_mark[index + 1]:
            draft.need_any("marker", (index,), (index + 1,))


def clauses_after_events(draft: Draft) -> None:
    """In "left after a guard came and began asking", either may have begun, so no cut may settle it."""
    for event in (at for at in draft.labelled("obl", "advcl") if draft.marker(at) in ("after", "following")):
        verb, after = draft.heads[event], draft.spans[event][1] + 1
        for clause in (at for at in draft.below(verb, "advcl", "conj") if draft.spans[at][0] == after):
            is_verb = draft.has(event, *SUBJECTS) and not draft.has(clause, "mark", *SUBJECTS)
            if verb < event and (is_verb or draft.first_word(clause) in ("while", "when")):
                draft.need(NAME, clause, event)


RULES = (
    intervals,
    tallies,
    participles,
    subjects,
    clauses_side_by_side,
    nouns_side_by_side,
    appositives,
    nouns_after_dashes,
    consequences,
    concessions,
    lead_ins,
    second_objects,
    verdicts,
    partial_reasons,
    infinitive_subjects,
    infinitives_after_asides,
    asides_in_dashes,
    reported_questions,
    enclosed,
    closing_abbreviations,
    unclosed_quotations,
    quoted_subjects,
    adverbs_as_subjects,
    bounded_objects,
    articles,
    particles,
    compared_phrases,
    resumptions,
    relatives,
    clauses_after_events,
)

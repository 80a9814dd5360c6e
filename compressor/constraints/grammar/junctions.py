"""What a conjunction joins, found by position, and so also where the tree is wrong."""

from itertools import pairwise

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.doubts import NAME


def links(draft: Draft) -> None:
    """What follows "as well as" or "rather than" needs it."""
    for phrase in draft.phrases("links"):
        if phrase.stop < draft.size and not draft.is_mark[phrase.stop]:
            above = draft.sentence.ancestors[phrase.stop]
            starting = [at for at in above if phrase.start <= draft.spans[at][0] <= phrase.stop]
            for index in (phrase.stop, *starting):
                draft.need_all("conjunction", index, phrase)


def prepositions_after_conjunctions(draft: Draft) -> None:
    """In "depends on X and on Y", the second phrase needs the first."""
    for index in draft.nodes[1:]:
        if draft.upos[index - 1 : index + 1] == ["CCONJ", "ADP"]:
            same = [at for at in range(index - 1) if draft.words[at] == draft.words[index]]
            draft.need_any(NAME, (index - 1, index), same)


def conjunctions(draft: Draft) -> None:
    """A conjunction stays if the words on both sides of it do, brackets aside."""
    skipped = {e.closer: e.opener - 1 for e in draft.enclosures if e.opener and not e.is_quotation}
    for before, index, after in zip(draft.nodes, draft.nodes[1:], draft.nodes[2:], strict=False):
        if draft.words[index] in ("and", "or") and after == index + 1:
            draft.need_any(NAME, (skipped.get(index - 1, before), after), (index,))


def interrupted_conjunctions(draft: Draft) -> None:
    """In "or better yet, a boat", the conjunction waits for what follows the comma."""
    for index in (at for at in draft.nodes[1:] if draft.upos[at] == "CCONJ"):
        comma = draft.find((",",), index + 2) or draft.size
        if comma + 1 < draft.size and {*draft.xpos[index + 1 : comma]} <= {"RB", "RBR", "JJR", "RBS"}:
            draft.need("conjunction", index, comma + 1)


def shared_endings(draft: Draft) -> None:
    """As in "Peru and Chile's pact", "the short to medium term" and "this and other faults"."""
    for index in draft.places("and", "to", first=1, last=2):
        word, before, after = draft.words[index], index - 1, index + 1
        is_range = word == "to" and draft.upos[before] == "ADJ" and draft.relations[after] == "amod"
        is_rest = word == "and" and "other" in draft.words[after : after + 2] and not draft.is_mark[before]
        if word == "and" and draft.xpos[before : after + 2] == ["NNP", "CC", "NNP", "POS"]:
            draft.need("conjunction", before, after)
        elif is_range or is_rest:
            draft.need("conjunction", after, before)


def titles_after_conjunctions(draft: Draft) -> None:
    """In "Lee for mayor and pilot Ortiz for clerk", the "and" is the name's, though "pilot" was given it."""
    for noun in draft.labelled("conj"):
        is_before_name = draft.xpos[noun : noun + 2] == ["NN", "NNP"]
        if is_before_name and noun + 1 not in draft.sentence.subtrees[noun] and draft.heads[noun] < noun:
            draft.need(NAME, noun + 1, noun)


def afterthoughts(draft: Draft) -> None:
    """The comment "and rightly so" is on what comes right before it."""
    for before, index, after, last in zip(*(draft.nodes[start:] for start in range(4)), strict=False):
        if draft.words[index] == "and" and draft.words[last] == "so" and draft.words[after].endswith("ly"):
            draft.need("conjunction", after, before)


def stranded_prepositions(draft: Draft) -> None:
    """In "a film that I was glad and proud to work on", only the last word says what the film is to me."""
    for conjunct in draft.labelled("conj"):
        last = draft.spans[conjunct][1]
        if draft.xpos[last] == "IN" and draft.deprels[last] != "compound:prt":
            draft.attach("conjunction", conjunct)


def gapping(draft: Draft) -> None:
    """In "3% in May and 2% in June", the second "in" and the second number go together."""
    for last in (index for index in draft.labelled("conj") if not draft.is_predicate(index)):
        start, after = draft.spans[last][0], draft.spans[last][1] + 1
        is_phrase = after < draft.size and draft.upos[after] == "ADP"
        if is_phrase and draft.words[after] in draft.words[draft.spans[draft.heads[last]][0] : start]:
            draft.tie("conjunction", (after, last))


def runners_up(draft: Draft) -> None:
    """In "Lee won 9 seats, followed by Ortiz, with 6", the last figure is not Lee's."""
    for index in draft.places("followed", "trailed", "ahead", first=2, last=3):
        if draft.words[index + 1] in ("by", "of") and any(map(draft.is_figure, range(index))):
            for figure in (at for at in range(index + 3, draft.size) if draft.is_figure(at)):
                if not {"with", "on", "at"}.isdisjoint(draft.words[max(index + 3, figure - 3) : figure]):
                    draft.need(NAME, figure, index)


def sequences(draft: Draft) -> None:
    """In "bought it, then sold it", the adverb is the conjunction."""
    for index in (at for at in draft.places("then", first=2, last=1) if draft.words[at - 1] in (",", ";")):
        following = next(
            (at for at in draft.nodes if at > index and draft.upos[at] not in ("ADV", "ADJ")), None
        )
        if following is not None and draft.upos[following] in ("VERB", "AUX", "NOUN", "PROPN"):
            draft.need_all("conjunction", following, (index - 1, index))


def results(draft: Draft) -> None:
    """In "it rained and so, we left", the two words join what follows the comma."""
    for index in draft.places("so", "thus", "therefore", first=2, last=1):
        if draft.words[index - 1] == "and" and draft.words[index + 1] == "," and index + 2 in draft.nodes:
            draft.need("conjunction", draft.clause_of(index + 2), index - 1)


def spliced_reports(draft: Draft) -> None:
    """In "the pier is shut, the fair is off and the ferry is late, she said", the last "and" joins all."""
    for second in draft.first_conjuncts:
        if draft.relations[second] == "ccomp" and draft.words[draft.spans[second][0] - 1] == ",":
            earlier = [at for at in draft.below(draft.heads[second], "ccomp") if at < second]
            clauses = [at for at in draft.below(second, "conj") if draft.has(at, "nsubj")]
            for first in earlier[-1:]:
                draft.need_any(NAME, (first, second), clauses[-1:])


def shared_standards(draft: Draft) -> None:
    """In "is larger and sails faster than the others", both comparisons end on one "than"."""
    for first in (at for at in draft.first_conjuncts if draft.xpos[at] in ("JJR", "RBR")):
        last = draft.below(first, "conj")[-1]
        if (than := draft.find(("than",), first)) and last < than <= draft.spans[last][1]:
            draft.need("conjunction", first, than)


def stray_adjectives(draft: Draft) -> None:
    """In "has luck, and is fit and well", the last word needs the "is" that the parser did not give it."""
    for first in (at for at in draft.first_conjuncts if draft.upos[at] == "VERB"):
        for before, conjunct in pairwise(draft.below(first, "conj")):
            if draft.upos[conjunct] == "ADJ" and not draft.has(conjunct, "cop"):
                draft.need(NAME, conjunct, before)


def unseen_lists(draft: Draft) -> None:
    """In "to fish, to swim, and to sail", the parser may take the last two for a pair apart."""
    for second in (at for at in draft.first_conjuncts if draft.relations[at] != "conj"):
        start, last = draft.spans[second][0], draft.below(second, "conj")[-1]
        if start < 2 or draft.words[start - 1] != "," or not draft.has(last, "cc"):
            continue
        marker = draft.marker(second)
        is_alike = marker != "" and marker == draft.marker(last) and marker in draft.words[:start]
        is_spliced = draft.relations[second] in ("parataxis", "dep") and draft.heads[second] < second
        head = draft.heads[second]  # "was charged, bailed and told to stay home"
        is_passive = head < second and draft.xpos[head] == draft.xpos[second] == "VBN"
        if is_alike or is_spliced or (is_passive and draft.relations[second] == "advcl" and not marker):
            draft.need(NAME, second, last)


def false_pairs(draft: Draft) -> None:
    """In "say the word and the light goes out", the singular verb shows that the two are no subject."""
    for first in (at for at in draft.first_conjuncts if draft.relations[at] == "nsubj"):
        clause, second = draft.heads[first], draft.below(first, "conj")[-1]
        is_singular = any(
            draft.xpos[at] == "VBZ" or draft.words[at] == "was" for at in draft.verb_group(clause)
        )
        could_be_object = draft.relations[clause] == "ccomp" and draft.heads[clause] < first
        could_be_object &= not draft.has(clause, "mark")
        if is_singular and could_be_object and draft.first_word(second) == "and":
            draft.need(NAME, clause, second)


def stray_subordinators(draft: Draft) -> None:
    """In "fell ill whilst on stage", the word that the parser gave to the verb opens what follows."""
    for index in draft.places("while", "whilst", "when", "if", "unless", "although", "because", last=1):
        is_stray = draft.relations[index] in ("obl", "advcl") and not draft.children[index]
        if is_stray and not draft.is_mark[index + 1]:
            draft.need(NAME, index, index + 1)


RULES = (
    links,
    prepositions_after_conjunctions,
    conjunctions,
    interrupted_conjunctions,
    shared_endings,
    titles_after_conjunctions,
    afterthoughts,
    stranded_prepositions,
    gapping,
    runners_up,
    sequences,
    results,
    spliced_reports,
    shared_standards,
    stray_adjectives,
    unseen_lists,
    false_pairs,
    stray_subordinators,
)

"""Punctuation goes with the span that it marks. Parsers attach it poorly, so spans are found by position."""

import re

from compressor.constraints.draft import DASHES, FINITE, SUBJECTS, Draft
from compressor.surface import PAUSES, final_stop
from compressor.syntax import ROOT

_SHORT_QUOTATION = 4  # words; a title or a quoted term
_LINKS = frozenset({*SUBJECTS, "cc", "mark", "case", "aux", "cop"})  # a comma after one opens an aside
_EMPHASIS = re.compile(r"(?<!\S)(\*\*?|__?)\w[^*_]{0,200}\1(?!\w)")
_BREAKS = DASHES | {";"}
_ALWAYS_SET_OFF = frozenset({"appos", "acl", "parataxis", "advcl", "vocative", "discourse"})


def marks(draft: Draft) -> None:
    stop, tokens = final_stop(draft.sentence), draft.sentence.tokens
    paired = {mark for found in draft.enclosures for mark in (found.opener, found.closer)}
    left = None
    for index in range(draft.size):
        if not draft.is_mark[index]:
            left = index
            continue
        right = next((at for at in range(index + 1, draft.size) if not draft.is_mark[at]), None)
        if index in paired or (left is not None and right is not None and _within_a_word(draft, left, right)):
            continue
        if index == stop or (right is None and tokens[index].text in PAUSES):
            draft.need_any("final-punctuation", (), (index,))
            if tokens[index].text == ":" and left is not None:  # it belongs to the words that announce
                draft.need("final-punctuation", index, left)
        elif left is not None and tokens[index].text in "'’\"”" and tokens[left].end == tokens[index].start:
            draft.tie("punctuation", (left, index))  # "the Joneses'", or inches
        elif left is not None and right is not None and tokens[index].text in PAUSES:
            _pause(draft, index, _ending_at(draft, left), _starting_at(draft, right))
        elif right == index + 1 and tokens[index].text in "'’" and tokens[index].end == tokens[right].start:
            draft.tie("punctuation", (right, index))  # "'66"
        elif (
            left == index - 1
            and tokens[index].text == "."
            and right is not None
            and draft.words[index + 1] in (*PAUSES, ")")
        ):
            draft.tie("punctuation", (left, index))  # of an abbreviation
        elif left is not None:
            draft.tie("punctuation", (_ending_at(draft, left)[-1], index))
        elif right is not None:
            draft.tie("punctuation", (right, index))


def split_titles(draft: Draft) -> None:
    """The tokenizer parts the stop from a title that it does not know, and the parser ends a clause there."""
    for stop in (at for at in range(1, draft.size - 1) if draft.words[at] == "."):
        title, name = draft.sentence.tokens[stop - 1].text, draft.sentence.tokens[stop + 1].text
        if title.istitle() and name[0].isupper():
            draft.tie("whole-word", range(stop - 1, stop + 2))
            if stop > 1 and draft.words[stop - 2] == ",":
                draft.need("punctuation", stop - 1, stop - 2)


def questions(draft: Draft) -> None:
    """A question mark may ask only the last clause."""
    for mark in (at for at in range(draft.nodes[0] + 1, draft.size) if draft.words[at] == "?"):
        left = draft.nodes_before(mark)[-1]
        asked = [at for at in _ending_at(draft, left) if _may_be_asked(draft, at)]
        draft.need_all("final-punctuation", mark, asked[-1:])


def _may_be_asked(draft: Draft, clause: int) -> bool:
    subject = draft.child(clause, *SUBJECTS)
    is_inverted = subject is not None and min(draft.verb_group(clause)) < subject
    return draft.is_finite(clause) and (draft.is_set_off(clause) or (is_inverted and draft.has(clause, "cc")))


def _within_a_word(draft: Draft, left: int, right: int) -> bool:
    tokens = draft.sentence.tokens
    return " " not in draft.sentence.text[tokens[left].end : tokens[right].start]


def _ending_at(draft: Draft, last: int) -> list[int]:
    return [last, *(above for above in draft.sentence.ancestors[last] if draft.spans[above][1] == last)]


def _starting_at(draft: Draft, first: int) -> int:
    return [first, *(above for above in draft.sentence.ancestors[first] if draft.spans[above][0] == first)][
        -1
    ]


def _pause(draft: Draft, mark: int, ending: list[int], starting: int) -> None:
    name, before = "punctuation", ending[-1]
    # Whenever a word stays on one side of the mark, one of these does.
    tops = [i for i in draft.nodes if i in draft.main_clauses or (i < mark) != (draft.heads[i] < mark)]
    left, right = [top for top in tops if top < mark], [top for top in tops if top > mark]
    draft.need_any(name, (mark,), left)
    draft.need_any(name, (mark,), right)
    for found in draft.enclosures:
        if draft.words[mark] == ";" and mark in found.inside:  # it cannot end a quotation, as a comma can
            draft.need_any(name, (mark,), [top for top in right if top in found.inside])

    if draft.words[mark] == ":":  # "people who tell them what they need: the truth"
        clauses = [at for at in ending if draft.relations[at] == "acl" and not draft.is_set_off(at)]
        draft.need_all(name, mark, clauses[:1] if draft.relations[starting] == "appos" else ())

    if draft.relations[before] == "amod" and draft.heads[before] > mark:  # "a cold, wet night"
        asides = [at for at in ending if draft.relations[at] == "conj" and draft.is_set_off(at)]
        if asides and draft.has(asides[-1], "cc"):  # "a cold, and often wet, night"
            draft.tie(name, (asides[-1], mark))
            return
        draft.need(name, mark, before)
        draft.need(name, mark, starting)
        draft.need_any(name, (before, starting), (mark,))
        return
    closed = [
        i
        for i in ending
        if draft.relations[i] != "conj" and ROOT < draft.heads[i] < i and _is_closed_by(draft, mark, i)
    ]
    if draft.relations[starting] == "conj" and _has_conjunction(draft, starting) and not closed:
        earlier = [
            c for c in draft.children[draft.heads[starting]] if draft.relations[c] == "conj" and c < mark
        ]
        if earlier:  # the serial comma
            draft.need(name, mark, starting)
            draft.need_any(name, (mark,), earlier)
            for conjunct in earlier:
                draft.need_any(name, (conjunct, starting), (mark,))
            return

    is_link = draft.relations[before] in _LINKS or draft.xpos[before].startswith("W")
    is_link |= draft.words[before] in ("not", "n't") and draft.upos[before - 1] == "AUX"
    if draft.heads[before] > mark > draft.spans[before][1] and not is_link:
        closed += [before, *_adjuncts_before(draft, before)]
    opened = [starting] if _opens(draft, mark, starting, bool(closed)) else []
    if not closed and not opened:
        closed = [before, *(_adjuncts_before(draft, before) if draft.relations[starting] == "ccomp" else ())]
        if draft.relations[before] in SUBJECTS:  # "the firm which made it, said": the comma is the clause's
            closed = [at for at in ending if draft.deprels[at] == "acl:relcl"][-1:] or closed
        earlier = [at for at in range(draft.spans[before][0], mark) if draft.words[at] == draft.words[mark]]
        if draft.relations[before] in SUBJECTS and earlier:  # it closes an aside that the tree does not show
            draft.tie(name, (earlier[0], mark))
            return
    draft.need_any(name, (mark,), closed + opened)
    for owners, others in ((closed, right), (opened, left)):
        for owner in owners:
            for other in others:
                draft.need_any(name, (owner, other), (mark,))


def _has_conjunction(draft: Draft, item: int) -> bool:
    """One that follows the item is the next one's, which the parser missed."""
    return any(at < item for at in draft.below(item, "cc"))


def _adjuncts_before(draft: Draft, last: int) -> list[int]:
    """Those that share its comma, as "In Nice" does in "In Nice last week, they met"."""
    head = draft.heads[last]
    if draft.relations[last] not in ("obl", "advcl", "advmod") or head == ROOT:
        return []
    if any(at < last for at in draft.below(head, *SUBJECTS)) and last < head:
        return []  # an aside, with a comma on each side
    for adjunct in draft.below(head, "obl", "advcl"):
        if draft.spans[adjunct][1] + 1 == draft.spans[last][0]:
            return [adjunct, *_adjuncts_before(draft, adjunct)]
    return []


def _is_closed_by(draft: Draft, mark: int, phrase: int) -> bool:
    """Not if it goes on after the mark, or has brackets of its own."""
    first, last = draft.spans[phrase]
    is_bracketed = any(
        first in found.inside and found.closer == mark - 1
        for found in draft.enclosures
        if not found.is_quotation
    )
    return last < mark and draft.is_set_off(phrase) and not is_bracketed


def _opens(draft: Draft, mark: int, phrase: int, also_closes: bool) -> bool:
    relation = draft.relations[phrase]
    if draft.heads[phrase] > mark:  # an aside before its head, as in "he, too, left"
        return relation not in (*SUBJECTS, "ccomp") and draft.is_set_off(phrase) and not also_closes
    if draft.heads[phrase] == ROOT or draft.spans[phrase][0] < mark:  # it began before the aside
        return False
    is_that_clause = draft.first_word(phrase) == "that" and draft.relations[phrase] in ("acl", "advcl")
    if also_closes and (draft.marker(phrase) == "to" or is_that_clause or _runs_into_its_verb(draft, phrase)):
        return False  # it goes on from before the aside
    if relation == "conj":
        return not also_closes or not _has_conjunction(draft, phrase)
    is_quoted = any(found.opener == mark + 1 for found in draft.enclosures)
    if relation == "amod" or (
        relation == "ccomp" and draft.upos[phrase] == "NOUN" and not draft.has(phrase, "cop")
    ):
        return True  # a comment on what went before
    if relation in ("ccomp", "xcomp", "obj") and not is_quoted and draft.words[mark] == ",":
        is_second = relation != "ccomp" and draft.child(draft.heads[phrase], relation) != phrase
        return is_second or draft.heads[phrase] == mark - 1  # a second one is in apposition
    is_comment = draft.deprels[phrase] == "obl:npmod"  # "-- a remark that angered many"
    is_comment |= draft.first_word(phrase) == "according"  # it bears on the whole statement
    is_comment |= draft.words[mark] in DASHES and draft.words.count(draft.words[mark]) == 1
    return not also_closes or relation in _ALWAYS_SET_OFF or is_quoted or is_comment


def _runs_into_its_verb(draft: Draft, phrase: int) -> bool:
    """A participle's phrase that ends a subject would have a second comma if it were an aside."""
    after = draft.spans[phrase][1] + 1
    return draft.deprels[phrase] == "acl" and after < draft.size and draft.xpos[after] in FINITE


def interruptions(draft: Draft) -> None:
    """In "Still, he said, it works" or "Later, though, it failed", the aside must not come first."""
    for aside in draft.labelled("parataxis", "advmod"):
        (first, last), head = draft.spans[aside], draft.heads[aside]
        is_speaker = draft.relations[aside] == "parataxis" and draft.listed(aside, "reporting_verbs")
        if last < head and draft.words[last + 1] == "," and (is_speaker or draft.words[aside] == "though"):
            earlier = [at for at in draft.children[head] if at < first]
            phrases = [at for at in earlier if draft.relations[at] != "cc"]
            draft.need_any("punctuation", (aside,), phrases or earlier)


def inner_asides(draft: Draft) -> None:
    """In "has already, like others, left", a cut takes both commas or neither."""
    for aside in (at for at in draft.labelled("advmod", "obl", "advcl") if at < draft.heads[at]):
        (first, last), head = draft.spans[aside], draft.heads[aside]
        is_inside = any(at < first for at in draft.below(head, "aux", "cop"))
        if is_inside and last < head and draft.words[first - 1] == draft.words[last + 1] == ",":
            draft.tie("punctuation", (first - 1, last + 1))
    for link in (at for at in draft.labelled("cc") if 0 < at < draft.heads[at] - 3):
        verb = draft.heads[link]  # "and, in time, with help, left"
        if draft.words[link + 1] == draft.words[verb - 1] == "," and not draft.has(verb, *SUBJECTS):
            draft.need("punctuation", verb - 1, link + 1)


def asides_after_subjects(draft: Draft) -> None:
    """In "Peru, for one, as a neighbour, is wary", the comma before the verb needs one to pair with."""
    for subject in draft.labelled("nsubj"):
        closer = min(draft.verb_group(draft.heads[subject])) - 1
        if closer > subject and draft.words[closer] == ",":
            openers = [at for at in range(subject, closer) if draft.words[at] == ","]
            draft.need_any("punctuation", (subject, closer), openers)


def breaks(draft: Draft) -> None:
    """Two clauses keep the semicolon or dash between them, as a comma would only splice them."""
    for clause in draft.labelled("parataxis", "conj", "ccomp"):
        left, right = sorted((clause, draft.heads[clause]))
        if not all(draft.is_finite(at) and draft.has(at, *SUBJECTS) for at in (left, right)):
            continue
        subject = draft.below(right, *SUBJECTS)[0]
        start = draft.spans[right][0] if right == clause else draft.spans[left][1] + 1
        found = [at for at in range(start - 1, subject) if draft.words[at] in _BREAKS and at > left]
        if found and not draft.has(right, "cc", "mark") and found[0] < draft.spans[subject][0]:
            draft.need_any("punctuation", (left, right), found[:1])


def semicolons(draft: Draft) -> None:
    """By position: one stays before a new report, as in "; while that is unclear, police said he left"."""
    if draft.words.count(";") == 1:
        mark = draft.words.index(";")
        clauses = [at for at in draft.labelled("parataxis", "ccomp") if not draft.has(at, "mark")]
        for left, right in (sorted((at, draft.heads[at])) for at in clauses):
            has_own_words = any(at > right for at in draft.below(right, "ccomp"))
            if left < mark < right and has_own_words:
                draft.need_any("punctuation", (left, right), (mark,))


def dashes(draft: Draft) -> None:
    """Two dashes enclose one aside, however many phrases the tree sees in it."""
    found = [
        at
        for at in range(1, draft.size - 1)
        if draft.words[at] in DASHES and not _within_a_word(draft, at - 1, at + 1)
    ]
    if len(found) == 2 and draft.is_mark[found[0]] and draft.is_mark[found[1]]:
        following = next((at for at in draft.nodes if at > found[1]), found[1])
        draft.need_any("punctuation", (found[0], following), found[1:])
        draft.need("punctuation", found[1], found[0])


def states(draft: Draft) -> None:
    """In "a Loveland, Colorado, dog", the state goes with both its commas."""
    for first in (at + 1 for at in draft.nodes if draft.upos[at] == "PROPN" and draft.heads[at] > at + 2):
        second = draft.find((",",), first + 1) if draft.words[first] == "," else None
        modifies = draft.relations[first - 1] in ("compound", "nmod")
        if (
            modifies
            and second
            and draft.heads[first - 1] > second
            and {*draft.upos[first + 1 : second]} == {"PROPN"}
        ):
            draft.tie("punctuation", range(first, second + 1))


def pairs(draft: Draft) -> None:
    for found in draft.enclosures:
        name = "paired-quotation-marks" if found.is_quotation else "paired-brackets"
        ends = [mark for mark in (found.opener, found.closer) if mark is not None]
        inside = draft.nodes_inside(found)
        if not ends:
            continue
        if len(ends) == 1:  # its partner is in another sentence, which keeps its own
            draft.need_any(name, (), ends)
        draft.tie(name, ends)
        draft.need_any(name, ends[:1], inside)
        if not found.is_quotation or (len(ends) == 2 and len(inside) <= _SHORT_QUOTATION):
            draft.tie(name, inside)
        for index in found.inside if len(ends) == 2 else ():
            if draft.is_mark[index] and draft.words[index] in "!?" and index != final_stop(draft.sentence):
                draft.need(name, index, ends[0])
        for index in inside:
            if draft.heads[index] not in found.inside or index in draft.main_clauses:
                draft.need(name, index, ends[0])


def emphasis(draft: Draft) -> None:
    """What Markdown's marks stress stays or goes whole, with them."""
    tokens = draft.sentence.tokens
    for found in _EMPHASIS.finditer(draft.sentence.text):
        stressed = [
            at for at, token in enumerate(tokens) if token.end > found.start() and token.start < found.end()
        ]
        draft.tie("punctuation", stressed)


def whole_quotations(draft: Draft) -> None:
    for found in draft.enclosures:
        words = draft.nodes_inside(found)
        if found.is_quotation and words:
            ends = [mark for mark in (found.opener, found.closer) if mark is not None]
            draft.tie("whole-quotation", [*ends, *range(words[0], words[-1] + 1)])
            if len(ends) < 2 or found.is_reopened:
                draft.need_any("whole-quotation", (), words[:1])


RULES = (
    marks,
    split_titles,
    questions,
    interruptions,
    inner_asides,
    asides_after_subjects,
    breaks,
    semicolons,
    dashes,
    states,
    pairs,
    emphasis,
)

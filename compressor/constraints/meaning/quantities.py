"""A number that stays keeps its unit, its scale and its bound."""

import re
from itertools import takewhile

from compressor.constraints.draft import Draft

_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
_DECADE = re.compile(r"\d+0s|teens|(twen|thir|for|fif|six|seven|eigh|nine)ties")
_FRACTION = re.compile(
    r"(one|two|three|four|five|seven|nine)-(half|(third|quarter|[a-z]+(?<!mon)th)s?)|halfway"
)
_MEASURING = re.compile(r"\w+-(long|old|high|wide|tall|deep)")  # "a two hour-long film"
_FACTORS = frozenset({"twice", "double", "triple", "half", "times"})
_PARTS_OF_A_NUMBER = frozenset({"nummod", "compound", "advmod", "amod", "flat", "det"})


def _is_number(draft: Draft, index: int) -> bool:
    is_amount = draft.upos[index] in ("NUM", "SYM") or draft.listed(index, "amounts")
    return is_amount or draft.is_figure(index) or bool(_FRACTION.fullmatch(draft.words[index]))


def _only_recounts(draft: Draft, index: int) -> bool:
    """The "two" of "the two schools" counts what "the" has already picked out."""
    noun = draft.heads[index]
    is_measure = draft.listed(noun, "units") or draft.listed(noun, "times")
    is_plain = draft.xpos[index] == "CD" and draft.xpos[noun] == "NNS" and not is_measure
    return is_plain and draft.words[index].isalpha() and draft.words[max(index - 1, 0)] == "the"


def numbers(draft: Draft) -> None:
    for index in draft.dependents:
        head, relation = draft.heads[index], draft.relations[index]
        is_measured = _is_number(draft, head) or (draft.has(head, "nummod") and draft.listed(head, "units"))
        is_ordinal = relation == "amod" and _ORDINAL.fullmatch(draft.words[index])
        if relation == "nummod" or is_ordinal or (is_measured and relation in _PARTS_OF_A_NUMBER):
            draft.attach("quantity", index, presumed=_only_recounts(draft, index))
        elif draft.is_set_off(index) and not _is_each(draft, index):
            continue
        elif draft.deprels[index].endswith(":npmod") or (is_measured and _is_rate_or_range(draft, index)):
            draft.attach("quantity", index)  # "two years later", "$5 a day", "5 to 10"
        elif draft.marker(index) == "per" or _is_each(draft, index):
            draft.attach("quantity", index)
        elif relation == "obl" and draft.marker(index) == "to":
            for sibling in draft.children[head]:
                if draft.marker(sibling) == "from" and _is_number(draft, sibling):
                    draft.need("quantity", sibling, index)

    for index in draft.nodes:
        if (
            draft.words[index] == "time"
            and draft.relations[index] in ("obl", "nmod")
            and not draft.marker(index)
        ):
            clocks = [at for at in range(max(0, index - 5), index) if draft.upos[at] == "NUM"]
            draft.need_all("quantity", index, clocks[-1:])  # "local time" is a clock's unit
        if draft.upos[index] == "NUM" or draft.words[index] in ("once", "twice"):
            after = index + 1
            while after < draft.size and (_is_number(draft, after) or draft.listed(after, "units")):
                draft.need("quantity", index, after)
                after += 1
            rate = draft.words[after : after + 1] in (["a"], ["an"], ["per"], ["each"], ["every"])
            if rate and draft.listed(after + 1, "units"):
                draft.need("quantity", index, after + 1)


def neighbours(draft: Draft) -> None:
    """By position: "80 eggs a week", "March 2006" and "117 - 109"."""
    for index in draft.nodes:
        is_period = draft.listed(index + 2, "units") and draft.listed(index + 2, "times")
        is_rate = is_period and draft.words[index + 1] in ("a", "an", "per") and draft.has(index, "nummod")
        if is_rate and draft.find(("ago", "earlier", "later", "before", "after"), index) != index + 3:
            draft.need("quantity", index, index + 2)
        elif is_rate:  # a rate or an interval, but either way not spare
            draft.need("quantity", index + 3, index + 2)
        if draft.upos[index] == "PROPN" and draft.listed(index, "times"):
            dated = takewhile(
                lambda at: draft.upos[at] == "NUM" or draft.words[at] == ",", range(index + 1, draft.size)
            )
            draft.need_all("quantity", index, [at for at in dated if draft.is_year(at)][:1])
        if draft.upos[index : index + 3 : 2] == ["NUM", "NUM"] and draft.words[index + 1] in ("-", "–", "to"):
            draft.tie("quantity", range(index, index + 3))


def changes(draft: Draft) -> None:
    """In "from 72% in 1960 to 51%", the year is that of the first figure."""
    for first in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "from"):
        end = draft.spans[first][1]
        is_figure = _is_number(draft, first) or draft.has(first, "nummod")
        if is_figure and draft.words[end + 1 : end + 2] in (["in"], ["on"], ["last"], ["a"]):
            draft.need("quantity", end + 1, first)
        if is_figure:  # or in "rose to 9% last month from 8% in May", May would date the rise
            times = [at for at in draft.labelled("obl", "nmod") if draft.listed(at, "times")]
            for late in (at for at in times if first < at <= end + 2):
                own = [at for at in times if draft.predicate_over(first) < at < first]
                draft.need_all("quantity", late, own[-1:])
        is_range = draft.words[end + 1 : end + 2] == ["to"] and draft.upos[end + 2 : end + 3] == ["NUM"]
        if is_range and draft.listed(first, "units") and not draft.listed(end + 3, "units"):
            draft.need("quantity", end + 2, first)  # "from three miles to five" has its unit once


def distances(draft: Draft) -> None:
    """By position: "20 km (12 miles) north of the town" is one phrase."""
    for unit in draft.nodes:
        if draft.listed(unit, "units") and draft.has(unit, "nummod") and not draft.listed(unit, "times"):
            after = unit + 1
            if draft.words[after : after + 1] == ["("]:
                after = (draft.find((")",), after) or draft.size) + 1
            if draft.listed(after, "directions") or draft.words[after : after + 1] == ["per"]:
                draft.need("quantity", unit, after)


def factors(draft: Draft) -> None:
    """By position: "twice as likely", "a 10% chance", "his early 20s" and "6- to 9-year-olds"."""
    for index in draft.nodes[:-1]:
        word, after = draft.words[index], index + 1
        if word in _FACTORS and draft.words[after] in ("as", "the", "more", "less", "that", "what"):
            draft.need("quantity", after, index)
        if draft.upos[index] == "NUM" and _MEASURING.fullmatch(draft.words[after]):
            draft.need("quantity", index, after)
        if word in ("early", "mid", "late") and _DECADE.fullmatch(draft.words[after]):
            draft.need("quantity", after, index)
        if draft.listed(index, "percentages") and draft.relations[index] in ("compound", "amod"):
            draft.attach("quantity", index)
        is_open = word.endswith("-") and not draft.is_mark[index] and after + 1 < draft.size
        if is_open and draft.words[after] in ("to", "and", "or"):
            draft.tie("quantity", range(index, after + 2))


def _is_each(draft: Draft, index: int) -> bool:
    is_phrase = draft.relations[index] in ("obl", "nmod")
    return is_phrase and any(draft.words[child] in ("each", "every") for child in draft.children[index])


def _is_rate_or_range(draft: Draft, index: int) -> bool:
    if draft.relations[index] == "conj":
        return _is_number(draft, index)
    return (
        draft.relations[index] == "nmod"
        and draft.marker(index) in ("", "to", "out", "of", "in")
        and (
            draft.marker(index) != "in" or _is_number(draft, index) or draft.upos[draft.heads[index]] == "SYM"
        )
    )


def bounds(draft: Draft) -> None:
    """By position, since parsers attach "up to" and "or more" in many ways."""
    for phrase in draft.phrases("bounds"):
        after = phrase.stop + (draft.words[phrase.stop : phrase.stop + 1] in (["a"], ["an"]))
        for number in (after, phrase.start - 1) if draft.words[phrase.start] in ("or", "and") else (after,):
            if 0 <= number < draft.size and (_is_number(draft, number) or draft.listed(number, "units")):
                for index in phrase:
                    draft.need("quantity", number, index)


RULES = (numbers, neighbours, changes, distances, factors, bounds)

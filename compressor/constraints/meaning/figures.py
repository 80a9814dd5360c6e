"""A count, a measure or a change keeps the words that say what it measures."""

from itertools import islice

from compressor.constraints.draft import Draft
from compressor.constraints.grammar.complements import is_adjunct
from compressor.constraints.narrowing import hold, is_date, is_definite_phrase

_FIELDS = frozenset({"in", "on", "for", "among", "to", "of", "at"})
_SCOPES = frozenset({"in", "across", "throughout", "over", "during"})
_COUNTS = frozenset({"number", "proportion", "percentage", "share"})
_BASES = frozenset({"from", "on", "since", "against", "versus", "compared"})
_PERIODS = frozenset({"week", "month", "season", "year", "decade"})
_ORDINALS = frozenset({"second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"})
_RATES = frozenset({"hourly", "daily", "nightly", "weekly", "monthly", "quarterly", "yearly", "annually"})


def fields_of_counts(draft: Draft) -> None:
    """If 900 storks nested "in Spain", more did elsewhere; a favourite "among men" is only theirs."""
    for phrase in draft.labelled("obl", "nmod"):
        head, marker = draft.heads[phrase], draft.marker(phrase)
        if phrase < head or draft.is_set_off(phrase):
            continue
        clause = draft.clause_of(head)
        # The object of a perfect is a running total: "has killed 40".
        counted = (
            draft.below(clause, "nsubj", "obj") if draft.is_perfect(clause) else draft.below(clause, "nsubj")
        )
        is_counted = any(draft.has(noun, "nummod") for noun in counted)
        is_counted |= any(draft.first_word(noun) in ("all", "every") for noun in draft.below(clause, "obj"))
        is_place = marker == "in" and draft.upos[phrase] == "PROPN" and not draft.listed(phrase, "times")
        if (is_counted and is_place and phrase > clause) or (marker == "among" and draft.has(clause, "cop")):
            draft.need("restriction", clause, phrase)


def scopes_of_figures(draft: Draft) -> None:
    """An audience of nine million "in Spain", or 80 storms "in March", is a part of the whole."""
    for noun in (at for at in draft.labelled("nsubj", "obj", "obl") if _is_statistic(draft, at)):
        for phrase in (*draft.below(draft.heads[noun], "obl"), *draft.below(noun, "nmod")):
            is_named = draft.upos[phrase] == "PROPN" or draft.is_year(phrase)
            is_scope = draft.marker(phrase) in _SCOPES and (is_named or _is_period(draft, phrase))
            if is_scope and phrase > noun and not draft.is_set_off(phrase):
                draft.need("restriction", noun, phrase, presumed=_is_ahead(draft, phrase))


def _is_ahead(draft: Draft, period: int) -> bool:
    """What is planned "over the next five years" is most often the whole plan, and no part of a total."""
    return draft.marker(period) == "over" and any(
        draft.words[at] in ("next", "coming") for at in draft.children[period]
    )


def _is_statistic(draft: Draft, noun: int) -> bool:
    """A count in digits or in millions; a small one in words more often tells of one event."""
    is_large = any(
        draft.words[at][0].isdigit() or draft.listed(at, "amounts") for at in _figures(draft, noun)
    )
    return is_large and not draft.listed(noun, "times") and draft.upos[noun] != "PROPN"


def _figures(draft: Draft, noun: int) -> list[int]:
    return list(filter(draft.is_figure, (noun, *draft.below(noun, "nummod"))))


def reaches(draft: Draft) -> None:
    """Without "worldwide", a count passes for that of the place that the story is about."""
    for adverb in (draft.top(phrase) for phrase in draft.phrases("reaches")):
        figures = [at for at in draft.nodes_before(adverb) if draft.is_figure(at)]
        for figure in figures[-1:]:
            if draft.predicate_over(figure) == draft.predicate_over(adverb):
                draft.need("restriction", figure, adverb)


def counted_sets(draft: Draft) -> None:
    """By position: the number of "deaf" pupils, or of pupils "in huts", is not the number of pupils."""
    for noun in (at for at in draft.labelled("nmod") if draft.xpos[at] == "NNS" and draft.marker(at) == "of"):
        count = draft.heads[noun]
        is_counted = draft.lemmas[count] in _COUNTS and is_definite_phrase(draft, count)
        if is_counted:
            draft.need_all("restriction", noun, draft.below(noun, "amod", "compound"))
        is_narrowed = draft.relations[noun + 1 : noun + 2] == ["case"]
        if is_counted and is_narrowed and not draft.listed(draft.heads[noun + 1], "times"):
            draft.need("restriction", noun, noun + 1)


def measured_changes(draft: Draft) -> None:
    """A rise of 3% "in Europe" or "among men" is no rise of 3% overall."""
    for index, *_ in draft.phrases("percentages"):
        predicate = draft.predicate_over(index)
        measured = draft.heads[index] if draft.relations[index] in ("compound", "amod") else index
        for child in (*draft.children[predicate], *draft.children[measured]):
            is_field = draft.marker(child) in ("in", "among", "for", "over") and not draft.listed(
                child, "times"
            )
            if is_field and draft.relations[child] in ("obl", "nmod"):
                draft.need("restriction", index, child)
            elif draft.relations[child] == "nsubj":
                hold(draft, child, whole=True)
            elif child > index and _is_base(draft, child):
                draft.need("quantity", index, child)


def sizes_of_changes(draft: Draft) -> None:
    """That prices rose is no news without "by 3%", "to $9" or "by a quarter"."""
    for verb, *_ in draft.phrases("verbs_of_amounting"):
        if draft.upos[verb] == "VERB" and not draft.has(verb, "obj"):
            phrases = (at for at in draft.below(verb, "obl") if draft.marker(at) in ("by", "to", "between"))
            draft.need_any("quantity", (verb,), [at for at in phrases if at > verb and _is_size(draft, at)])


def _is_size(draft: Draft, phrase: int) -> bool:
    return (bool(_figures(draft, phrase)) or draft.listed(phrase, "amounts")) and not is_date(draft, phrase)


def _is_base(draft: Draft, phrase: int) -> bool:
    """What a change is measured against: "from last year", "compared with June"."""
    return draft.first_word(phrase) in _BASES and not (
        draft.marker(phrase) == "on" and is_date(draft, phrase)
    )


def caps(draft: Draft) -> None:
    """Two tablets every hour, "up to a maximum of six", are not two every hour."""
    for noun in (at for at in draft.labelled("obl", "nmod") if draft.listed(at, "caps")):
        is_figure = any(map(draft.is_figure, draft.sentence.subtrees[noun]))
        if is_figure and draft.marker(noun) in ("up", "to", "for", "with"):
            draft.need("quantity", draft.predicate_over(noun), noun)


def bases(draft: Draft) -> None:
    """What is so "on a trial basis", or happens "at a lower rate", is not simply so."""
    for noun in (at for at in draft.places("basis", "rate", "pace", first=2) if draft.relations[at] == "obl"):
        is_basis = draft.words[noun] == "basis" and draft.has(noun, "amod", "compound")
        is_basis &= draft.words[noun - 1] not in (*_RATES, "regular")
        if is_basis or draft.xpos[noun - 1] == "JJR":
            draft.attach("restriction", noun)


def dates_of_tallies(draft: Draft) -> None:
    """A figure "as of Monday" may have moved since, also one that is only reported as of then."""
    for start in (at for at in draft.places("as", last=2) if draft.words[at + 1] == "of"):
        if (date := draft.heads[start]) > start:
            for number in filter(draft.is_figure, draft.sentence.subtrees[draft.predicate_over(date)]):
                if date not in draft.sentence.ancestors[number]:
                    draft.need("quantity", number, date)


def compared_figures(draft: Draft) -> None:
    """A figure "compared with 2% in May" needs the figure that is compared, and its own time."""
    for index in draft.places("compared"):
        numbers = filter(draft.is_figure, range(index))
        figures = [at for at in numbers if not draft.listed(draft.heads[at], "times")]
        draft.need_any("quantity", (index,), figures)
        # The other figure is of another time, which the parser may have given to any word.
        times = (at for at in draft.labelled("obl", "nmod") if at > index and draft.listed(at, "times"))
        draft.need_all("quantity", index, islice(times, 1))


def changes_in_part(draft: Draft) -> None:
    """To raise taxes "on the rich" is not to raise taxes, nor are sales "in Europe" all of them."""
    for noun in (at for at in draft.labelled("obj", "nsubj") if draft.xpos[at] == "NNS"):
        verb = draft.heads[noun]
        is_changed = draft.relations[noun] == "obj" or draft.deprels[noun] == "nsubj:pass"
        if draft.has(noun, "nummod") or not draft.listed(
            verb, "changing_verbs" if is_changed else "verbs_of_amounting"
        ):
            continue
        phrases = (*draft.below(noun, "nmod"), *(draft.below(verb, "obl") if is_changed else ()))
        fields = [
            at for at in phrases if at > noun and draft.marker(at) in _FIELDS and not is_adjunct(draft, at)
        ]
        draft.need_all("restriction", noun, [at for at in fields if not draft.is_set_off(at)][:1])
        draft.need_all(
            "restriction", noun, [at for at in draft.below(noun, "compound") if draft.upos[at] == "PROPN"]
        )


def averages(draft: Draft) -> None:
    """The average house "in the old town" is not the average house."""
    for index in draft.labelled("amod", "compound"):
        if draft.words[index] in ("average", "median", "typical"):
            hold(draft, draft.heads[index], whole=True)


def periods_of_sums(draft: Draft) -> None:
    """Sales of $9m "in December", or a fall of 3% "in two days", are not the year's."""
    for index in draft.nodes:
        is_measure = draft.listed(index, "units") and draft.has(index, "nummod")
        if (draft.upos[index] != "SYM" and not is_measure) or draft.listed(index, "times"):
            continue
        predicate = draft.clause_of(index)
        for owner in (index, predicate, *draft.below(predicate, "nsubj", "obj")):
            for phrase in draft.below(owner, "obl", "nmod"):
                if draft.listed(phrase, "times") and draft.marker(phrase) in ("in", "for", "during", "over"):
                    draft.need("restriction", index, phrase, presumed=_is_ahead(draft, phrase))


def periods_of_totals(draft: Draft) -> None:
    """Who has scored three "this year", or "a total of" three "in May", has scored more in all."""
    for counted in draft.labelled("obj", "nsubj"):
        verb = draft.heads[counted]
        is_count = draft.upos[counted] == "NUM" or draft.has(counted, "nummod")
        is_running = is_count and any(draft.words[at] in ("has", "have") for at in draft.below(verb, "aux"))
        if is_running or draft.words[counted] == "total":
            draft.need_all(
                "restriction", counted, [at for at in draft.below(verb, "obl") if draft.listed(at, "times")]
            )


def tallies_in_periods(draft: Draft) -> None:
    """Forty died "on the roads" last year, more elsewhere; the second fire "this year" may be the tenth."""
    for period in (at for at in draft.labelled("obl", "nmod") if draft.lemmas[at] in _PERIODS):
        clause = draft.predicate_over(period)
        if draft.is_set_off(period) or not draft.children[period]:
            continue
        for noun in (clause, *draft.below(clause, "nsubj", "obj")):
            if noun < period and any(draft.words[at] in _ORDINALS for at in draft.below(noun, "amod")):
                draft.need("restriction", noun, period)
            if draft.relations[noun] == "nsubj" and draft.has(noun, "nummod"):
                phrases = [at for at in draft.below(clause, "obl") if clause < at < period]
                draft.need_all("restriction", period, [at for at in phrases if not draft.is_set_off(at)])


def starts_of_tallies(draft: Draft) -> None:
    """A club that has won twice, or two games, "since the coach came" has won more in all."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "since"):
        for tally in draft.below(draft.heads[clause], "obj", "obl", "advmod"):
            is_count = draft.upos[tally] in ("NUM", "SYM") or draft.has(tally, "nummod")
            if is_count or draft.words[tally] in ("once", "twice"):
                draft.need("restriction", tally, clause)


def rates(draft: Draft) -> None:
    """900 meals "daily" are not 900 meals."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in _RATES):
        for number in draft.sentence.subtrees[draft.clause_of(draft.heads[adverb])]:
            if draft.is_figure(number):
                draft.need("quantity", number, adverb)


def bounds_of_counts(draft: Draft) -> None:
    """There were 40 thefts "in 2019", "for the season" or "in Leeds", and more in all."""
    for noun in (at for at in draft.dependents if draft.xpos[at] == "NNS" and not draft.listed(at, "units")):
        if not any(map(draft.is_figure, draft.below(noun, "nummod"))) or is_definite_phrase(draft, noun):
            continue
        verbs = [draft.heads[noun]] if draft.relations[noun] in ("nsubj", "obj") else []
        owners = (noun, *verbs, *(at for at in draft.below(noun, "acl") if not draft.is_set_off(at)))
        for phrase in (at for owner in owners for at in draft.below(owner, "obl", "nmod")):
            is_place = draft.heads[phrase] == noun and draft.upos[phrase] == "PROPN"
            is_place &= draft.marker(phrase) in ("in", "from") and not draft.listed(phrase, "times")
            if is_place or _is_period(draft, phrase):
                draft.need("restriction", noun, phrase)


def _is_period(draft: Draft, phrase: int) -> bool:
    if draft.marker(phrase) == "between":
        return any(draft.listed(at, "times") or draft.is_year(at) for at in draft.sentence.subtrees[phrase])
    is_long = draft.lemmas[phrase] in (*_PERIODS, "quarter") or draft.is_year(phrase)
    return is_long and draft.marker(phrase) in ("in", "for", "during", "over")


def conditions_of_counts(draft: Draft) -> None:
    """If nine were "seriously" hurt, or nine films were made "there", more were in all."""
    for adverb in (at for at in draft.labelled("advmod") if draft.listed(at, "narrowing_adverbs")):
        clause = draft.clause_of(draft.heads[adverb])
        clause = draft.heads[clause] if draft.relations[clause] == "xcomp" else clause
        if any(draft.has(noun, "nummod") for noun in draft.below(clause, "nsubj")):
            draft.attach("restriction", adverb)


RULES = (
    rates,
    fields_of_counts,
    scopes_of_figures,
    reaches,
    counted_sets,
    measured_changes,
    sizes_of_changes,
    caps,
    bases,
    dates_of_tallies,
    compared_figures,
    changes_in_part,
    averages,
    periods_of_sums,
    periods_of_totals,
    tallies_in_periods,
    starts_of_tallies,
    bounds_of_counts,
    conditions_of_counts,
)

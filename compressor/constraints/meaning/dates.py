"""An event keeps the words that set it at another time than the present."""

import re

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.meaning.statements import is_general
from compressor.constraints.narrowing import years_of

_LONG_TIMES = frozenset({"year", "decade", "century"})
_SEASONS = frozenset({"year", "season", "spring", "summer", "autumn", "fall", "winter"})
_PART_OF_YEAR = re.compile(r"\d\d?(st|nd|rd|th)?|start|beginning|middle|end|fall|christmas|easter")
_PARTS_OF_DAYS = frozenset({"day", "morning", "afternoon", "evening", "night"})
_AFTERWARDS = frozenset({"later", "eventually", "subsequently", "ultimately", "finally", "afterwards"})


def former_states(draft: Draft) -> None:
    """Someone who was a spy "in the 1980s" or a thief "in his youth" has been other things since."""
    for phrase in draft.labelled("obl", "advcl"):
        predicate = draft.heads[phrase]
        is_period = draft.listed(phrase, "periods") or draft.is_year(phrase)
        is_bounded = draft.first_word(phrase) in ("when", "before") and not draft.is_set_off(phrase)
        is_period |= is_bounded and draft.upos[predicate] == "ADJ"
        if is_period and draft.has(predicate, "cop") and not is_general(draft, predicate):
            draft.attach("restriction", phrase)


def old_news(draft: Draft) -> None:
    """Without its date, or "last", an old event reads as today's. So does one that someone reports."""
    root = draft.sentence.root
    reported = draft.below(root, "ccomp") if draft.listed(root, "reporting_verbs") else []
    for clause in (root, *reported):
        is_past = not is_general(draft, clause)
        sharing = [at for at in draft.below(clause, "conj") if not draft.has(at, *SUBJECTS)]
        for index in (at for verb in (clause, *sharing) for at in draft.below(verb, "obl", "advmod")):
            words = [draft.lemmas[at] for at in draft.sentence.subtrees[index] if not draft.is_mark[at]]
            is_former = "before" in (words[0], draft.words[index]) and index < clause  # "Before, it said"
            is_former |= words[-1] == "ago" and not _LONG_TIMES.isdisjoint(words)
            is_former |= (words[0] == "last" and words[-1] in _SEASONS) or draft.words[index] == "last"
            is_former |= words[0] == "last" and _is_month(draft, index)
            is_former |= words[:2] == ["early", "this"] and words[-1] in (*_SEASONS, "month")
            if is_former or (is_past and _dates_an_event(draft, index)):
                draft.attach("restriction", index)
            elif is_past and words[0] in ("on", "at", "during", "back"):  # "on his debut in 1974"
                dates = (at for at in draft.below(index, "nmod", "obl") if _is_of_the_past(draft, at))
                draft.need_all("restriction", draft.heads[index], dates)


def dated_occasions(draft: Draft) -> None:
    """What happened "when the mill closed in 1974" or "after the 1974 flood" is old news too."""
    for phrase in (at for at in draft.labelled("advcl", "obl") if draft.first_word(at) in ("when", "after")):
        verb = draft.heads[phrase]
        if draft.relations[verb] in ("xcomp", "advcl") and not draft.is_finite(verb):
            verb = draft.heads[verb]  # "promised to reopen it when she was elected in 2002"
        is_past = any(draft.xpos[at] == "VBD" for at in draft.verb_group(verb))
        has_own = any(_is_of_the_past(draft, at) for at in draft.below(verb, "obl") if at != phrase)
        if is_past and not has_own:
            draft.need_any("restriction", (verb,), years_of(draft, phrase) or _years_ago(draft, phrase))


def _years_ago(draft: Draft, clause: int) -> list[int]:
    inside = (at for at in draft.sentence.subtrees[clause] if draft.predicate_over(at) == clause)
    return [at for at in inside if draft.words[at] == "ago" and draft.lemmas[at - 1] in _LONG_TIMES]


def starting_points(draft: Draft) -> None:
    """A first win "since the cup in 2003" is not the first since the latest cup."""
    for phrase in (at for at in draft.labelled("obl", "nmod") if draft.marker(at) == "since"):
        draft.need_all("restriction", phrase, years_of(draft, phrase)[:1])


def bygone_times(draft: Draft) -> None:
    """What was thought "at the time" may no longer be. When it was said matters in the present tense."""
    for *_, last in draft.phrases("bygone_times"):
        verb = draft.predicate_over(last)
        is_still_claimed = any(is_general(draft, at) for at in draft.below(verb, "ccomp"))
        if last < verb or draft.lemmas[verb] not in ("say", "tell") or is_still_claimed:
            draft.need("restriction", verb, last)


def promised_times(draft: Draft) -> None:
    """That she would resign "before the election" is the whole promise."""
    for phrase in (at for at in draft.labelled("obl") if draft.marker(at) == "before"):
        if any(draft.words[at] in ("will", "would") for at in draft.below(draft.heads[phrase], "aux")):
            draft.attach("restriction", phrase)


def _dates_an_event(draft: Draft, phrase: int) -> bool:
    return _is_of_the_past(draft, phrase) or _is_day_of_month(draft, phrase) or _is_dated_noun(draft, phrase)


def _is_of_the_past(draft: Draft, phrase: int) -> bool:
    is_era = draft.is_year(phrase) or draft.listed(phrase, "eras")
    if is_era and draft.marker(phrase) in ("in", "during", "before"):
        return True
    return _has_year(draft, phrase)


def _is_day_of_month(draft: Draft, date: int) -> bool:
    """News names the past week's days, so "on July 25" is further back."""
    return _is_month(draft, date) and draft.has(date, "nummod")


def _is_month(draft: Draft, index: int) -> bool:
    return _is_named_time(draft, index) and not draft.words[index].endswith("day")


def _is_dated_noun(draft: Draft, noun: int) -> bool:
    """As in "in the 1975 vote" and "at last year's games"."""
    dates = (at for at in draft.children[noun] if at < noun)
    return draft.marker(noun) in ("in", "at", "during") and any(
        draft.is_year(at) or (draft.first_word(at) == "last" and draft.words[at] in _SEASONS) for at in dates
    )


def _is_named_time(draft: Draft, index: int) -> bool:
    """A weekday or a month."""
    return draft.xpos[index] == "NNP" and draft.listed(index, "times")


def _has_year(draft: Draft, date: int) -> bool:
    """As "in March 2011", "on the 9th of May 1994" and "at the end of 1984" have."""
    is_part_of_year = draft.listed(date, "times") or _PART_OF_YEAR.fullmatch(draft.words[date])
    parts = draft.below(date, "nmod", "nummod", "appos", "compound", "flat") if is_part_of_year else ()
    return any(draft.is_year(at) or _has_year(draft, at) for at in parts)


def weekdays(draft: Draft) -> None:
    """Without "June 3, 1989" after it, "on Saturday" is the last Saturday."""
    for date in draft.labelled("appos"):
        if draft.listed(draft.heads[date], "times") and _has_year(draft, date):
            draft.attach("restriction", date)


def days_of_hours(draft: Draft) -> None:
    """Without "Sunday" before it, "at 9 p.m." is tonight."""
    for day in (at - 1 for at in draft.places("at", first=1)):
        if _is_named_time(draft, day) and draft.upos[day + 2 : day + 3] == ["NUM"]:
            draft.need("restriction", day + 2, day)


def days_of_deadlines(draft: Draft) -> None:
    """Without "Friday" after it, "until noon" is today."""
    for phrase in (at for at in draft.labelled("obl") if draft.marker(at) in ("until", "till", "by")):
        after = draft.spans[phrase][1] + 1
        day = after + (draft.words[after : after + 1] == ["on"])
        is_hour = draft.listed(phrase, "times") or draft.words[phrase] in ("noon", "midnight")
        if (is_hour or draft.marker(phrase) != "by") and day < draft.size and _is_named_time(draft, day):
            draft.need("restriction", phrase, day)


def years_of_days(draft: Draft) -> None:
    """Without "of that year", "in May" is the last May."""
    for year in (at for at in draft.labelled("nmod", "obl") if draft.words[at] == "year"):
        before = draft.spans[year][0] - 1
        month = before - (draft.upos[before] == "NUM")
        if month >= 0 and _is_month(draft, month):
            draft.need("restriction", month, year)


def dated_posts(draft: Draft) -> None:
    """Lee, "the mayor in 2001," is not the mayor."""
    for post in (at for at in draft.labelled("appos") if draft.listed(at, "titles")):
        draft.need_all("restriction", post, years_of(draft, post))


def same_days(draft: Draft) -> None:
    """Only the "on Friday" before it says when "that evening" was."""
    for time in (at + 1 for at in draft.places("that", "same", "next", "following", first=1, last=1)):
        if draft.words[time] in _PARTS_OF_DAYS:
            days = [at for at in range(time) if _is_named_time(draft, at)]
            draft.need_all("antecedent", time, days[-1:] or _opening_events(draft, time))


def _opening_events(draft: Draft, time: int) -> list[int]:
    """As in "After the vote, two ministers resigned the same day"."""
    phrases = (at for at in draft.below(draft.sentence.root, "obl", "advcl") if at < draft.sentence.root)
    return [at for at in phrases if at < time and draft.first_word(at) in ("after", "following")]


def youth(draft: Draft) -> None:
    """What someone did "as a teenager" or "at the age of 16" was long ago, wherever that is attached."""
    for noun, *_ in draft.phrases("young_people"):
        if draft.marker(noun) == "as" and draft.relations[noun] in ("obl", "nmod"):
            draft.need("restriction", draft.predicate_over(noun), noun)
    for age in (at for at in draft.places("age") if draft.marker(at) == "at"):
        event = draft.predicate_over(age)
        if any(map(draft.is_figure, draft.children[age])) and not draft.listed(event, "deaths"):
            draft.need("restriction", event, age)


def far_futures(draft: Draft) -> None:
    """What will happen "in 500 years", or could "as soon as 2090", is not about to."""
    for year in (at + 2 for at in draft.places("soon", "early", first=1, last=2)):
        if draft.words[year - 3] == draft.words[year - 1] == "as" and draft.is_year(year):
            draft.need("restriction", draft.predicate_over(year), year)
    for phrase in draft.labelled("obl"):
        is_far = draft.marker(phrase) == "in" and draft.lemmas[phrase] in _LONG_TIMES
        if is_far and draft.has(phrase, "nummod") and "MD" in draft.xpos[: draft.heads[phrase]]:
            draft.attach("restriction", phrase)


def coming_states(draft: Draft) -> None:
    """What "is closed from Monday", or "is void at the end of the year", is not so yet."""
    for phrase in draft.labelled("obl"):
        predicate, marker = draft.heads[phrase], draft.marker(phrase)
        is_state = any(draft.words[at] in ("is", "are") for at in draft.below(predicate, "cop", "aux"))
        is_edge = draft.words[phrase] in ("end", "start", "beginning")
        times = draft.below(phrase, "nmod") if is_edge else [phrase]
        is_time = any(draft.listed(at, "times") or draft.is_year(at) for at in times)
        is_coming = is_edge or marker in ("from", "after") or draft.first_word(phrase) == "next"
        is_state &= draft.xpos[predicate] != "VBG"
        if is_state and is_time and is_coming and not draft.has(phrase, "nummod"):
            draft.attach("restriction", phrase)


def sequels(draft: Draft) -> None:
    """In "in 2004 he was arrested and later jailed", the year is not that of the jailing."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in _AFTERWARDS):
        if draft.relations[verb := draft.heads[adverb]] == "conj":
            for date in draft.below(draft.heads[verb], "obl"):
                if draft.is_year(date) or draft.listed(date, "times"):
                    draft.need_any("restriction", (date, verb), (adverb,))


def later_fates(draft: Draft) -> None:
    """To jail people "who are later cleared" is not to jail people who are cleared."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in _AFTERWARDS):
        clause = draft.heads[adverb]
        if draft.relations[clause] == "acl" and not draft.is_set_off(clause):
            draft.attach("restriction", adverb)


def unreal_times(draft: Draft) -> None:
    """What "could soon" be done cannot yet, and who "would do it again" has done it."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in ("soon", "again")):
        modals = ("could",) if draft.words[adverb] == "soon" else ("would", "'d")
        if any(draft.words[at] in modals for at in draft.below(draft.heads[adverb], "aux")):
            draft.attach("restriction", adverb)


def past_occasions(draft: Draft) -> None:
    """Prices that have risen "before" or "in earlier years" are not rising."""
    for phrase in (
        at for at in draft.labelled("obl", "advmod") if draft.is_perfect(draft.predicate_over(at))
    ):
        is_past = draft.words[phrase] in ("before", "past") and draft.marker(phrase) in ("", "in")
        is_past |= (
            draft.xpos[phrase] == "NNS"
            and draft.words[phrase - 1] in ("previous", "earlier", "past")
            and not draft.has(phrase, "det")
        )
        if is_past:
            draft.need("restriction", draft.predicate_over(phrase), phrase)


def earlier_lives(draft: Draft) -> None:
    """Whoever taught her "before she became a judge" did not teach a judge."""
    for clause in (at for at in draft.labelled("advcl") if draft.marker(at) == "before"):
        if draft.listed(clause, "verbs_of_becoming") and not is_general(draft, draft.heads[clause]):
            draft.attach("restriction", clause)


def lead_times(draft: Draft) -> None:
    """What was seen "two nights before the killing" was not seen at it."""
    for link in (at for at in draft.places("before", first=1) if draft.relations[at] == "case"):
        gap, event = link - 1, draft.heads[link]  # the parser gives the gap to the event or to the verb
        is_measure = draft.deprels[gap] in ("nmod:tmod", "obl:tmod") and draft.listed(gap, "units")
        if is_measure and draft.relations[event] == "obl" and not draft.is_set_off(event):
            draft.need_all("restriction", draft.heads[event], (event, gap))


def earlier_occasions(draft: Draft) -> None:
    """What happened "at the previous election" did not happen at this one."""
    for phrase in draft.labelled("obl"):
        is_earlier = any(draft.listed(at, "earlier_words") for at in draft.below(phrase, "amod"))
        if is_earlier and draft.marker(phrase) in ("at", "in", "on", "during"):
            draft.attach("restriction", phrase)


def first_occasions(draft: Draft) -> None:
    """Who "first" complained of theft went on to complain again, or of something else."""
    for adverb in draft.places("first", first=1):
        if draft.heads[adverb] == adverb + 1 and draft.upos[adverb + 1] == "VERB":
            draft.attach("restriction", adverb)


def states_that_lasted(draft: Draft) -> None:
    """That she still worked there "when the mill closed" says how long it lasted."""
    for verb in (draft.heads[at] for at in draft.labelled("advmod") if draft.words[at] == "still"):
        for clause in draft.below(verb, "advcl"):
            if draft.first_word(clause) == "when":
                draft.attach("restriction", clause)


def eventual_qualities(draft: Draft) -> None:
    """What is "eventually" cheaper is not cheaper yet."""
    for adverb in (at for at in draft.labelled("advmod") if draft.words[at] in _AFTERWARDS):
        if draft.heads[adverb] == adverb + 1 and draft.upos[adverb + 1] == "ADJ":
            draft.attach("restriction", adverb)


RULES = (
    former_states,
    old_news,
    dated_occasions,
    starting_points,
    bygone_times,
    promised_times,
    weekdays,
    days_of_hours,
    days_of_deadlines,
    years_of_days,
    dated_posts,
    same_days,
    youth,
    far_futures,
    coming_states,
    sequels,
    later_fates,
    unreal_times,
    past_occasions,
    earlier_lives,
    lead_times,
    earlier_occasions,
    first_occasions,
    states_that_lasted,
    eventual_qualities,
)

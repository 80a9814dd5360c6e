import math
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from summarizer.briefs import selection
from summarizer.briefs.selection import Need, Option, select

LOSSES = [0.25, 0.5, 1.0, 2.0, 0.75]


def option(sentence, words, value, *, concepts=0, needs=(), tokens=1, **more):
    return Option(
        sentence=sentence,
        keep=(),
        text="",
        words=words,
        tokens=tokens << 2 * sentence,
        concepts=concepts,
        value=value,
        needs=tuple(needs),
        **more,
    )


@st.composite
def option_groups(draw):
    needs = st.builds(Need, st.integers(0, 255), st.booleans(), st.sampled_from([0.5, math.inf]))
    return [
        draw(
            st.lists(
                st.builds(
                    option,
                    st.just(sentence),
                    st.integers(1, 9),
                    st.integers(-4, 24).map(lambda quarters: quarters / 4),
                    concepts=st.integers(0, 31),
                    needs=st.lists(needs, max_size=1),
                    tokens=st.integers(1, 3),
                    sequel=st.sampled_from([0, 0, 0, 4 << 2 * sentence]),
                    nouns=st.integers(0, 31),
                    strangeness=st.sampled_from([(0.0,), (2.0, 1.0, 0.5, 0.25)]),
                    is_teaser=st.booleans(),
                ),
                max_size=3,
            )
        )
        for sentence in range(draw(st.integers(0, 5)))
    ]


def value_of(chosen):
    total = sum(found.value for found in chosen)
    for concept, loss in enumerate(LOSSES):
        total -= loss * max(0, sum(found.concepts >> concept & 1 for found in chosen) - 1)
    total -= selection.TEASER_COST * all(found.is_teaser for found in chosen)
    for at, found in enumerate(chosen):
        said = {concept for earlier in chosen[:at] for concept in range(5) if earlier.concepts >> concept & 1}
        own = {concept for concept in range(5) if found.concepts >> concept & 1}
        if 3 * len(own - said) < len(own):
            return -math.inf
        shared = sum(found.nouns >> concept & 1 for concept in said)
        links = min(shared, 2) + (chosen[at - 1].sentence + 1 == found.sentence)
        total -= found.strangeness[: links + 1][-1] if at else 0
        if found.sequel and not any(later.tokens & found.sequel for later in chosen[at + 1 : at + 2]):
            return -math.inf
        for need in found.needs:
            before = chosen[:at][-1:] if need.is_adjacent else chosen[:at]
            total -= 0 if any(earlier.tokens & need.tokens for earlier in before) else need.cost
    return total


@given(option_groups(), st.integers(1, 25))
def test_the_search_agrees_with_trying_every_choice(groups, budget):
    choices = ([found for found in choice if found] for choice in product(*([None, *g] for g in groups)))
    fitting = [choice for choice in choices if 0 < sum(found.words for found in choice) <= budget]
    values = list(map(value_of, fitting))
    assert [selection.value_of(choice, LOSSES) for choice in fitting] == values
    chosen = select(groups, LOSSES, budget)
    assert (value_of(chosen) if chosen else -math.inf) == max(values, default=-math.inf)
    assert sum(found.words for found in chosen) <= budget
    assert [found.sentence for found in chosen] == sorted({found.sentence for found in chosen})


def test_a_shorter_compression_makes_room_for_another_sentence():
    long, short, other = option(0, 10, 5), option(0, 6, 4), option(1, 4, 2)
    assert select([[long, short], [other]], LOSSES, 10) == (short, other)


def test_repetition_loses_to_something_new():
    first, echo, fresh = option(0, 5, 4, concepts=8), option(1, 5, 3, concepts=9), option(2, 5, 2, concepts=1)
    assert select([[first], [echo], [fresh]], LOSSES, 10) == (first, fresh)


def test_a_sentence_with_nothing_new_is_left_out_though_there_is_room():
    first, copy = option(0, 5, 4, concepts=3), option(1, 5, 3, concepts=3)
    assert select([[first], [copy]], LOSSES, 10) == (first,)


def test_a_search_that_runs_out_of_work_still_fills_the_brief(monkeypatch):
    monkeypatch.setattr(selection, "MOST_STEPS", 0)
    groups = [[option(sentence, 5, 3, concepts=1 | 2 << sentence)] for sentence in range(40)]
    assert len(select(groups, [0.25] * 41, 100)) == 20


def test_a_sentence_that_goes_on_about_something_named_beats_a_stranger():
    costs = {"strangeness": (2, 0.5)}
    first = option(0, 5, 4, concepts=1)
    stranger, related = option(2, 5, 3, nouns=2, **costs), option(3, 5, 2, nouns=1, **costs)
    assert select([[first], [stranger], [related]], LOSSES, 10) == (first, related)
    neighbour = option(1, 5, 2, **costs)
    assert select([[first], [neighbour], [stranger]], LOSSES, 10) == (first, neighbour)


def test_a_teaser_is_no_brief_by_itself():
    teaser, story = option(0, 4, 1, is_teaser=True), option(1, 9, -2)
    assert select([[teaser], [story]], LOSSES, 10) == (story,)
    assert select([[teaser], [story]], LOSSES, 5) == (teaser,)

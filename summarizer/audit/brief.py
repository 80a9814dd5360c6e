"""Why a brief has its sentences and its cuts: found by putting back each cut and each sentence in turn."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from compressor.problem import Problem
from compressor.surface import ELLIPSIS, is_word
from summarizer.audit.text import Layout
from summarizer.briefs.concepts import CONTENT_TAGS
from summarizer.briefs.options import Candidate
from summarizer.briefs.plan import Plan
from summarizer.briefs.selection import Option, value_of
from summarizer.pipeline import Document, Summarizer
from summarizer.redline import pieces_of, stretches, text_of
from summarizer.types import BriefSentence, Summary

_SHOWN_SENTENCES, _SHOWN_WORDS = 3, 4  # of those left out for one reason; the rest have only a position


def brief_lines(layout: Layout, result: Summary) -> Iterator[str]:
    """Only what the audit holds."""
    yield _head(layout, result)
    for part in result.brief.sentences if result.brief else ():
        yield _redline(layout, result, part)


def reason_lines(
    layout: Layout, summarizer: Summarizer, document: Document, result: Summary, title: str | None
) -> Iterator[str]:
    """`result` is what the summarizer makes of the document."""
    plan = summarizer.plan(document, title)
    if result.brief is None or plan.story is None:
        yield from brief_lines(layout, result)
        if result.brief:
            yield layout.field("Choice", f"None was needed: every sentence fits in {plan.budget} words.")
        return
    yield _head(layout, result)
    choice = _Choice(summarizer, document, plan, result.brief.sentences)
    for part, option in zip(result.brief.sentences, choice.chosen, strict=True):
        yield _redline(layout, result, part)
        if part.text != option.text and part.text.endswith(ELLIPSIS):
            yield layout.field("Choice", f"Only a topic: no sentence can stand alone in {plan.budget} words.")
            return
        if salient := choice.salient(option)[: layout.features]:
            yield layout.field("", f"Most salient: {', '.join(salient)}.", hang=2)
        pieces = pieces_of(result.sentences[part.position], part)
        for span in (span for kept, span in stretches(pieces) if not kept):
            if is_word(words := text_of(pieces, span)):
                effect = choice.restoring(option, span)
                yield layout.field("", f"“{words}”: putting it back would {effect}.", hang=2)
    yield layout.field(
        "Choice", f"{choice.words} of {plan.budget} words, with a value of {choice.value:.2f}."
    )
    for number, (reason, positions) in enumerate(choice.left_out().items()):
        named = [_named(document, position) for position in positions[:_SHOWN_SENTENCES]]
        named += map(str, positions[_SHOWN_SENTENCES:])
        yield layout.field("" if number else "Left out", f"{reason}: {', '.join(named)}", hang=2)


class _Choice:
    def __init__(
        self, summarizer: Summarizer, document: Document, plan: Plan, parts: Sequence[BriefSentence]
    ) -> None:
        assert plan.story
        self._summarizer, self._document, self._plan, self._story = summarizer, document, plan, plan.story
        self._problem, self._candidate = cache(self._build_problem), cache(self._build_candidate)
        self.chosen = [self._option(plan.positions.index(part.position), part.keep) for part in parts]
        self.words = sum(option.words for option in self.chosen)
        self.value = value_of(self.chosen, self._story.losses)

    def salient(self, option: Option) -> list[str]:
        tokens = self._story.sources[option.sentence].sentence.tokens
        worth = self._story.worth(option.sentence)[0]
        kept = [at for at, token in enumerate(tokens) if option.keep[at] and token.upos in CONTENT_TAGS]
        return [f"“{tokens[at].text}” {worth[at]:.2f}" for at in sorted(kept, key=lambda at: -worth[at])]

    def restoring(self, option: Option, span: range) -> str:
        """What would come of putting a cut back."""
        keep = tuple(kept or token in span for token, kept in enumerate(option.keep))
        rows = self._candidate(option.sentence).constraints
        broken = (
            row.name
            for row in rows
            if row.penalty is None and row.excess(keep) > 0 >= row.excess(option.keep)
        )
        restored, effects = self._option(option.sentence, keep), []
        if names := " and ".join(dict.fromkeys(broken)):
            effects.append(f"break {names}")
        if (words := self.words + restored.words - option.words) > self._plan.budget:
            effects.append(f"make {words} words (too many)")
        if effects:
            return " and ".join(effects)
        gain = self._gain([restored if other is option else other for other in self.chosen])
        if gain == -math.inf:
            return "repeat the brief, or lean on something that it leaves out"
        if gain <= 0:
            return f"lower the value by {-gain:.2f}"
        return f"raise the value by {gain:.2f}, but the compression model offers no such version"

    def left_out(self) -> dict[str, list[int]]:
        """The positions of the other segments, by their reasons."""
        numbers = {position: number for number, position in enumerate(self._plan.positions)}
        chosen, found = {option.sentence for option in self.chosen}, defaultdict(list)
        for position in range(len(self._document.segments)):
            if position not in numbers:
                found["No sentence"].append(position)
            elif numbers[position] not in chosen:
                found[self._why_not(numbers[position])].append(position)
        return found

    def _why_not(self, number: int) -> str:
        if objection := self._story.objection(number):
            return objection.capitalize()
        if number not in self._plan.shortlist:
            return "No candidate, for its low salience or a subject that no candidate explains"
        options = self._candidate(number).options(self._plan.budget)
        if not options:
            return "No version both fits the budget and can be understood beside the other candidates"
        gains = [
            self._gain(sorted([*self.chosen, option], key=lambda found: found.sentence))
            for option in options
            if self.words + option.words <= self._plan.budget
        ]
        if not gains:
            return "No room, and no brief with it has a higher value"
        if max(gains) == -math.inf:
            return "Repeats the brief, or needs a sentence beside it"
        return "Fits, but costs more than it adds"

    def _gain(self, options: Sequence[Option]) -> float:
        return value_of(options, self._story.losses) - self.value

    def _option(self, number: int, keep: tuple[bool, ...]) -> Option:
        return self._story.option(number, keep, self._problem(number).risks)

    def _build_problem(self, number: int) -> Problem:
        return self._summarizer.problem(self._document, self._plan.positions[number])

    def _build_candidate(self, number: int) -> Candidate:
        solver = self._summarizer.settings.solver
        return Candidate(self._story, number, self._problem(number), self._plan.shortlist, solver)


def _head(layout: Layout, result: Summary) -> str:
    text = result.brief.text if result.brief else "None: the article has no sentence to make one of."
    return layout.field("Brief", text)


def _redline(layout: Layout, result: Summary, part: BriefSentence) -> str:
    return layout.redline(f"  from {part.position}", pieces_of(result.sentences[part.position], part))


def _named(document: Document, position: int) -> str:
    words = document.segments[position].text.split()
    return f"{position} “{' '.join(words[:_SHOWN_WORDS])}{ELLIPSIS * (len(words) > _SHOWN_WORDS)}”"

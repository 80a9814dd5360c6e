"""From a parsed document to its brief."""

import re
from collections.abc import Callable, Sequence
from itertools import chain, groupby

from compressor.compress import Source
from compressor.constraints.judge import MOST_RISK
from compressor.problem import Problem
from compressor.surface import is_word
from compressor.syntax import count_words
from summarizer.briefs.cautions import LITTLE_RISK
from summarizer.briefs.model import SalienceModel
from summarizer.briefs.options import Candidate
from summarizer.briefs.selection import select
from summarizer.briefs.story import Story
from summarizer.briefs.topic import topic
from summarizer.types import Brief, BriefSentence, Segment

CANDIDATES = 10  # for a budget of 40 words or fewer; a larger one gets more in proportion
_GREETING = re.compile(
    r"(?:(?:Good (?:morning|afternoon|evening)|Hello|Hi)(?:,? (?:all|everyone))?(?:,? and welcome.{0,60})?"
    r"|Welcome back|Let['’]s (?:get started|begin)"
    r"|Here(?:['’]s| is| are) (?:the latest|(?:the|today['’]s) top \w+|what you need to know)(?: today)?)[.!]"
)


class Plan:
    """Names its candidates first, so that their problems can be kept when the summary builds them.

    A sentence's number is its place in `story`, and `positions` gives its segment. An article whose sentences
    all fit has no story.
    """

    def __init__(
        self,
        segments: Sequence[Segment],
        sources: Sequence[Source],
        *,
        model: SalienceModel,
        budget: int,
        title: str | None = None,
    ) -> None:
        self._segments, self._sources, self.budget = segments, sources, budget
        self.positions = [at for at, s in enumerate(segments) if s.kind == "sentence" and is_word(s.text)]
        self.story, self._ranked, self.shortlist = None, [], []
        if sum(count_words(segments[at].text) for at in self.positions) > budget:
            while len(self.positions) > 1 and _GREETING.fullmatch(segments[self.positions[0]].text):
                del self.positions[0]  # the story opens after it
            if title is None and segments[0].kind == "heading":
                title = segments[0].text
            told, paragraphs = (
                [sources[at] for at in self.positions],
                [segments[at].paragraph for at in self.positions],
            )
            self.story = story = Story(told, model, title, budget, paragraphs)
            usable = (number for number in range(len(story.sources)) if not story.objection(number))
            self._ranked = sorted(usable, key=lambda number: (number > 0, -story.promise(number)))
            self.shortlist = _shortlist(story, self._ranked, CANDIDATES * max(budget, 40) // 40)
        self.candidates = {self.positions[number] for number in self.shortlist}

    def brief(self, problem_at: Callable[[int], Problem], solver: str = "auto") -> Brief | None:
        """`problem_at` gives the problem, counted in words, of the segment at a position."""
        story = self.story
        if story is None:
            fits = sum(count_words(segment.text) for segment in self._segments) <= self.budget
            return self._uncut(range(len(self._segments)) if fits else self.positions)

        def candidate(number: int, others: Sequence[int], most_risk: float = LITTLE_RISK) -> Candidate:
            return Candidate(story, number, problem_at(self.positions[number]), others, solver, most_risk)

        groups = [candidate(number, self.shortlist).options(self.budget) for number in self.shortlist]
        if self.shortlist[:1] == [0] and not groups[0]:  # a bolder cut beats starting in mid-story
            groups[0] = candidate(0, self.shortlist, MOST_RISK).options(self.budget)[:1]
        chosen = select(groups, story.losses, self.budget)
        # An article may be one long quotation.
        others = (number for number in range(len(story.sources)) if number not in self._ranked)
        parted = (number for number in others if not story.objection(number, in_part=True))
        for number in chain(self._ranked, parted):
            if chosen:
                break
            alone = candidate(number, ()).options(self.budget, fewest=1)
            chosen = select([alone], story.losses, self.budget)
        parts = [BriefSentence(self.positions[o.sentence], o.text, o.keep) for o in chosen]
        if not parts and (phrase := topic(story, self.budget)):
            number, keep, text = phrase
            parts = [BriefSentence(self.positions[number], text, keep)]
        return Brief(" ".join(part.text for part in parts), tuple(parts)) if parts else None

    def _uncut(self, positions: Sequence[int]) -> Brief | None:
        parts = [
            BriefSentence(at, self._segments[at].text, (True,) * len(self._sources[at].sentence))
            for at in positions
        ]
        paragraphs = groupby(parts, key=lambda part: self._segments[part.position].paragraph)
        text = "\n\n".join(" ".join(part.text for part in found) for _, found in paragraphs)
        return Brief(text, tuple(parts)) if parts else None


def _shortlist(story: Story, ranked: Sequence[int], size: int) -> list[int]:
    """The most promising sentences whose subjects the others among them can explain."""
    chosen: set[int] = set()
    for number in ranked:
        tokens = story.sources[number].sentence.tokens
        if all(
            any(at == number or at in chosen for at, _ in reference.antecedents)
            for reference in story.references(number)
            if reference.is_hard and tokens[reference.token].relation == "nsubj"
        ):
            chosen.add(number)
            while story.has_afterthought(number) and number + 1 in ranked:
                chosen.add(number := number + 1)
        if len(chosen) >= size:
            break
    return sorted(chosen)

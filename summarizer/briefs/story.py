"""A document's sentences, with what each word is worth to a brief and what it leans on."""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from compressor.compress import MOST_TOKENS, Source
from compressor.constraints.judge import fault_chance
from compressor.enclosures import quoted_tokens
from compressor.problem import Risks
from compressor.surface import render
from compressor.syntax import Sentence, count_words
from summarizer.briefs.cautions import is_clause
from summarizer.briefs.concepts import CONTENT_TAGS, Concepts, shares_content
from summarizer.briefs.model import SalienceModel
from summarizer.briefs.references import Reference, References
from summarizer.briefs.selection import MOST_LINKING_NOUNS, Need, Option
from summarizer.discourse.afterthoughts import is_afterthought
from summarizer.discourse.roles import reports
from summarizer.segmentation.lexicon import has_stop

# Values are in words and pairs that an editor's highlights are expected to share with the brief.
PAIR_WEIGHT = 3.0
REPEATED_CONTENT = 0.1  # the share of its value that a concept has when it is said again
REPEATED_FUNCTION_WORD = 0.5  # times its own chance, as only common ones come twice
WORD_COST = 0.02
CUT_COST = 0.3  # of any cut, where no judge tells its risk
FAULT_COST = 5.0  # of a cut that is sure to do harm
LOST_SHARE = 0.2  # of the value of the content that is cut, which may be the sentence's point
LOST_FROM_OPENING = 1.0  # in place of that: the opening's details say what and where the story is
STRANGE_COST = 3.5  # of a sentence that cannot be understood after those before it
UNRESOLVED_COSTS = {"speaker": 2.5, "description": 0.6, "role": 0.6}
LATE_COST, EARLY_SENTENCES = 1.0, 8  # a late sentence leans on much that the brief leaves out
OPENING_COST = 2.5  # for each doubling of the position at which a brief starts
NEWS_OPENING = 2.0  # times that, if the opening is the news and no teaser
FRAGMENT_COST = 3.0
TEASER_WORTH = 1.0  # of its nouns; a sentence with less does not say what the story is about
_NOUNS = frozenset({"NOUN", "PROPN"})
_CREDITS = re.compile(r"\b(?:(?:reported|wrote) from [A-Z]|contributed to this)")
_UNFINISHED = re.compile(r"[:,][\s.]*$")
_CLOSERS = {"“": "”", "‘": "’", '"': '"', "'": "'"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
_LONGEST_FRAGMENT = 14  # tokens; a longer sentence without a main verb is more likely misparsed


class Story:
    def __init__(
        self,
        sources: Sequence[Source],
        model: SalienceModel,
        title: str | None,
        budget: int,
        paragraphs: Sequence[int] = (),
    ) -> None:
        self.sources = sources
        self._opening_cost = OPENING_COST * min(1, budget / 40)  # or it would outweigh a short brief
        if _is_news(sources[0].sentence, title):
            self._opening_cost *= NEWS_OPENING
        self._concepts = concepts = Concepts(sources)
        of_stems, of_pairs = model.chances(concepts, title)
        is_content = np.bincount(concepts.stem_of, concepts.is_content) > np.bincount(concepts.stem_of) / 2
        again = np.full(len(of_stems) + len(of_pairs), REPEATED_CONTENT)
        again[: len(of_stems)][~is_content] = REPEATED_FUNCTION_WORD * of_stems[~is_content]
        # Rounded, so that the last bits of a matrix product cannot change a brief.
        values = np.round(np.concatenate([of_stems, PAIR_WEIGHT * of_pairs]), 3)
        self._values: list[float] = values.tolist()
        self.losses: list[float] = (values * (1 - again)).tolist()  # of each concept, when it is repeated

        firsts, seconds = concepts.stem_of[concepts.pair_starts], concepts.stem_of[concepts.pair_starts + 1]
        pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
        self._pairs = dict(zip(pairs, (concepts.pair_of + len(of_stems)).tolist(), strict=True))
        self._starts = [0, *accumulate(len(source.sentence) for source in sources)]
        self._first_words = np.searchsorted(concepts.sentence_of, np.arange(len(sources) + 1)).tolist()
        references = References(sources, paragraphs)
        self.references, self._half_introductions = cache(references.of), references.half_introductions()
        self._stems = cache(self._read_stems)
        self._tagged = cache(self._find_tagged)

    def objection(self, number: int, *, in_part: bool = False) -> str | None:
        """What a sentence is, unless it is a statement with its quotations whole and their speaker named.

        With `in_part`, it may be the first or the last sentence of a longer quotation.
        """
        source = self.sources[number]
        tokens, text = source.sentence.tokens, source.sentence.text
        if len(tokens) > MOST_TOKENS:
            return "too long to solve"
        if _UNFINISHED.search(text):
            return "unfinished"
        if number and text.endswith("?"):  # an opening question may be all that names someone in full
            return "a question"
        if number > EARLY_SENTENCES and _CREDITS.search(text):
            return "a reporter's credit"
        if number + 1 == len(self.sources) and number in self._half_introductions:
            return "a note on the writer"
        is_fragment = len(tokens) <= _LONGEST_FRAGMENT and not is_clause(source.sentence)
        if number and is_fragment and not self.has_afterthought(number - 1):  # "Verdict: False."
            return "short, with no subject or no finite verb"
        unpaired = [found for found in source.enclosures if found.opener is None or found.closer is None]
        if unpaired and not (in_part and len(unpaired) == 1 and _missing_marks(source) != ("", "")):
            return "part of a longer quotation or bracket"
        quoted = quoted_tokens(source.enclosures)
        outside = [token for index, token in enumerate(tokens) if index not in quoted]
        if any(token.upos in ("VERB", "AUX") or (token.upos != "PUNCT" and not quoted) for token in outside):
            return None
        return "a quotation with no speaker"

    def has_afterthought(self, number: int) -> bool:
        """Whether the next sentence takes this one back, says whose claim it is or ends an introduction."""
        if number + 1 == len(self.sources):
            return False
        text, after = (source.sentence.text for source in self.sources[number : number + 2])
        return number in self._half_introductions or is_afterthought(after, before=text)

    def worth(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        """What each token is worth, and what more if the token after it stays too."""
        alone, joined = np.zeros((2, len(self.sources[number].sentence)))
        stems, said = self._stems(number), set()
        for index, stem in stems.items():
            alone[index] = self._values[stem] - (stem in said) * self.losses[stem]
            said.add(stem)
        for left, right in pairwise(stems):
            joined[right - 1] = self._values[self._pairs[stems[left], stems[right]]]
        return alone, joined

    def promise(self, number: int) -> float:
        """Roughly the worth per word of a sentence's better part."""
        best = np.sort(np.add(*self.worth(number)))[-16:]
        return float((best.sum() - self._cost(number)) / (len(best) + 4))

    def option(self, number: int, keep: tuple[bool, ...], risks: Risks | None) -> Option:
        source = self.sources[number]
        stems = [stem for index, stem in self._stems(number).items() if keep[index]]
        covered, value = 0, 0.0
        for concept in (*stems, *(self._pairs[pair] for pair in pairwise(stems) if pair in self._pairs)):
            value += self._values[concept] - (covered >> concept & 1) * self.losses[concept]
            covered |= 1 << concept
        kept = [index for index, stays in enumerate(keep) if stays]
        text = render(source.sentence, keep, source.enclosures)
        if not has_stop(text):  # or it would run into the next sentence
            text = text.rstrip(" ;-–—") + "."
        text = text.join(_missing_marks(source))
        length = count_words(text)
        needs = [
            self._need(number, reference)
            for reference in self.references(number)
            if keep[reference.token]
            and not any(at == number and keep[index] for at, index in reference.antecedents)
        ]
        if number:  # an article's later sentences were not written to open it
            needs.append(
                Need((1 << self._starts[number]) - 1, False, self._opening_cost * math.log2(number + 1))
            )
        nouns = {stem for index, stem in self._tagged(number, _NOUNS) if keep[index]}
        lost = {stem for _, stem in self._tagged(number, CONTENT_TAGS)}.difference(stems)
        share = LOST_SHARE if number else LOST_FROM_OPENING
        value -= share * sum(self._values[stem] for stem in sorted(lost))
        value -= _cost_of_cuts(source.sentence, keep, risks)
        cut_share = 1 - len(kept) / len(keep)
        return Option(
            sentence=number,
            keep=keep,
            text=text,
            words=length,
            tokens=sum(1 << index for index in kept) << self._starts[number],
            concepts=covered,
            value=value - WORD_COST * length - self._cost(number),
            needs=tuple(needs),
            sequel=self._root(number + 1) if self.has_afterthought(number) else 0,
            is_teaser=sum(self._values[stem] for stem in sorted(nouns)) < TEASER_WORTH,
            nouns=sum(1 << stem for stem in nouns),
            strangeness=tuple(
                _strangeness(number, links, cut_share) for links in range(MOST_LINKING_NOUNS + 2)
            ),
        )

    def _root(self, number: int) -> int:
        return 1 << (self._starts[number] + self.sources[number].sentence.root)

    def _cost(self, number: int) -> float:
        lateness = max(0.0, math.log2((number + 1) / EARLY_SENTENCES))
        return LATE_COST * lateness + FRAGMENT_COST * (not is_clause(self.sources[number].sentence))

    def _read_stems(self, number: int) -> dict[int, int]:
        span = slice(self._first_words[number], self._first_words[number + 1])
        indices = (index for _, index in self._concepts.places[span])
        return dict(zip(indices, self._concepts.stem_of[span].tolist(), strict=True))

    def _find_tagged(self, number: int, tags: frozenset[str]) -> list[tuple[int, int]]:
        """The index and the stem of each word with one of these tags."""
        tokens = self.sources[number].sentence.tokens
        return [(index, stem) for index, stem in self._stems(number).items() if tokens[index].upos in tags]

    def _need(self, number: int, reference: Reference) -> Need:
        tokens = sum(1 << (self._starts[at] + index) for at, index in reference.antecedents if at < number)
        return Need(
            tokens, reference.is_adjacent, math.inf if reference.is_hard else UNRESOLVED_COSTS[reference.name]
        )


def _missing_marks(source: Source) -> tuple[str, str]:
    """What must go before and after a sentence that ends or begins a longer quotation."""
    tokens = source.sentence.tokens
    for found in (found for found in source.enclosures if found.is_quotation):
        if found.opener is None and found.closer is not None:
            return _OPENERS.get(tokens[found.closer].text, ""), ""
        if found.opener is not None and found.closer is None:
            return "", _CLOSERS.get(tokens[found.opener].text, "")
    return "", ""


def _is_news(opening: Sentence, title: str | None) -> bool:
    """A teaser seldom shares a word with the title, or says who said it."""
    is_reported = reports(opening, opening.root) and opening.tokens[opening.root].xpos == "VBD"
    return is_reported or (title is not None and shares_content(opening, title))


def cost_of_risk(risk: float) -> float:
    return round(FAULT_COST * fault_chance(risk), 3)


def _cost_of_cuts(sentence: Sentence, keep: Sequence[bool], risks: Risks | None) -> float:
    if risks is None:
        return CUT_COST * sum(before and not after for before, after in pairwise((True, *keep)))
    made = (top for top in risks if keep[sentence.tokens[top].head] and not keep[top])
    return sum(cost_of_risk(risks[top]) for top in made)


def _strangeness(number: int, links: int, cut_share: float) -> float:
    """The expected cost of puzzling a reader with a later sentence. docs/briefs.md has the fit."""
    log_odds = 0.5 * math.log2(number + 1) - 0.75 * links + 1.85 * cut_share - 2
    return round(STRANGE_COST / (1 + math.exp(-log_odds)), 3)

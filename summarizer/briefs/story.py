"""A document's sentences, with what each word is worth to a brief and what it leans on."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from compressor.compress import MOST_TOKENS, Source, word_lengths
from compressor.problem import on_grid
from summarizer.briefs.concepts import Concepts
from summarizer.briefs.model import SalienceModel
from summarizer.briefs.references import Reference, References, is_quoted
from summarizer.briefs.selection import Need, Option

# Values are in words that the highlights are expected to share with the brief.
PAIR_WEIGHT = 1.0
FUNCTION_WORD_WEIGHT = 0.6  # these count each time, since no sentence does without them
WORD_COST = 0.1
CUT_COST = 0.1  # each cut is a chance of a fault
UNRESOLVED_COST = 0.4
LEAD_BONUS = 0.0


class Story:
    def __init__(self, sources: Sequence[Source], model: SalienceModel, title: str | None) -> None:
        self.sources = sources
        concepts = Concepts(sources)
        of_stems, of_pairs = model.chances(concepts, title)
        self.values: list[float] = on_grid(np.concatenate([of_stems, PAIR_WEIGHT * of_pairs])).tolist()
        self.references = cache(References(sources).of)
        self._starts = [0, *accumulate(len(source.sentence) for source in sources)]
        self._stems = {
            place: (stem, is_content)
            for place, stem, is_content in zip(
                concepts.places, concepts.stem_of.tolist(), concepts.is_content.tolist(), strict=True
            )
        }
        firsts, seconds = concepts.stem_of[concepts.pair_starts], concepts.stem_of[concepts.pair_starts + 1]
        pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
        self._pairs = dict(zip(pairs, (concepts.pair_of + len(of_stems)).tolist(), strict=True))

        of_words = of_stems[concepts.stem_of] * np.where(concepts.is_content, 1, FUNCTION_WORD_WEIGHT)
        for side in (0, 1):
            of_words[concepts.pair_starts + side] += PAIR_WEIGHT * of_pairs[concepts.pair_of] / 2
        by_token = np.zeros(self._starts[-1])
        by_token[[self._starts[number] + index for number, index in concepts.places]] = of_words
        self.worth = np.split(by_token, self._starts[1:-1])  # of each token, were it said only once

    def is_usable(self, number: int) -> bool:
        """Whether a sentence states something, with its quotations whole and their speaker named."""
        source = self.sources[number]
        tokens = source.sentence.tokens
        if len(tokens) > MOST_TOKENS or source.sentence.text.endswith(("?", ":")):
            return False
        if any(found.opener is None or found.closer is None for found in source.enclosures):
            return False
        return any(
            token.relation in ("nsubj", "csubj", "expl") and not is_quoted(source, index)
            for index, token in enumerate(tokens)
        )

    def promise(self, number: int) -> float:
        """Roughly the worth per word of a sentence's better part."""
        worth = np.sort(self.worth[number])[::-1]
        return float(worth[:16].sum() / (min(len(worth), 16) + 4))

    def option(self, number: int, keep: tuple[bool, ...]) -> Option:
        kept = [index for index, stays in enumerate(keep) if stays]
        stems = [self._stems[number, index] for index in kept if (number, index) in self._stems]
        covered = {stem for stem, is_content in stems if is_content}
        neighbours = ((a, b) for (a, _), (b, _) in zip(stems, stems[1:], strict=False))
        covered.update(self._pairs[pair] for pair in neighbours if pair in self._pairs)
        words = int(word_lengths(self.sources[number].sentence)[kept].sum())
        cuts = sum(before and not after for before, after in zip((True, *keep), keep, strict=False))
        value = sum(self.values[concept] for concept in covered) - WORD_COST * words - CUT_COST * cuts
        value += FUNCTION_WORD_WEIGHT * sum(self.values[stem] for stem, is_content in stems if not is_content)
        return Option(
            sentence=number,
            keep=keep,
            words=words,
            tokens=sum(1 << index for index in kept) << self._starts[number],
            concepts=sum(1 << concept for concept in covered),
            value=value + LEAD_BONUS * (number == 0),
            needs=tuple(
                self._need(number, reference)
                for reference in self.references(number)
                if keep[reference.token]
                and not any(at == number and keep[index] for at, index in reference.antecedents)
            ),
        )

    def _need(self, number: int, reference: Reference) -> Need:
        tokens = sum(1 << (self._starts[at] + index) for at, index in reference.antecedents if at < number)
        return Need(tokens, reference.is_adjacent, math.inf if reference.is_hard else UNRESOLVED_COST)

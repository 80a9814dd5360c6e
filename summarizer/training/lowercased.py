"""Makes the lossy copy of Google's compression data read like news again, for an encoder that knows case."""

import gzip
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from pathlib import Path

from compressor.learning.alignment import align
from compressor.neural.types import Lesson

_NUMBER, _RARE = "##", "<unk>"
_MOST_TOKENS, _MOST_LOST = 45, 0.08
_TOKEN = re.compile(r"\w+(?:[-.]\w+)*|\S")
_CASED_LINES = 40_000


class Restorer:
    """Gives each word its usual case, and puts a random name or number where one was lost."""

    def __init__(self, news: Sequence[Sequence[str]], other: Iterable[Sequence[str]]) -> None:
        counts: Counter[tuple[str, ...]] = Counter()
        for weight, sentences in ((5, news), (1, other)):
            for tokens in sentences:
                for run in (*zip(tokens[1:]), *pairwise(tokens[1:])):
                    counts[run] += weight
        rising = sorted((count, run) for run, count in counts.items() if count > 1 or len(run) == 1)
        self._usual = {tuple(word.lower() for word in run): run for _, run in rising}
        words = [word for tokens in news for word in tokens[1:]]
        self._stand_ins = {
            _NUMBER: [word for word in words if any(map(str.isdigit, word))],
            _RARE: [word for word in words if word.istitle() and counts[word,] == 5],
        }

    def restore(self, tokens: Sequence[str], chance: random.Random) -> list[str]:
        words = [self._usual.get((word,), (word.title(),))[0] for word in tokens]
        for at, pair in enumerate(pairwise(tokens)):
            if (usual := self._usual.get(pair)) and not any(word.islower() for word in usual):
                words[at : at + 2] = usual
        for at, word in enumerate(tokens):
            if word in self._stand_ins:
                words[at] = chance.choice(self._stand_ins[word])
        return [words[0][:1].upper() + words[0][1:], *words[1:]]


def restored_lessons(
    path: Path, news: Sequence[Sequence[str]], cased_text: Path, *, unseen: Iterable[Sequence[str]]
) -> Iterator[Lesson]:
    """The rows that lost little, but for repeats and for any that opens like a sentence of `unseen`."""
    with gzip.open(cased_text, "rt", encoding="utf-8") as lines:
        restorer = Restorer(news, map(_TOKEN.findall, islice(lines, _CASED_LINES)))
    seen, chance = set(map(_opening, unseen)), random.Random(0)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            tokens, lost = row["tokens"], sum(token in (_NUMBER, _RARE) for token in row["tokens"])
            if len(tokens) > _MOST_TOKENS or lost > _MOST_LOST * len(tokens) or _opening(tokens) in seen:
                continue
            seen.add(_opening(tokens))
            if keep := align(tokens, row["references"][0]):
                yield Lesson(restorer.restore(tokens, chance), [keep])


def _opening(tokens: Sequence[str]) -> tuple[str, ...]:
    return tuple([token.lower() for token in tokens if token.isalpha()][:8])

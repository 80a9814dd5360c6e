"""What a brief can cover, which is word stems and pairs of them, and the evidence about each."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from compressor.compress import Source
from compressor.enclosures import quoted_tokens
from compressor.syntax import ROOT, Sentence
from summarizer.briefs.context import describe_sentences, means
from summarizer.salience import terms

_SUFFIX = re.compile(r"(?<=[a-z]{3})(?:ings?|ed|es|e|ly|(?<![su])s)$|(?<=[a-z]{2})(?:ies|ied|y)$")
_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "PRON", "AUX", "ADP", "DET")
_RELATIONS = ("root", "nsubj", "obj", "obl", "nmod", "compound", "flat", "amod", "appos", "ccomp", "acl")
CONTENT_TAGS = frozenset(_TAGS[:6])
_PERSONAL = frozenset({"i", "we", "you", "my", "our", "your", "me", "us"})

# For a stem or pair: in how many training articles it occurs, and in how many of their highlights too.
Lexicon = Mapping[str, Sequence[int]]


@lru_cache(maxsize=50_000)
def stems(text: str) -> str:
    return " ".join(_SUFFIX.sub("", term) for term in terms(text))


def shares_content(sentence: Sentence, text: str) -> bool:
    content = " ".join(token.text for token in sentence.tokens if token.upos in CONTENT_TAGS)
    return not set(stems(text).split()).isdisjoint(stems(content).split())


class Concepts:
    """A document's words in one row, with the stem of each and the pair that it makes with the next."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.places = [
            (number, index)
            for number, source in enumerate(sources)
            for index, token in enumerate(source.sentence.tokens)
            if stems(token.text)
        ]
        self.tokens = [sources[number].sentence.tokens[index] for number, index in self.places]
        self.sentence_of = np.array([number for number, _ in self.places], np.int64)
        self.is_content = np.array([token.upos in CONTENT_TAGS for token in self.tokens], np.bool_)
        spelled = [stems(token.text) for token in self.tokens]
        self.stems, self.stem_of = _numbered(spelled)
        self.pair_starts = np.flatnonzero(self.sentence_of[1:] == self.sentence_of[:-1])
        self.pairs, self.pair_of = _numbered([f"{spelled[at]} {spelled[at + 1]}" for at in self.pair_starts])
        self.sources = sources
        self._idf = np.array([sources[number].salience.idf[index] for number, index in self.places])
        self._occurrences = self._describe_occurrences()

    def stem_features(self, lexicon: np.ndarray, *, with_context: bool = True) -> np.ndarray:
        """A row for each stem. `lexicon` has the two counts of each."""
        counts = np.bincount(self.stem_of)
        first = np.unique(self.stem_of, return_index=True)[1]
        last = len(self.stem_of) - 1 - np.unique(self.stem_of[::-1], return_index=True)[1]
        early = [np.bincount(self.stem_of, self.sentence_of < limit) for limit in (1, 2, 3, 5, 10)]
        columns = [np.log(counts), counts / len(self.tokens) ** 0.5, np.log1p(first), np.log1p(last)]
        columns += [last / len(self.tokens), np.full(len(counts), np.log(len(self.tokens)))]
        pooled = means(self.stem_of, self._occurrences)
        priors = _priors(lexicon)
        columns += [*np.log1p(early), priors, self._occurrences[first], pooled]
        if with_context:
            columns.append(self._context(first, priors[self.stem_of, 1]))
        return np.column_stack(columns)

    def _context(self, first: np.ndarray, priors: np.ndarray) -> np.ndarray:
        """For each stem: its first sentence, the mean of its sentences, and the kind of article."""
        is_new = self.is_content & (self.sentence_of[first][self.stem_of] == self.sentence_of)
        columns = [is_new, is_new * np.log(np.bincount(self.stem_of)[self.stem_of])]
        columns += [priors * self.is_content, priors * ~self.is_content]
        columns += [np.array([(t.xpos == "VBD", t.lemma in ("say", "tell")) for t in self.tokens])]
        words = np.column_stack([*columns, self._occurrences[:, : len(_TAGS)]])
        weights = self.is_content * np.minimum(self._idf, 5)
        sentences = describe_sentences(self.sentence_of, self.stem_of, weights, words)
        article = np.concatenate([sentences[0], sentences[:4].max(axis=0), words.mean(axis=0)])
        by_word = sentences[self.sentence_of]
        return np.hstack([by_word[first], means(self.stem_of, by_word), np.tile(article, (len(first), 1))])

    def pair_features(self, lexicon: np.ndarray, stem_chances: np.ndarray) -> np.ndarray:
        """A row for each pair, given what is known of its two stems."""
        first = self.pair_starts[np.unique(self.pair_of, return_index=True)[1]]
        chances, counts = stem_chances[self.stem_of], np.bincount(self.stem_of)[self.stem_of]
        context = np.column_stack([self.around(chances * self.is_content), np.log(chances), np.log(counts)])
        words = np.column_stack([context, self._occurrences])
        repeats = np.bincount(self.pair_of)
        columns = [np.log(repeats), repeats / np.minimum(counts[first], counts[first + 1])]
        columns += [np.log1p(first), np.full(len(first), np.log(len(self.tokens)))]
        columns += [np.bincount(self.pair_of, 1 / (2 + self.sentence_of[self.pair_starts]))]
        columns += [np.array([self.places[at + 1][1] - self.places[at][1] > 1 for at in first])]
        pooled = means(self.pair_of, context[self.pair_starts])
        return np.column_stack([*columns, _priors(lexicon), words[first], words[first + 1], pooled])

    def _describe_occurrences(self) -> np.ndarray:
        syntax = []
        quoted = [quoted_tokens(source.enclosures) for source in self.sources]
        for (number, index), token in zip(self.places, self.tokens, strict=True):
            source = self.sources[number]
            syntax.append(
                (
                    _code(_TAGS, token.upos),
                    _code(_RELATIONS, token.relation),
                    source.salience.tf_idf[index],
                    min(len(source.sentence.ancestors[index]), 6),
                    token.head != ROOT and source.sentence.tokens[token.head].head == ROOT,
                    index / len(source.sentence),
                    min(len(token.text), 12),
                    token.text[0].isupper() and index > 0,
                    token.text[0].isdigit(),
                    index in quoted[number],
                    token.text.lower() in _PERSONAL,
                )
            )
        table = np.array(syntax, np.float64)
        tags = np.eye(len(_TAGS) + 1)[table[:, 0].astype(int), :-1]
        relations = np.eye(len(_RELATIONS) + 1)[table[:, 1].astype(int), :-1]
        spread = np.log(np.bincount(self.stem_of))[self.stem_of] * np.minimum(self._idf, 4)
        in_lead = np.bincount(self.stem_of, self.sentence_of < 2)[self.stem_of] > 0
        of_sentence = np.column_stack([table[:, [2, 7, 8, 9, 10]], spread, in_lead * self.is_content])
        place = [np.log1p(self.sentence_of), self.sentence_of == 0, self.sentence_of / len(self.sources)]
        place += [np.log(np.bincount(self.sentence_of)[self.sentence_of])]
        by_sentence = means(self.sentence_of, of_sentence)[self.sentence_of]
        return np.column_stack(
            [tags, relations, table[:, 2:-1], self._idf, *place, by_sentence, self.around(spread)]
        )

    def around(self, values: np.ndarray) -> np.ndarray:
        """For each word, the mean over its sentence and over the words beside it."""
        padded = np.pad(values, 2)
        beside = (padded[:-4] + padded[1:-3] + padded[3:-1] + padded[4:]) / 4
        return np.column_stack([means(self.sentence_of, values[:, None])[self.sentence_of], beside])


def look_up(lexicon: Lexicon, keys: Sequence[str]) -> np.ndarray:
    return np.array([lexicon.get(key, (0, 0)) for key in keys], np.float64).reshape(-1, 2)


def _priors(counts: np.ndarray) -> np.ndarray:
    return np.column_stack([np.log1p(counts[:, 0]), np.log((counts[:, 1] + 0.5) / (counts[:, 0] + 8))])


@lru_cache(maxsize=256)
def _code(choices: tuple[str, ...], value: str) -> int:
    return choices.index(value) if value in choices else len(choices)


def _numbered(keys: Sequence[str]) -> tuple[list[str], np.ndarray]:
    numbers: dict[str, int] = {}
    numbered = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
    return list(numbers), numbered

"""Counts, in parsed text, which prepositions follow each word, and how often nothing does."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from compressor.constraints.draft import SUBJECTS, Draft
from compressor.constraints.grammar.complements import VALENCY_KINDS, is_adjunct, is_passive, phrases_after
from compressor.constraints.word_lists import load_word_lists
from compressor.syntax import Sentence

_FEWEST = 5  # times that a word is seen so
_LEAST_SHARES = {"verbs": 0.35, "nouns": 0.25}  # of the word's uses
_LEAST_OF_SHARE = 0.45  # any noun may have an "of"
_LEAST_LIFT = 4  # against the share among all words of its kind
_LEAST_BARE_SHARE = 0.45


class Valency:
    def __init__(self) -> None:
        self._lists = load_word_lists()
        self._uses: dict[str, Counter[str]] = defaultdict(Counter)  # by kind, then by lemma
        self._followed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by kind and preposition
        self._framed: dict[str, Counter[str]] = defaultdict(Counter)  # by the list that it could enter
        self._bare: dict[str, Counter[str]] = defaultdict(Counter)

    def count(self, sentences: Iterable[Sentence]) -> None:
        for draft in (Draft(sentence, (), self._lists) for sentence in sentences):
            for index in draft.nodes:
                is_head = draft.relations[index] not in ("amod", "compound", "case")
                if is_head and draft.upos[index] in VALENCY_KINDS and draft.lemmas[index].isalpha():
                    self._count_word(draft, index)

    def _count_word(self, draft: Draft, index: int) -> None:
        kind, lemma = VALENCY_KINDS[draft.upos[index]], draft.lemmas[index]
        after = [at for at in phrases_after(draft, index) if not is_adjunct(draft, at)]
        self._uses[kind][lemma] += 1
        for marker in {draft.marker(at) for at in after if not draft.has(at, *SUBJECTS)}:
            self._followed[kind, marker][lemma] += 1
        if kind == "verbs" and lemma != "be" and draft.is_finite(index):
            frame = "complete_passives" if is_passive(draft, index) else "complete_verbs"
            self._framed[frame][lemma] += 1
            self._bare[frame][lemma] += not after and not draft.has(index, "obj", "ccomp", "xcomp")

    def lists(self) -> dict[str, list[str]]:
        found = {
            name: _common(bare, self._framed[name], _LEAST_BARE_SHARE) for name, bare in self._bare.items()
        }
        for (kind, marker), counts in self._followed.items():
            uses = self._uses[kind]
            share = max(_LEAST_SHARES[kind], _LEAST_LIFT * counts.total() / uses.total())
            share = _LEAST_OF_SHARE if (kind, marker) == ("nouns", "of") else share
            if marker.isalpha():
                found[f"{kind}_with_{marker}"] = _common(counts, uses, share)
        return {name: words for name, words in sorted(found.items()) if words}


def _common(counts: Counter[str], uses: Counter[str], share: float) -> list[str]:
    return sorted(word for word, times in counts.items() if times >= max(_FEWEST, share * uses[word]))

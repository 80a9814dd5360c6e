"""The named hard constraints that keep an output grammatical and true to its source."""

from collections.abc import Sequence
from typing import NamedTuple

from compressor.constraints import grammar, meaning
from compressor.constraints.draft import Draft, Need
from compressor.constraints.grammar import clauses, doubts, punctuation
from compressor.constraints.judge import JUDGES, Judge, rule_on
from compressor.constraints.meaning import identity
from compressor.constraints.word_lists import load_word_lists
from compressor.enclosures import Enclosure
from compressor.errors import check_choice
from compressor.problem import Constraint, Risks, requires
from compressor.syntax import Sentence

LEVELS = ("all", "grammar", "none")
QUOTATIONS = ("ellipsis", "whole")
INTRODUCTION = "introduction"

_RULES = {"all": grammar.RULES + meaning.RULES, "grammar": grammar.RULES, "none": ()}


class Passage(NamedTuple):
    sentence: Sentence
    enclosures: Sequence[Enclosure]
    is_opening: bool = False


class Ruling(NamedTuple):
    constraints: tuple[Constraint, ...]
    risks: Risks | None


class Rulebook:
    def __init__(
        self,
        level: str = "all",
        *,
        quotations: str = "ellipsis",
        word_lists: str | None = None,
        judge: str = "fast",
        encoder: str | None = None,
    ) -> None:
        check_choice("constraints", level, LEVELS)
        check_choice("quotations", quotations, QUOTATIONS)
        check_choice("judge", judge, JUDGES)
        self._lists = load_word_lists(word_lists)
        # What a user asks for by name holds at every level.
        self._rules = [*_RULES[level], identity.protected_phrases]
        if quotations == "whole":
            self._rules.append(punctuation.whole_quotations)
        self._judge = Judge(judge, encoder) if level == "all" else None
        self._settings = f"{level}:{quotations}:{self._lists.digest}"

    @property
    def signature(self) -> str:
        return f"{self._settings}:{self._judge.signature}" if self._judge else self._settings

    def constraints(
        self, sentence: Sentence, enclosures: Sequence[Enclosure], *, whole_words: bool = True
    ) -> tuple[Constraint, ...]:
        """The uncut sentence satisfies them all. Words can only be counted if they stay whole."""
        return self.ruling(sentence, enclosures, whole_words=whole_words).constraints

    def ruling(
        self, sentence: Sentence, enclosures: Sequence[Enclosure], *, whole_words: bool = True
    ) -> Ruling:
        return self.rulings([Passage(sentence, enclosures)], whole_words=whole_words)[0]

    def rulings(self, passages: Sequence[Passage], *, whole_words: bool = True) -> list[Ruling]:
        """Faster than one by one, and the same."""
        drafts = self._drafts(passages, whole_words)
        risks = [
            rule_on(draft, self._judge, is_opening=passage.is_opening) if self._judge else None
            for draft, passage in zip(drafts, passages, strict=True)
        ]
        # A doubt is stated first, so that any better name replaces it, and blamed last.
        return [
            Ruling(tuple(sorted(draft.constraints(), key=lambda row: row.name == doubts.NAME)), found)
            for draft, found in zip(drafts, risks, strict=True)
        ]

    def for_later_sentences(
        self, introductions: Sequence[int], roles: Sequence[Need]
    ) -> tuple[Constraint, ...]:
        """Apart from the ruling, which holds in a brief too."""
        needs = [*(((), (index,)) for index in introductions), *roles]
        return tuple(requires(INTRODUCTION, kept, any_of) for kept, any_of in needs if self._judge)

    def draft(
        self, sentence: Sentence, enclosures: Sequence[Enclosure], *, whole_words: bool = True
    ) -> Draft:
        """What the rules state, before the judge has a say."""
        return self._drafts([Passage(sentence, enclosures)], whole_words)[0]

    def _drafts(self, passages: Sequence[Passage], whole_words: bool) -> list[Draft]:
        drafts = [Draft(passage.sentence, passage.enclosures, self._lists) for passage in passages]
        if whole_words and clauses.whole_words not in self._rules:
            Draft.apply([clauses.whole_words], drafts)
        Draft.apply(self._rules, drafts)
        return drafts

"""A sentence as the rules see it, and the constraints that they have stated so far."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from compressor.constraints.word_lists import WordLists, fold
from compressor.enclosures import Enclosure
from compressor.problem import Constraint, requires
from compressor.surface import PAUSES, is_word
from compressor.syntax import ROOT, Sentence

SUBJECTS = ("nsubj", "csubj", "expl")
NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
DASHES = frozenset({"-", "--", "–", "—"})
EDGES = PAUSES | {"(", ")"}  # of an aside
_CLAUSES = frozenset({"root", "ccomp", "xcomp", "advcl", "acl", "parataxis", "csubj"})
_BRACKETS = frozenset({"(", ")", "[", "]", "-lrb-", "-rrb-"})
_YEAR = re.compile(r"(1[5-9]|20)\d\ds?")
_SUM = re.compile(r"[a-z]{1,3}\d[\d.]*(,\d{3}[\d,.]*|m|bn|tn)")
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
SHORT = 20  # tokens, in a sentence with few cuts to choose from

Rule = Callable[["Draft"], None]
Need = tuple[tuple[int, ...], tuple[int, ...]]  # if all of the first stay, so does one of the second


class Draft:
    def __init__(self, sentence: Sentence, enclosures: Sequence[Enclosure], lists: WordLists) -> None:
        tokens = sentence.tokens
        self.sentence, self.enclosures, self.size = sentence, enclosures, len(tokens)
        self.words = [fold(token.text) for token in tokens]
        self.lemmas = [fold(token.lemma) for token in tokens]
        self.heads = [token.head for token in tokens]
        self.deprels = [token.deprel for token in tokens]
        self.relations = [token.relation for token in tokens]
        self.upos = [token.upos for token in tokens]
        self.xpos = [token.xpos for token in tokens]
        self.is_mark = [self._is_mark(index) for index in range(self.size)]
        self.nodes = [index for index in range(self.size) if not self.is_mark[index]]
        self.dependents = [index for index in self.nodes if self.heads[index] != ROOT]
        self.children = [[child for child in found if not self.is_mark[child]] for found in sentence.children]
        self._child_relations = [{self.relations[child] for child in found} for found in self.children]
        self._by_relation: dict[str, list[int]] = {}
        self._by_word: dict[str, list[int]] = {}
        for index in self.nodes:
            self._by_relation.setdefault(self.relations[index], []).append(index)
            self._by_word.setdefault(self.words[index], []).append(index)
        self._markers = {self.heads[at]: self.words[at] for at in reversed(self.labelled("case", "mark"))}
        self._finite = {at for at in self.nodes if self.xpos[at] in FINITE}
        self._finite |= {self.heads[at] for at in self._finite if self.relations[at] in ("aux", "cop")}
        self._found, self.written = lists.find(self.words, self.lemmas), lists.written
        self.protected = lists.protection.find(self.words).union(*self._found.get("protect", ()))
        self._listed = {
            name: {span[0] for span in spans if len(span) == 1} for name, spans in self._found.items()
        }
        self._stated: dict[Need, str] = {}
        self._latest: list[Need] = []  # of the rule that is being applied
        self._presumed: set[Need] = set()
        self._firm: set[Need] = set()
        self.needs: dict[Rule, list[Need]] = {}  # by the rule that stated them

    @staticmethod
    def apply(rules: Iterable[Rule], drafts: Sequence["Draft"]) -> None:
        """Rule by rule, which is a fifth faster than draft by draft: its code stays in the cache."""
        for rule in rules:
            for draft in drafts:
                rule(draft)
                if draft._latest:
                    draft.needs[rule], draft._latest = draft._latest, []

    def need(self, name: str, kept: int, needed: int, *, presumed: bool = False) -> None:
        """If `kept` stays, so does `needed`. Of two names for one constraint, the later one counts.

        What is only `presumed`, from shape or from a counted list, the judge may waive.
        """
        if kept != needed:
            need = (kept,), (needed,)
            self._stated[need] = name
            self._latest.append(need)
            (self._presumed if presumed else self._firm).add(need)

    def need_any(
        self, name: str, kept: Iterable[int], any_of: Iterable[int], *, presumed: bool = False
    ) -> None:
        conditions, choices = tuple(dict.fromkeys(kept)), tuple(dict.fromkeys(any_of))
        if len(conditions) == len(choices) == 1:
            self.need(name, conditions[0], choices[0], presumed=presumed)
        elif choices and set(conditions).isdisjoint(choices):
            self._stated[conditions, choices] = name
            self._latest.append((conditions, choices))

    def need_all(self, name: str, kept: int, needed: Iterable[int], *, presumed: bool = False) -> None:
        for index in needed:
            self.need(name, kept, index, presumed=presumed)

    def attach(self, name: str, dependent: int, *, presumed: bool = False) -> None:
        """The dependent stays as long as its head does."""
        if self.heads[dependent] != ROOT:
            self.need(name, self.heads[dependent], dependent, presumed=presumed)

    def is_attached(self, dependent: int) -> bool:
        return ((self.heads[dependent],), (dependent,)) in self._stated

    def is_bound(self, dependent: int) -> bool:
        """Attached by more than a presumption, so that a later rule need not rename the constraint."""
        return ((self.heads[dependent],), (dependent,)) in self._firm

    def tie(self, name: str, members: Sequence[int]) -> None:
        for at in range(1, len(members)):
            self.need(name, members[at - 1], members[at])
            self.need(name, members[at], members[at - 1])

    @property
    def presumptions(self) -> set[Need]:
        """What no rule states firmly too."""
        return self._presumed - self._firm

    def waive(self, tops: Container[int]) -> None:
        """Lets these phrases go where only a presumption holds them. What needed one now needs its head."""
        weaker: dict[Need, Need] = {}
        for need in sorted(self.presumptions):
            (kept,), (needed,) = need
            top = self.heads[needed] if self.relations[needed] in ("case", "mark") else needed
            while top in tops and kept not in self.sentence.subtrees[top]:
                top = self.heads[top]
                weaker[need] = (kept,), (top,)
        if weaker:
            for (kept_ones, any_of), name in [(now, self._stated.pop(need)) for need, now in weaker.items()]:
                if kept_ones != any_of:
                    self._stated.setdefault((kept_ones, any_of), name)
            self.needs = {rule: [weaker.get(n, n) for n in needs] for rule, needs in self.needs.items()}

    def constraints(self) -> tuple[Constraint, ...]:
        return tuple([requires(name, kept, any_of) for (kept, any_of), name in self._stated.items()])

    def phrases(self, list_name: str) -> list[range]:
        return [span for span in self._found.get(list_name, ()) if not self.is_mark[span[0]]]

    def listed(self, index: int, list_name: str) -> bool:
        return index in self._listed.get(list_name, ())

    def opens(self, index: int, list_name: str) -> bool:
        """Whether an entry of any length starts at a token, as "lead to" does at "led"."""
        return any(phrase[0] == index for phrase in self.phrases(list_name))

    def is_counted(self, index: int, list_name: str) -> bool:
        """Whether the list has the word only because a program counted it."""
        return self.listed(index, list_name) and not self.listed(index, self.written(list_name))

    def labelled(self, *relations: str) -> list[int]:
        found: list[int] = []
        for relation in relations:
            found += self._by_relation.get(relation, ())
        found.sort()
        return found

    def places(self, *words: str, first: int = 0, last: int = 0) -> list[int]:
        """Where these words stand, leaving out as many of the sentence's `first` and `last` words."""
        found = [at for word in words for at in self._by_word.get(word, ())]
        if found and (first or last):
            inner = self.nodes[first : len(self.nodes) - last]
            found = [at for at in found if at in inner]
        return sorted(found)

    def below(self, index: int, *relations: str) -> list[int]:
        """A token's children with these relations."""
        if self._child_relations[index].isdisjoint(relations):
            return []
        return [child for child in self.children[index] if self.relations[child] in relations]

    def child(self, index: int, *relations: str) -> int | None:
        for child in self.children[index]:
            if self.relations[child] in relations:
                return child
        return None

    def has(self, index: int, *relations: str) -> bool:
        return not self._child_relations[index].isdisjoint(relations)

    def has_object(self, verb: int, words: Container[str]) -> bool:
        return any(self.words[at] in words for at in self.below(verb, "obj"))

    def determiners(self, noun: int) -> list[int]:
        return [
            child for child in self.children[noun] if self.deprels[child] in ("det", "nmod:poss", "nummod")
        ]

    def is_owned(self, noun: int) -> bool:
        return any(self.deprels[at] == "nmod:poss" for at in self.children[noun])

    def verb_group(self, predicate: int) -> list[int]:
        return [predicate, *self.below(predicate, "aux", "cop")]

    def marker(self, index: int) -> str:
        """The preposition or subordinator that introduces a phrase."""
        return self._markers.get(index, "")

    def first_word(self, index: int) -> str:
        """Of a token's phrase."""
        return self.words[self.spans[index][0]]

    def find(self, words: Container[str], start: int) -> int | None:
        return next((at for at in range(start, self.size) if self.words[at] in words), None)

    def nodes_before(self, index: int) -> list[int]:
        return self.nodes[: bisect_left(self.nodes, index)]

    def nodes_inside(self, enclosure: Enclosure) -> list[int]:
        return [index for index in enclosure.inside if not self.is_mark[index]]

    def top(self, span: Iterable[int]) -> int:
        """The token of a span that is nearest to the root."""
        return min(span, key=lambda index: (self.is_mark[index], len(self.sentence.ancestors[index])))

    def governor(self, span: Iterable[int]) -> int:
        """The token that a span modifies."""
        top = self.top(span)
        return top if self.heads[top] == ROOT else self.heads[top]

    def is_predicate(self, index: int) -> bool:
        if self.relations[index] == "conj":
            return self.upos[index] == "VERB" or self.has(index, "cop", *SUBJECTS)
        return self.relations[index] in _CLAUSES

    def predicate_over(self, index: int) -> int:
        """The predicate of the clause that a token stands in."""
        return next((above for above in self.sentence.ancestors[index] if self.is_predicate(above)), index)

    def clause_of(self, index: int) -> int:
        """The token itself if it is a predicate, and else the one over it."""
        return index if self.is_predicate(index) else self.predicate_over(index)

    def is_title(self, index: int) -> bool:
        """Whether a word before a name gives the person's office."""
        return (
            self.heads[index] > index
            and self.upos[self.heads[index]] == "PROPN"
            and self.listed(index, "titles")
        )

    def has_own_capital(self, index: int) -> bool:
        """One that it does not owe to opening the sentence."""
        is_national = self.words[index].endswith(("an", "ese", "ish")) or self.listed(index, "nationalities")
        return self.sentence.tokens[index].text[0].isupper() and (index > self.nodes[0] or is_national)

    def in_phrase(self, index: int, list_name: str) -> bool:
        return any(index in phrase and len(phrase) > 1 for phrase in self.phrases(list_name))

    def is_year(self, index: int) -> bool:
        """Or a decade."""
        return bool(_YEAR.fullmatch(self.words[index]))

    def is_figure(self, index: int) -> bool:
        """A number other than a year. The tagger takes a sum such as "N1,500" or "Rs40m" for a name."""
        if self.upos[index] == "NUM":
            return not self.is_year(index)
        return not self.words[index].isalpha() and bool(_SUM.fullmatch(self.words[index]))

    def has_figure(self, index: int) -> bool:
        """Whether it is a figure, or a number counts it."""
        return self.is_figure(index) or self.has(index, "nummod")

    def is_perfect(self, predicate: int) -> bool:
        return any(self.lemmas[at] == "have" for at in self.below(predicate, "aux"))

    def is_finite(self, index: int) -> bool:
        return index in self._finite

    def is_own_clause(self, conjunct: int) -> bool:
        """Whether it is finite by a subject, auxiliary or copula of its own."""
        return self.is_finite(conjunct) and self.has(conjunct, "aux", "cop", *SUBJECTS)

    def is_reflexive(self, index: int) -> bool:
        return self.words[index].endswith(("self", "selves"))

    def is_set_off(self, index: int) -> bool:
        """Whether a comma, dash or bracket parts a phrase from its head."""
        first, last = self.spans[index]
        step, at = (-1, first - 1) if index > self.heads[index] else (1, last + 1)
        while 0 <= at < self.size and self.is_mark[at]:
            if self.words[at] in PAUSES or self.words[at] in _BRACKETS:
                return True
            at += step
        return False

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """The first and last token of each phrase, punctuation aside."""
        first, last = list(range(self.size)), list(range(self.size))
        for index in self.nodes:
            for above in self.sentence.ancestors[index]:
                if index < first[above]:
                    first[above] = index
                elif index > last[above]:
                    last[above] = index
        return list(zip(first, last, strict=True))

    @cached_property
    def asides(self) -> list[list[int]]:
        """The words of each stretch that marks set off from the main verb."""
        edges = [at for at, word in enumerate(self.words) if word in EDGES]
        stretches = (range(left + 1, right) for left, right in pairwise((-1, *edges, self.size)))
        outer = (found for found in stretches if self.sentence.root not in found)
        return [words for found in outer if (words := [at for at in found if not self.is_mark[at]])]

    @cached_property
    def first_conjuncts(self) -> list[int]:
        return list(dict.fromkeys(self.heads[index] for index in self.labelled("conj")))

    @cached_property
    def main_clauses(self) -> list[int]:
        """The root, and the clauses below it that could stand as a sentence in its place."""
        found = [self.sentence.root]
        for head in found:
            found += [child for child in self.children[head] if self._could_stand_alone(child)]
        return found

    def _could_stand_alone(self, index: int) -> bool:
        first = self.spans[index][0]
        return (
            self.relations[index] in ("ccomp", "conj", "parataxis")
            and self.has(index, *SUBJECTS)
            and self.has(self.heads[index], *SUBJECTS)
            and self.is_finite(index)
            and self.marker(index) in ("", "that")
            and not any(tag.startswith("W") for tag in self.xpos[first : first + 2])
            and (self.relations[index] != "parataxis" or not self.listed(index, "reporting_verbs"))
        )

    def _is_mark(self, index: int) -> bool:
        token = self.sentence.tokens[index]
        if (
            is_word(token.text)
            or token.head == ROOT
            or self.sentence.children[index]
            or token.deprel == "case"
        ):
            return False
        return token.text in ("`", "``") or not any(
            unicodedata.category(character)[0] == "S" or character in "%&#@" for character in token.text
        )

"""What the judge sees of a cut: facts about its shape and its words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from compressor.constraints.draft import Draft, Rule
from compressor.constraints.judge.cuts import Cut
from compressor.enclosures import quoted_tokens
from compressor.syntax import ROOT

_SIZES = (1, 2, 3, 4, 6, 9, 13, 20, 30)
_CONTENT = frozenset({"NOUN", "PROPN", "ADJ", "VERB"})
_POINTING = frozenset({"PRP", "PRP$", "DT", "WDT", "WP", "CC", "RB"})  # these may lean on an earlier phrase
_EDGE = "#"


def _size(count: int) -> int:
    return bisect_right(_SIZES, count)


class Describer:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        # The last entry serves for the places before and after the sentence, and above its root.
        self._words, self._lemmas, self._tags, self._deprels = (
            [*column, _EDGE] for column in (draft.words, draft.lemmas, draft.xpos, draft.deprels)
        )
        self._lists = [*draft.lists_of, []]
        self._counts = Counter(draft.lemmas)
        self._quoted = quoted_tokens(draft.enclosures)

    def _places(self, cut: Cut) -> list[int]:
        """The two tokens above the top, the first of its phrase, and the phrase's neighbours, or else -1."""
        draft, (top, first, last) = self._draft, cut
        head = draft.heads[top]
        return [head, draft.heads[head], first, first - 1, last + 1 if last + 1 < draft.size else ROOT]

    def facts(self, cut: Cut, objecting: Sequence[Rule]) -> list[str]:
        """Most come twice: alone, and with the kind of modifier."""
        top = cut.top
        kind = self._deprels[top] + (">" if top > self._draft.heads[top] else "<")
        general = [
            "",
            *self._extent(cut),
            *self._grammar(cut),
            *self._company(top),
            *self._doubts(cut),
            *(f"rule {rule.__name__}" for rule in objecting),
            f"rules {len(objecting)}",
        ]
        return [*general, *[kind + fact for fact in general], *self._wording(cut, kind), *self._echoes(cut)]

    def _extent(self, cut: Cut) -> list[str]:
        draft, (top, first, last) = self._draft, cut
        head = draft.heads[top]
        length, clause = last - first + 1, draft.clause_of(head)
        of_head, of_clause = (
            _size(draft.spans[at][1] - draft.spans[at][0] + 1 - length) for at in (head, clause)
        )
        return [
            f"length {_size(length)}",
            f"share {8 * length // draft.size}",
            f"left {_size(len(draft.nodes) - length)}",
            f"left of head {of_head}",
            f"left of clause {of_clause}",
            f"bare head {self._deprels[head]} {self._determiners(head)} {of_head}",
            f"distance {_size(min(abs(first - head), abs(last - head)))}",
            f"depth {min(len(draft.sentence.ancestors[top]), 6)}",
            f"edges {first == draft.nodes[0]} {last == draft.nodes[-1]}",
            f"clause {self._deprels[clause]}",
            f"clause tag {self._tags[clause]}",
            f"quoted {top in self._quoted}",
        ]

    def _grammar(self, cut: Cut) -> list[str]:
        draft, tags, deprels, top = self._draft, self._tags, self._deprels, cut.top
        head, above, first, before, after = self._places(cut)
        marker, is_set_off, tokens = draft.marker(top), draft.is_set_off(top), draft.sentence.tokens
        return [
            f"tag {tags[top]}",
            f"opening {tags[first]} {tags[first + 1]}",
            f"marker {marker}",
            f"set off {is_set_off}",
            f"set off {is_set_off} {marker}",
            f"determiners {self._determiners(top)}",
            f"capitals {[at > 0 and tokens[at].text[0].isupper() for at in (top, head)]}",
            f"head tag {tags[head]}",
            f"head role {deprels[head]}",
            f"head marker {draft.marker(head)}",
            f"head determiners {self._determiners(head)} {tags[head]}",
            f"role above {deprels[above]}",
            f"tag before {tags[before]}",
            f"tag after {tags[after]}",
            f"seam {tags[before]} {tags[after]}",
            f"role before {deprels[before]}",
            f"role after {deprels[after]}",
        ]

    def _company(self, top: int) -> list[str]:
        draft, deprels = self._draft, self._deprels
        head = draft.heads[top]
        siblings = [at for at in draft.children[head] if at != top]
        between = sum(min(top, head) < at < max(top, head) for at in siblings)
        return [
            f"between {between}",
            f"between {between} {draft.marker(top)} {self._tags[head][:2]}",
            f"beyond {sum((at > top) == (top > head) for at in siblings)}",
            *[f"sibling {deprels[at]} {at > head}" for at in siblings],
            *[f"sibling marker {marker} {at > top}" for at in siblings if (marker := draft.marker(at))],
            *[f"child {deprels[at]}" for at in draft.children[top]],
            *[f"list {name}" for name in self._lists[top]],
            *[f"head list {name}" for name in self._lists[head]],
        ]

    def _doubts(self, cut: Cut) -> list[str]:
        """The parser's rival arcs that cross the cut."""
        (_, first, last), found = cut, []
        for dependent, head, is_bound in self._draft.sentence.rivals:
            if first <= dependent <= last and not first <= head <= last:
                found += [f"rival head {is_bound}", f"rival head {is_bound} {self._tags[head][:2]}"]
            elif first <= head <= last and not first <= dependent <= last:
                found += [f"rival child {is_bound}", f"rival child {self._deprels[dependent]}"]
        return found

    def _wording(self, cut: Cut, kind: str) -> list[str]:
        draft, words, lemmas, top = self._draft, self._words, self._lemmas, cut.top
        head, above, first, before, after = self._places(cut)
        marker, inside = draft.marker(top), range(first, cut.last + 1)
        near = [
            f"word {lemmas[top]}",
            f"head {lemmas[head]}",
            f"before {words[before]}",
            f"after {words[after]}",
        ]
        return [
            *near,
            *[kind + fact for fact in near],
            f"word {lemmas[top]} {marker}",
            f"head {lemmas[head]} {marker}",
            f"pair {lemmas[head]} {lemmas[top]}",
            f"above {lemmas[above]}",
            f"above {lemmas[above]} {marker}",
            f"predicate {lemmas[draft.clause_of(head)]}",
            f"first {words[first]}",
            f"first {words[first]} {words[first + 1]}",
            f"entry {words[before]} {words[first]}",
            f"joined {words[before]} {words[after]}",
            f"suffix {words[top][-3:]}",
            f"head suffix {words[head][-3:]}",
            *[f"beside {words[at]}" for at in draft.below(head, "advmod", "aux", "amod") if at != top],
            *[f"list above {name}" for name in self._lists[above]],
            *{f"has list {name}" for at in inside for name in self._lists[at] if "_with_" not in name},
            *{f"has tag {self._tags[at]}" for at in inside},
        ]

    def _echoes(self, cut: Cut) -> list[str]:
        """Signs that the rest of the sentence refers to the phrase, or is told apart by it."""
        draft, lemmas = self._draft, self._lemmas
        top, first, last = cut
        content = {lemmas[at] for at in range(first, last + 1) if draft.upos[at] in _CONTENT}
        pointing = (at for at in range(last + 1, draft.size) if self._tags[at] in _POINTING)
        return [
            f"said before {not content.isdisjoint(lemmas[:first])}",
            f"said again {not content.isdisjoint(lemmas[last + 1 :])}",
            f"head twice {self._counts[lemmas[draft.heads[top]]] > 1} {self._deprels[top]}",
            *{f"later {self._words[at]} {last - first > 2}" for at in pointing},
        ]

    def _determiners(self, noun: int) -> str:
        found = self._draft.determiners(noun)
        return " ".join(
            [self._words[at] if self._deprels[at] == "det" else self._deprels[at] for at in found]
        )

"""The observed predicates, and which of their atoms hold in a sentence.

Stored weights depend on these values and their bins: add predicates freely, but never change one.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from compressor.enclosures import find_enclosures
from compressor.models.mln.strength import DependencyStrength
from compressor.models.relations import clause_depths, is_verb, label
from compressor.surface import PAUSES, final_stop, is_word
from compressor.syntax import ROOT, Sentence
from compressor.types import Salience

Value = int | str
Facts = dict[str, list[tuple[Value, ...]]]

TOKEN, TEXT, NUMBER = "token", "text", "number"
OBSERVED: dict[str, tuple[str, ...]] = {
    # Huang et al., Table 1
    "word": (TOKEN, TEXT),
    "pos": (TOKEN, TEXT),
    "verb": (TOKEN,),
    "dep": (TOKEN, TOKEN, TEXT),
    "tf": (TOKEN, NUMBER),
    "idf": (TOKEN, NUMBER),
    "cldepth": (TOKEN, NUMBER),
    "depstrength": (TOKEN, TOKEN, NUMBER),
    # What their global formulas need
    "keephead": (TEXT,),
    "simdel": (TEXT,),
    "punctuation": (TOKEN,),
    "span": (TOKEN, TOKEN),
    "pair": (TOKEN, TOKEN),
    "stop": (TOKEN,),
    "alpha": (NUMBER,),
    # Not in the paper
    "lemma": (TOKEN, TEXT),
    "root": (TOKEN,),
    "next": (TOKEN, TOKEN),
    "marker": (TOKEN, TEXT),
    "size": (TOKEN, NUMBER),
    "depth": (TOKEN, NUMBER),
    "place": (TOKEN, NUMBER),
    "edges": (TOKEN, TEXT, TEXT),
    "length": (NUMBER,),
    "share": (NUMBER, NUMBER),
    "chance": (TOKEN, NUMBER),
}

# By universal relation. A complement clause or a conjunct may outlive its head, as when "he said" goes.
_KEEP_HEAD = frozenset(
    {"amod", "det", "advmod", "nummod", "compound", "nmod", "obl", "appos"}
    | {"acl", "advcl", "mark", "cc", "iobj", "expl"}
)
_SIMULTANEOUS = frozenset(
    {"neg", "case", "nsubj", "csubj", "obj", "xcomp", "cop", "aux"}
    | {"fixed", "flat", "compound:prt", "nmod:poss"}
)
_CHANCES = range(0, 100, 5)
_PERCENT_TO_REMOVE = ((30, 60), (20, 45), (10, 35), (5, 30), (0, 0))  # Table 2


def facts_of(sentence: Sentence, salience: Salience, strength: DependencyStrength) -> Facts:
    facts: Facts = defaultdict(list)
    for predicate, *values in (
        *_table_one(sentence, salience, strength),
        *_marks(sentence),
        *_shape(sentence),
    ):
        facts[str(predicate)].append(tuple(values))
    labels = {label(sentence, index): token.relation for index, token in enumerate(sentence.tokens)}
    for predicate, members in (("keephead", _KEEP_HEAD), ("simdel", _SIMULTANEOUS)):
        facts[predicate] = [(name,) for name, general in labels.items() if {name, general} & members]
    words = len(sentence) - len(facts["punctuation"])
    percent = next(percent for least, percent in _PERCENT_TO_REMOVE if words >= least)
    facts["alpha"] = [(-(-words * percent // 100),)]
    facts["length"] = [(_scale(words),)]
    facts["share"] = [(percent, words * percent // 100) for percent in range(10, 100, 10)]
    return facts


def chance_facts(chances: Iterable[float]) -> list[tuple[Value, ...]]:
    """A token has an atom for each percentage that its chance reaches, so that its weights add up."""
    return [(i, least) for i, chance in enumerate(chances) for least in _CHANCES if 100 * chance >= least]


def _scale(count: float) -> int:
    """Bins that widen with the count: three to each fourfold rise."""
    return round(1.5 * math.log2(max(1, count)))


def _table_one(
    sentence: Sentence, salience: Salience, strength: DependencyStrength
) -> Iterator[tuple[Value, ...]]:
    for i, (token, depth) in enumerate(zip(sentence.tokens, clause_depths(sentence), strict=True)):
        yield "word", i, token.text.lower()
        yield "pos", i, token.xpos
        yield "tf", i, _scale(2 * salience.tf[i])
        yield "idf", i, min(int(salience.idf[i]), 8)
        yield "cldepth", i, min(depth, 5)
        if is_verb(sentence, i):
            yield "verb", i
        if token.head != ROOT:
            relation = label(sentence, i)
            yield "dep", token.head, i, relation
            yield (
                "depstrength",
                token.head,
                i,
                _scale(100 * strength.probability(sentence.tokens[token.head], relation)),
            )


def _is_mark(sentence: Sentence, index: int) -> bool:
    return not is_word(sentence.tokens[index].text)


def _marks(sentence: Sentence) -> Iterator[tuple[Value, ...]]:
    """A pause spans the words up to the next pause on either side; a paired mark, those that it encloses."""
    words = [index for index in range(len(sentence)) if not _is_mark(sentence, index)]
    yield from (("punctuation", index) for index in range(len(sentence)) if _is_mark(sentence, index))
    if (stop := final_stop(sentence)) is not None:
        yield "stop", stop
    for found in find_enclosures(sentence):
        ends = [mark for mark in (found.opener, found.closer) if mark is not None]
        yield from (("span", mark, index) for mark in ends for index in words if index in found.inside)
        if len(ends) == 2:
            yield "pair", *ends
    pauses = [-1, *(i for i, token in enumerate(sentence.tokens) if token.text in PAUSES), len(sentence)]
    for before, mark, after in zip(pauses, pauses[1:], pauses[2:], strict=False):
        left, right = ([i for i in words if low < i < high] for low, high in ((before, mark), (mark, after)))
        yield from (("span", mark, index) for index in _set_off(sentence, left, right))


def _set_off(sentence: Sentence, left: list[int], right: list[int]) -> list[int]:
    """Of the stretches beside a pause, the one that hangs lower in the tree is what the pause sets off."""
    if not left or not right:
        return left or right
    left_depth, right_depth = (min(len(sentence.ancestors[i]) for i in side) for side in (left, right))
    if left_depth == right_depth:
        return left + right
    return left if left_depth > right_depth else right


def _shape(sentence: Sentence) -> Iterator[tuple[Value, ...]]:
    tokens = sentence.tokens
    yield "root", sentence.root
    yield from (("next", i - 1, i) for i in range(1, len(tokens)))

    def neighbour(index: int) -> str:
        if not 0 <= index < len(tokens):
            return "edge"
        return "mark" if _is_mark(sentence, index) else "word"

    for i, token in enumerate(tokens):
        phrase = [member for member in sentence.subtrees[i] if not _is_mark(sentence, member)] or [i]
        markers = (
            tokens[c].text.lower()
            for c in sentence.children[i]
            if tokens[c].relation in ("case", "mark", "cc")
        )
        yield "lemma", i, token.lemma.lower()
        yield "marker", i, next(markers, "")
        yield "size", i, _scale(len(phrase))
        yield "depth", i, min(len(sentence.ancestors[i]), 7)
        yield "place", i, 5 * i // len(tokens)
        yield "edges", i, neighbour(phrase[0] - 1), neighbour(phrase[-1] + 1)

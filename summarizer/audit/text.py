"""An explanation as text for a terminal."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from compressor.features.explanation import Feature
from compressor.surface import is_word
from compressor.syntax import ROOT, Sentence, count_words
from compressor.types import SCORE, Compression
from summarizer.audit.explanation import Cut, Explanation
from summarizer.rates import Rates
from summarizer.redline import Piece, pieces_of, stretches, text_of

_MARGIN = 13
_PLACES = 3
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
# Stand-ins for the codes while a line is wrapped, which `printable` keeps out of the text.
_OPEN, _CLOSE = "\x02", "\x03"
_STRUCK, _PLAIN = "\x1b[9;34m", "\x1b[0m"


def printable(text: str) -> str:
    """An article's text must not be able to steer the terminal."""
    return _CONTROL.sub("\ufffd", text)


@dataclass(frozen=True, kw_only=True)
class Layout:
    width: int = 100
    color: bool = False
    features: int = 3  # how many to show in each list

    def field(self, label: str, text: str, *, indent: int = 0, hang: int = 0) -> str:
        return self._wrap(label, printable(text), indent, hang)

    def redline(self, label: str, pieces: Sequence[Piece]) -> str:
        """Deletions are struck through in colour, and marked [-so-] without it."""
        opener, closer = (_OPEN, _CLOSE) if self.color else ("[-", "-]")
        text = ""
        for kept, span in stretches(pieces):
            words = printable(text_of(pieces, span))
            text += pieces[span.start].space + (words if kept else opener + words + closer)

        def strike(found: re.Match[str]) -> str:
            return _STRUCK + re.sub(r"\n *", lambda gap: _PLAIN + gap[0] + _STRUCK, found[1]) + _PLAIN

        return re.sub(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}", strike, self._wrap(label, text, 0, 0))

    def _wrap(self, label: str, text: str, indent: int, hang: int) -> str:
        return textwrap.fill(
            text,
            self.width,
            initial_indent=label.ljust(_MARGIN + indent),
            subsequent_indent=" " * (_MARGIN + indent + hang),
            break_long_words=False,
            break_on_hyphens=False,
        )


def sentence_lines(
    layout: Layout, result: Compression, explanation: Explanation | None, rates: Rates | None
) -> Iterator[str]:
    """Without an explanation, only what the audit holds."""
    pieces = pieces_of(result)
    yield layout.redline("Source", pieces)
    yield layout.field("Output", result.text)
    if result.length and result.status != "verbatim":
        yield layout.field("Rule", _rule(result, rates))
    yield layout.field("Proof", _proof(result))
    if result.status == "verbatim":
        return
    if not result.tokens:
        yield layout.field("Tokens", "No token audit is stored, so the cuts are inferred from the texts.")
        return
    yield from _constraints(layout, result, explanation)
    if explanation:
        if explanation.cuts:
            yield layout.field("Cuts", "What each gained (+) and lost (-):")
        for cut in explanation.cuts:
            yield layout.field("", _cut(cut, pieces, result))
            yield from _weights(layout, cut.weights, merge=explanation.has_features)
        what = "features" if explanation.has_features else "scores (this model names no features)"
        yield layout.field("Features", f"The {what} that weighed most for and against the output:")
        yield from _weights(layout, explanation.weights, merge=explanation.has_features)
    for number, line in enumerate(_tree(result, explanation.sentence if explanation else None)):
        yield ("" if number else "Tree").ljust(_MARGIN) + printable(line)


def _rule(result: Compression, rates: Rates | None) -> str:
    assert result.length
    words, rule = count_words(result.source_text), ""
    if rates and rates.length(words) == result.length:
        start, share = max((rule for rule in rates.rules if rule[0] <= words), default=(1, 1))
        end = min((later - 1 for later, _ in rates.rules if later > words), default=None)
        lengths = (
            f"{start} to {end} words" if end else f"{start} words or more" if start > 1 else "any length"
        )
        rule = f"A sentence of {lengths} keeps at most {100 * float(share):.4g}%. "
    allowed = " to ".join(map(str, sorted({result.length.minimum, result.length.maximum})))
    return f"{rule}Of its {words}, this one may keep {allowed}, and kept {count_words(result.text)}."


def _proof(result: Compression) -> str:
    if result.status == "verbatim":
        return f"Not solved, but left verbatim: {result.reason}."
    score = f"score {result.score:.2f}"
    if result.status == "unproven":
        return f"Not proved optimal: the search ran out at {score}, at most {result.gap:.2f} below the best."
    if result.status == "relaxed":
        return (
            f"Relaxed: no output within the rule satisfies the constraint {result.reason}. "
            f"Proved optimal at the nearest length ({score})."
        )
    return f"Proved optimal: no output within the rule and the constraints beats this one ({score})."


def _constraints(layout: Layout, result: Compression, explanation: Explanation | None) -> Iterator[str]:
    decided: dict[str, dict[bool, list[str]]] = defaultdict(lambda: defaultdict(list))
    for token in result.tokens:
        if token.reason != SCORE and is_word(token.text):
            decided[token.reason][token.kept].append(f"“{token.text}”")

    def holds(name: str) -> str:
        acts = (
            f"{'keeps' if kept else 'deletes'} {' '.join(words)}" for kept, words in decided[name].items()
        )
        return f"{name} {' and '.join(acts)}"

    bound = explanation.bound if explanation else {}
    lines = [
        f"{holds(name)}. Without it: {text}" if name in decided else f"Without {name}: {text}"
        for name, text in bound.items()
    ]
    if rest := "; ".join(holds(name) for name in decided if name not in bound):
        was_tried = explanation and result.status != "unproven"
        lines.append(f"{'Tight, but lifting one alone changes nothing' if was_tried else 'Tight'}: {rest}.")
    for number, line in enumerate(lines or ["None bound."]):
        yield layout.field("" if number else "Constraints", line, hang=2)


def _cut(cut: Cut, pieces: Sequence[Piece], result: Compression) -> str:
    assert result.length
    effects = [f"break {' and '.join(cut.broken)}"] if cut.broken else []
    if cut.restored_length > max(result.length.maximum, count_words(result.text)):
        effects.append(f"make {cut.restored_length} words (too many)")
    if cut.gain is None:
        effects.append("leave the model no valid output")
    else:
        effects.append(f"{'lower' if cut.gain > 0 else 'raise'} the score by {abs(cut.gain):.2f}")
    return f"“{text_of(pieces, cut.tokens)}”: putting it back would {' and '.join(effects)}."


def _weights(layout: Layout, weights: Mapping[Feature, float], *, merge: bool) -> Iterator[str]:
    """The heaviest features. With `merge`, a feature counts once for all the tokens that have it."""
    groups: dict[object, list[Feature]] = defaultdict(list)
    for feature, weight in weights.items():
        if abs(weight) > 1e-6:
            groups[feature.meaning if merge else feature].append(feature)
    totals = [(sum(weights[feature] for feature in found), found) for found in groups.values()]
    totals = sorted((pair for pair in totals if abs(pair[0]) >= 0.005), key=lambda pair: -abs(pair[0]))
    placed = [(total, found) for total, found in totals if found[0].place][: layout.features]
    for total, found in sorted(placed, key=lambda pair: -pair[0]):
        places = " ".join(feature.place for feature in found[:_PLACES])
        more = f" and {len(found) - _PLACES} more" if len(found) > _PLACES else ""
        yield layout.field("", f"{total:+.2f}  {places}{more}: {found[0].meaning}", indent=2, hang=7)
    overall = ", ".join(f"{found[0].meaning} {total:+.2f}" for total, found in totals if not found[0].place)
    if overall and layout.features:
        yield layout.field("", f"Overall: {overall}", indent=2, hang=7)


def _tree(result: Compression, sentence: Sentence | None) -> Iterator[str]:
    heads: Sequence[int | None] = result.heads
    if not heads:
        if sentence is None:
            return
        yield "This model builds none. The source's tree, less the deleted words:"
        heads = [
            next((above for above in chain if result.keep[above]), ROOT) if kept else None
            for chain, kept in zip(sentence.ancestors, result.keep, strict=True)
        ]

    def label(token: int) -> str:
        if sentence is None:
            return result.tokens[token].text
        parsed = sentence.tokens[token]
        return f"{parsed.text} ({parsed.deprel}{'' if parsed.head == heads[token] else ', reattached'})"

    def below(head: int, prefix: str) -> Iterator[str]:
        children = [token for token, its_head in enumerate(heads) if its_head == head]
        for child in children:
            branch, stem = (
                ("", "") if head == ROOT else ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
            )
            yield prefix + branch + label(child)
            yield from below(child, prefix + stem)

    yield from below(ROOT, "")

"""A sentence's redline as HTML. Everything that came from an article is escaped here."""

from html import escape

from markupsafe import Markup

from compressor.types import SCORE, Compression
from summarizer.redline import Piece, pieces_of, stretches

_FAINTEST, _SHADES = 0.3, 4  # most words have some salience, and shading them all would show nothing


def redline(sentence: Compression) -> Markup:
    pieces, parts = pieces_of(sentence), []
    for kept, span in stretches(pieces):
        first, *rest = (pieces[at] for at in span)
        text = _shaded(first) + "".join(piece.space + _shaded(piece) for piece in rest)
        parts.append(first.space + (text if kept else f"<del{_reasons(sentence, span)}>{text}</del>"))
    return Markup("".join(parts))


def _shaded(piece: Piece) -> str:
    text = escape(piece.text, quote=False)
    if piece.salience < _FAINTEST:
        return text
    shade = min(_SHADES, 1 + int(_SHADES * (piece.salience - _FAINTEST) / (1 - _FAINTEST)))
    return f"<span class=s{shade}>{text}</span>"


def _reasons(sentence: Compression, span: range) -> str:
    """A phrase is decided at its head. Where the score chose, the other words only followed."""
    names = dict.fromkeys(token.reason for token in sentence.tokens[span.start : span.stop])
    names = dict.fromkeys([SCORE]) if SCORE in names else names
    return f' title="Deleted by: {escape(", ".join(names))}"' if names else ""


def verdict(sentence: Compression) -> str:
    bounds = sorted({sentence.length.minimum, sentence.length.maximum}) if sentence.length else []
    rule = f"; the rule allows {' to '.join(map(str, bounds))} words" if bounds else ""
    gap = f", within {sentence.gap:.3g} of the best" if sentence.gap else ""
    return f"{sentence.status}{f' ({sentence.reason})' if sentence.reason else ''}{gap}{rule}"

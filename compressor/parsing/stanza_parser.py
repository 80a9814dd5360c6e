"""The Stanza parser. Its trees are Universal Dependencies already."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from compressor.parsing import stanza_model
from compressor.parsing.base import Parser, Span, joined_spans
from compressor.parsing.conversion.words import is_time
from compressor.parsing.spelling import is_inside_word, plain_text, plain_tokens
from compressor.syntax import Sentence, Token

if TYPE_CHECKING:
    from stanza.models.common.doc import Word

# Longer tokens are addresses or noise, and cost memory in every row of their batch.
_MAX_TOKEN_LENGTH = 100


class StanzaParser(Parser):
    name = "stanza"

    def __init__(self, model_dir: Path | None = None) -> None:
        self._pipeline, model = stanza_model.load_pipeline(model_dir)
        import stanza

        self.signature = f"stanza-{'.'.join(stanza.__version__.split('.')[:2])}/{model}"

    def _parse(self, texts: Sequence[str]) -> list[Sentence]:
        plain = [plain_text(text) for text in texts]
        spans = [self._cut(text) for text in plain]
        words = [[text[start:end] for start, end in cut] for text, cut in zip(plain, spans, strict=True)]
        return self._run(texts, spans, words)

    def _parse_tokens(self, rows: Sequence[Sequence[str]]) -> list[Sentence]:
        texts = [" ".join(row) for row in rows]
        return self._run(texts, list(map(joined_spans, rows)), [plain_tokens(list(row)) for row in rows])

    def _cut(self, text: str) -> list[Span]:
        """Stanza only proposes where to cut, so the tokens cover the text whatever it expands to."""
        cuts = {edge for run in re.finditer(r"\S+", text) for edge in run.span()}
        # One text at a time: the tokenizer's padding would let neighbours in a batch sway it.
        for token in self._pipeline(text, processors="tokenize,mwt").iter_tokens():
            parts = [word.text for word in token.words]
            inner = accumulate(map(len, parts[:-1])) if "".join(parts).lower() == token.text.lower() else ()
            edges = (token.start_char + offset for offset in (0, *inner))
            cuts.update(edge for edge in edges if 0 < edge < len(text) and not is_inside_word(text, edge))
        return [(start, end) for start, end in pairwise(sorted(cuts)) if not text[start].isspace()]

    def _run(self, texts: Sequence[str], spans: list[list[Span]], words: list[list[str]]) -> list[Sentence]:
        from stanza import Document

        document = Document(
            [
                [{"id": at, "text": word[:_MAX_TOKEN_LENGTH]} for at, word in enumerate(row, 1)]
                for row in words
            ]
        )
        parsed = self._pipeline(document, processors="pos,lemma,depparse").sentences
        return [
            Sentence(text, tuple(_token(text, *pair) for pair in zip(cut, tree.words, strict=True)))
            for text, cut, tree in zip(texts, spans, parsed, strict=True)
        ]


def _token(text: str, span: Span, word: "Word") -> Token:
    start, end = span
    lemma = word.lemma or word.text
    return Token(
        text[start:end], start, end, lemma, word.upos, word.xpos or "XX", word.head - 1, _label(word)
    )


def _label(word: "Word") -> str:
    if (word.head == 0) != (word.deprel == "root"):  # heads and labels are predicted apart
        return "dep" if word.head else "root"
    relation, _, subtype = word.deprel.partition(":")
    if subtype == "unmarked":  # newer treebanks merge the two subtypes that we keep apart
        return relation + (":tmod" if is_time(word.text, word.lemma or "") else ":npmod")
    return word.deprel

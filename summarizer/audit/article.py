"""The explanation of a whole document, fresh or stored."""

from collections.abc import Iterator
from dataclasses import replace

from compressor.errors import InputError
from summarizer.audit.brief import brief_lines, reason_lines
from summarizer.audit.differences import sentence_difference
from summarizer.audit.explanation import explain
from summarizer.audit.text import Layout, sentence_lines
from summarizer.pipeline import Document, Summarizer
from summarizer.stored import StoredArticle
from summarizer.types import Summary


def fresh_lines(
    layout: Layout, summarizer: Summarizer, document: Document, only: int | None
) -> Iterator[str]:
    sentences = summarizer.summary_of(document).sentences
    for number, position in enumerate(_positions(len(sentences), only)):
        if len(sentences) > 1:
            yield "\n" * (number > 0) + f"Sentence {position}"
        explanation = explain(summarizer.compressor, document.sources[position], sentences[position])
        yield from sentence_lines(layout, sentences[position], explanation, summarizer.rates)


def fresh_brief_lines(layout: Layout, summarizer: Summarizer, document: Document) -> Iterator[str]:
    return reason_lines(layout, summarizer, document, summarizer.summary_with_brief(document), None)


def heading_lines(layout: Layout, article: StoredArticle) -> Iterator[str]:
    yield layout.field("Title", article.title or article.external_id)
    yield layout.field(
        "Stored",
        f"Article {article.article_id}, version {article.version}, document {article.document_id}; "
        f"run {article.run_id} of {article.run_date}; "
        f"{article.source_words} words to {article.summary_words}."
        + " A later result has replaced this one."
        * (not article.is_current),
    )


def stored_lines(
    layout: Layout, stored: Summary, today: tuple[Summarizer, Document] | None, only: int | None
) -> Iterator[str]:
    """A sentence is explained in full only where solving it again gives the stored output."""
    again = today[0].summary_of(today[1]) if today else Summary("", ())
    sources = [sentence.source_text for sentence in again.sentences]
    for position in _positions(len(stored.sentences), only):
        old = stored.sentences[position]
        yield f"\nSentence {position}"
        # Another release may split the text otherwise, which moves the later sentences.
        same = (at for at, source in enumerate(sources) if source == old.source_text)
        at = min(same, key=lambda at: abs(at - position), default=None)
        if today is None or at is None:
            yield from sentence_lines(layout, old, None, None)
            if today:
                yield layout.field("Today", "The text is split otherwise, so only what is stored is shown.")
            continue
        (summarizer, document), new = today, again.sentences[at]
        if new.text == old.text and (new.keep == old.keep or not old.tokens):
            explanation = explain(summarizer.compressor, document.sources[at], new)
            shown = old if old.tokens else replace(old, tokens=new.tokens, heads=new.heads)
            yield from sentence_lines(layout, shown, explanation, summarizer.rates)
            if difference := sentence_difference(old, new, neural=summarizer.is_neural):
                subject, before, now = difference
                yield layout.field("Today", f"The same output, but for its {subject}: {before} is now {now}.")
        else:
            yield from sentence_lines(layout, old, None, summarizer.rates)
            yield layout.field(
                "Today", f"It comes out otherwise, so only what is stored is shown. Now: {new.text}"
            )


def stored_brief_lines(
    layout: Layout, stored: Summary, today: tuple[Summarizer, Document] | None, title: str | None
) -> Iterator[str]:
    """With its reasons only where choosing again gives the stored brief."""
    if today is None:
        yield from brief_lines(layout, stored)
        return
    summarizer, document = today
    again = summarizer.summary_with_brief(document, title)
    if _parts(again) == _parts(stored):
        yield from reason_lines(layout, summarizer, document, again, title)
    else:
        yield from brief_lines(layout, stored)
        now = again.brief.text if again.brief else "none"
        yield layout.field("Today", f"It comes out otherwise, so only what is stored is shown. Now: {now}")


def _parts(summary: Summary) -> list[tuple[int, str]]:
    return [(part.position, part.text) for part in summary.brief.sentences] if summary.brief else []


def _positions(count: int, only: int | None) -> range:
    if only is not None and not 0 <= only < count:
        raise InputError(f"sentence is {only}; this text has the positions 0 to {count - 1}")
    return range(count) if only is None else range(only, only + 1)

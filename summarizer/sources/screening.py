"""From drafts to articles: the checks that are the same for every format."""

import dataclasses
import logging
from collections.abc import Iterable, Iterator
from datetime import datetime

from summarizer.sources.dates import DateError, DateReader
from summarizer.sources.drafts import Draft, Found, Refusal, over_limit
from summarizer.sources.language import foreign_language
from summarizer.sources.lists import Source
from summarizer.sources.names import hide_password, hide_passwords_in_text
from summarizer.sources.records import Article, Entry, Rejection
from summarizer.sources.text import has_words, is_larger, storable

_LONGEST_NAME = 4000  # an id, URL or title

logger = logging.getLogger(__name__)


def screen(found: Iterable[Found], source: Source, dates: DateReader) -> Iterator[Entry]:
    """One entry for each that was found."""
    undated, example = 0, ""
    for draft in found:
        if isinstance(draft, Rejection):
            yield _without_secrets(dataclasses.replace(draft, reason=storable(draft.reason)))
            continue
        if refusal := _objection(draft, source):
            yield _without_secrets(refusal.of(draft))
            continue
        published_at: datetime | None = None
        try:
            published_at = dates.read(draft.date) if draft.date else None
        except DateError as error:
            undated, example = (
                undated + 1,
                example or f"{draft.location}: {hide_passwords_in_text(str(error))}",
            )
        yield _without_secrets(
            Article(
                location=draft.location,
                text=hide_passwords_in_text(draft.text),
                id=draft.id,
                url=draft.url,
                title=draft.title,
                published_at=published_at,
                teaser=draft.teaser,
                rates=source.rates,
                rate=source.rate,
            )
        )
    if undated:
        logger.warning("Articles stored without their date: %s. The first: %s", undated, example)


def _objection(draft: Draft, source: Source) -> Refusal | None:
    if is_larger(draft.text, source.settings.max_article_bytes):
        return over_limit("the article", "max_article_bytes", source.settings)
    if source.settings.language_check and (language := foreign_language(draft.text, draft.title)):
        reason = (
            f"the text seems to be in {language}, not English; if it is English, set --language-check false"
        )
        return Refusal("not_english", reason)
    if not has_words(draft.text):
        reason = "there is a title but no text" if draft.title else "there is no text"
        can_fetch = draft.url and not source.settings.fetch_pages
        return Refusal(
            "empty", f"{reason}; --fetch-pages would read the linked page" if can_fetch else reason
        )
    return None


def _without_secrets(entry: Entry) -> Entry:
    return dataclasses.replace(
        entry,
        id=entry.id and hide_password(entry.id[:_LONGEST_NAME]),
        url=entry.url and hide_password(entry.url[:_LONGEST_NAME]),
        title=entry.title and hide_passwords_in_text(entry.title)[:_LONGEST_NAME],
    )

"""Reading articles from files, folders, globs, URLs and lists of these."""

from summarizer.sources.lists import list_sources
from summarizer.sources.names import SAMPLE_FEED, hide_password, source_name
from summarizer.sources.reading import read_source, read_sources
from summarizer.sources.records import Article, Entry, Rejection
from summarizer.sources.settings import SourceSettings

__all__ = [
    "SAMPLE_FEED",
    "Article",
    "Entry",
    "Rejection",
    "SourceSettings",
    "hide_password",
    "list_sources",
    "read_source",
    "read_sources",
    "source_name",
]

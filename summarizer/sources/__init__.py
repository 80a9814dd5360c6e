"""Reading articles from files and folders."""

from summarizer.sources.names import SAMPLE_FEED, hide_password, source_name
from summarizer.sources.reading import read_source
from summarizer.sources.records import Article, Entry, Rejection

__all__ = ["SAMPLE_FEED", "Article", "Entry", "Rejection", "hide_password", "read_source", "source_name"]

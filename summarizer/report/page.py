"""The page. Its first articles are plain HTML; the rest are compressed, and its script unpacks them."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

import jinja2
from markupsafe import Markup

from compressor import __version__
from summarizer.export import opening_words, web_address
from summarizer.report import markup, plots
from summarizer.stored import AuditedArticle, RunLog, RunStatistics

PAGE_SIZE = 50
_DATA = Path(__file__).parent / "data"


def stamp_of(run: RunLog) -> str:
    """A line near the top of the report that tells which run it shows, and how far that run had got."""
    return f'<meta name="bluepencil-run" content="{run.run_id} {run.started_at} {run.status} {run.articles}">'


def write_report(
    file: TextIO, run: RunLog, statistics: RunStatistics, articles: Iterable[AuditedArticle]
) -> None:
    """Holds one page of articles in memory at a time."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_DATA),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": "{:,}".format, "web_address": web_address}
    templates.filters |= {
        "opening": opening_words,
        "words": lambda count: f"{count:,} word{'s' * (count != 1)}",
    }
    templates.filters |= {"redline": markup.redline, "verdict": markup.verdict}
    catalogue = _Catalogue(templates.get_template("article.html"))
    pages = catalogue.pages(iter(articles))
    first = next(pages, [])
    script = (_DATA / "report.js").read_text(encoding="utf-8")
    parts = templates.get_template("report.html").generate(
        run=run,
        statistics=statistics,
        version=__version__,
        stamp=Markup(stamp_of(run)),
        style=Markup((_DATA / "report.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        plots=plots.plots_of(statistics),
        page_size=PAGE_SIZE,
        first_page=map(Markup, first),
        packed_pages=map(_pack, chain([first], pages)),
        catalogue=catalogue,
    )
    file.writelines(parts)


class _Catalogue:
    """Renders the articles, and notes what the page's filters need to know of each."""

    def __init__(self, template: jinja2.Template) -> None:
        self._template = template
        self._sources: dict[str, int] = {}
        self._entries: list[tuple[int, int, str]] = []

    def pages(self, articles: Iterator[AuditedArticle]) -> Iterator[list[str]]:
        while page := [self._render(audited) for audited in islice(articles, PAGE_SIZE)]:
            yield page

    def contents(self) -> dict[str, Any]:
        return {"pageSize": PAGE_SIZE, "sources": list(self._sources), "articles": self._entries}

    def _render(self, audited: AuditedArticle) -> str:
        article, result = audited.article, audited.result
        source = self._sources.setdefault(article.source, len(self._sources))
        statuses = sorted({sentence.status for sentence in result.sentences} - {"optimal"})
        self._entries.append((article.document_id, source, " ".join(statuses)))
        return self._template.render(article=article, result=result)


def _pack(page: list[str]) -> str:
    packed = gzip.compress(json.dumps(page, ensure_ascii=False).encode(), compresslevel=6, mtime=0)
    return base64.b64encode(packed).decode()

"""From sources to their entries, in the order given, while those on the web are fetched ahead."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING

from summarizer.sources.lists import Source, list_sources
from summarizer.sources.local import read_local
from summarizer.sources.names import is_url
from summarizer.sources.records import Entry
from summarizer.sources.settings import SourceSettings

if TYPE_CHECKING:
    from concurrent.futures import Future

    from summarizer.sources.web.fetching import Fetched, Fetcher


@dataclass(frozen=True)
class Delivery:
    name: str
    entries: Iterator[Entry]  # to be used up before the next delivery is asked for
    state: str | None = None  # to be stored with the entries, and handed back next time


def read_source(source: str, settings: SourceSettings | None = None) -> Iterator[Entry]:
    """Every input of a source, in a fixed order. Bad input becomes a rejection and never raises."""
    settings = settings or SourceSettings()
    for delivery in read_sources(list_sources([source], settings), settings):
        yield from delivery.entries


def read_sources(
    sources: Sequence[Source],
    settings: SourceSettings,
    *,
    state_of: Callable[[str], str | None] = lambda name: None,
    is_done: Callable[[str], bool] = lambda name: False,
) -> Generator[Delivery, None, None]:
    """A delivery for each source that is not done. A list on the web comes after the feeds that it lists."""
    met: set[str] = set()
    fetcher: Fetcher | None = None

    def start(source: Source) -> "Future[Fetched] | None":
        nonlocal fetcher
        if source.fault or not (is_url(source.location) or source.settings.fetch_pages):
            return None
        if fetcher is None:
            from summarizer.sources.web.fetching import Fetcher

            fetcher = stack.enter_context(Fetcher(settings))
        return fetcher.start(source, state_of(source.name))

    def deliver(sources: Sequence[Source]) -> Iterator[Delivery]:
        waiting = [source for source in sources if source.name not in met and not is_done(source.name)]
        met.update(source.name for source in sources)
        for source, future in [(source, start(source)) for source in waiting]:
            if source.fault:
                yield Delivery(source.name, iter([source.fault.at(source.name, whole_source=True)]))
            elif future is None:
                yield Delivery(source.name, read_local(source))
            else:
                fetched = future.result()
                yield from deliver(fetched.listed)
                yield Delivery(source.name, fetched.entries(), fetched.state)

    with ExitStack() as stack:
        yield from deliver(sources)

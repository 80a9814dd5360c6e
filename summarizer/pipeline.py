"""From a document's text to its summary."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby, islice

from compressor import __version__
from compressor.compress import Compressor, Source, unsolvable, verbatim
from compressor.constraints import Rulebook
from compressor.enclosures import enclosures_of
from compressor.errors import SettingError, check_choice
from compressor.inference import SOLVERS
from compressor.language_model import LanguageModel
from compressor.models import is_neural, load_model, model_path
from compressor.parsing import PARSERS, Parser, load_parser
from compressor.problem import Problem
from compressor.syntax import Sentence, count_words
from compressor.types import Compression, Length
from summarizer.briefs.model import load_salience_model
from summarizer.briefs.plan import Plan
from summarizer.discourse.introductions import with_introductions
from summarizer.rates import load_rates, resolve_rates
from summarizer.salience import Idf, fit_idf, sentence_salience
from summarizer.segmentation import segment
from summarizer.settings import Settings
from summarizer.types import Brief, Segment, Summary

_WARM_UP = "After a long debate, the council voted on Monday to close the old bridge and two nearby roads."


@dataclass(frozen=True)
class Document:
    """A parsed document. There is one source for each segment."""

    segments: Sequence[Segment]
    sources: Sequence[Source]


class Summarizer:
    """Checks its settings at once, and loads each model when it is first needed."""

    def __init__(self, settings: Settings) -> None:
        check_choice("solver", settings.solver, SOLVERS)
        check_choice("parser", settings.parser, PARSERS)
        reads_cuts = settings.judge == "neural" and settings.constraints == "all"
        self.is_neural = is_neural(settings.model) or reads_cuts  # whether torch runs an encoder
        if settings.brief_words < 1:
            raise SettingError(f"brief_words is {settings.brief_words}; give a number of words, 1 or more")
        self.settings = settings
        self.rates = load_rates(resolve_rates(settings.rates, settings.model), settings.rate)
        self._rulebook = Rulebook(
            settings.constraints,
            quotations=settings.quotations,
            word_lists=settings.word_lists,
            judge=settings.judge,
            encoder=settings.encoder,
        )

    @cached_property
    def parser(self) -> Parser:
        return load_parser(self.settings.parser, self.settings.parser_model)

    @cached_property
    def compressor(self) -> Compressor:
        return Compressor(
            model=load_model(self.settings.model, encoder=self.settings.encoder),
            language_model=_language_model(self.settings.language_model),
            rulebook=self._rulebook,
            solver=self.settings.solver,
        )

    @cached_property
    def signature(self) -> str:
        """Everything but the idf that decides an output."""
        parts = {
            "version": __version__,
            "model": f"{model_path(self.settings.model).stem}:{self.compressor.model.signature}",
            "parser": self.parser.signature,
            "lm": self.compressor.language_model.signature,
            "rates": self.rates.signature,
            "constraints": self._rulebook.signature,
            "solver": self.settings.solver,
            "brief": f"{self.settings.brief_words}:{load_salience_model().signature}",
        }
        return "|".join(f"{name}={value}" for name, value in parts.items())

    def warm_up(self) -> None:
        """Load the models and compile the kernels, so that forked workers need not."""
        self.summarize_all([_WARM_UP], fit_idf([]))

    def summarize_all(
        self, texts: Sequence[str], idf: Idf, *, titles: Sequence[str | None] | None = None
    ) -> list[Summary]:
        """Each text's summary, with its brief."""
        pairs = zip(self.read_all(texts, idf), [None] * len(texts) if titles is None else titles, strict=True)
        return [self.summary_with_brief(document, title) for document, title in pairs]

    def read_all(self, texts: Sequence[str], idf: Idf) -> list[Document]:
        segmented = [segment(text) for text in texts]
        parsed = iter(self.parser.parse([piece.text for pieces in segmented for piece in pieces]))
        documents = [
            document_of(
                pieces, sources_of(list(islice(parsed, len(pieces))), [p.paragraph for p in pieces], idf)
            )
            for pieces in segmented
        ]
        # One at a time: a batch decides the last digits of a score, and an article's must be its own.
        return [self.prepare([document])[0] for document in documents]

    def prepare(self, documents: Sequence[Document]) -> list[Document]:
        """Let a neural model read the documents' sentences in batches."""
        pairs = [list(zip(document.segments, document.sources, strict=True)) for document in documents]
        ready = iter(
            self.compressor.prepare([s for found in pairs for p, s in found if p.kind == "sentence"])
        )
        return [
            replace(document, sources=[next(ready) if p.kind == "sentence" else s for p, s in found])
            for document, found in zip(documents, pairs, strict=True)
        ]

    def compress(self, source: Source, length: Length | None = None) -> Compression:
        """Without a length, the rate rules give one."""
        return self.compressor.compress(source, length or self._length(source))

    def summary_of(self, document: Document) -> Summary:
        """The summary alone."""
        return self._summary(document, ())[0]

    def brief_of(self, document: Document, title: str | None = None) -> Brief | None:
        """The brief alone. A document without a sentence has none, unless it fits the budget."""
        plan = self.plan(document, title)
        return self._brief(document, plan, dict(self._problems(document, sorted(plan.candidates))))

    def summary_with_brief(self, document: Document, title: str | None = None) -> Summary:
        plan = self.plan(document, title)
        summary, built = self._summary(document, plan.candidates)
        return replace(summary, brief=self._brief(document, plan, built))

    def _summary(self, document: Document, wanted: Container[int]) -> tuple[Summary, dict[int, Problem]]:
        """With the problems of the `wanted` positions."""
        done, built = {}, {}
        for at, (piece, source) in enumerate(zip(document.segments, document.sources, strict=True)):
            if piece.kind != "sentence":
                done[at] = verbatim(source, piece.kind)
            elif whole := unsolvable(source, self._length(source)):
                done[at] = whole
        positions = range(len(document.sources))
        for at, problem in self._problems(document, [at for at in positions if at not in done]):
            source = document.sources[at]
            done[at] = self.compressor.compress(source, self._length(source), problem=problem)
            if at in wanted:
                built[at] = problem
        sentences = tuple(done[at] for at in positions)
        return Summary(join_paragraphs(document.segments, sentences), sentences), built

    def plan(self, document: Document, title: str | None) -> Plan:
        model, budget = load_salience_model(), self.settings.brief_words
        return Plan(document.segments, document.sources, model=model, budget=budget, title=title)

    def _brief(self, document: Document, plan: Plan, built: Mapping[int, Problem]) -> Brief | None:
        return plan.brief(lambda at: built.get(at) or self.problem(document, at), self.settings.solver)

    def problem(self, document: Document, position: int) -> Problem:
        return next(self._problems(document, [position]))[1]

    def _problems(self, document: Document, positions: Sequence[int]) -> Iterator[tuple[int, Problem]]:
        sources = [document.sources[at] for at in positions]
        return zip(
            positions, self.compressor.problems(sources, list(map(self._length, sources))), strict=True
        )

    def _length(self, source: Source) -> Length:
        return self.rates.length(count_words(source.sentence.text))


def sources_of(sentences: Sequence[Sentence], paragraphs: Sequence[object], idf: Idf) -> list[Source]:
    """One document's sentences in context. `paragraphs` names the paragraph of each."""
    enclosures = enclosures_of(sentences, paragraphs)
    return with_introductions(list(map(Source, sentences, sentence_salience(sentences, idf), enclosures)))


def document_of(segments: Sequence[Segment], sources: Sequence[Source]) -> Document:
    """With its opening marked, if it has several sentences."""
    places = [at for at, piece in enumerate(segments) if piece.kind == "sentence"]
    marked = list(sources)
    if len(places) > 1:
        marked[places[0]] = replace(marked[places[0]], is_opening=True)
    return Document(segments, marked)


def join_paragraphs(segments: Sequence[Segment], sentences: Sequence[Compression]) -> str:
    paragraphs = groupby(zip(segments, sentences, strict=True), key=lambda pair: pair[0].paragraph)
    return "\n\n".join(" ".join(sentence.text for _, sentence in pairs) for _, pairs in paragraphs)


@cache
def _language_model(path: str | None) -> LanguageModel:
    return LanguageModel(path)

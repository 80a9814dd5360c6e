"""Regenerates the tables and plots of docs/quality.md: `python benchmarks/quality.py ../shared/corpora`."""

import argparse
import json
import re
import runpy
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from compressor import metrics
from compressor.compress import Compressor
from compressor.features.sentence import LANGUAGE_MODEL_SLOT, TF_IDF_SLOT
from compressor.features.templates import JOINT, SEQUENCE, Templates
from compressor.learning.perceptron import Perceptron
from compressor.parsing import load_parser
from compressor.types import Length
from summarizer.evaluation import curves, systems
from summarizer.evaluation.scoring import MEASURES, Scorer, Scores
from summarizer.evaluation.significance import compare
from summarizer.evaluation.tables import TEST_COLUMNS, comparison_cells, figure, figures, p_value, table
from summarizer.pipeline import Summarizer
from summarizer.rates import load_rates
from summarizer.settings import Settings
from summarizer.training.corpus import Item, read_corpus
from summarizer.training.epochs import FeatureCache, run_epochs

CORPORA = ("written", "broadcast")
ABLATION_EPOCHS = 3

# Thadani and McKeown 2013, Table 1, in the order of MEASURES.
FIRST_PAPER = {
    "written": {
        "Joint ST": (71.91, 58.67, 45.84, 35.62, 76.82, 76.74, 76.33, 55.02),
        "CL08": (66.65, 53.08, 40.35, 31.02, 73.84, 66.41, 69.38, 51.51),
    },
    "broadcast": {
        "Joint ST": (77.82, 66.39, 52.81, 42.52, 80.77, 81.93, 80.75, 61.38),
        "CL08": (75.08, 61.31, 46.76, 37.58, 80.21, 75.32, 76.91, 60.70),
    },
}
# The Markov logic paper, Tables 3 and 4: rate and dependency F1 on written news, then on broadcast news.
SECOND_PAPER = {
    "MLN": (72.4, 70.5, 75.1, 67.2),
    "SVTL": (79.9, 60.7, 83.5, 62.5),
    "T3": (60.6, 43.9, 70.0, 50.8),
    "annotator 2": (None, None, 80.5, 75.3),
    "annotator 3": (None, None, 71.1, 71.2),
}

Blocks = Iterator[tuple[str, str]]


@cache
def compressor(model: str, constraints: str = "none") -> Compressor:
    return Summarizer(Settings(model=model, constraints=constraints, parser="spacy")).compressor


class Bench:
    def __init__(self, corpora: Path, docs: Path) -> None:
        self.corpora, self.docs = corpora, docs
        self.parser = load_parser("spacy")
        self.scorer = Scorer(self.parser)
        self.items = cache(self._read)

    def _read(self, corpus: str, part: str = "test") -> list[Item]:
        return read_corpus(self.corpora / corpus / f"{part}.jsonl", self.parser, strict=True)

    def run(
        self, system: Compressor, corpus: str, lengths: Sequence[Length] | None = None
    ) -> tuple[Scores, str]:
        """The scores, at gold length unless told otherwise, and how many outputs are proved best at it."""
        items = self.items(corpus)
        lengths = lengths or systems.exactly(systems.gold_counts(items))
        outputs = systems.compress_all(
            system, items, lengths, progress=corpus if sys.stderr.isatty() else None
        )
        optimal = sum(output.status == "optimal" for output in outputs)
        return self.scorer.score(items, [output.keep for output in outputs]), str(optimal)

    def baselines(self, corpus: str, counts: Sequence[int]) -> dict[str, Scores]:
        items = self.items(corpus)
        return {
            name: self.scorer.score(items, keeps) for name, keeps in systems.baselines(items, counts).items()
        }

    def check(self, corpus: str, scores: Scores) -> None:
        """The n-gram figures must be those of the yardstick that comes with the corpora."""
        yardstick = runpy.run_path(str(self.corpora.parent / "tools" / "score.py"))
        pairs = zip(self.items(corpus), scores.keeps, strict=True)
        rows = [{"id": item.id, "keep": keep} for item, keep in pairs]
        theirs = yardstick["sentences"](yardstick["read"](self.corpora / corpus / "test.jsonl"), rows)[
            "system"
        ]
        for measure in (f"f1_{n}" for n in metrics.ORDERS):
            if figure(scores.mean(measure)) != figure(theirs[measure]):
                sys.exit(
                    f"{corpus}, {measure}: {scores.mean(measure)} here, and {json.dumps(theirs)} by score.py"
                )


def at_gold_length(bench: Bench) -> Blocks:
    tests = []
    for corpus in (*CORPORA, "headline"):
        models = ("joint", "seq", "cl08", "mln") if corpus in CORPORA else ("joint",)
        runs = {f"`{model}`": bench.run(compressor(model), corpus) for model in models}
        runs["`joint --constraints all`"] = bench.run(compressor("joint", "all"), corpus)
        items = bench.items(corpus)
        runs |= {
            name: (found, "") for name, found in bench.baselines(corpus, systems.gold_counts(items)).items()
        }
        if corpus == "headline":
            published = systems.read_outputs(bench.corpora / corpus / "slahan-output.jsonl", items)
            runs["SLAHAN's published output, at its own length"] = bench.scorer.score(items, published), ""
        for scores, _ in runs.values():
            bench.check(corpus, scores)
        rows = [[name, *figures(scores), optimal] for name, (scores, optimal) in runs.items()]
        for name, values in FIRST_PAPER.get(corpus, {}).items():
            rows.append([f"Published: {name}", *(f"{value:.2f}" for value in values), "", ""])
        yield corpus, table(["System", *MEASURES.values(), f"Optimal, of {len(items)}"], rows)
        if corpus in CORPORA:
            tests += _tests(corpus, {name: scores for name, (scores, _) in runs.items()})
    yield (
        "tests",
        table(["Corpus", "`joint` against", "Measure", *TEST_COLUMNS, "Published"], tests, labels=3),
    )
    signatures = [[f"`{name}`", compressor(name).model.signature] for name in ("joint", "seq", "cl08", "mln")]
    signatures += [["Language model", compressor("joint").language_model.signature]]
    yield (
        "signatures",
        table(["Part", "Signature"], [*signatures, ["Parser", bench.parser.signature]], labels=2),
    )


def _tests(corpus: str, scores: dict[str, Scores]) -> Iterator[list[str]]:
    paper = FIRST_PAPER[corpus]
    for other in ("`cl08`", "`seq`", systems.LAST):
        for measure in ("f1_4", "content_f1", "dependency_f1"):
            found = compare(scores["`joint`"].by_sentence[measure], scores[other].by_sentence[measure])
            column = list(MEASURES).index(measure)
            gain = paper["Joint ST"][column] / paper["CL08"][column] - 1
            published = f"{gain:+.1%}" if other == "`cl08`" else ""
            yield [corpus, other, MEASURES[measure], *comparison_cells(found), published]


def at_own_length(bench: Bench) -> Blocks:
    """The second paper has one reference for a broadcast sentence, and scores the two others against it."""
    rows: dict[str, list[str]] = {}
    for corpus in CORPORA:
        items = bench.items(corpus)
        by_rule = systems.lengths_by_rule(items, load_rates("paper"))
        own, _ = bench.run(compressor("mln"), corpus, systems.any_length(items))
        runs = {
            "`mln`, rate formula off": own,
            **bench.baselines(corpus, list(map(sum, own.keeps))),
            "`mln`, Table 2 as a hard rule": bench.run(compressor("mln"), corpus, by_rule)[0],
            "`joint --constraints all`, Table 2: the job's default": bench.run(
                compressor("joint", "all"), corpus, by_rule
            )[0],
            "the uncut sentence": bench.scorer.score(
                items, [(True,) * len(i.source.sentence) for i in items]
            ),
        }
        against_first = [replace(item, references=item.references[:1]) for item in items]
        for name, scores in runs.items():
            cells = rows.setdefault(name, [])
            cells += figures(scores, ("rate", "dependency_f1"))
            if corpus == "broadcast":
                cells += figures(bench.scorer.score(against_first, scores.keeps), ("dependency_f1",))
    for at in (1, 2):
        human = bench.scorer.score(against_first, [item.references[at] for item in items])
        rows[f"reference {at + 1}"] = [
            "",
            "",
            figure(human.mean("rate")),
            "",
            figure(human.mean("dependency_f1")),
        ]
    for name, (*first, last) in SECOND_PAPER.items():
        rows[f"Published: {name}"] = [*map(figure, first), "", figure(last)]
    header = ["System", "Written: rate", "F1", "Broadcast: rate", "F1, all references", "F1, first reference"]
    yield "own-length", table(header, [[name, *cells] for name, cells in rows.items()])


def against_rate(bench: Bench) -> Blocks:
    models = {name: compressor(name) for name in ("joint", "seq", "cl08")}
    traced = curves.trace(models, bench.items("broadcast"), bench.scorer, progress=sys.stderr.isatty())
    (bench.docs / "images").mkdir(exist_ok=True)
    curves.draw(traced, bench.docs / "images", against="cl08")
    rows = [
        [MEASURES[measure], f"`{name}`", *(figure(point.mean(measure)) for point in traced[name])]
        for measure in ("content_f1", "dependency_f1", "rate")
        for name in (models if measure != "rate" else ["cl08"])
    ]
    yield "curves", table(["Measure", "System", *(f"{rate:.0%}" for rate in curves.RATES)], rows, labels=2)


def ablation(bench: Bench) -> Blocks:
    salience = re.compile(r"\.(tf|idf|tf_idf)\b")
    without_salience = Templates(*(tuple(t for t in group if not salience.search(t)) for group in JOINT))
    variants = {
        "all features": (JOINT, ()),
        "no language model": (JOINT, (LANGUAGE_MODEL_SLOT,)),
        "no tf*idf": (without_salience, (TF_IDF_SLOT,)),
        "no arcs": (SEQUENCE, ()),
    }
    training = [item for corpus in CORPORA for item in bench.items(corpus, "train")]
    features, scores = FeatureCache(compressor("joint").language_model), {}
    for name, (templates, frozen) in variants.items():
        learner = Perceptron(templates, frozen=frozen)
        *_, model = run_epochs(
            learner, training, features, epochs=ABLATION_EPOCHS, progress=sys.stderr.isatty()
        )
        for corpus in CORPORA:
            scores[corpus, name], _ = bench.run(replace(compressor("joint"), model=model), corpus)

    measures, rows = ("f1_4", "content_f1", "dependency_f1"), []
    for corpus in CORPORA:
        full = scores[corpus, "all features"]
        rows.append(
            [corpus, "all features", *(cell for value in figures(full, measures) for cell in (value, ""))]
        )
        for name in list(variants)[1:]:
            rows.append([corpus, name.replace("*", r"\*")])
            for measure in measures:
                found = compare(scores[corpus, name].by_sentence[measure], full.by_sentence[measure])
                assert found is not None
                change = f"{found.difference:+.1f} ({p_value(found.bootstrap_p)})"
                rows[-1] += [figure(scores[corpus, name].mean(measure)), change]
    header = [
        "Corpus",
        "Model",
        *(cell for measure in measures for cell in (MEASURES[measure], "Change (p)")),
    ]
    yield "ablation", table(header, rows, labels=2)


PARTS = {"gold": at_gold_length, "own": at_own_length, "curves": against_rate, "ablation": ablation}


def rewrite(page: Path, name: str, text: str) -> None:
    """Replace what stands between the page's comments `name` and `/name`."""
    before, opener, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
    _, closer, after = rest.partition(f"<!-- /{name} -->")
    if not closer:
        sys.exit(f"{page} lacks the comments <!-- {name} --> and <!-- /{name} -->")
    page.write_text(f"{before}{opener}\n{text}\n\n{closer}{after}", encoding="utf-8")


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("corpora", type=Path, help="the folder with written/, broadcast/ and headline/")
    command.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="default: all parts")
    command.add_argument("--docs", type=Path, default=Path(__file__).resolve().parents[1] / "docs")
    arguments = command.parse_args()
    bench = Bench(arguments.corpora.resolve(), arguments.docs)
    for part in arguments.only:
        for name, text in PARTS[part](bench):
            rewrite(arguments.docs / "quality.md", name, text)
            print(f"{name}\n{text}\n", flush=True)


if __name__ == "__main__":
    main()

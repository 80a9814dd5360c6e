"""What each rule costs in words, and the cuts that it alone forbids, to be read.

python benchmarks/rules.py ../shared/corpora/articles/train.jsonl [--articles 50] [--read RULE]
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from compressor.compress import Source, unsolvable
from compressor.constraints import grammar, meaning
from compressor.constraints.draft import Draft, Rule
from compressor.constraints.judge import Judge, rule_on
from compressor.constraints.word_lists import load_word_lists
from compressor.inference import Solver
from compressor.problem import Problem
from compressor.syntax import count_words
from summarizer.pipeline import Summarizer
from summarizer.salience import fit_idf
from summarizer.settings import Settings

RULES, LISTS = grammar.RULES + meaning.RULES, load_word_lists(None)
_MARKS = {(True, True): "{}", (False, False): "<{}>", (True, False): "[{}]", (False, True): "+{}+"}


def name_of(rule: Rule) -> str:
    return f"{rule.__module__.rpartition('.')[2]}.{rule.__name__}"


def solved(source: Source, problem: Problem, rules: Sequence[Rule]) -> tuple[np.ndarray, Draft]:
    """As a lone sentence. The judge still weighs every cut that these rules allow."""
    draft = Draft(source.sentence, source.enclosures, LISTS)
    Draft.apply(rules, [draft])
    rule_on(draft, Judge("fast"))
    solution, _ = Solver(replace(problem, constraints=draft.constraints())).nearest()
    return np.array(solution.keep), draft


def marked(source: Source, before: np.ndarray, after: np.ndarray) -> str:
    """<Deleted> anyway, [deleted] without the rule, and +kept+ without it."""
    runs = groupby(zip(source.sentence.tokens, before, after, strict=True), key=lambda row: row[1:])
    return " ".join(_MARKS[fates].format(" ".join(row[0].text for row in run)) for fates, run in runs)


def savings(source: Source, problem: Problem, rules: Sequence[Rule]) -> Iterator[tuple[Rule, int, str]]:
    """Each of these rules without which the output would be shorter, by how many words, and how."""
    before, draft = solved(source, problem, RULES)
    if problem.lengths @ before <= problem.maximum:
        return
    for rule in (rule for rule in rules if rule in draft.needs):
        after, _ = solved(source, problem, [other for other in RULES if other is not rule])
        if (saved := int(problem.lengths @ before - problem.lengths @ after)) > 0:
            yield rule, saved, marked(source, before, after)


def main() -> None:
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    command.add_argument("file", type=Path, help='JSON Lines with "text"')
    command.add_argument("--articles", type=int, default=50, help="how many, from the first")
    command.add_argument("--read", metavar="RULE", choices=sorted(map(name_of, RULES)))
    given = command.parse_args()
    lines = given.file.read_text(encoding="utf-8").splitlines()[: given.articles]
    rules = [rule for rule in RULES if given.read in (None, name_of(rule))]
    summarizer, costs, words = Summarizer(Settings(parser="spacy")), Counter(), 0
    for document in summarizer.read_all([json.loads(line)["text"] for line in lines], fit_idf([])):
        for piece, source in zip(document.segments, document.sources, strict=True):
            length = summarizer.rates.length(count_words(piece.text))
            if piece.kind != "sentence" or unsolvable(source, length):
                continue
            words += count_words(piece.text)
            for rule, saved, cut in savings(source, summarizer.compressor.problem(source, length), rules):
                costs[name_of(rule)] += saved
                if given.read:
                    print(cut)
    for name, saved in costs.most_common():
        print(f"{name}: {saved / words:.2%} of {words} words")


if __name__ == "__main__":
    main()

"""Solve a sample of a stored run again, and report any difference.

It uses the run's own settings and frozen idf, and changes nothing. The exit code is 1 if anything differs.
"""

import argparse
import random

from compressor.errors import InputError, SettingError
from tasks.configured import database_url
from tasks.stored import add_run_arguments, choose_run, open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_run_arguments(parser)
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--sample", type=int, default=20, help="how many articles (default: %(default)s)")
    size.add_argument("--all", action="store_true", help="every article of the run")
    parser.add_argument("--seed", type=int, default=0, help="another seed draws another sample (default: 0)")


def run(arguments: argparse.Namespace) -> int:
    from db import queries
    from summarizer.audit.differences import differences
    from summarizer.audit.text import printable
    from tasks.replay import Replay

    if arguments.sample < 1:
        raise SettingError(f"sample is {arguments.sample}; give a number of articles, 1 or more")
    database = open_database(database_url(arguments))
    log = choose_run(database, arguments.run, arguments.date)
    documents = queries.document_ids(database, log.run_id)
    if not documents:
        raise InputError(f"run {log.run_id} has nothing to verify: it summarized no articles")
    if not arguments.all and arguments.sample < len(documents):
        documents = sorted(random.Random(arguments.seed).sample(documents, arguments.sample))

    replay = Replay(database, log.run_id)
    changes = replay.signature_lines()
    verdict = "differs from today's, so results may too:" if changes else "is the same as today's."
    print(f"The signature of run {log.run_id} ({log.run_date}) {verdict}", *changes, sep="\n  ", flush=True)
    differing = sentences = 0
    for audited in queries.audited_articles(database, log.run_id, documents):
        article = audited.article
        summarizer = replay.summarizer(article)
        (again,) = summarizer.summarize_all([article.source_text], replay.idf, titles=[article.title])
        found = list(differences(audited.result, again, neural=summarizer.is_neural))
        for subject, stored, now in found:
            place = f"Document {article.document_id}, {subject}"
            print(printable(f"\n{place}\n  stored: {stored}\n  now:    {now}"), flush=True)
        differing += bool(found)
        sentences += len(again.sentences)
    print(
        f"\nSolved {len(documents)} of {log.articles} articles again ({sentences} sentences): "
        + (f"{differing} with differences." if differing else "no differences.")
    )
    return int(differing > 0)

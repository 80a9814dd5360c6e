import uuid
from datetime import date

import pytest
import sqlalchemy as sa

from compressor.types import Compression, Length, TokenDecision
from db import ingest, invocations, migrations, runs, shards
from summarizer.settings import Settings
from summarizer.types import Brief, BriefSentence, Summary
from tests.postgresql import empty_database, own_server, postgresql_url  # noqa: F401


@pytest.fixture
def store(empty_database):  # noqa: F811
    migrations.upgrade(empty_database)
    return Store(empty_database)


class Store:
    """The job's steps one at a time, with summaries that keep each text's first two words."""

    def __init__(self, database):
        self.database = database

    def begin(self, day=25, take_over=False, again=None, process=None, will_ingest=False, **settings):
        name = uuid.uuid4().hex
        settings = Settings(parser="spacy", **settings)
        invocations.begin_invocation(
            self.database,
            name,
            run_date=date(2026, 12, day),
            settings=settings,
            take_over=take_over,
            again=again,
            process=process,
            will_ingest=will_ingest,
        )
        return invocations.get_invocation(self.database, name)

    def freeze(self, entries, *, source="feed", shard_size=10, signature="test", **options):
        invocation = self.begin(**options)
        self.reading = ingest.ingest(self.database, invocation, source, entries)
        run_id = invocations.own_runs(self.database, invocation)[-1]
        runs.freeze_documents(self.database, run_id, shard_size=shard_size)
        runs.freeze_idf(self.database, run_id, idf=b"idf", signature=signature)
        return run_id

    def summarized(self, run_id, shard):
        return [(d, first_two_words(d.text)) for d in shards.shard_documents(self.database, run_id, shard)]

    def compress(self, run_id, shard, **options):
        return shards.store_shard(
            self.database, run_id, shard, self.summarized(run_id, shard), seconds=1, **options
        )

    def night(self, entries, **options):
        run_id = self.freeze(entries, **options)
        for shard in shards.unfinished_shards(self.database, run_id):
            self.compress(run_id, shard)
        runs.complete_run(self.database, run_id)
        return self.reading

    def rows(self, query):
        with self.database.connect() as connection:
            return [tuple(row) for row in connection.execute(sa.text(query))]


def first_two_words(text):
    words = text.split()
    tokens = tuple(
        TokenDecision(word, n < 2, 0.25, -1.5 if n else None, "score" if n else "subject")
        for n, word in enumerate(words)
    )
    short = " ".join(words[:2])
    heads = (1, -1, *[None] * (len(words) - 2))
    sentence = Compression(text, short, tokens, Length(1, 2), "optimal", None, 2.5, 0.0, "search", 3.0, heads)
    return Summary(short, (sentence,), Brief(short, (BriefSentence(0, short, sentence.keep),)))

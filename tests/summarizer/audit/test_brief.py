"""The article in this file is invented."""

import re

import pytest

from compressor.syntax import count_words
from summarizer import Settings, summarize
from summarizer.api import background_idf, summarizer_for
from summarizer.audit.article import fresh_brief_lines
from summarizer.audit.text import Layout

FERRY = """LISBON (Reuters) - A ferry carrying 200 passengers ran aground near the harbour on Tuesday after
its engines failed in thick fog, the coast guard said. Captain Helen Okafor, a veteran of the route, ordered
an evacuation shortly after midnight. Who will pay for the damage? "We were frightened. The ferry tilted and
the passengers screamed," one traveller said. Fishermen have demanded a new lighthouse for years."""


def explained(words):
    summarizer = summarizer_for(Settings(parser="spacy", brief_words=words))
    (document,) = summarizer.read_all([FERRY], background_idf())
    return "\n".join(fresh_brief_lines(Layout(width=10_000), summarizer, document))


@pytest.mark.parametrize("words", [16, 25, 32, 40])
def test_every_cut_and_every_segment_has_a_reason(words):
    text, summary = explained(words), summarize(FERRY, settings=Settings(parser="spacy", brief_words=words))
    used = count_words(summary.brief.text)
    assert f"{used} of {words} words" in text
    cuts = [cut for cut in re.findall(r"\[-(.*?)-\]", text) if count_words(cut)]
    assert re.findall("“(.*)”: putting it back would", text) == cuts
    for cut, length in re.findall(r"“(.*)”: putting it back would .*make (\d+) words", text):
        assert int(length) == used + count_words(cut) > words
    left_out = [
        int(found) for found in re.findall(r"[:,] (\d+)(?= “|,|$)", text.partition("Left out")[2], re.M)
    ]
    chosen = [part.position for part in summary.brief.sentences]
    assert sorted(chosen + left_out) == list(range(len(summary.sentences)))


def test_each_kind_of_reason_is_named():
    text = explained(32)
    assert "(too many)" in text and "Most salient: “" in text
    for reason in (
        "No sentence: 0 “LISBON",
        "A question: 3 “Who",
        "Part of a longer quotation or bracket: 4",
    ):
        assert reason in text


def test_a_topic_and_an_article_that_fits_say_so():
    assert "Only a topic: no sentence can stand alone in 2 words" in explained(2)
    assert "every sentence fits in 200 words" in explained(200)

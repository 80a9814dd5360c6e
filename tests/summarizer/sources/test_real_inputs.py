import re

import pytest

from summarizer.sources import read_source


@pytest.mark.parametrize(
    ("name", "count", "outcome"),
    [
        ("feeds/guardian.rss", 55, "teaser"),
        ("feeds/reuters.rss", 10, "teaser"),
        ("feeds/nytimes.rss", 33, "teaser"),
        ("feeds/huffpost.rss", 2, "full"),
        ("feeds/techcrunch.rss", 20, "full"),
        ("feeds/podnews.rss", 2, "full"),
        ("feeds/science.rdf", 69, "empty"),
        ("feeds/biorxiv.rdf", 30, "full"),
        ("feeds/daringfireball.json", 48, "full"),
        ("feeds/jn-latin1-pt.rss", 40, "not_english"),
        ("feeds/uol-undeclared-pt.rss", 15, "not_english"),
    ],
)
def test_feeds(shared, name, count, outcome):
    entries = list(read_source(str(shared / "inputs" / name)))
    outcomes = [getattr(one, "reason_code", None) or ("teaser" if one.teaser else "full") for one in entries]
    assert outcomes == [outcome] * count
    text = " ".join(f"{one.title} {getattr(one, 'text', '')}" for one in entries)
    assert not re.search(r"Continue reading|<\w+[ >]|&#?\w+;|\ufffd|Ã[\x80-\xbf]", text)
    assert outcome != "not_english" or "ções" in text


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("bbc", "President"),
        ("cnn-money", "The U.S."),
        ("nytimes", "LONDON —"),
        ("cnn-2010", "Washington (CNN)"),
    ],
)
def test_pages(shared, name, start):
    (article,) = read_source(str(shared / f"inputs/pages/{name}.html"))
    assert article.text.startswith(start) and article.text.endswith((".", "”"))
    assert article.title and len(article.text) > 1500

import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from compressor.errors import ModelError
from compressor.parsing import load_parser, resolve_parser
from compressor.parsing.stanza_parser import StanzaParser

TEXTS = ["We don’t like the long-term plan.", "Stop.\n\nGo  on!", " It was a very good year for the town. "]


@pytest.fixture(scope="module")
def stanza(tiny_stanza):
    return load_parser("stanza", tiny_stanza)


@pytest.fixture
def bare_machine(tmp_path, monkeypatch, site):
    monkeypatch.setenv("BLUEPENCIL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("STANZA_RESOURCES_URL", site.url)


def publish(model, site):
    from stanza.resources.common import DEFAULT_RESOURCES_VERSION

    shutil.copytree(model / "en", site.folder / "en")
    index = json.loads((model / "resources.json").read_text()) | {"url": site.url + "/{lang}/{filename}"}
    (site.folder / f"resources_{DEFAULT_RESOURCES_VERSION}.json").write_text(json.dumps(index))


def test_the_words_of_a_multi_word_token_get_their_own_offsets(stanza):
    (sentence,) = stanza.parse(TEXTS[:1])
    assert [token.text for token in sentence.tokens] == [
        "We",
        "do",
        "n’t",
        "like",
        "the",
        "long-term",
        "plan",
        ".",
    ]
    assert [(token.start, token.end, token.lemma) for token in sentence.tokens[1:3]] == [
        (3, 5, "do"),
        (5, 8, "not"),
    ]


def test_the_tree_is_the_one_that_stanza_gives(stanza):
    text = "We don't like the plan."
    words = stanza._pipeline(text).sentences[0].words
    assert [(t.text, t.upos, t.head + 1, t.deprel) for t in stanza.parse([text])[0].tokens] == [
        (word.text, word.upos, word.head, word.deprel) for word in words
    ]


def test_a_text_is_one_tree_whatever_its_batch(stanza, check_tree):
    for text, sentence in zip(TEXTS, stanza.parse(TEXTS), strict=True):
        check_tree(sentence, text)
        assert [sentence] == stanza.parse([text])


def test_given_tokens_are_kept(stanza, check_tree):
    row = ["``", "We", "don't", "-LRB-", "1 1/2", "-RRB-", "''"]
    (sentence,) = stanza.parse_tokens([row])
    check_tree(sentence, " ".join(row))
    assert [token.text for token in sentence.tokens] == row


@settings(max_examples=40)
@given(st.text(min_size=1).filter(str.strip))
def test_any_text_yields_a_tree(stanza, check_tree, text):
    check_tree(stanza.parse([text])[0], text)


def test_the_model_downloads_once_and_then_works_offline(stanza, tiny_stanza, bare_machine, site, capfd):
    publish(tiny_stanza, site)
    assert resolve_parser("auto") == "spacy"
    StanzaParser()
    assert "/en/depparse/tiny.pt" in site.requests
    site.requests.clear()
    again = StanzaParser()
    assert site.requests == []
    assert again.signature == stanza.signature
    assert again.parse(TEXTS) == stanza.parse(TEXTS)
    assert resolve_parser("auto") == "stanza"
    assert capfd.readouterr() == ("", "")


def test_a_missing_index_is_a_clear_error(bare_machine):
    with pytest.raises(ModelError, match=r"cannot download Stanza's English model: 404.*parser spacy"):
        StanzaParser()


def test_a_damaged_download_leaves_no_model(tiny_stanza, bare_machine, site):
    publish(tiny_stanza, site)
    (site.folder / "en/depparse/tiny.pt").write_bytes(b"cut short")
    with pytest.raises(ModelError, match="md5"):
        StanzaParser()
    assert resolve_parser("auto") == "spacy"


def test_auto_finds_stanzas_own_folder(tiny_stanza, bare_machine, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tiny_stanza))
    assert resolve_parser("auto") == "stanza"


def test_a_home_trained_model_needs_no_index_entries(stanza, tiny_stanza, tmp_path):
    folder = shutil.copytree(tiny_stanza, tmp_path / "model")
    (folder / "resources.json").write_text('{"en": {}}')
    assert load_parser("auto", folder).parse(TEXTS) == stanza.parse(TEXTS)


def test_a_damaged_or_absent_model_names_its_folder(tiny_stanza, tmp_path):
    folder = shutil.copytree(tiny_stanza, tmp_path / "model")
    (folder / "en/pos/tiny.pt").write_bytes(b"cut short")
    with pytest.raises(ModelError, match=r"cannot load the Stanza model in .*model"):
        load_parser("stanza", folder)
    with pytest.raises(ModelError, match="nowhere holds no English Stanza model"):
        load_parser("stanza", tmp_path / "nowhere")

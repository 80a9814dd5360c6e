import hashlib
import io
import json
import logging
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from compressor.cache import cached_folder
from compressor.errors import ModelError, SettingError
from compressor.parsing import load_parser, resolve_parser, spacy_model


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUEPENCIL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def package(site, monkeypatch):
    """The archive in a conda channel on loopback, with the pin set to its checksum."""
    name = f"spacy-model-{spacy_model.MODEL}"
    path = site.folder / "noarch" / f"{name}-{spacy_model.VERSION}-0.tar.bz2"
    path.parent.mkdir()
    write_archive(path, b"genuine")
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    record = {
        "name": name,
        "version": spacy_model.VERSION,
        "build": "0",
        "build_number": 0,
        "sha256": checksum,
    }
    path.with_name("repodata.json").write_text(json.dumps({"packages": {path.name: record}}))
    monkeypatch.setattr(spacy_model, "CHANNEL", site.url)
    monkeypatch.setattr(spacy_model, "SHA256", checksum)
    return path


def write_archive(path, content):
    model = spacy_model.MODEL
    member = tarfile.TarInfo(f"site-packages/{model}/{model}-{spacy_model.VERSION}/config.cfg")
    member.size = len(content)
    with tarfile.open(path, "w:bz2") as archive:
        archive.addfile(member, io.BytesIO(content))


def test_the_pinned_model_is_fetched(cache, package):
    folder = spacy_model.fetch()
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"config.cfg": b"genuine"}


def test_a_package_with_another_checksum_is_refused(cache, package):
    write_archive(package, b"altered")
    with pytest.raises(ModelError, match="cannot fetch en_core_web_sm"):
        spacy_model.fetch()
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_workers_that_start_together_fill_a_folder_once(cache):
    fills = []

    def fill(folder):
        fills.append(folder)
        time.sleep(0.1)
        (folder / "weights").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        read = pool.map(lambda _: (cached_folder("model", fill) / "weights").read_text(), range(4))
    assert list(read) == ["whole"] * 4
    assert len(fills) == 1


def test_what_a_killed_download_left_is_discarded(cache):
    (cache / "model.partial").mkdir(parents=True)
    (cache / "model.partial/half").touch()
    folder = cached_folder("model", lambda folder: (folder / "weights").touch())
    assert [path.name for path in folder.iterdir()] == ["weights"]


def test_an_unwritable_cache_names_the_setting(cache):
    cache.touch()
    with pytest.raises(ModelError, match="Set BLUEPENCIL_CACHE"):
        cached_folder("model", lambda folder: None)


def test_a_configured_folder_gives_the_same_parser(parser, tmp_path):
    (tmp_path / "inner").symlink_to(parser.pipeline.path)
    assert load_parser("auto", tmp_path).signature == parser.signature
    assert load_parser("spacy") is parser


def test_a_bad_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match="holds no spaCy model"):
        load_parser("spacy", tmp_path)
    (tmp_path / "config.cfg").write_text("nonsense")
    with pytest.raises(ModelError, match=f"cannot load the spaCy model in {tmp_path}"):
        load_parser("spacy", tmp_path)


def test_auto_logs_its_choice(tmp_path, caplog):
    with caplog.at_level(logging.INFO):
        assert resolve_parser("auto", tmp_path) == "spacy"
    assert "Parser: spacy" in caplog.text


def test_an_unknown_parser_lists_the_known():
    with pytest.raises(SettingError, match="'spicy'; use one of: auto, stanza, spacy"):
        resolve_parser("spicy")

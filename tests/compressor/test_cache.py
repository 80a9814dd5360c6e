import os

import pytest

from compressor.cache import place_kernels


@pytest.fixture
def environment(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"BLUEPENCIL_CACHE": str(tmp_path / "cache")})
    return os.environ


def test_kernels_stay_beside_a_package_that_can_be_written(tmp_path, environment):
    place_kernels(tmp_path)
    assert "NUMBA_CACHE_DIR" not in environment


def test_otherwise_they_go_to_the_cache_unless_the_user_chose_a_place(tmp_path, environment):
    unwritable = tmp_path / "missing"  # root can write to any folder that exists
    place_kernels(unwritable)
    assert environment["NUMBA_CACHE_DIR"] == str(tmp_path / "cache/kernels")
    environment["NUMBA_CACHE_DIR"] = "chosen"
    place_kernels(unwritable)
    assert environment["NUMBA_CACHE_DIR"] == "chosen"

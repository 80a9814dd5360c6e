"""Keeps NumPy's matrix products on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np  # noqa: F401  # its BLAS must be loaded to be found
from threadpoolctl import LibController, ThreadpoolController


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Our products are too small for threads to help, and parallel workers would fight over the cores."""
    # The controller's own `limit` describes every library on each call, which is slow.
    threaded = [(pool, count) for pool in _pools() if (count := pool.get_num_threads() or 1) > 1]
    try:
        for pool, _ in threaded:
            pool.set_num_threads(1)
        yield
    finally:
        for pool, count in threaded:
            pool.set_num_threads(count)


@cache
def _pools() -> list[LibController]:
    return ThreadpoolController().select(user_api="blas").lib_controllers

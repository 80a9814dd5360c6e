import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from compressor.threads import one_blas_thread


def counts():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


def test_the_callers_threads_come_back_even_after_an_error():
    with threadpool_limits(2, user_api="blas"):
        before = counts()
        with pytest.raises(KeyError), one_blas_thread():
            inside = counts()
            raise KeyError
        assert 1 in inside
        assert counts() == before

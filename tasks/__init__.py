"""The Luigi tasks and the `bluepencil` command: wiring, no logic."""

import sys
from typing import Any

__all__ = ["SummarizeCorpus"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'tasks' has no attribute {name!r}")
    from tasks import job

    return getattr(job, name)


# `luigi --module tasks` needs the tasks registered now; the `bluepencil` command does not wait for Luigi.
if "luigi" in sys.modules:
    import tasks.job
    import tasks.report
    import tasks.training  # noqa: F401

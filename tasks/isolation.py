"""Finding the articles that crash the solver, so that the others can go on without them."""

import logging
import multiprocessing
import signal
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)


def isolate(
    work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], *, may_fork: bool
) -> tuple[list[tuple[Item, Result]], list[tuple[Item, str]]]:
    """The items that succeed, with their results, and those that fail even alone, with the cause.

    The work is done in a child process, since a fault in native code cannot be caught. A group that
    fails is halved.
    """
    outcome = _in_child(work, items, may_fork)
    if not isinstance(outcome, str):
        return list(zip(items, outcome, strict=True)), []
    if len(items) == 1:
        # Once more, so that a child which was only killed from outside costs no article.
        outcome = _in_child(work, items, may_fork)
        return ([], [(items[0], outcome)]) if isinstance(outcome, str) else ([(items[0], outcome[0])], [])
    middle = len(items) // 2
    first, second = (isolate(work, half, may_fork=may_fork) for half in (items[:middle], items[middle:]))
    return first[0] + second[0], first[1] + second[1]


def _in_child(
    work: Callable[[Sequence[Item]], list[Result]], items: Sequence[Item], may_fork: bool
) -> list[Result] | str:
    can_fork = may_fork and "fork" in multiprocessing.get_all_start_methods()
    context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_answer, args=(work, items, receiver, sender))
    child.start()
    sender.close()
    try:
        with receiver:
            outcome: list[Result] | str = receiver.recv()
    except (EOFError, OSError):
        child.join()
        code = child.exitcode
        return f"its process died: {signal.strsignal(-code) if code < 0 else f'exit code {code}'}"
    child.join()
    return outcome


def _answer(
    work: Callable[[Sequence[Item]], list[Result]],
    items: Sequence[Item],
    receiver: Connection,
    sender: Connection,
) -> None:
    receiver.close()  # or a child whose parent was killed would wait for ever to send
    try:
        outcome: list[Result] | str = work(items)
    except Exception as error:
        if len(items) == 1:
            logger.exception("An article could not be summarized")
        outcome = f"{type(error).__name__}: {error}"
    sender.send(outcome)

"""The threads and memory that calls may use."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from ._numbers import integer

#: Threads, and bytes of memory.
Limits: TypeAlias = tuple[int | None, int | None]

_current: ContextVar[Limits] = ContextVar("limits", default=(None, None))


def current_limits() -> Limits:
    return _current.get()


@contextmanager
def limits(threads: int | None = None, memory: int | None = None) -> Iterator[None]:
    """Limit each call in a ``with`` block, and each task that it gives an executor.

    The defaults are all cores, and three quarters of the bytes of memory that the machine or
    container allows. No result depends on either.

    >>> with gridcount.limits(threads=1, memory=2**30):
    ...     gridcount.tilings((4, 4), "tetromino").count()
    117
    """
    outer_threads, outer_memory = _current.get()
    token = _current.set(
        (
            outer_threads if threads is None else integer(threads, "threads", least=1),
            outer_memory if memory is None else integer(memory, "memory", least=1),
        )
    )
    try:
        yield
    finally:
        _current.reset(token)

"""Counts spread over an executor: a table by its problems, an exact count by its primes.

A task is pure, so Dask may run it again when a worker dies. Dask itself is never imported.
"""

import pickle
from collections.abc import Iterable
from concurrent import futures
from typing import Any, Protocol, TypeAlias

from . import _native
from ._errors import LimitError
from ._limits import Batch, Limits, current_batch, current_limits, limits

#: The sweep is fastest, for each bit of its modulus, at about this width.
PRIME_BITS = 50

#: Each prime costs a whole sweep, and this many hold a count of 150,000 digits.
MOST_PRIMES = 10_000


class DaskClient(Protocol):
    def get_executor(self, *, pure: bool) -> futures.Executor: ...


class Problem(Protocol):
    def count(self, *arguments: Any, **options: Any) -> int: ...


Executor: TypeAlias = futures.Executor | DaskClient


def table(
    problems: Iterable[Problem], *, executor: Executor | None = None, **options: Any
) -> list[int]:
    """``problem.count(**options)`` for each problem, in order.

    With a ``concurrent.futures.Executor`` or a ``dask.distributed.Client``, each problem is one
    task, which must fit one worker. The first error is raised. It cancels the waiting tasks and
    those that run on threads of this process, as Ctrl-C does.

    >>> gridcount.table(gridcount.tilings((n, n), "domino") for n in (2, 4, 6))
    [2, 36, 6728]
    """
    if executor is None:
        return [problem.count(**options) for problem in problems]
    return spread([(pickle.dumps(problem), options) for problem in problems], executor)


def count_by_primes(problem: Problem, most_bits: int, executor: Executor, **options: Any) -> int:
    """A count below 2**most_bits, from its residues, by the Chinese remainder theorem."""
    primes, pickled = enough_primes(most_bits), pickle.dumps(problem)
    residues = spread([(pickled, {"mod": prime, **options}) for prime in primes], executor)
    return _native.from_residues([*zip(residues, primes, strict=True)])


def enough_primes(bits: int) -> list[int]:
    """At least one prime, and as few as have a product above 2**bits."""
    if bits >= MOST_PRIMES * PRIME_BITS:
        raise LimitError(
            f"the count may have {bits} bits, which needs more than {MOST_PRIMES} primes;"
            " count without an executor, or give mod"
        )
    primes, product = [], 1
    for prime in filter(_native.is_prime, range(2**PRIME_BITS - 1, 2, -2)):
        primes.append(prime)
        product *= prime
        if product >> bits:
            break
    return primes


def spread(tasks: list[tuple[bytes, dict[str, Any]]], executor: Executor) -> list[int]:
    if hasattr(executor, "get_executor"):
        executor = executor.get_executor(pure=False)
    submitted, batch = [], Batch()
    try:
        for pickled, options in tasks:
            submitted.append(executor.submit(count_task, pickled, options, current_limits(), batch))
        for future in futures.as_completed(submitted):
            future.result()
        return [future.result() for future in submitted]
    finally:
        for future in submitted:
            future.cancel()
        batch.is_over = True


def count_task(pickled: bytes, options: dict[str, Any], task_limits: Limits, batch: Batch) -> int:
    token = current_batch.set(batch)
    try:
        # Unpickling reads the grid, so it belongs here: under the limits, and never on a scheduler.
        with limits(*task_limits):
            problem: Problem = pickle.loads(pickled)
            return problem.count(**options)
    finally:
        current_batch.reset(token)

"""Executors give the numbers that one process gives."""

import math
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import gridcount
from gridcount import table, tilings
from gridcount._cluster import enough_primes

BOARDS = [tilings((6, rows), "domino,L3") for rows in range(1, 25)]
LONG_BOARD = tilings((6, 150), "domino,L3")


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


@pytest.mark.parametrize("bits", [0, 1, 49, 50, 99, 100, 5000])
def test_primes_are_just_enough(bits):
    primes = enough_primes(bits)
    assert math.prod(primes[:-1]) <= 2**bits < math.prod(primes)


def test_every_sort_of_count_is_spread(threads):
    problems = [tilings((2, rows), "domino") for rows in (0, 71, 72, 73, 500)]
    problems += [tilings((3, 3), "domino"), tilings("aztec:12", "domino")]
    problems += [tilings((4, 40), "domino,L3:2", wrap="columns")]
    problems += [tilings((4, 30), "domino,L3", up_to_symmetry=True)]
    assert [problem.count(executor=threads) for problem in problems] == table(problems)
    assert LONG_BOARD.count(mod=1000, executor=threads) == LONG_BOARD.count() % 1000


def test_refusals(threads, tmp_path):
    with pytest.raises(gridcount.LimitError, match="primes"):
        tilings((2, 10**18), "domino").count(executor=threads)
    with pytest.raises(gridcount.InputError, match="checkpoint"):
        LONG_BOARD.count(executor=threads, checkpoint=tmp_path / "checkpoint")


def test_processes_get_the_limits_and_return_errors():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert table(BOARDS, executor=executor, mod=97) == table(BOARDS, mod=97)
        with gridcount.limits(memory=1000), pytest.raises(gridcount.LimitError):
            table([tilings((8, 8), "tetromino")], executor=executor)


@pytest.mark.parametrize(
    "job",
    [
        lambda client: table(BOARDS, executor=client),
        lambda client: LONG_BOARD.count(executor=client),
    ],
    ids=["table", "primes"],
)
def test_dask_survives_a_killed_worker(job, tmp_path):
    class DieInSecondTask(WorkerPlugin):
        started = 0

        def setup(self, worker):
            self.is_victim = worker.name == 0

        def transition(self, key, start, finish, **details):
            self.started += finish == "executing"
            if self.is_victim and self.started == 2 and not os.path.exists(self.marker):
                open(self.marker, "x").close()
                os.kill(os.getpid(), signal.SIGKILL)

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster) as client:
        plugin = DieInSecondTask()
        plugin.marker = str(tmp_path / "killed")
        client.register_plugin(plugin)
        assert job(client) == job(None)
    assert os.path.exists(plugin.marker)

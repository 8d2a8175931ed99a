"""Ranges of a job as Dask tasks, with their results handed back in order.

The scheduler holds nothing that lasts. It plays a lost task again, and the driver's folder has the rest.
"""

import asyncio
import concurrent.futures
import itertools
import logging
import sys
import time
import uuid
from collections import deque
from collections.abc import Coroutine, Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

try:
    import cloudpickle
    from distributed import Client, LocalCluster
except ImportError as error:
    raise ImportError("a cluster needs Dask: pip install 'dask[distributed]'") from error

from . import _native, _worker
from ._call import Functions
from ._options import ClusterLike

T = TypeVar("T")

# One task runs, one waits at the worker, and two make up for results that come out of order.
TASKS_PER_THREAD = 4
# Long enough to hide a task's overhead, and short enough that a sequential test overshoots little.
TASK_SECONDS = 0.5
# Tasks grow longer on a large cluster, so that the scheduler never sees more than this many a second.
TASKS_PER_SECOND = 100
# For all the results that wait to be committed.
MOST_BYTES = 128 << 20
LOOK_SECONDS = 0.1
RECOUNT_SECONDS = 1.0
CONNECT_SECONDS = 10
DASKS_LOGGERS = ["distributed", "distributed.client", "tornado.application", "asyncio"]
LOST = "the connection to the Dask scheduler was lost"


@contextmanager
def connected(cluster: ClusterLike, threads: int | None, functions: Functions) -> Iterator["Cluster"]:
    """A cluster for one call. Only what is opened here is closed here."""
    with ExitStack() as stack:
        if not isinstance(cluster, str):
            if not isinstance(cluster, Client) or cluster.asynchronous:
                raise TypeError(
                    f"cluster must be 'local', an address or a synchronous Client, not {cluster!r}"
                )
            client = cluster
        elif cluster == "local":
            client = stack.enter_context(Client(stack.enter_context(_local(threads)), set_as_default=False))
            client.run(_worker.ignore_ctrl_c)
        else:
            stack.enter_context(_silence())
            client = _client(cluster)
            stack.callback(_close, client)
        yield Cluster(client, functions)


def _local(processes: int | None) -> Any:
    from dask.system import CPU_COUNT

    # Wherever Dask is given no host, it listens on every interface or probes an outside address for its own.
    return LocalCluster(
        n_workers=processes or CPU_COUNT,
        threads_per_worker=1,
        memory_limit=None,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.ERROR,
    )


def _client(address: str) -> Any:
    host, _, port = address.rpartition("://")[2].rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise ValueError(f"a cluster is `local` or an address such as tcp://127.0.0.1:8786, not `{address}`")
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError as error:
        raise RuntimeError(f"no Dask scheduler answers at {address}") from error


@contextmanager
def _silence() -> Iterator[None]:
    """A client that loses its scheduler logs tracebacks from its own thread. The driver says it in a line."""
    with ExitStack() as stack:
        for logger in map(logging.getLogger, DASKS_LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


def _close(client: Any) -> None:
    # The results are committed by now, so a scheduler that does not say goodbye is no failure.
    with suppress(OSError, asyncio.TimeoutError, concurrent.futures.CancelledError):
        client.close(timeout=1)


class Cluster:
    """What the native driver plays on. A job has one `begin`, and a `play` for each of its rounds."""

    def __init__(self, client: Any, functions: Functions) -> None:
        self._client = client
        self._functions = functions
        self._serials = itertools.count()
        self._threads = -1
        self._counted = -RECOUNT_SECONDS

    def begin(self, name: str, parcel: str, least: int) -> None:
        """Takes the work of the next rounds. A task has at least `least` units."""
        pickled = cloudpickle.dumps((name, parcel, self._functions))
        self._job = _worker.Job(uuid.uuid4().hex, _native.BUILD, pickled)
        self._is_admitted = False
        self._least = least
        self._length = least

    def play(self, decision: str, first: int, end: int) -> Iterator[bytes]:
        """The results of units `first` to `end` in order, with an empty one whenever it has to wait."""
        if not self._is_admitted:
            yield from self._admit()
        whole = end - first
        tasks: deque[tuple[int, concurrent.futures.Future[tuple[bytes, float]]]] = deque()
        try:
            while tasks or first < end:
                threads = yield from self._count_threads()
                while first < end and len(tasks) < TASKS_PER_THREAD * threads:
                    # Tasks shrink near the end, so that the workers finish together. A small round is one
                    # task for each thread.
                    shortest = max(min(self._length // 4, -(-whole // threads)), self._least)
                    units = min(self._length, max((end - first) // (2 * threads), shortest), end - first)
                    tasks.append((units, self._start(self._task(self._job, decision, first, first + units))))
                    first += units
                if not self._is_done(tasks[0][1]):
                    yield b""
                    continue
                units, task = tasks.popleft()
                results, seconds = yield from self._answer(task)
                self._length = max(self._least, next_length(units, seconds, len(results), threads))
                yield results
        finally:
            for _, task in tasks:
                task.cancel()

    def _admit(self) -> Generator[bytes, None, None]:
        async def load(job: _worker.Job) -> Any:
            return await self._client.run(_worker.admit, job, on_error="return")

        for address, error in (yield from self._answer(self._start(load(self._job)))).items():
            # One that has just died refuses nothing. Any that joins later is checked by its first task.
            if error is not None and not isinstance(error, OSError):
                raise _worker.refusal(address, error)
        self._is_admitted = True

    def _count_threads(self) -> Generator[bytes, None, int]:
        """At least 1, so that a task waits for the first worker."""

        async def count() -> int:
            return int(sum((await self._client.nthreads()).values()))

        if time.monotonic() - self._counted >= RECOUNT_SECONDS:
            threads = yield from self._answer(self._start(count()))
            if threads == 0 and self._threads != 0:
                print("the cluster has no workers; waiting for one", file=sys.stderr)
            self._threads = threads
            self._counted = time.monotonic()
        return max(self._threads, 1)

    async def _task(self, job: _worker.Job, decision: str, first: int, end: int) -> tuple[bytes, float]:
        async def attempt(sent: _worker.Job | None) -> Any:
            key = f"flankbench-{job.key}-{next(self._serials)}"
            return await self._client.submit(_worker.play, job.key, sent, decision, first, end, key=key)

        outcome: tuple[bytes, float] = await attempt(None) or await attempt(job)
        return outcome

    def _start(self, work: Coroutine[Any, Any, T]) -> concurrent.futures.Future[T]:
        """Everything runs on the client's own loop, so that the driver never blocks and results are
        fetched as they come."""
        if self._client.status != "running":
            work.close()
            raise RuntimeError(LOST)
        return asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)

    def _is_done(self, future: concurrent.futures.Future[T]) -> bool:
        """It waits a moment. A client without a scheduler may never finish what it has begun."""
        is_done = bool(concurrent.futures.wait([future], LOOK_SECONDS).done)
        if self._client.status != "running":
            raise RuntimeError(LOST)
        return is_done

    def _answer(self, future: concurrent.futures.Future[T]) -> Generator[bytes, None, T]:
        try:
            while not self._is_done(future):
                yield b""
            return future.result()
        except (OSError, concurrent.futures.CancelledError) as error:
            raise RuntimeError(LOST) from error
        finally:
            future.cancel()


def next_length(items: int, seconds: float, size: int, threads: int) -> int:
    """The items for the next task, after one that took `seconds` for `items` and gave `size` bytes."""
    by_time = max(TASK_SECONDS, threads / TASKS_PER_SECOND) / max(seconds, 1e-6)
    by_size = MOST_BYTES / (TASKS_PER_THREAD * threads) / max(size, 1)
    return int(items * min(by_time, by_size, 16))

"""Ranges of a run as Dask tasks, with their results handed back in order.

The scheduler holds nothing that lasts. It plays a lost task again, and the driver's folder has the rest.
"""

import asyncio
import concurrent.futures
import logging
import sys
import time
import uuid
from collections import deque
from collections.abc import Coroutine, Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

try:
    import cloudpickle
    from distributed import Client, LocalCluster
except ImportError as error:
    raise ImportError("a cluster needs Dask: pip install 'dask[distributed]'") from error

from . import _native, _worker
from ._call import ClusterLike, Functions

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
            client = stack.enter_context(_client(cluster))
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


class Cluster:
    """What the native driver plays on."""

    def __init__(self, client: Any, functions: Functions) -> None:
        self._client = client
        self._functions = functions

    def play(self, description: str, first: int, end: int, least: int) -> Iterator[bytes]:
        """The results of items `first` to `end` in order, with an empty one whenever it has to wait."""
        job = _worker.Job(uuid.uuid4().hex, _native.BUILD, cloudpickle.dumps((description, self._functions)))
        for address, error in (yield from _answer(self._start(self._admit(job)))).items():
            # One that has just died refuses nothing. Any that joins later is checked by its first task.
            if error is not None and not isinstance(error, OSError):
                raise _worker.refusal(address, error)
        tasks: deque[tuple[int, concurrent.futures.Future[tuple[bytes, float]]]] = deque()
        length, threads, counted = least, -1, -RECOUNT_SECONDS
        try:
            while tasks or first < end:
                if time.monotonic() - counted >= RECOUNT_SECONDS:
                    before, threads = threads, (yield from _answer(self._start(self._threads())))
                    counted = time.monotonic()
                    if threads == 0 and before != 0:
                        print("the cluster has no workers; waiting for one", file=sys.stderr)
                while first < end and len(tasks) < TASKS_PER_THREAD * max(threads, 1):
                    # Tasks shrink near the end, so that the workers finish together.
                    share = max((end - first) // (2 * max(threads, 1)), length // 4, least)
                    items = min(length, share, end - first)
                    tasks.append((items, self._start(self._task(job, first, first + items))))
                    first += items
                if not concurrent.futures.wait([tasks[0][1]], LOOK_SECONDS).done:
                    yield b""
                    continue
                items, task = tasks.popleft()
                results, seconds = yield from _answer(task)
                length = max(least, next_length(items, seconds, len(results), max(threads, 1)))
                yield results
        finally:
            for _, task in tasks:
                task.cancel()

    def _start(self, work: Coroutine[Any, Any, T]) -> concurrent.futures.Future[T]:
        """Everything runs on the client's own loop, so that the driver never blocks and results are
        fetched as they come."""
        return asyncio.run_coroutine_threadsafe(work, self._client.loop.asyncio_loop)

    async def _admit(self, job: _worker.Job) -> dict[str, BaseException | None]:
        return dict(await self._client.run(_worker.admit, job, on_error="return"))

    async def _threads(self) -> int:
        return int(sum((await self._client.nthreads()).values()))

    async def _task(self, job: _worker.Job, first: int, end: int) -> tuple[bytes, float]:
        async def attempt(sent: _worker.Job | None) -> Any:
            key = f"flankbench-{job.key}-{first}-{int(sent is None)}"
            return await self._client.submit(_worker.play, job.key, sent, first, end, key=key)

        outcome: tuple[bytes, float] = await attempt(None) or await attempt(job)
        return outcome


def next_length(items: int, seconds: float, size: int, threads: int) -> int:
    """The items for the next task, after one that took `seconds` for `items` and gave `size` bytes."""
    by_time = max(TASK_SECONDS, threads / TASKS_PER_SECOND) / max(seconds, 1e-6)
    by_size = MOST_BYTES / (TASKS_PER_THREAD * threads) / max(size, 1)
    return int(items * min(by_time, by_size, 16))


def _answer(future: concurrent.futures.Future[T]) -> Generator[bytes, None, T]:
    try:
        while not concurrent.futures.wait([future], LOOK_SECONDS).done:
            yield b""
        return future.result()
    except (OSError, concurrent.futures.CancelledError) as error:
        raise RuntimeError("the connection to the Dask scheduler was lost") from error
    finally:
        future.cancel()

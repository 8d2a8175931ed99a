"""What runs on the workers of a cluster."""

import pickle
import signal
import threading
import time
from typing import NamedTuple

from . import _native

_MOST_JOBS = 4
_shares: dict[str, _native.Share] = {}
_lock = threading.Lock()


class Job(NamedTuple):
    """A worker loads it once, and its tasks then name it by its key."""

    key: str
    build: str
    pickled: bytes
    """The arguments of `Share`, which are not read before the build is checked."""


def load(job: Job) -> _native.Share:
    """The share of a job, or an error if this worker would not play as the driver does."""
    with _lock:
        if job.key not in _shares:
            if job.build != _native.BUILD:
                raise RuntimeError(f"it has flankbench {_native.BUILD}, and the driver {job.build}")
            _shares[job.key] = _native.Share(*pickle.loads(job.pickled))
            if len(_shares) > _MOST_JOBS:
                del _shares[next(iter(_shares))]
        return _shares[job.key]


def refusal(address: str, cause: BaseException) -> RuntimeError:
    return RuntimeError(f"the worker {address} is refused: {cause}")


def ignore_ctrl_c() -> None:
    """It reaches a local cluster's whole process group, and it is for the driver to wind up."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def admit(job: Job) -> None:
    """Loads a job before its first task."""
    load(job)


def play(key: str, job: Job | None, decision: str, first: int, end: int) -> tuple[bytes, float] | None:
    """The results of a range and the seconds that they took, or None to ask for the job."""
    from distributed import get_worker

    try:
        share = _shares.get(key) if job is None else load(job)
    except Exception as error:
        raise refusal(get_worker().address, error) from None
    if share is None:
        return None
    began = time.perf_counter()
    return share.play(decision, first, end), time.perf_counter() - began

"""What the local workers and those on Ray have in common."""

import pickle
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from prdual.errors import PrdualError

# A second try outlasts a stray kill. A task that kills every worker it meets should not go on doing so.
ATTEMPTS = 3

# There is a worker on every core already.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
) | {"TOKENIZERS_PARALLELISM": "false"}


class Pool(ABC):
    size: int

    def submit(self, call: Callable[[], object]) -> Future[bytes]:
        return self._send(pickle.dumps(call, pickle.HIGHEST_PROTOCOL))

    def result(self, future: Future[bytes]) -> Any:
        """What the call returned, or its own exception."""
        value, error = pickle.loads(future.result())
        if error is not None:
            raise error
        return value

    @abstractmethod
    def _send(self, call: bytes) -> Future[bytes]:
        """Has some worker run `perform` on the call."""

    @abstractmethod
    def close(self) -> None: ...


def perform(call: bytes) -> bytes:
    """Runs in a worker."""
    try:
        return pickle.dumps((pickle.loads(call)(), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        return pickle.dumps((None, _portable(error)))


def _portable(error: Exception) -> Exception:
    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(f"In a worker:\n{trace}")
    return copy


def workers_died() -> PrdualError:
    return PrdualError(
        f"A worker was killed {ATTEMPTS} times on the same piece of work, most likely for lack of memory. "
        "Free some memory or run fewer workers (PRDUAL_WORKERS=1), and run the command again."
    )

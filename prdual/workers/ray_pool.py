"""Workers on a Ray cluster."""

import os
import socket
import sys
from concurrent.futures import Future
from typing import Any

from prdual.errors import PrdualError, UsageError
from prdual.workers.pool import ATTEMPTS, ONE_THREAD, Pool, perform, workers_died

CONNECT_SECONDS = 5


class RayPool(Pool):
    def __init__(self, address: str) -> None:
        self._address = address
        _check_address(address)
        self._ray = _import_ray()
        # A caller that has joined a cluster itself keeps its connection.
        self._joined = not self._ray.is_initialized()
        if self._joined:
            self._join()
        self.size = max(1, int(self._ray.cluster_resources().get("CPU", 0)))
        self._task = self._ray.remote(num_cpus=1, max_retries=ATTEMPTS - 1)(perform)

    def _join(self) -> None:
        # Ray reports a dead worker on standard output, among a command's results, and has no setting against it.
        vars(sys.modules[self._ray.init.__module__])["print_to_stdstream"] = lambda *_, **__: None
        try:
            self._ray.init(
                self._address, logging_level="error", log_to_driver=False, runtime_env={"env_vars": ONE_THREAD}
            )
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise PrdualError(
                f"Could not join the Ray cluster at {self._address}: {error} "
                "Run prdual on one of the cluster's machines, with the same versions of Python and Ray."
            ) from error

    def _send(self, call: bytes) -> Future[bytes]:
        future: Future[bytes] = self._task.remote(call).future()
        return future

    def result(self, future: Future[bytes]) -> Any:
        errors = self._ray.exceptions
        try:
            return super().result(future)
        except (errors.WorkerCrashedError, errors.OutOfMemoryError) as error:
            raise workers_died() from error
        except errors.RayError as error:
            raise PrdualError(
                f"The Ray cluster at {self._address} could not run a task: {str(error).strip().splitlines()[-1]} "
                "Check that its nodes are up, and that each has this version of prdual installed."
            ) from error

    def close(self) -> None:
        if self._joined:
            self._ray.shutdown()


def _import_ray() -> Any:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray
    except ImportError as error:
        raise UsageError("--ray needs Ray. Install it with `pip install ray`.") from error
    return ray


def _check_address(address: str) -> None:
    """Ray would retry a wrong address for minutes, and takes some words as the order to start a cluster."""
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or int(port) > 65535:
        raise UsageError(f'--ray takes the HOST:PORT of the cluster\'s head, such as 127.0.0.1:6379, not "{address}".')
    try:
        socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
    except OSError as error:
        raise PrdualError(
            f'No Ray cluster answers at {address} ({error}). "ray start --head" prints the address to use.'
        ) from error

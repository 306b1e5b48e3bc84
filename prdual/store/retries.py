"""Repeats work that the server rolled back for a passing cause, such as a deadlock or a cluster's change of leader."""

import time
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from prdual.store.failures import TransientError

P = ParamSpec("P")
T = TypeVar("T")

RETRY_SECONDS = 30.0
"""As long as the driver's own retries last. Those would also wait for a server that is gone or out of memory."""
FIRST_PAUSE_SECONDS = 0.05


def retried(work: Callable[P, T]) -> Callable[P, T]:
    """For a function that is one transaction, or that is safe to run again from its start."""

    @wraps(work)
    def run(*arguments: P.args, **options: P.kwargs) -> T:
        pause, waited = FIRST_PAUSE_SECONDS, 0.0
        while True:
            try:
                return work(*arguments, **options)
            except TransientError as error:
                if waited >= RETRY_SECONDS or error.given_up:
                    error.given_up = True
                    raise
            time.sleep(pause)
            pause, waited = 2 * pause, waited + pause

    return run

"""The `prdual` command: turns every way that a job can end into a message and an exit status."""

import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from prdual.cli.terminal import notice
from prdual.errors import PrdualError, UsageError
from prdual.settings import collect_garbage_seldom

FAILED, WRONG_CALL, INTERRUPTED = 1, 2, 130


def main() -> NoReturn:
    # Being told to stop is handled like Ctrl-C, so that workers end and the cursor comes back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    collect_garbage_seldom()
    status = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # `run` has dealt with the cause. Python would try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Runs one command line and gives its exit status."""
    try:
        status = _dispatch(arguments)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        return 0
    except (PrdualError, OSError, MemoryError) as error:
        notice(f"Error: {_describe(error)}")
        return WRONG_CALL if isinstance(error, UsageError) else FAILED
    if status == INTERRUPTED:
        notice("Interrupted. Finished work is kept; run the command again to do the rest.")
    return status


def _dispatch(arguments: Sequence[str]) -> int:
    from prdual.cli.commands import app

    status = 0
    try:
        app(list(arguments), prog_name="prdual")
    except SystemExit as end:
        # Typer exits with 1 on a closed pipe, but a reader that has seen enough is no failure.
        status = 0 if isinstance(end.__context__, BrokenPipeError) else int(end.code or 0)
    sys.stdout.flush()
    return status


def _describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "This machine ran out of memory. Close other programs and run the command again."
    if not isinstance(error, OSError):
        return str(error)
    place = f"{error.filename}: " if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{place}The disk is full. Free some space and run the command again."
    return f"{place}{error.strerror or error}."

"""Serves the page on loopback. One `Workspace` serves it throughout, so its workers and models stay loaded."""

import logging
import socket
import threading
import zlib
from contextlib import suppress
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from prdual.api import Workspace
from prdual.errors import PrdualError, UsageError
from prdual.files.limits import LARGEST_WHOLE_FILE
from prdual.server.config import LOOPBACK
from prdual.web import routes
from prdual.web.access import Access
from prdual.web.actions import Actions
from prdual.web.jobs import Jobs
from prdual.web.views import Json, Views

USUAL_PORTS = range(20_000, 30_000)
"""A workspace gets the same one each time, so that a tab left open finds the page again after a restart."""
THREADS = 12
"""Enough that slow requests, such as downloads, leave some for answers."""


class Page:
    """The page at `url`, until `close`. Meanwhile it is the workspace's `progress`."""

    def __init__(self, workspace: Workspace, write_table: routes.TableWriter, port: int | None = None) -> None:
        self._workspace, self._progress = workspace, workspace.progress
        self._place = workspace.remote.address if workspace.remote else str(workspace.path)
        listener = _listen(port, USUAL_PORTS[zlib.crc32(self._place.encode(errors="replace")) % len(USUAL_PORTS)])
        self.port: int = listener.getsockname()[1]
        self._access, self._jobs, self._views = Access(), Jobs(), Views(workspace)
        workspace.progress = self._jobs
        self._actions = Actions(workspace, self._jobs)
        self._opening = self._actions.start()
        self._overview: Json = {}
        self._looking = threading.Lock()

        app = routes.new_app(self._access)
        routes.add_views(app, self._views, self._state)
        routes.add_actions(app, self._actions, self._jobs)
        routes.add_downloads(app, workspace, self._actions, write_table)
        # It warns whenever a request has to wait for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        limits = {"threads": THREADS, "max_request_body_size": LARGEST_WHOLE_FILE + 1}
        self._server: Any = create_server(app, self._sockets, sockets=[listener], **limits)  # type: ignore[arg-type]
        self._thread = threading.Thread(target=self._server.run, name="prdual-page", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        """The token is in the fragment, which a browser sends to no server."""
        return f"http://{LOOPBACK}:{self.port}/#token={self._access.token}"

    def single_use_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/#ticket={self._access.ticket()}"

    def close(self) -> None:
        """Stops the running job, and ranks with the answers that no ranking holds yet."""
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._sockets))
        self._thread.join()
        self._jobs.close()
        self._server.task_dispatcher.shutdown()
        self._workspace.progress = self._progress
        self._actions.rank_the_rest()

    def _state(self) -> Json:
        """What every tab asks for again and again. While Neo4j starts, it comes without the overview."""
        # Read first, so that a job that is done here has its results in the overview.
        state = {"jobs": self._jobs.described(), "answers": self._actions.answers_taken}
        if self._opening.ended.is_set():
            with self._looking:
                try:
                    self._overview = self._views.overview() | {"trouble": ""}
                except PrdualError as error:
                    self._overview = self._overview | {"trouble": str(error)}
        return state | self._overview | {"place": self._place, "largest_file": LARGEST_WHOLE_FILE}


def _listen(port: int | None, usual: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, usual))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        raise UsageError(f"The port {port} is in use or not allowed. Give another --port, or leave it out.") from error

"""The Neo4j server that prdual runs for a workspace."""

import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from prdual.errors import ServerError
from prdual.model.connection import Connection
from prdual.model.progress import Progress
from prdual.server import dumps
from prdual.server.config import LOOPBACK, free_port, machine_memory, write_config
from prdual.server.health import forget_failures, has_room, has_started, is_doomed
from prdual.server.home import Home
from prdual.server.jars import NEO4J_VERSION, fetch_server
from prdual.server.java import failure_cause, java_environment, server_command
from prdual.server.leases import clear_leases, live_users, new_lease
from prdual.server.password import USER, ensure_password, read_password, set_password
from prdual.server.process import POLL_SECONDS, Launch, find, spawn
from prdual.server.watchdog import idle_seconds, start_watchdog

# Recovery after a crash replays the log before the server answers, which can take minutes on a large corpus.
START_SECONDS = 900
# Another program may take a free port in the seconds before the server binds it.
PORT_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class ServerStatus:
    state: str  # "running", "starting" or "stopped"
    folder: Path
    log: Path
    version: str = NEO4J_VERSION
    user: str = USER
    pid: int | None = None
    uri: str | None = None

    @property
    def running(self) -> bool:
        return self.state == "running"


class ManagedServer:
    """From `begin` or `start` until `release` or the end of this process, the server does not stop by itself."""

    def __init__(self, workspace: Path | str, progress: Progress | None = None) -> None:
        self.home = Home.of(Path(workspace))
        self._progress = progress or Progress()
        self._lease = new_lease(self.home)

    def begin(self) -> None:
        """Launches the server if it is down, without waiting for it to answer."""
        self._ensure_launched()

    def start(self) -> Connection:
        """Waits until the server answers."""
        for _ in range(PORT_ATTEMPTS):
            launch = self._ensure_launched()
            if has_started(self.home) or self._await_ready(launch):
                return Connection(_uri(launch), USER, self.password(), "neo4j")
            self._check_room()
            if "Address already in use" not in self.home.output():
                break
        raise ServerError(f"Neo4j did not start: {failure_cause(self.home.output())} Its output is in {self.home.log}.")

    def password(self) -> str:
        return read_password(self.home)

    def release(self) -> None:
        """Lets the server stop by itself, once it has gone unused for long enough."""
        self._lease.unlink(missing_ok=True)

    def stop(self) -> bool:
        """Says whether the server was running."""
        if not self.home.record.exists():
            return False
        with self._control():
            self.release()
            launch = Launch.read(self.home)
            return launch is not None and launch.end()

    def kill(self) -> None:
        """Ends a server whose writes have failed, which a clean stop would corrupt. The next start recovers."""
        if launch := Launch.read(self.home):
            launch.kill()

    def status(self) -> ServerStatus:
        """Starts and creates nothing."""
        stopped = ServerStatus("stopped", self.home.workspace, self.home.log)
        launch = Launch.read(self.home)
        if launch is None or launch.server() is None:
            return stopped
        return replace(
            stopped, state="running" if has_started(self.home) else "starting", pid=launch.pid, uri=_uri(launch)
        )

    def check_dump(self, path: Path | str) -> Path:
        """Refuses what `dump` would, before any work."""
        path = Path(path).expanduser().resolve()
        dumps.check_target(path)
        if not self.home.has_database:
            raise ServerError(f"There is no database in {self.home.workspace} to dump. Name another with --workspace.")
        return path

    def dump(self, path: Path | str) -> None:
        """Writes the database's files, as they are, to one file. The server pauses meanwhile."""
        path = self.check_dump(path)
        with self._paused(), self._progress.step("Dumping the database"):
            fetch_server(self._progress)
            try:
                dumps.write_dump(self.home, path)
            except ServerError:
                # Neo4j will not dump a database that was killed until a start has recovered it.
                self.start()
                self.stop()
                dumps.write_dump(self.home, path)

    def load(self, path: Path | str) -> Path | None:
        """Replaces the database with a dump. The old one, if any, becomes a workspace of its own, which is returned."""
        path = Path(path).expanduser().resolve()
        dumps.check_dump(path)
        fetch_server(self._progress)
        with (
            self._control(),
            self._progress.step("Loading the dump"),
            dumps.unpacked(path, self.home) as data,
            self._paused(),
        ):
            kept = self.home.set_data_aside()
            data.rename(self.home.data)
            if kept and kept.password.is_file():
                # Programs that are signed in keep working.
                set_password(self.home, read_password(kept))
        return kept.workspace if kept else None

    @contextmanager
    def staging(self) -> Iterator["ManagedServer"]:
        """A second, empty server with the same password, deleted afterwards. No other command runs meanwhile."""
        other = ManagedServer(self.home.staging, self._progress)
        with self.alone():
            other._delete()
            try:
                other.home.create()
                set_password(other.home, self.password())
                yield other
            finally:
                other._delete()

    def _delete(self) -> None:
        self.kill()
        shutil.rmtree(self.home.workspace, ignore_errors=True)

    def take_data(self, other: "ManagedServer") -> None:
        """Replaces the database with the other's, and deletes the old files and logs."""
        other.stop()
        with self._paused():
            other.home.data.rename(self.home.next_data)
            self.home.finish_swap()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Refuses if another process uses the workspace, and keeps new ones waiting."""
        with self._control():
            if self.status().pid and (others := live_users(self.home) - {os.getpid()}):
                raise ServerError(
                    f"Process {min(others)} is using the workspace {self.home.workspace}. "
                    "Let it finish, or interrupt it with `prdual db stop`."
                )
            yield

    @contextmanager
    def _paused(self) -> Iterator[None]:
        with self.alone():
            was_running = self.stop()
            self.home.finish_swap()
            try:
                yield
            finally:
                if was_running:
                    self.begin()

    @contextmanager
    def _control(self) -> Iterator[None]:
        try:
            self.home.create()
            with self.home.lock():
                yield
        except OSError as error:
            raise ServerError(
                f"Could not work on the database in {self.home.workspace}: {error}. "
                "Check that the folder can be written and that its disk has room."
            ) from error

    def _ensure_launched(self) -> Launch:
        idle = idle_seconds()
        with self._control():
            launch = Launch.read(self.home)
            if launch is None:
                clear_leases(self.home)
            self._lease.touch()
            if launch is None or not self._is_usable(launch):
                launch = self._launch(launch)
            if find(launch.watchdog, launch.mark) is None:
                launch = replace(launch, watchdog=start_watchdog(launch, idle))
                launch.write(self.home)
            return launch

    def _is_usable(self, launch: Launch) -> bool:
        in_place = launch.path == str(self.home.path) and self.home.password.is_file()
        return bool(launch.server()) and in_place and not is_doomed(self.home)

    def _check_room(self) -> None:
        if not has_room(self.home):
            raise ServerError(
                f"The disk of {self.home.workspace} is full, so Neo4j cannot start. "
                "Free some space and run the command again. Nothing that was finished is lost."
            )

    def _launch(self, previous: Launch | None) -> Launch:
        if previous:
            previous.end()
        self.home.finish_swap()
        self._check_room()
        memory = machine_memory()
        fetch_server(self._progress)
        port = free_port(previous.port if previous else 0)
        write_config(self.home, port, memory)
        ensure_password(self.home)
        forget_failures(self.home)
        mark = f"-Dprdual.launch={secrets.token_hex(8)}"
        with self.home.log.open("wb") as log:
            pid = spawn(server_command(self.home, memory, mark), log, java_environment(self.home))
        launch = Launch(pid, port, mark, str(self.home.path), self.home.identity())
        try:
            launch.write(self.home)
        except OSError:
            # With no record nobody could stop it, and it would keep the next one from the database.
            launch.kill()
            raise
        return launch

    def _await_ready(self, launch: Launch) -> bool:
        deadline = time.monotonic() + START_SECONDS
        with self._progress.step("Starting Neo4j"):
            while launch.server() and time.monotonic() < deadline:
                if has_started(self.home):
                    return True
                if is_doomed(self.home):
                    launch.kill()
                time.sleep(POLL_SECONDS)
        return False


def _uri(launch: Launch) -> str:
    return f"bolt://{LOOPBACK}:{launch.port}"

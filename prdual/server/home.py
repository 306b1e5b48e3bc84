"""Where the managed server keeps its files inside a workspace."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @classmethod
    def of(cls, workspace: Path) -> "Home":
        return cls(workspace.resolve() / "server")

    @property
    def workspace(self) -> Path:
        return self.path.parent

    @property
    def data(self) -> Path:
        return self.path / "data"

    @property
    def conf(self) -> Path:
        return self.path / "conf"

    @property
    def log(self) -> Path:
        return self.path / "console.log"

    @property
    def debug_log(self) -> Path:
        return self.path / "logs" / "debug.log"

    @property
    def record(self) -> Path:
        return self.path / "process.json"

    @property
    def users(self) -> Path:
        return self.path / "users"

    @property
    def password(self) -> Path:
        """Lives with the data, since the two only make sense together."""
        return self.data / "password"

    @property
    def staging(self) -> Path:
        """The workspace of a second server, which takes a copy of the database."""
        return self.path / "staging"

    @property
    def next_data(self) -> Path:
        """A whole copy that is about to take the place of `data`."""
        return self.path / "data.next"

    @property
    def has_data(self) -> bool:
        return self.data.is_dir() or self.next_data.is_dir()

    @property
    def has_database(self) -> bool:
        return (self.data / "databases" / "neo4j").is_dir() or self.next_data.is_dir()

    def output(self) -> str:
        with suppress(FileNotFoundError):
            return self.log.read_text(encoding="utf-8", errors="replace")
        return ""

    def finish_swap(self) -> None:
        """Puts `next_data` in place, if it is there, and deletes what it replaces. Safe to run again after a kill."""
        if self.next_data.is_dir():
            for old in (self.data, self.debug_log.parent, *self.path.glob("loading-*")):
                if old.exists():
                    shutil.rmtree(old)
            self.next_data.rename(self.data)

    def create(self) -> None:
        for folder in (self.path, self.conf, self.users):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Keeps the password and the database out of the repository of a project that holds the workspace.
        if not (ignore := self.path / ".gitignore").exists():
            ignore.write_text("*\n", encoding="ascii")

    def set_data_aside(self) -> "Home | None":
        """Moves the database into a new workspace inside this one."""
        if not self.data.exists():
            return None
        shelf = self.workspace / "replaced"
        shelf.mkdir(exist_ok=True)
        kept = Home.of(Path(mkdtemp(dir=shelf, prefix=time.strftime("%Y-%m-%d-%H%M%S-"))))
        kept.create()
        self.data.rename(kept.data)
        return kept

    def lock(self) -> FileLock:
        """Held to start or stop the server. A thread that holds it may take it again."""
        return FileLock(self.path / "control.lock", is_singleton=True)

    def identity(self) -> str | None:
        """Stays the same when the folder is moved, and differs in a copy."""
        try:
            found = self.path.stat()
        except OSError:
            return None
        return f"{found.st_dev}:{found.st_ino}"

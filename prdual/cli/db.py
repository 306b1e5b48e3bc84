"""The commands for the managed server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prdual.cli.frame import app, command
from prdual.cli.terminal import notice, printable

if TYPE_CHECKING:
    from prdual import Workspace

db = typer.Typer(help="Control the Neo4j server that prdual runs for a workspace.", no_args_is_help=True)
app.add_typer(db, name="db")

PasswordOption = Annotated[bool, typer.Option("--show-password", help="Print the managed server's password.")]


@command(group=db)
def start(workspace: "Workspace", show_password: PasswordOption = False) -> None:
    """Start the server. Any command that needs it does so by itself."""
    workspace.db_start()
    _describe(workspace, show_password)


@command(group=db)
def stop(workspace: "Workspace") -> None:
    """Stop the server. It also stops by itself after half an hour unused."""
    notice(f"The server of {workspace.path} {'has stopped' if workspace.db_stop() else 'was not running'}.")


@command(group=db)
def status(workspace: "Workspace", show_password: PasswordOption = False) -> None:
    """Say whether the server is running, and how to reach it."""
    if workspace.remote:
        notice(f"Commands use your own server at {workspace.remote.address}. The managed one is described below.")
    _describe(workspace, show_password)


@command(group=db)
def dump(workspace: "Workspace", file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Write the whole database to one file: documents, relations, seeds and judgments."""
    workspace.db_dump(file)
    notice(f"Wrote {file} ({file.expanduser().stat().st_size / 1e6:,.1f} MB).")


@command(group=db)
def erase(workspace: "Workspace") -> None:
    """Erase all that was removed from the workspace's own files. Documents, relations and judgments stay."""
    workspace.db_erase()
    notice(f"Erased what was removed from {workspace.path}.")


@command(group=db)
def load(workspace: "Workspace", file: Annotated[Path, typer.Argument(help="A file from `db dump`.")]) -> None:
    """Replace the database with a dump. The old database is set aside, never deleted."""
    kept = workspace.db_load(file)
    notice(f"Loaded {file} into {workspace.path}.")
    if kept:
        notice(f"The database that it replaced is now the workspace {kept}. Delete that folder to free its space.")


@command()
def fetch(
    workspace: "Workspace",
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A further spaCy pipeline. Repeatable.")
    ] = None,
) -> None:
    """Download Neo4j and the models now. A copy of their folder lets another machine work offline."""
    notice(f"All that prdual needs is in {workspace.fetch(model or ())}.")


def _describe(workspace: "Workspace", show_password: bool) -> None:
    server = workspace.db_status()
    rows: dict[str, object] = {"state": server.state, "workspace": server.folder, "neo4j": server.version}
    if server.uri:
        rows |= {"uri": server.uri, "user": server.user, "password": password_hint(workspace, show_password)}
        rows |= {"pid": server.pid, "log": server.log}
    for key, value in rows.items():
        typer.echo(printable(f"{key:<10} {value}"))


def password_hint(workspace: "Workspace", show: bool) -> str:
    return workspace.server.password() if show else f"in {workspace.server.home.password} (--show-password prints it)"

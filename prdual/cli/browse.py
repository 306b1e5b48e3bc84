"""The command that opens Neo4j Browser."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from prdual.cli.db import PasswordOption, password_hint
from prdual.cli.frame import command
from prdual.cli.terminal import notice
from prdual.errors import ServerError

if TYPE_CHECKING:
    from prdual import Workspace

LOOK_SECONDS = 2

LaunchOption = Annotated[bool, typer.Option("--open/--no-open", help="Open the page, or only print its address.")]


@command()
def browse(
    workspace: "Workspace",
    name: Annotated[str | None, typer.Argument(help="The relation to show. Default: the first.")] = None,
    x: Annotated[str | None, typer.Argument(help="With Y, the names of one row to show with its evidence.")] = None,
    y: Annotated[str | None, typer.Argument(help="The row's second name.")] = None,
    launch: LaunchOption = True,
    show_password: PasswordOption = False,
) -> None:
    """Open Neo4j Browser on a relation's best facts, or on one row with its evidence. Runs until Ctrl-C."""
    import webbrowser

    with workspace.browse(name, x, y) as page, suppress(KeyboardInterrupt):
        password = "that server's password" if workspace.remote else password_hint(workspace, show_password)
        notice(f"Sign in as {page.user}. Password: {password}")
        notice("Then run the query in the editor. Press Ctrl-C here when you are done.")
        typer.echo(page.url)
        if launch:
            webbrowser.open(page.url)
        _watch_the_server(workspace)


def _watch_the_server(workspace: "Workspace") -> NoReturn:
    from prdual.store.schema import read_store

    # Asking the workspace for its database each time would start the server again.
    database = workspace.database
    try:
        while True:
            time.sleep(LOOK_SECONDS)
            read_store(database)
    except ServerError as error:
        raise ServerError("Neo4j has stopped, so Browser cannot reach it. Run `prdual browse` again.") from error

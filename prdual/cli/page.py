"""The command that serves the page."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prdual.cli.browse import LaunchOption
from prdual.cli.frame import command
from prdual.cli.output import Output
from prdual.cli.relations import write_facts
from prdual.cli.terminal import notice
from prdual.model.listings import Facts

if TYPE_CHECKING:
    from prdual import Workspace


@command("open", reads=True)
def open_page(
    workspace: "Workspace",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Default: one that goes with the workspace.")
    ] = None,
    launch: LaunchOption = True,
) -> None:
    """Do the whole job in your browser: add documents, start a relation, check its rows. Runs until Ctrl-C."""
    import webbrowser

    from prdual.web import Page

    with Page(workspace, write_table, port) as page:
        with suppress(KeyboardInterrupt):
            notice(f"The page of {workspace.path} is at this link, which is its key too. Press Ctrl-C here to stop.")
            typer.echo(page.url)
            if launch:
                webbrowser.open(page.single_use_url())
            threading.Event().wait()
        notice("Stopping, once the last answers are ranked. A second Ctrl-C leaves that to the next command.")
    notice("The page has stopped. Your answers are saved.")


def write_table(facts: Facts, path: Path) -> None:
    write_facts(Output(out=path), facts, all=False)

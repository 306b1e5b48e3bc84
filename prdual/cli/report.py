"""The command that writes a relation's report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from prdual.cli.frame import command
from prdual.cli.relations import Name
from prdual.cli.terminal import notice

if TYPE_CHECKING:
    from prdual import Workspace


@command()
def report(
    workspace: "Workspace",
    name: Name,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="Such as report.html.", show_default=False)],
) -> None:
    """Write one HTML file with a relation's facts, evidence and patterns. It works offline."""
    notice(f"Wrote {workspace.report(name, out)}. Open it in a browser.")

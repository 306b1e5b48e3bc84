"""The `prdual` application, and the options that its commands share."""

import functools
import inspect
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import prdual
from prdual.cli.terminal import TerminalProgress

Command = Callable[..., None]

_WHERE = "Where to work"
WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        "-w",
        metavar="FOLDER",
        help="The workspace. Default: PRDUAL_WORKSPACE, or else .prdual.",
        rich_help_panel=_WHERE,
    ),
]
UriOption = Annotated[
    str | None,
    typer.Option(
        "--uri",
        metavar="URI",
        help="Your own Neo4j server. Default: NEO4J_URI. Signs in with NEO4J_USERNAME and NEO4J_PASSWORD.",
        rich_help_panel=_WHERE,
    ),
]
RayOption = Annotated[
    str | None, typer.Option("--ray", metavar="ADDRESS", help="Read on this Ray cluster.", rich_help_panel=_WHERE)
]

app = typer.Typer(
    name="prdual",
    help="Ten example pairs and a pile of documents in, every such pair out. Start with `prdual extract`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"prdual {prdual.__version__}")
        raise typer.Exit


@app.callback()
def _before_the_command(
    context: typer.Context,
    workspace: WorkspaceOption = None,
    uri: UriOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    context.obj = {"path": workspace, "uri": uri}


def command(name: str | None = None, *, reads: bool = False, group: typer.Typer = app) -> Callable[[Command], Command]:
    """Registers a function whose first parameter is an open `Workspace`, and adds the options that name it.

    A command that `reads` text also takes --ray.
    """
    shared: dict[str, Any] = {"_path": WorkspaceOption, "_uri": UriOption} | ({"_ray": RayOption} if reads else {})

    def register(function: Command) -> Command:
        @functools.wraps(function)
        def run(_context: typer.Context, **arguments: Any) -> None:
            given = {key[1:]: value for key in shared if (value := arguments.pop(key)) is not None}
            # The driver would log to standard error what it then raises.
            logging.getLogger("neo4j").addHandler(logging.NullHandler())
            with prdual.Workspace(**(_context.obj or {}) | given, progress=TerminalProgress()) as workspace:
                function(workspace, **arguments)

        _declare(run, function, shared)
        group.command(name)(run)
        return function

    return register


def _declare(wrapper: Any, function: Command, shared: dict[str, Any]) -> None:
    """Shows Typer the function's own parameters, less the workspace, and then the shared options."""
    keyword = inspect.Parameter.KEYWORD_ONLY
    own = list(inspect.signature(function).parameters.values())[1:]
    parameters = [
        inspect.Parameter("_context", keyword, annotation=typer.Context),
        *(parameter.replace(kind=keyword) for parameter in own),
        *(inspect.Parameter(key, keyword, default=None, annotation=option) for key, option in shared.items()),
    ]
    wrapper.__signature__ = inspect.Signature(parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}

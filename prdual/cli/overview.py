"""The commands that look at a workspace as a whole."""

import json
from dataclasses import astuple, fields
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prdual.cli.frame import command
from prdual.cli.output import Format, FormatOption, LimitOption, OutOption, Output
from prdual.cli.terminal import counted, notice
from prdual.errors import PrdualError, UsageError
from prdual.model.overview import Match, RelationStatus, Status

if TYPE_CHECKING:
    from prdual.api import Workspace

SENTENCES_SHOWN = 30
"""How many matches a terminal shows unless told otherwise."""

_RELATION_COLUMNS = ["relation", *(field.name for field in fields(RelationStatus)[1:])]


@command()
def search(
    workspace: "Workspace",
    text: Annotated[list[str], typer.Argument(metavar="TEXT...", help='Words, and "phrases" in double quotes.')],
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """List the sentences that hold all these words, for finding seeds."""
    first_page = Output(format, limit, out).on_terminal and limit is None
    output = Output(format, SENTENCES_SHOWN if first_page else limit, out)
    found = workspace.search(" ".join(text), limit=SENTENCES_SHOWN + 1 if first_page else limit)
    output.write([field.name for field in fields(Match)], map(astuple, found), ["sentence", "document", "title"])
    if first_page and len(found) > SENTENCES_SHOWN:
        notice(f"These are the first {SENTENCES_SHOWN}. --limit shows more.")
    elif not found and limit != 0:
        notice("No sentence holds all of these words.")


@command()
def status(
    workspace: "Workspace",
    check: Annotated[bool, typer.Option("--check", help="Also verify the graph's counts and links.")] = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """List what the workspace holds, and what has changed since each relation was learned."""
    output = Output(format, limit, out)
    found = workspace.status(check=check)
    relations = [(relation.name, " → ".join(relation.slots), *astuple(relation)[2:]) for relation in found.relations]
    if output.format == Format.table and output.on_terminal:
        typer.echo(f"{counted(found.documents, 'document')}, {counted(found.sentences, 'sentence')}")
        if relations:
            output.write(_RELATION_COLUMNS, relations)
    else:
        rows = [(found.documents, found.sentences, *row) for row in relations or [(None,) * len(_RELATION_COLUMNS)]]
        output.write(["documents", "sentences", *_RELATION_COLUMNS], rows)
    _advise(found)
    if found.problems:
        remedy = "`prdual learn NAME` rebuilds a relation; `prdual remove` and `prdual ingest` rebuild a document."
        raise PrdualError("\n  ".join(["The graph is damaged.", *found.problems]) + f"\n{remedy}")
    if check and found.documents:
        notice("The graph's counts and links are sound.")


def _advise(found: Status) -> None:
    if found.unfinished:
        notice("An ingest or removal is running, or was interrupted. If it was, run it again.")
    for relation in found.relations:
        if relation.added or relation.removed:
            notice(
                f"{relation.name}: {counted(relation.added, 'document')} added and {relation.removed:,} removed since "
                f"it was learned. `prdual learn {relation.name}` looks for new patterns."
            )


@command()
def query(
    workspace: "Workspace",
    cypher: Annotated[
        str | None, typer.Argument(help="Cypher, or the name of a ready-made query. Leave it out to list those.")
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A parameter: JSON, or else plain text. Repeatable."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the database.")] = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """Run a Cypher query. It can only read, unless you add --write."""
    output = Output(format, limit, out)
    if cypher is None:
        output.write(["query", "answers"], workspace.cookbook().items())
        return
    # Ready-made queries take names, and "1984" is a name too.
    as_text = cypher.strip().replace("-", "_") in workspace.cookbook()
    result = workspace.query(
        cypher, dict(_parameter(given, as_text) for given in param or ()), write=write, limit=limit
    )
    if result.columns:
        output.write(result.columns, result.rows)


def _parameter(given: str, as_text: bool) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not name or not equals:
        raise UsageError(f'--param "{given}" should look like NAME=VALUE.')
    try:
        return name, value if as_text else json.loads(value, parse_constant=str)
    except ValueError:
        return name, value

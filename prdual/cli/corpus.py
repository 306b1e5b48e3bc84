"""The commands that change the documents."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from prdual.cli.frame import command
from prdual.cli.terminal import counted, notice

if TYPE_CHECKING:
    from prdual.api import Workspace
    from prdual.model.changes import Ingested

FACTS_NAMED = 10

_PANEL = "Documents"
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders or zip files; - for standard input.")
]
SourceOption = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="NAME",
        help="Treat all the files as this one source, so that a later record replaces an earlier one with its id.",
        rich_help_panel=_PANEL,
    ),
]
TextFieldOption = Annotated[
    list[str] | None,
    typer.Option("--text-field", metavar="FIELD", help="A field that holds text. Repeatable.", rich_help_panel=_PANEL),
]
IdFieldOption = Annotated[
    str | None, typer.Option("--id-field", metavar="FIELD", help="The field that holds ids.", rich_help_panel=_PANEL)
]


@command(reads=True)
def ingest(
    workspace: "Workspace",
    paths: Paths,
    source: SourceOption = None,
    text_field: TextFieldOption = None,
    id_field: IdFieldOption = None,
    sync: Annotated[
        bool, typer.Option("--sync", help="Also remove what these paths no longer hold.", rich_help_panel=_PANEL)
    ] = False,
) -> None:
    """Add new documents, replace changed ones, and bring every relation up to date."""
    result = workspace.ingest(paths, source=source, text_fields=text_field or (), id_field=id_field, sync=sync)
    report_ingest(result)
    if result.unreadable:
        raise typer.Exit(1)


@command(reads=True)
def remove(
    workspace: "Workspace",
    documents: Annotated[list[str], typer.Argument(metavar="DOCUMENT...", help="Ids, files, folders or sources.")],
    source: Annotated[str | None, typer.Option("--source", metavar="NAME", help="Look only in this source.")] = None,
) -> None:
    """Take documents out, with all that rested on them alone. No file is touched."""
    report_ingest(workspace.remove(documents, source=source))


def report_ingest(result: "Ingested") -> None:
    counts = {
        "added": result.added,
        "replaced": result.replaced,
        "with new metadata": result.revised,
        "moved": result.moved,
        "unchanged": result.unchanged,
        "removed": result.removed,
        "unreadable": len(result.unreadable),
    }
    notice(f"Documents: {', '.join(f'{count:,} {word}' for word, count in counts.items() if count) or 'no change'}.")
    for ranking in result.rankings:
        facts = counted(ranking.facts, "fact")
        notice(f"{ranking.relation}: {facts}, {len(ranking.new):,} new and {len(ranking.gone):,} gone.")
        _name_facts("new", ranking.new)
        _name_facts("gone", ranking.gone)


def _name_facts(change: str, pairs: Sequence[tuple[str, str]]) -> None:
    for x, y in pairs[:FACTS_NAMED]:
        notice(f"  {change:4}  {x}, {y}")
    if len(pairs) > FACTS_NAMED:
        notice(f"  {change:4}  … and {len(pairs) - FACTS_NAMED:,} more")

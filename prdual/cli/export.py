"""The commands that save a relation as a file, and run such a file over other documents."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import prdual
from prdual.cli.corpus import IdFieldOption, Paths, TextFieldOption
from prdual.cli.frame import RayOption, app, command
from prdual.cli.output import FormatOption, LimitOption, OutOption, Output
from prdual.cli.relations import All, Name, NoReader, Reader, chosen_reader, write_facts
from prdual.cli.terminal import TerminalProgress, counted, notice, printable

if TYPE_CHECKING:
    from prdual import Workspace

_OUT = "Default: NAME.json on a terminal, and standard output in a pipe."
_EXHAUSTIVE = "Read every sentence of a large input, not only those that the search patterns find."


@command(reads=True)
def export(
    workspace: "Workspace",
    name: Name,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="FILE", help=_OUT)] = None,
) -> None:
    """Save a learned relation as one JSON file, for `apply` and for spaCy pipelines."""
    if out is None and sys.stdout.isatty():
        out = Path(re.sub(r"[^\w-]+", "_", name)[:100] + ".json")
    if out is None or str(out) == "-":
        written = workspace.export(name)
        sys.stdout.write(printable(written) if sys.stdout.isatty() else written)
    else:
        workspace.export(name, out)
        notice(f"Wrote {out}. Run it with `prdual apply {out} PATH...`.")


@app.command()
def apply(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What `export` wrote.", show_default=False)],
    paths: Paths,
    all: All = False,
    cut: Annotated[float | None, typer.Option(help="Accept the tuples that score this much, from 0 to 1.")] = None,
    exhaustive: Annotated[bool | None, typer.Option("--exhaustive/--no-exhaustive", help=_EXHAUSTIVE)] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy pipeline. Default: the file's.")] = None,
    reader: Reader = None,
    no_reader: NoReader = False,
    text_field: TextFieldOption = None,
    id_field: IdFieldOption = None,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
    ray: RayOption = None,
) -> None:
    """Run an exported relation over documents, with no database, and list its facts."""
    output = Output(format, limit, out, inputs=[file, *paths])
    with prdual.Workspace(ray=ray, progress=TerminalProgress()) as workspace:
        fields = text_field or ()
        found = workspace.apply(
            file,
            paths,
            all=all,
            cut=cut,
            exhaustive=exhaustive,
            model=model,
            reader=chosen_reader(reader, no_reader),
            text_fields=fields,
            id_field=id_field,
        )
    write_facts(output, found, all)
    facts = counted(sum(fact.accepted for fact in found), "fact")
    skipped = f" Read {found.read:,} of {found.sentences:,} sentences; --exhaustive reads all."
    summary = f"{found.relation}: {facts} in {counted(found.documents, 'document')} (cut {found.cut:.3g})."
    notice(summary + skipped * (found.read < found.sentences))
    if found.unreadable:
        raise typer.Exit(1)

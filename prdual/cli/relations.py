"""The commands that learn a relation and show its ranking."""

import csv
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prdual.cli.corpus import IdFieldOption, Paths, SourceOption, TextFieldOption, report_ingest
from prdual.cli.frame import command
from prdual.cli.output import Format, FormatOption, LimitOption, OutOption, Output
from prdual.cli.terminal import counted, notice, printable
from prdual.errors import PrdualError, UsageError
from prdual.model.listings import Facts
from prdual.model.results import Ranking

if TYPE_CHECKING:
    from prdual import Workspace


def _option(*names: str, **details: Any) -> Any:
    return typer.Option(*names, show_default=False, rich_help_panel="The relation", **details)


Name = Annotated[str, typer.Argument(metavar="NAME", help="The relation.", show_default=False)]
Seeds = Annotated[
    Path | None, _option("--seeds", metavar="FILE", help="Example rows: 2 to 5 columns, whose header names the slots.")
]
Symmetric = Annotated[bool | None, _option("--symmetric/--no-symmetric", help="The order of a pair does not matter.")]
Exhaustive = Annotated[
    bool | None, _option("--exhaustive/--no-exhaustive", help="Read every sentence, not only those that search finds.")
]
Method = Annotated[str | None, _option("--method", metavar="METHOD", help="How to rank. At first, dual-plus.")]
Hints = Annotated[
    list[str] | None,
    _option("--hint", metavar="PATTERN", help='A seed pattern, such as "#person studied at #school". Repeatable.'),
]
Terms = Annotated[
    list[str] | None, _option("--terms", metavar="SLOT=FILE", help="A slot's known names and aliases. Repeatable.")
]
Model = Annotated[
    str | None,
    _option("--model", metavar="NAME", help="A spaCy pipeline. At first, the one for the documents' language."),
]
Budget = Annotated[
    int | None, _option("--budget", metavar="N", min=0, help="Read at most N sentences; 0 for no limit.")
]
Exclusions = Annotated[
    list[str] | None, _option("--not", metavar="PATTERN", help="Like --hint, but what the relation is not. Repeatable.")
]
Reader = Annotated[
    str | None, _option("--reader", metavar="NAME", help="default, a model's name or folder, or a server's address.")
]
NoReader = Annotated[bool, _option("--no-reader", help="Use patterns alone: quicker, and less accurate.")]
ReaderBudget = Annotated[
    int | None, _option("--reader-budget", metavar="N", min=0, help="Ask the reader at most N questions.")
]
All = Annotated[bool, typer.Option("--all", help="Also list the tuples that were not accepted.")]


@command(reads=True)
def extract(
    workspace: "Workspace",
    paths: Paths,
    seeds: Seeds = None,
    name: Annotated[str | None, _option("--name", metavar="NAME", help="Default: the seed file's name.")] = None,
    symmetric: Symmetric = None,
    exhaustive: Exhaustive = None,
    method: Method = None,
    hint: Hints = None,
    terms: Terms = None,
    model: Model = None,
    budget: Budget = None,
    exclusions: Exclusions = None,
    reader: Reader = None,
    no_reader: NoReader = False,
    reader_budget: ReaderBudget = None,
    source: SourceOption = None,
    text_field: TextFieldOption = None,
    id_field: IdFieldOption = None,
    all: All = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """The main job: ingest documents, learn a relation from example pairs, and list its facts."""
    output = Output(format, limit, out, inputs=[*paths, seeds, *_term_files(terms).values()])
    ingested, ranking, found = workspace.extract(
        paths,
        seeds,
        name=name,
        symmetric=symmetric,
        exhaustive=exhaustive,
        method=method,
        hints=hint,
        terms=_term_files(terms),
        model=model,
        budget=budget,
        exclusions=exclusions,
        reader=chosen_reader(reader, no_reader),
        reader_budget=reader_budget,
        source=source,
        text_fields=text_field or (),
        id_field=id_field,
        all=all,
        limit=limit,
        on_ingested=report_ingest,
    )
    write_facts(output, found, all)
    report_ranking(ranking)
    if ingested.unreadable:
        raise typer.Exit(1)


@command(reads=True)
def learn(
    workspace: "Workspace",
    name: Name,
    seeds: Seeds = None,
    symmetric: Symmetric = None,
    exhaustive: Exhaustive = None,
    method: Method = None,
    hint: Hints = None,
    terms: Terms = None,
    model: Model = None,
    budget: Budget = None,
    exclusions: Exclusions = None,
    reader: Reader = None,
    no_reader: NoReader = False,
    reader_budget: ReaderBudget = None,
) -> None:
    """Search, read, find patterns and rank. What you leave out stays as it was last time."""
    settings: dict[str, Any] = {"symmetric": symmetric, "exhaustive": exhaustive, "model": model, "budget": budget}
    settings |= {"exclusions": exclusions, "reader": chosen_reader(reader, no_reader), "reader_budget": reader_budget}
    report_ranking(workspace.learn(name, seeds, method=method, hints=hint, terms=_term_files(terms), **settings))


@command()
def rank(
    workspace: "Workspace",
    name: Name,
    method: Annotated[str | None, typer.Option(metavar="METHOD", help="Go back to a method learned before.")] = None,
    leak: Annotated[float | None, typer.Option(help="Added to each denominator; 0 is the published rule.")] = None,
    rounds: Annotated[int | None, typer.Option(help="How often the passes run.")] = None,
    cut: Annotated[float | None, typer.Option(help="Accept the tuples that score this much, from 0 to 1.")] = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="Drop the leak, rounds and cut given before.")] = False,
) -> None:
    """Rank the stored graph again, reading no text."""
    report_ranking(workspace.rank(name, method=method, leak=leak, rounds=rounds, cut=cut, defaults=defaults))


@command()
def facts(
    workspace: "Workspace",
    name: Name,
    all: All = False,
    only: Annotated[
        str | None, typer.Option(metavar="ORIGINS", help="Only rows that are judged, seed or extracted, or several.")
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="A,B,…", help="These columns, which may be the documents' metadata.")
    ] = None,
    publish: Annotated[
        bool, typer.Option("--publish", help="Write the facts into the graph, as plain edges between entities.")
    ] = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """List a relation's accepted facts, best first."""
    output = Output(format, limit, out)
    if publish:
        kind, count = workspace.publish(name)
        notice(f"Published {counted(count, 'fact')} as (:Entity)-[:{kind}]->(:Entity).")
    if not publish or format or out or limit is not None or all or only or columns:
        found = workspace.facts(name, all=all, limit=limit, only=_listed(only or ""))
        if columns is None:
            write_facts(output, found, all)
        else:
            found = found.select(_listed(columns))
            output.write(found.columns, found.rows())


@command()
def patterns(
    workspace: "Workspace",
    name: Name,
    search: Annotated[bool, typer.Option("--search", help="The search patterns instead.")] = False,
    all: Annotated[bool, typer.Option("--all", help="Also those that match the same pairs as a better one.")] = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """List a relation's patterns with their precision, recall, F, support and an example."""
    output = Output(format, limit, out)
    found = workspace.patterns(name, search=search, all=all, limit=limit)
    if search and not found and limit != 0:
        notice(f'"{name}" has no search patterns: its method has none, or read the corpus whole.')
    verdict = ["verdict"] if any(pattern.verdict is not None for pattern in found) else []
    output.write(found.columns, found.rows(), ["pattern", "precision", "recall", "f", "support", *verdict, "example"])


@command()
def forget(
    workspace: "Workspace", name: Name, yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask.")] = False
) -> None:
    """Drop a relation with its seeds and verdicts. The documents stay."""
    if not yes:
        origins = [judgment.origin for judgment in workspace.relation(name).judgments]
        loss = f"{counted(origins.count('seed'), 'seed')} and {counted(origins.count('judged'), 'verdict')}"
        sys.stderr.write(printable(f'Forget "{name}" with its {loss}? [y/N] '))
        sys.stderr.flush()
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise PrdualError(f'"{name}" was kept. Answer y, or give --yes, to forget it.')
    workspace.forget(name)
    notice(f'Forgot "{name}".')


def write_facts(output: Output, found: Facts, all: bool) -> None:
    if output.format == Format.jsonl:
        rows = ((*found.row(fact), *found.details(fact)) for fact in found)
        output.write((*found.columns, "aliases", "evidence"), rows)
    elif output.format == Format.xlsx:
        sheet = found.for_sheet(accepted=all)
        output.write(sheet.columns, sheet.rows())
    else:
        output.write(found.columns, found.rows(), [*found.slots, "score", *["accepted"] * all, "origin", "sentence"])


def report_ranking(ranking: Ranking) -> None:
    for message in ranking.notices:
        notice(message)
    unchanged = ranking.facts - len(ranking.new)
    changes = f" {len(ranking.new):,} new, {len(ranking.gone):,} gone." if unchanged or ranking.gone else ""
    notice(
        f"{ranking.relation}: {counted(ranking.facts, 'fact')} among {counted(ranking.tuples, 'tuple')} "
        f"({ranking.method}, cut {ranking.cut:.3g}).{changes}"
    )


def chosen_reader(reader: str | None, no_reader: bool) -> str | bool | None:
    if reader is not None and no_reader:
        raise UsageError("Give --reader or --no-reader, not both.")
    return False if no_reader else reader


def _listed(option: str) -> list[str]:
    """Quotes keep a comma inside a name."""
    return [name.strip() for row in csv.reader([" ".join(option.split())], skipinitialspace=True) for name in row]


def _term_files(options: list[str] | None) -> dict[str, Path | None]:
    files: dict[str, Path | None] = {}
    for option in options or ():
        slot, equals, file = option.partition("=")
        if not equals or not slot or slot in files:
            raise UsageError(f"--terms takes SLOT=FILE, once for a slot, such as drug=drugs.csv. It got {option}.")
        files[slot] = Path(file).expanduser() if file else None
    return files

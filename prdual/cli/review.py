"""The commands that take the user's verdicts."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prdual.cli.frame import command
from prdual.cli.output import Format, FormatOption, LimitOption, OutOption, Output
from prdual.cli.relations import Name, report_ranking
from prdual.cli.terminal import notice
from prdual.errors import UsageError
from prdual.model.listings import VERDICT_WORDS, corrected_columns
from prdual.model.relations import Correction

if TYPE_CHECKING:
    from prdual import Workspace


def _pair(flag: str, help: str, metavar: str = "X Y") -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


def _cells(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="TEXT", help=f"{help} Repeatable, in the slots' order.", show_default=False)


def _patterns(flag: str, help: str) -> Any:
    return typer.Option(flag, metavar="PATTERN", help=f"{help} Repeatable.", show_default=False)


@command(reads=True)
def review(
    workspace: "Workspace",
    name: Name,
    ask: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="List N questions, to answer with `judge`, and exit.")
    ] = None,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """Answer yes or no to the pairs that teach most, one key each."""
    if ask is not None:
        _list_questions(workspace, name, ask, Output(format, limit, out))
    elif format or out or limit is not None or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError(
            f"`review` asks on a terminal. Otherwise run `prdual review {name} --ask 20 --out questions.xlsx`, "
            f"fill in the verdicts, and run `prdual judge {name} questions.xlsx`."
        )
    else:
        from prdual.cli.session import Session

        if Session(workspace, name).run():
            report_ranking(workspace.learn(name))


def _list_questions(workspace: "Workspace", name: str, count: int, output: Output) -> None:
    questions = workspace.review(name, count)
    if not questions:
        notice(f'Every tuple of "{name}" has been asked about.')
    answers = (*corrected_columns(questions.slots), "verdict")
    columns, rows = (*questions.columns, *answers), [(*row, *[""] * len(answers)) for row in questions.rows()]
    if output.format == Format.jsonl:
        columns += ("aliases", "evidence")
        rows = [(*row, *questions.details(fact)) for row, fact in zip(rows, questions, strict=True)]
    output.write(columns, rows, [*questions.slots, "score", "sentence"])


@command(reads=True)
def judge(
    workspace: "Workspace",
    name: Name,
    file: Annotated[
        Path | None,
        typer.Argument(help="The slot columns and `verdict`: yes, no, skip or empty.", show_default=False),
    ] = None,
    yes: Annotated[tuple[str, str] | None, _pair("--yes", "This pair is true.")] = None,
    no: Annotated[tuple[str, str] | None, _pair("--no", "This pair is false.")] = None,
    clear: Annotated[tuple[str, str] | None, _pair("--clear", "Take back a verdict or a correction.")] = None,
    correct: Annotated[
        tuple[str, str, str, str] | None, _pair("--correct", "This row should be that one.", "X Y NEW_X NEW_Y")
    ] = None,
    swap: Annotated[tuple[str, str] | None, _pair("--swap", "This row has its names the wrong way round.")] = None,
    merge: Annotated[tuple[str, str] | None, _pair("--merge", "These two names are one entity.", "NAME INTO")] = None,
    split: Annotated[
        tuple[str, str] | None, _pair("--split", "This spelling is not that entity.", "ENTITY SPELLING")
    ] = None,
    cell: Annotated[list[str] | None, _cells("--cell", "A further cell of that row, after X and Y.")] = None,
    new_cell: Annotated[list[str] | None, _cells("--new-cell", "The same after NEW_X and NEW_Y.")] = None,
    approve: Annotated[list[str] | None, _patterns("--approve", "Trust this pattern.")] = None,
    ban: Annotated[list[str] | None, _patterns("--ban", "Give this pattern no weight.")] = None,
    clear_pattern: Annotated[list[str] | None, _patterns("--clear-pattern", "Take back an approval or a ban.")] = None,
    learn: Annotated[bool, typer.Option("--learn/--no-learn", help="Learn again after saving.")] = True,
) -> None:
    """Save verdicts on pairs or patterns, or corrections, and learn again."""
    further = tuple(cell or ())
    if (new_cell and not correct) or (cell and sum(map(bool, (yes, no, clear, correct, swap))) != 1):
        raise UsageError(
            "--cell goes with one of --yes, --no, --clear, --correct and --swap, --new-cell with --correct."
        )
    rows = [(*pair, *further, verdict) for pair, verdict in ((yes, True), (no, False)) if pair]
    given = ((clear_pattern, None), (approve, True), (ban, False))
    patterns = {pattern: verdict for listed, verdict in given for pattern in listed or ()}
    if bool(file) == bool(rows) and (file or not (clear or patterns or correct or swap or merge or split)):
        raise UsageError(
            "`judge` takes a file of verdicts, or else --yes X Y, --no X Y, --correct, --swap, --merge, --split, "
            "--approve, --ban or --clear."
        )
    corrections = [
        *([Correction("row", (*correct[:2], *further), (*correct[2:], *(new_cell or ())))] if correct else []),
        *([Correction("row", (*swap, *further), swap[::-1])] if swap else []),
        *([Correction.of_names("merge", *merge)] if merge else []),
        *([Correction.of_names("split", *split)] if split else []),
    ]
    cleared = [(*clear, *further)] if clear else []
    workspace.judge(name, file or rows, clear=cleared, patterns=patterns, corrections=corrections, learn=False)
    notice("Saved." if learn else f"Saved. `prdual learn {name}` puts this to use.")
    if learn:
        report_ranking(workspace.learn(name))


@command()
def judgments(
    workspace: "Workspace",
    name: Name,
    patterns: Annotated[bool, typer.Option("--patterns", help="The approved and banned patterns instead.")] = False,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """List a relation's seeds, verdicts and corrections, laid out as `judge` takes them."""
    output = Output(format, limit, out)
    if patterns:
        verdicts = workspace.pattern_verdicts(name).items()
        output.write(["pattern", "verdict"], [(pattern, VERDICT_WORDS[approved]) for pattern, approved in verdicts])
    else:
        found = workspace.judgments(name)
        output.write(found.columns, found.rows())

"""The command that compares methods on a relation."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prdual.cli.frame import command
from prdual.cli.output import Format, FormatOption, LimitOption, OutOption, Output
from prdual.cli.relations import Name
from prdual.cli.terminal import counted, notice, printable
from prdual.errors import UsageError
from prdual.model.evaluation import Comparison, Estimates, Mistake

if TYPE_CHECKING:
    from prdual import Workspace

SHOWN = 10
"""How many misses and false facts of each method are printed."""
BRIEF = ("method", "precision", "recall", "f1", "best_f1", "average_precision")


def _file(name: str, help: str) -> Any:
    return typer.Option(name, metavar="FILE", help=help, show_default=False)


@command(reads=True)
def evaluate(
    workspace: "Workspace",
    name: Name,
    gold: Annotated[Path | None, _file("--gold", "True pairs. Without them, seeds and verdicts are held out.")] = None,
    method: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="METHOD", help="Repeatable, or `all`. Default: those that were learned."),
    ] = None,
    partial: Annotated[bool, typer.Option("--partial", help="The true pairs cover only some subjects.")] = False,
    curves: Annotated[Path | None, _file("--curves", "Draw precision-recall curves: .svg, .png or .pdf.")] = None,
    mistakes: Annotated[Path | None, _file("--mistakes", "Write all misses and false facts to this table.")] = None,
    format: FormatOption = None,
    limit: LimitOption = None,
    out: OutOption = None,
) -> None:
    """Measure precision, recall and F1, with methods side by side. The current ranking stays as it is."""
    output, all_mistakes = Output(format, limit, out), mistakes and Output(out=mistakes)
    files = [path.expanduser().resolve() for path in (gold, output.out, mistakes, curves) if path]
    if len(set(files)) < len(files):
        raise UsageError("--gold, --out, --mistakes and --curves must be different files, or one would be overwritten.")
    result = workspace.evaluate(name, gold, methods=method or (), partial=partial, curves=curves)
    output.write(result.columns, result.rows(), brief=BRIEF if isinstance(result, Comparison) else ())
    if all_mistakes:
        rows = [(m.x, m.y, *m.further, item.method, m.kind, m.score) for item in result for m in item.mistakes]
        all_mistakes.write((*result.slots, "method", "mistake", "score"), rows)
    # A table is for reading, so the rest may follow it. Other formats must stay parsable.
    stream = sys.stdout if output.format == Format.table and not output.out else sys.stderr
    for item in result:
        stream.writelines(printable(line) + "\n" for line in _listed(item.method, item.mistakes))
    notice(_scope(result) if isinstance(result, Comparison) else _caveats(name, result))
    if curves:
        notice(f"Drew the curves in {curves}.")


def _listed(method: str, mistakes: tuple[Mistake, ...]) -> Iterator[str]:
    for kind, heading in (("false", "False facts"), ("miss", "Misses")):
        if found := [mistake for mistake in mistakes if mistake.kind == kind]:
            yield f"\n{heading} of {method}: {len(found):,}"
            for _, x, y, score, further in found[:SHOWN]:
                row = ", ".join(filter(None, (x, y, *further)))
                yield f"  {row}  ({'not found' if score is None else f'{score:.3f}'})"
            if len(found) > SHOWN:
                yield f"  and {len(found) - SHOWN:,} more, which --mistakes FILE lists"


def _scope(comparison: Comparison) -> str:
    return f"\nMeasured on {counted(comparison.pairs, 'true pair')}. Seeds and judged pairs are left out."


def _caveats(name: str, estimates: Estimates) -> str:
    recall = estimates[0].recall
    lines = [
        f"\nThis is an estimate from {counted(recall.trials, 'true pair')} held out in turn. With 95% confidence, the "
        f"recall of {estimates[0].method} on such pairs is between {recall.low:.2f} and {recall.high:.2f}. "
        "Seeds are often better known than other facts, so the true recall may be lower still."
    ]
    if any(item.precision.trials for item in estimates):
        lines.append("Precision rests on the pairs that you judged, which are no random sample of the facts.")
    else:
        lines.append(f"Precision is unknown until accepted pairs have verdicts. Give some with `prdual review {name}`.")
    return "\n".join(lines)

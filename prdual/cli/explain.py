"""The command that explains one pair."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from prdual.cli.frame import command
from prdual.cli.relations import Name
from prdual.cli.terminal import counted, printable
from prdual.model.explanations import Explanation, Part
from prdual.model.results import Evidence
from prdual.nlp.folding import name_key

if TYPE_CHECKING:
    from prdual import Workspace

SENTENCES, PATTERNS, FEATURES, NAMED = 3, 5, 5, 2
"""How many of each are shown without --all, so that an explanation fits on one screen."""
WIDEST = 120

_OPEN, _CLOSE = "⟦", "⟧"
_NUMBERS = " " * 10


class Form(StrEnum):
    text = "text"
    json = "json"
    jsonl = "jsonl"


def _name(metavar: str, slot: str) -> object:
    return typer.Argument(metavar=metavar, help=f"The name in the {slot} slot.", show_default=False)


@command()
def explain(
    workspace: "Workspace",
    name: Name,
    x: Annotated[str, _name("X", "first")],
    y: Annotated[str, _name("Y", "second")],
    all: Annotated[bool, typer.Option("--all", help="Show every sentence, pattern and feature.")] = False,
    format: Annotated[Form, typer.Option(case_sensitive=False, help="JSON always holds everything.")] = Form.text,
) -> None:
    """Show why a pair has its score, or at which step it was missed."""
    found = workspace.explain(name, x, y)
    if format != Form.text:
        written = json.dumps(found.to_dict(), ensure_ascii=False, indent=2 if format == Form.json else None)
        sys.stdout.write((printable(written) if sys.stdout.isatty() else written) + "\n")
        return
    text = "\n".join(_wrapped(printable(line)) for line in lines(found, all))
    typer.echo(re.sub(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}", lambda name: typer.style(name.group(), bold=True), text))


def _wrapped(line: str) -> str:
    indent = _NUMBERS if re.match(r"  [ +-]\d\.\d{3}  ", line) else line[: len(line) - len(line.lstrip())]
    width = min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST)
    return textwrap.fill(line, max(width, 40), subsequent_indent=indent, break_on_hyphens=False)


def lines(found: Explanation, all: bool) -> Iterator[str]:
    yield f"{found.x}, {found.y} ({', '.join(found.slots[:2])}): {_outcome(found)}"
    yield from filter(None, (found.reason, *found.notes))
    if found.evidence:
        yield from ("", "Sentences")
        yield from _sentences(found, None if all else SENTENCES)
    if found.parts:
        yield from ("", "Parts of the score")
        yield from _parts(found.parts, all)
        yield f"   {found.score:.3f}  in all"
    if found.rows:
        yield from ("", "Rows, each with the pair's score times the chances of its cells")
        yield from _rows(found)
    if found.remedy:
        yield from ("", found.remedy)


def _outcome(found: Explanation) -> str:
    status = f"no fact ({found.lost_at})" if found.lost_at else "a fact"
    if found.score is None:
        return f"{status}."
    return f"{status}. Score {found.score:.3f}, cut {found.cut:.3g}, by {found.method}."


def _sentences(found: Explanation, most: int | None) -> Iterator[str]:
    best = {evidence.sentence: evidence for evidence in reversed(found.evidence)}
    distinct = [evidence for evidence in found.evidence if best[evidence.sentence] is evidence]
    for evidence in distinct[:most]:
        page = f", page {evidence.page}" if evidence.page else ""
        yield f"  {_marked(evidence, (found.x, found.y))} — {evidence.document}{page}"
    if most and len(distinct) > most:
        yield f"  … and {len(distinct) - most:,} more"


def _rows(found: Explanation) -> Iterator[str]:
    for row in found.rows:
        outcome = "a fact" if row.accepted else "no fact"
        yield f"   {row.score:.3f}  {', '.join(filter(None, row.cells))}: {outcome} ({row.origin})"
        for at, slot in enumerate(found.slots[2:]):
            chances = [item.further[at].score for item in row.evidence]
            best = row.evidence[chances.index(max(chances))]
            said = f"{best.further[at].score:.2f} in {_marked(best, row.cells)} — {best.document}"
            yield f"{_NUMBERS}{slot}: {said if best.further[at].text else 'no sentence surely gives one'}"


def _marked(evidence: Evidence, names: Sequence[str]) -> str:
    """A pronoun or an alias is followed by the name that it stands for."""
    text, outside = evidence.sentence, ""
    for (start, end), name in sorted(zip(evidence.spans, names, strict=False), reverse=True):
        start, end = start - evidence.start, end - evidence.start
        if 0 <= start < end <= len(evidence.sentence):
            meant = "" if name_key(text[start:end]) == name_key(name) else f" = {name}"
            text = f"{text[:start]}{_OPEN}{text[start:end]}{meant}{_CLOSE}{text[end:]}"
        elif start < end:
            outside += f"(about {_OPEN}{name}{_CLOSE}) "
    return outside + text


def _parts(parts: Sequence[Part], all: bool) -> Iterator[str]:
    def of(kind: str) -> list[Part]:
        return [part for part in parts if part.kind == kind]

    yield from (_line(part.amount, part.meaning) for part in of("base"))
    yield from _largest(of("pattern"), None if all else PATTERNS, "more pattern", _pattern)
    for part in of("reader"):
        yield _line(part.amount, part.meaning)
        yield from (f"{_NUMBERS}{question}  → {answer}" for question, answer in part.dialogue)
    rivals = [part for part in of("rivals") if all or round(part.amount, 3)]
    features = [part for part in of("sign") + of("rivals") if part not in rivals]
    yield from _largest(features, None if all else FEATURES, "smaller feature", _feature)
    yield from (_line(part.amount, _feature(part)) for part in rivals)
    yield from (_line(part.amount, part.meaning) for part in of("judgment"))


def _largest(parts: list[Part], most: int | None, noun: str, show: Callable[[Part], str]) -> Iterator[str]:
    parts = sorted(parts, key=lambda part: -round(abs(part.amount), 9))
    shown = parts if most is None or len(parts) <= most + 1 else parts[:most]
    yield from (_line(part.amount, show(part)) for part in shown)
    if rest := parts[len(shown) :]:
        yield _line(sum(part.amount for part in rest), counted(len(rest), noun))


def _line(amount: float, text: str) -> str:
    return f"  {amount:+.3f}  {text}"


def _pattern(part: Part) -> str:
    backers = ["you"] * part.approved + [f"{x}–{y}" for x, y in part.seeds[:NAMED]]
    more = f" and {counted(len(part.seeds) - NAMED, 'more seed')}" if len(part.seeds) > NAMED else ""
    return part.name + (f"   (vouched for by {', '.join(backers)}{more})" if backers else "")


def _feature(part: Part) -> str:
    names = ", ".join(f"{rival.x}–{rival.y} ({rival.score:.2f})" for rival in part.rivals[: NAMED + 1])
    return f"{part.meaning}: {names}" if names else part.meaning

"""The loop behind `review`: one pair at a time, one key for each answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import typer

from prdual.cli.keys import Keys
from prdual.cli.table import BOLD, DIM, MARKED, styled
from prdual.cli.terminal import counted, printable
from prdual.errors import InputError
from prdual.model.relations import Correction, Pair, overwritten, swapped
from prdual.model.results import Evidence, Fact

if TYPE_CHECKING:
    from prdual import Workspace

ROUND = 5
"""Questions between rankings. Fewer follows the answers more closely, and makes the user wait more often."""

SENTENCES_SHOWN = 2
LONGEST_SHOWN = 600

ANSWERS = {"y": True, "n": False, "s": None}
PATTERN_ANSWERS = {"a": True, "b": False}
WORDS = {"y": "yes", "n": "no", "s": "skip", "u": "undo", "q": "quit", "a": "approve pattern", "b": "ban pattern"}
EDITS = {"e": "edit", "w": "swap", "m": "merge", "p": "split"}


@dataclass(frozen=True, slots=True)
class _Step:
    """An answer, with what it takes to undo it."""

    fact: Fact
    key: str
    pattern_before: bool | None = None
    names: Pair | None = None
    """What takes a merge or a split back."""


@dataclass(slots=True)
class Session:
    workspace: "Workspace"
    name: str
    _queue: list[Fact] = field(default_factory=list)
    _steps: list[_Step] = field(default_factory=list)
    _unranked: bool = False

    def run(self) -> bool:
        """Asks until the user quits or nothing is left. Tells whether there is anything new to learn from."""
        slots = self.workspace.relation(self.name).all_slots
        with Keys() as keys:
            while self._refill():
                typer.echo(_question(self._queue[0], slots), nl=False)
                while (key := keys.next()) not in WORDS | EDITS:
                    pass
                typer.echo((WORDS | EDITS)[key])
                if key == "q":
                    break
                if key in EDITS:
                    self._edit(key, slots, keys)
                else:
                    self._take(key)
            else:
                typer.echo("\nNothing is left to ask.")
        taught = sum(step.key != "s" for step in self._steps)
        typer.echo(f"Saved {counted(taught, 'verdict')}.")
        if self._unranked and not taught:
            self.workspace.rank(self.name)
        return taught > 0

    def _refill(self) -> bool:
        if not self._queue:
            if self._unranked:
                self.workspace.rank(self.name)
                self._unranked = False
            self._queue = list(self.workspace.review(self.name, ROUND))
        return bool(self._queue)

    def _take(self, key: str) -> None:
        fact = self._queue[0]
        if key == "u":
            self._undo()
        elif key in ANSWERS:
            self.workspace.judge(self.name, [(*fact.cells, ANSWERS[key])], learn=False)
            self._steps.append(_Step(self._queue.pop(0), key))
        elif fact.pattern:
            before = self.workspace.pattern_verdicts(self.name).get(fact.pattern)
            self.workspace.judge(self.name, patterns={fact.pattern: PATTERN_ANSWERS[key]}, learn=False)
            self._steps.append(_Step(fact, key, before))
        self._unranked |= key not in "su"

    def _edit(self, key: str, slots: Sequence[str], keys: Keys) -> None:
        fact = self._queue[0]
        if not (correction := _correction(key, fact, slots, keys)):
            typer.echo("Nothing was changed.")
            return
        try:
            self.workspace.judge(self.name, corrections=[correction], learn=False)
        except InputError as error:
            typer.echo(_line(str(error)))
            return
        self._steps.append(_Step(fact, key, names=None if correction.kind == "row" else correction.names))
        self._unranked = True
        # The waiting questions may have the name that was just merged or split.
        self._queue = self._queue[1:] if correction.kind == "row" else []

    def _undo(self) -> None:
        if not self._steps:
            typer.echo("There is nothing to undo.")
            return
        step = self._steps.pop()
        if step.key not in PATTERN_ANSWERS:
            self.workspace.judge(self.name, clear=[step.names or step.fact.cells], learn=False)
            self._queue = [step.fact, *([] if step.names else self._queue)]
        else:
            self.workspace.judge(self.name, patterns={step.fact.pattern: step.pattern_before}, learn=False)
        self._unranked |= step.key != "s"


def _correction(key: str, fact: Fact, slots: Sequence[str], keys: Keys) -> Correction | None:
    """Asks for the names that a correction needs. An empty line leaves a cell alone."""
    if key == "w":
        return Correction("row", fact.cells, swapped(fact.cells))
    verb = {"e": "should be", "m": "is the same as", "p": "is not the same as"}[key]
    typed = []
    for slot, cell in zip(slots, fact.cells, strict=True):
        typed.append(keys.line(f'  {_line(slot)} "{_line(cell)}" {verb} (Enter to pass): '))
        if typed[-1] and key != "e":
            return Correction.of_names("merge" if key == "m" else "split", cell, typed[-1])
    new = overwritten(fact.cells, typed)
    return Correction("row", fact.cells, new) if new != fact.cells else None


def _question(fact: Fact, slots: Sequence[str]) -> str:
    names = [f"{_line(slot)}: {styled(_line(name), MARKED)}" for slot, name in zip(slots, fact.cells, strict=True)]
    lines = ["", "   ".join([*names, styled(f"score {fact.score:.2f}", DIM)])]
    distinct = {evidence.sentence: evidence for evidence in reversed(fact.evidence)}
    shown = [evidence for evidence in fact.evidence if distinct[evidence.sentence] is evidence][:SENTENCES_SHOWN]
    lines += [f"  {_marked(item)}  {styled(_line(item.title or item.document), DIM)}" for item in shown]
    lines.append(styled(f"  {counted(fact.support, 'sentence')}; pattern: {_line(fact.pattern) or 'none'}", DIM))
    for words in (EDITS, WORDS):
        lines.append("  ".join(word.replace(key, f"[{styled(key, BOLD)}]", 1) for key, word in words.items()))
    lines[-1] += " > "
    return "\n".join(lines)


def _line(text: str) -> str:
    """Users' text on one line. Of a very long one, the ends: they are what stands next to a name."""
    if len(text) > LONGEST_SHOWN:
        text = f"{text[: LONGEST_SHOWN // 2]} … {text[-LONGEST_SHOWN // 2 :]}"
    return printable(text).replace("\n", " ")


def _marked(evidence: Evidence) -> str:
    text, parts, done = evidence.sentence, [], 0
    for start, end in sorted((start - evidence.start, end - evidence.start) for start, end in evidence.spans):
        if done <= start < end <= len(text):
            parts += [_line(text[done:start]), styled(_line(text[start:end]), MARKED)]
            done = end
    return "".join([*parts, _line(text[done:])])

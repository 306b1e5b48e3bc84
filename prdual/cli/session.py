"""The loop behind `review`: one pair at a time, one key for each answer."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import typer

from prdual.cli.table import BOLD, DIM, MARKED, styled
from prdual.cli.terminal import counted, printable
from prdual.model.relations import Pair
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


@dataclass(frozen=True, slots=True)
class _Step:
    """An answer, with what it takes to undo it."""

    fact: Fact
    key: str
    pattern_before: bool | None = None


@dataclass(slots=True)
class Session:
    workspace: "Workspace"
    name: str
    _queue: list[Fact] = field(default_factory=list)
    _steps: list[_Step] = field(default_factory=list)
    _unranked: bool = False

    def run(self) -> bool:
        """Asks until the user quits or nothing is left. Tells whether there is anything new to learn from."""
        slots = self.workspace.relation(self.name).slots
        with single_keys() as next_key:
            while self._refill():
                typer.echo(_question(self._queue[0], slots), nl=False)
                while (key := next_key()) not in WORDS:
                    pass
                typer.echo(WORDS[key])
                if key == "q":
                    break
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
            self.workspace.judge(self.name, [(fact.x, fact.y, ANSWERS[key])], learn=False)
            self._steps.append(_Step(self._queue.pop(0), key))
        elif fact.pattern:
            before = self.workspace.pattern_verdicts(self.name).get(fact.pattern)
            self.workspace.judge(self.name, patterns={fact.pattern: PATTERN_ANSWERS[key]}, learn=False)
            self._steps.append(_Step(fact, key, before))
        self._unranked |= key not in "su"

    def _undo(self) -> None:
        if not self._steps:
            typer.echo("There is nothing to undo.")
            return
        step = self._steps.pop()
        if step.key in ANSWERS:
            self.workspace.judge(self.name, clear=[(step.fact.x, step.fact.y)], learn=False)
            self._queue.insert(0, step.fact)
        else:
            self.workspace.judge(self.name, patterns={step.fact.pattern: step.pattern_before}, learn=False)
        self._unranked |= step.key != "s"


def _question(fact: Fact, slots: Pair) -> str:
    names = [
        f"{_line(slot)}: {styled(_line(name), MARKED)}" for slot, name in zip(slots, (fact.x, fact.y), strict=True)
    ]
    lines = ["", "   ".join([*names, styled(f"score {fact.score:.2f}", DIM)])]
    distinct = {evidence.sentence: evidence for evidence in reversed(fact.evidence)}
    shown = [evidence for evidence in fact.evidence if distinct[evidence.sentence] is evidence][:SENTENCES_SHOWN]
    lines += [f"  {_marked(item)}  {styled(_line(item.title or item.document), DIM)}" for item in shown]
    lines.append(styled(f"  {counted(fact.support, 'sentence')}; pattern: {_line(fact.pattern) or 'none'}", DIM))
    lines.append("  ".join(f"[{styled(key, BOLD)}]{word[1:]}" for key, word in WORDS.items()) + " > ")
    return "\n".join(lines)


def _line(text: str) -> str:
    """Users' text on one line. Of a very long one, the ends: they are what stands next to a name."""
    if len(text) > LONGEST_SHOWN:
        text = f"{text[: LONGEST_SHOWN // 2]} … {text[-LONGEST_SHOWN // 2 :]}"
    return printable(text).replace("\n", " ")


def _marked(evidence: Evidence) -> str:
    text, parts, done = evidence.sentence, [], 0
    for start, end in sorted((start - evidence.start, end - evidence.start) for start, end in (evidence.x, evidence.y)):
        if done <= start < end <= len(text):
            parts += [_line(text[done:start]), styled(_line(text[start:end]), MARKED)]
            done = end
    return "".join([*parts, _line(text[done:])])


@contextmanager
def single_keys() -> Iterator[Callable[[], str]]:
    """Yields a function that waits for one key. The terminal stays so throughout, or quick keys would get lost."""
    if sys.platform == "win32":
        yield lambda: typer.getchar().lower()
        return
    import termios
    import tty

    terminal = sys.stdin.fileno()
    saved = termios.tcgetattr(terminal)
    tty.setcbreak(terminal, termios.TCSANOW)
    try:
        yield lambda: _next_key(terminal)
    finally:
        termios.tcsetattr(terminal, termios.TCSAFLUSH, saved)


def _next_key(terminal: int) -> str:
    key = os.read(terminal, 1)
    # An arrow sends an escape, "[" and a letter, and "A" or "B" there is no answer.
    if key == b"\x1b" and (key := os.read(terminal, 1)) in (b"[", b"O"):
        while b" " <= os.read(terminal, 1) < b"@":
            pass
        return ""
    return "q" if key in (b"", b"\x04") else key.decode("latin-1").lower()

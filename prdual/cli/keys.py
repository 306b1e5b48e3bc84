"""Reads single keys from a terminal, and now and then a whole line."""

import os
import sys

import typer

if sys.platform != "win32":
    import termios
    import tty

_LONGEST_LINE = 4096


class Keys:
    """Within a `with` block the terminal stays in single-key mode, or quick keys would get lost."""

    def __enter__(self) -> "Keys":
        if sys.platform != "win32":
            self._terminal = sys.stdin.fileno()
            self._saved = termios.tcgetattr(self._terminal)
            tty.setcbreak(self._terminal, termios.TCSANOW)
        return self

    def __exit__(self, *error: object) -> None:
        if sys.platform != "win32":
            termios.tcsetattr(self._terminal, termios.TCSAFLUSH, self._saved)

    def next(self) -> str:
        """Waits for one key, and gives it in lower case."""
        if sys.platform == "win32":
            return typer.getchar().lower()
        key = os.read(self._terminal, 1)
        # An arrow sends an escape, "[" and a letter, and "A" or "B" there is no answer.
        if key == b"\x1b" and (key := os.read(self._terminal, 1)) in (b"[", b"O"):
            while b" " <= os.read(self._terminal, 1) < b"@":
                pass
            return ""
        return "q" if key in (b"", b"\x04") else key.decode("latin-1").lower()

    def line(self, prompt: str) -> str:
        """Lets the user type and edit a line."""
        if sys.platform == "win32":
            return input(prompt).strip()
        termios.tcsetattr(self._terminal, termios.TCSANOW, self._saved)
        try:
            typer.echo(prompt, nl=False)
            return os.read(self._terminal, _LONGEST_LINE).decode(sys.stdin.encoding, "replace").strip()
        finally:
            tty.setcbreak(self._terminal, termios.TCSANOW)

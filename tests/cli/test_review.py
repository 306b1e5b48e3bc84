import csv
import os
import pty
import re
import select
import subprocess
import sys

import pytest

from prdual.cli import run
from tests import toy
from tests.toy import SEEDS, documents, pairs

learned, space = toy.learned, toy.space

pytestmark = pytest.mark.usefixtures("cli_env")


def verdicts(workspace):
    return {(item.x, item.y): item.verdict for item in workspace.judgments("capital") if item.origin == "judged"}


def test_a_spreadsheet_round_never_asks_twice(learned, tmp_path):
    sheet = tmp_path / "questions.csv"
    assert run(["review", "capital", "--ask", "9", "--out", str(sheet)]) == 0
    header, *rows = csv.reader(sheet.read_text().splitlines())
    assert [row[0] for row in rows] == ["Lima", "Ottawa", "Lyon", "Toronto"] and header[-1] == "verdict"
    answered = [[*row[:-1], verdict] for row, verdict in zip(rows, ["no", "skip", "yes", ""], strict=True)]
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows([header, *answered])
    assert run(["judge", "capital", str(sheet)]) == 0
    facts = {fact.x: (fact.score, fact.accepted, fact.origin) for fact in learned.facts("capital", all=True)}
    assert (facts["Lima"], facts["Lyon"]) == ((0, False, "judged"), (1, True, "judged"))
    assert pairs(learned.review("capital")) == [("Toronto", "Canada")]


def test_verdicts_can_be_changed_cleared_and_exported(learned, tmp_path):
    assert run(["judge", "capital", "--yes", "Lyon", "France", "--no", "Rome", "Italy", "--no-learn"]) == 0
    learned.judge("capital", [("LYON", "france", False), ("Rome", "Italy", None), ("Paris", "France", True)])
    assert verdicts(learned) == {("LYON", "france"): False, ("Rome", "Italy"): False}
    assert pairs(learned.facts("capital")) == SEEDS[:1]
    assert run(["judgments", "capital", "--out", str(tmp_path / "saved.xlsx")]) == 0
    assert run(["judge", "capital", "--clear", "Rome", "Italy"]) == 0
    assert pairs(learned.facts("capital"))[:2] == SEEDS
    assert run(["judge", "capital", str(tmp_path / "saved.xlsx")]) == 0
    assert verdicts(learned) == {("LYON", "france"): False, ("Rome", "Italy"): False}


def test_pattern_verdicts_outlive_their_patterns(learned):
    assert run(["judge", "capital", "--approve", "#city ... in #country", "--ban", "#city … of #country"]) == 0
    assert ("Lyon", "France") in pairs(learned.facts("capital"))
    assert learned.patterns("capital")[0].verdict is True
    learned.remove([document.id for document in documents(*toy.FACTS[4:])])
    assert learned.pattern_verdicts("capital") == {"#city … in #country": True, "#city … of #country": False}
    learned.judge("capital", patterns={"#city … in #country": None})
    assert learned.relation("capital").pattern_verdicts == {"… of": False}


class Terminal:
    def __init__(self, *arguments):
        self.master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
        command = [sys.executable, toy.__file__, *arguments]
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment)
        os.close(slave)

    def press(self, keys, until="pattern > "):
        """Gives what appears before the next prompt."""
        os.write(self.master, keys.encode())
        seen = b""
        while until.encode() not in seen:
            assert select.select([self.master], [], [], 60)[0], seen
            seen += os.read(self.master, 4096)
        return seen.decode()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)


def asked(screen):
    return re.search(r"city: \x1b\[1;36m(.*?)\x1b\[0m +country: \x1b\[1;36m(.*?)\x1b", screen).groups()


def test_review_in_a_terminal(learned):
    learned.ingest(documents("[bold]\x07Oslo is the capital of Norway.", "Bern is the capital of Switzerland."))
    terminal = Terminal("review", "capital")
    try:
        screen = terminal.press("")
        first = asked(screen)
        assert f"{first[0]}\x1b[0m is the capital of \x1b[1;36m{first[1]}" in screen
        second = asked(terminal.press("\x1b[Bxn"))
        assert verdicts(learned) == {first: False}
        assert asked(terminal.press("u")) == first and not verdicts(learned)
        assert asked(terminal.press("b")) == first and list(learned.pattern_verdicts("capital").values()) == [False]
        assert asked(terminal.press("u")) == first and not learned.pattern_verdicts("capital")
        screens = [screen, *(terminal.press(key) for key in "Ysyyn")]
        assert asked(screens[1]) == second and len(set(map(asked, screens))) == 6 and "\x07" not in "".join(screens)
        assert sum(fact.origin == "judged" for fact in learned.facts("capital", all=True)) == 4
        assert "Saved 4 verdicts" in terminal.press("q", until="capital: ")
        assert terminal.process.wait(60) == 0
    finally:
        terminal.close()
    assert pairs(learned.review("capital")) == [asked(screens[-1])]


def test_corrections_in_a_terminal(learned):
    terminal = Terminal("review", "capital")
    try:
        first = asked(terminal.press(""))
        terminal.press("e", until="pass): ")
        terminal.press("São Tomé\n", until='country "')
        second = asked(terminal.press("\n"))
        assert ("São Tomé", first[1]) in pairs(learned.facts("capital"))
        terminal.press("w")
        assert second[::-1] in pairs(learned.facts("capital"))
        assert asked(terminal.press("u")) == second and len(learned.judgments("capital").corrections) == 1
        terminal.press("p", until="pass): ")
        assert "is nowhere written as" in terminal.press("Elsewhere\n")
        terminal.press("m", until="pass): ")
        assert "Capital City" in terminal.press("Capital City\n")
    finally:
        terminal.close()

import pytest

from prdual.cli import run
from tests import toy

learned, space = toy.learned, toy.space


def test_the_report_shows_the_stored_ranking(learned, cli_env, browser, tmp_path):
    out = tmp_path / "a report.html"
    assert run(["report", "capital", "--out", str(out)]) == 0
    page = browser.new_page()
    page.goto(out.as_uri())
    facts = sorted(learned.facts("capital"), key=lambda fact: fact.origin == "seed")
    names = [name for fact in facts for name in (fact.x, fact.y)]
    assert "Ottawa" in names
    assert page.locator("#facts td.name").all_text_contents() == names
    assert page.locator("#facts mark").all_text_contents() == names
    assert "6 documents" in page.inner_text("header")


@pytest.mark.parametrize(
    "name, out, message",
    [("other", "r.html", "capital"), ("capital", "seeds.csv", ".html"), ("capital", "no/r.html", "no folder")],
)
def test_a_wrong_call_writes_nothing(learned, cli_env, tmp_path, capsys, name, out, message):
    assert run(["report", name, "--out", str(tmp_path / out)]) != 0
    assert message in capsys.readouterr().err
    assert not (tmp_path / out).exists()

"""The manual names all that is public, its links lead somewhere, and its examples run."""

import csv
import io
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import typer.main

import prdual
from prdual import Workspace, errors
from prdual.cli import run
from prdual.cli.commands import app
from tests.manual import PAGES, ROOT, anchors, examples, links, text_of

CLI = typer.main.get_command(app)
REFERENCE = text_of("docs/reference.md")
SHELL_PROGRAMS = ("echo", "head")


def commands(group=CLI, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands())


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def row_of(command):
    (row,) = re.findall(rf"^\| `{command}[ `].*", REFERENCE, re.MULTILINE)
    return row + (row_of("learn") if "those of `learn`" in row else "")


def arguments_of(words):
    """What follows `prdual` in a command, also where another program such as Docker starts it."""
    starts = [place for place, word in enumerate(words) if Path(word).name == "prdual"]
    return words[starts[0] + 1 :] if starts else None


@pytest.mark.parametrize(("name", "command"), list(COMMANDS.items()), ids=list(COMMANDS))
def test_the_reference_has_each_command_with_exactly_its_options(name, command):
    real = options_in(" ".join(option for each in command.params for option in (*each.opts, *each.secondary_opts)))
    shared = options_in(REFERENCE.partition("## Shared options")[2])
    assert options_in(row_of(name)) == real - shared


def test_the_reference_has_each_public_name():
    members = [name for owner in (Workspace, prdual.Progress) for name in dir(owner)]
    names = [name for name in (*prdual.__all__, *members, *vars(errors)) if not name.startswith("_")]
    assert [name for name in names if not re.search(rf"`{name}[`(]", REFERENCE)] == []


def test_each_setting_is_documented():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "prdual").rglob("*.py"))
    manual = "".join(map(text_of, PAGES))
    # One that is a dict's key is set for Java, not read.
    settings = set(re.findall(r'"((?:PRDUAL|NEO4J)_[A-Z_]+)"(?!:)', source))
    assert settings and {name for name in settings if name not in manual} == set()


def test_the_readme_lists_each_page():
    assert {page for page in PAGES if page.startswith("docs/")} <= set(links("README.md"))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for link in links(page):
        file, _, anchor = link.partition("#")
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", PAGES)
def test_commands_parse_and_scripts_exist_even_where_they_are_not_run(page):
    for text, words in (command for example in examples(page) for command in example.commands()):
        if arguments := arguments_of(words):
            command = CLI
            while hasattr(command, "commands"):
                command = command.commands[arguments.pop(0)]
            command.make_context(text, arguments)
    for script in re.findall(r"\b(?:benchmarks|tests)/[\w/]+\.py", text_of(page)):
        assert (ROOT / script).is_file()


@pytest.fixture(scope="module")
def project(connection, cypher, tmp_path_factory):
    """A checkout with the README's first results, and the capitals learned. The pages take turns in it."""
    cypher("MATCH (n) DETACH DELETE n")
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(ROOT / "examples", folder / "examples")
    login = {"URI": connection.uri, "USERNAME": connection.user, "PASSWORD": connection.password}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name, value in login.items():
            patch.setenv(f"NEO4J_{name}", value)
        _, first_run = next(examples("README.md")).commands()[-1]
        assert run([*arguments_of(first_run), "--reader", "default", "--out", "first.csv"]) == 0
        assert run(["forget", "takeovers", "--yes"]) == run(["remove", "examples/takeovers"]) == 0
        assert run(["extract", "examples/capitals", "--seeds", "examples/capitals.csv"]) == 0
        yield folder


def test_the_readme_shows_facts_that_its_command_finds(project):
    found = list(csv.reader(io.StringIO((project / "first.csv").read_text(encoding="utf-8"))))
    shown = re.findall(r"^(\w.*?)  +(\w.*?)  +\d\.\d{3} +(\w+) +(.*)", text_of("README.md"), re.MULTILINE)
    assert shown and set(shown) <= {(row[0], row[1], row[6], row[9]) for row in found}


def run_command(text, words):
    if words[0] == "prdual":
        assert run(words[1:]) == 0, text
    elif "benchmarks/" not in text:
        assert words[0] in SHELL_PROGRAMS, f"Put <!-- not run: why --> above: {text}"
        subprocess.run(text, shell=True, check=True)


def runnable(page):
    return [example for example in examples(page) if not example.marked]


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)])
def test_examples_run(project, page):
    with Workspace() as workspace:
        names = {"workspace": workspace}
        for example in runnable(page):
            if example.language == "python":
                exec(compile(example.code, page, "exec"), names)
            elif example.language == "cypher":
                assert len(workspace.query(example.code)) > 0
            for text, words in example.commands():
                run_command(text, words)

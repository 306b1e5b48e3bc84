import io
import signal
import socket
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prdual.errors import InputError, UsageError
from prdual.store.answers import add_answer, stored_answers
from prdual.web.dropped import DroppedFiles
from prdual.web.jobs import Job, Jobs
from tests import toy
from tests.toy import pairs


def answer(id, **changes):
    return {"id": id, "relation": "capital", "changes": changes}


def verdicts(workspace):
    return {(each.x, each.y): each.verdict for each in workspace.judgments("capital") if each.origin == "judged"}


def test_only_the_link_opens_it(learned, serve, call):
    page = serve()
    assert page.url.startswith("http://127.0.0.1:")
    refusals = [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.invalid"}, 400),
    ]
    for headers, status in refusals:
        assert call(page, "table", headers=headers, relation="capital")[0] == status
        assert call(page, "forget", {"relation": "capital"}, headers=headers)[0] == status
    assert call(page, "table", relation="capital")[0] == 200

    ticket = {"ticket": page.single_use_url().partition("=")[2]}
    assert page.url.endswith(call(page, "enter", ticket, headers={"Authorization": ""})[1]["token"])
    assert call(page, "enter", ticket)[0] == 401
    with pytest.raises(UsageError, match="in use"):
        serve(page.port)


def test_a_wrong_request_is_told_why(learned, serve, call):
    page = serve()
    for path, form, message in [
        ("cut", {"relation": "capital", "cut": 7}, "cut"),
        ("answer", answer("1", verdicts=[["", "Peru", True]]), "verdicts"),
        ("answer", answer("1") | {"relation": "capitol"}, "Did you mean"),
        ("ingest", {}, "name a folder"),
        ("document", {"id": "none", "source": "-"}, "no longer"),
    ]:
        status, reply = call(page, path, form)
        assert status == 400 and message in reply["error"]


def test_an_answer_does_not_wait_for_a_writer_and_a_download_waits_for_the_answer(learned, serve, call):
    page = serve()
    with learned.writing():
        for _ in range(2):
            assert call(page, "answer", answer("1", verdicts=[["Lima", "Peru", False]]))[0] == 200
        assert len(call(page, "answers", relation="capital")[1]["waiting"]) == 1
        asked = call(page, "questions", relation="capital", order="best")[1]["facts"]
        assert [fact[0][0] for fact in asked] == ["Ottawa", "Lyon", "Toronto"]
    table = call(page, "download/csv", relation="capital")[1].decode()
    assert "Paris,France" in table and "Lima" not in table
    assert call(page, "download/xlsx", relation="capital")[1].startswith(b"PK")
    assert b"Paris" in call(page, "download/html", relation="capital")[1]


def test_the_reader_follows_the_first_rows_and_stays_set(space, serve, call, monkeypatch):
    readers, build = [], toy.Toy.build
    monkeypatch.setattr(toy.Toy, "build", lambda self, job: readers.append(job.relation.reader) or build(self, job))
    monkeypatch.setenv("PRDUAL_READER", "default")
    page = serve()
    call(page, "teach", {"name": "capital", "slots": ["city", "land"], "seeds": toy.SEEDS})
    while len(readers) < 2 and not (errors := [job["error"] for job in call(page, "state")[1]["jobs"] if job["error"]]):
        time.sleep(0.05)
    assert readers == ["none", "default"], errors
    assert b"Lima" in call(page, "download/csv", relation="capital")[1]
    assert pairs(space.judgments("capital")) == toy.SEEDS


def test_any_writer_takes_the_answers_that_a_killed_page_left(learned):
    left = [
        ("capital", {"verdicts": [["Lima", "Peru", False], ["Lyon", "France", True]]}),
        ("capital", {"clear": [["Lyon", "France"]]}),
        ("capital", {"clear": [["Never", "Asked"]]}),
        ("capital", {"corrections": [["row", ["Osl", "Norway"], ["Oslo", "Norway"]]]}),
        ("forgotten", {"verdicts": [["Lima", "Peru", True]]}),
        ("capital", {"verdicts": [["Toronto", "Canada", True]]}),
    ]
    for number, (name, changes) in enumerate(left):
        add_answer(learned.database, str(-number), name, changes)
    learned.judge("capital", [("Toronto", "Canada", False)], learn=False)
    gone = {("Osl", "Norway"): False, ("Oslo", "Norway"): True}
    assert verdicts(learned) == {("Lima", "Peru"): False, ("Toronto", "Canada"): False} | gone
    (refused,) = stored_answers(learned.database)
    assert "no verdict to clear" in refused.refusal


def test_the_command_prints_its_link_and_ranks_the_last_answers_when_stopped(learned, cli_env, call):
    command = [sys.executable, "-m", "tests.toy", "open", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            page = SimpleNamespace(url=process.stdout.readline().strip())
            assert call(page, "answer", answer("1", verdicts=[["Lima", "Peru", False]]))[0] == 200
        finally:
            process.send_signal(signal.SIGTERM)
        said = process.stderr.read()
    assert process.returncode == 0 and "saved" in said and "Traceback" not in said
    assert ("Lima", "Peru") not in pairs(learned.facts("capital"))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(page.url.split(":")[2].partition("/")[0])))


def test_an_automatic_job_gives_way_and_runs_again_and_a_failure_ends_only_its_job():
    jobs, log, begun = Jobs(), [], threading.Event()

    def long():
        log.append("long")
        with jobs.step("Reading") as advance:
            begun.set()
            while "asked" not in log:
                advance(1)
                time.sleep(0.01)

    def failing():
        log.append("asked")
        raise InputError("No such folder.")

    background = jobs.submit(Job("learn", "", long, "r", automatic=True))
    assert begun.wait(30)
    asked = jobs.submit(Job("documents", "", failing))
    assert background.ended.wait(30)
    later = jobs.submit(Job("rank", "", long, "r", automatic=True), 600)
    assert jobs.submit(Job("rank", "", long, "r", automatic=True)) is later
    jobs.close()
    assert log == ["long", "asked", "long"]
    assert (background.state, asked.state, asked.error, later.state) == ("done", "failed", "No such folder.", "stopped")


@given(st.lists(st.sampled_from(["a", "é b", "..", ".", "", "\0"]), max_size=4).map("/".join))
def test_a_dropped_file_stays_in_its_folder_and_overwrites_no_other(tmp_path_factory, name):
    workspace = tmp_path_factory.mktemp("dropped")
    dropped = DroppedFiles(workspace)
    try:
        names = [dropped.save(name, io.BytesIO(content)) for content in (b"one", b"two", b"one")]
    except InputError:
        assert not any(path.is_file() for path in workspace.rglob("*"))
        return
    assert [dropped.path(each).read_bytes() for each in names] == [b"one", b"two", b"one"] and names[0] == names[2]
    assert all(dropped.path(each).resolve().is_relative_to(dropped.folder) for each in names)

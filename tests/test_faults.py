"""Whatever is killed, and whenever: the last ranking stays readable, and a rerun gives the result of a clean run."""

import os
import random
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import contextmanager
from unittest.mock import Mock

import psutil
import pytest
from neo4j.exceptions import Neo4jError

from prdual import Document, Workspace
from prdual.errors import InputError, ModelError, ServerError
from prdual.ingest import batches
from prdual.store import documents, retries
from prdual.store.database import Database
from tests import toy

learned, space = toy.learned, toy.space

ROUNDS = int(os.environ.get("PRDUAL_FAULT_ROUNDS", "2"))
CHANGES = [
    Document("Oslo is the capital of Norway.\nOne.\nTwo.\nThree.\nFour.", "long"),
    Document("Lima lies in Peru.", "lima is the capital of peru"),
    Document("Ottawa is the capital of Canada.", "a copy"),
    Document("Bern is the capital of Switzerland.", "bern"),
]
VERBS = {
    "ingest": lambda space: space.ingest(CHANGES),
    "remove": lambda space: space.remove(["lima is the capital of peru", "rome is the capital of italy"]),
    "learn": lambda space: space.learn("capital", [("Lyon", "France")]),
    "rank": lambda space: space.rank("capital", leak=3),
}


class Killed(BaseException):
    pass


@contextmanager
def killed_at(point):
    """Lets `point` transactions commit and no further one, which is all that the server sees of a kill."""
    real, commits = Database.transaction, []

    @contextmanager
    def transaction(self, role="write"):
        with real(self, role) as opened:
            yield opened
            if role == "write":
                if len(commits) == point:
                    raise Killed
                commits.append(role)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "transaction", transaction)
        yield commits


def ranking(space):
    return [(fact.x, fact.y, fact.score, fact.accepted, fact.sentence) for fact in space.facts("capital", all=True)]


def everything(space):
    nodes = space.query("MATCH (n) RETURN labels(n) AS labels, n.name AS name, COUNT { (n)--() } AS edges")
    return ranking(space), space.judgments("capital")[:], space.status(check=True), sorted(map(str, nodes))


def start_over(space, cypher):
    cypher("MATCH (n) DETACH DELETE n")
    space.disconnect()
    space.ingest(toy.documents(*toy.FACTS))
    space.learn("capital", toy.SEEDS, slots=("city", "country"))
    space.judge("capital", [("Toronto", "Canada", False)])


@pytest.mark.parametrize("verb", VERBS)
def test_a_kill_between_any_two_transactions(space, cypher, monkeypatch, verb):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 300)
    monkeypatch.setattr(documents, "TRANSACTION_SENTENCES", 4)
    start_over(space, cypher)
    before = ranking(space)
    with killed_at(None) as commits:
        VERBS[verb](space)
    clean = everything(space)
    assert clean[0] != before and clean[2].problems == ()
    points = range(len(commits))
    for point in random.Random(verb).sample(points, min(ROUNDS, len(points))):
        start_over(space, cypher)
        with killed_at(point), pytest.raises(Killed):
            VERBS[verb](space)
        assert ranking(space) in (before, clean[0]), point
        assert space.status(check=True).problems == (), point
        VERBS[verb](space)
        assert everything(space) == clean, point


def test_every_transaction_is_retried_after_a_transient_error(space, cypher, monkeypatch):
    def history():
        start_over(space, cypher)
        space.publish("capital")
        for verb in ("ingest", "remove", "rank"):
            VERBS[verb](space)
        return everything(space)

    clean, real, failed = history(), Database._session, set()

    @contextmanager
    def session(self, mode):
        """Fails at the start of the first session that each line of prdual opens, by whatever path."""
        path = tuple(
            (frame.filename, frame.lineno) for frame in traceback.extract_stack() if "prdual" in frame.filename
        )
        with real(self, mode) as opened:
            if path not in failed:
                failed.add(path)
                raise Neo4jError._hydrate_neo4j(code="Neo.TransientError.Transaction.DeadlockDetected", message="")
            yield opened

    monkeypatch.setattr(Database, "_session", session)
    monkeypatch.setattr(retries, "FIRST_PAUSE_SECONDS", 1e-6)
    assert history() == clean and len(failed) > 100


def test_an_interrupted_clearing_can_be_run_again(learned):
    lima, absent = ("Lima", "Peru"), "#city rules #country"
    learned.judge("capital", [(*lima, False)], patterns={absent: False})
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(toy.Toy, "build", Mock(side_effect=Killed))
        learned.judge("capital", clear=[lima], patterns={absent: None})
    learned.judge("capital", clear=[lima], patterns={absent: None})
    assert lima in toy.pairs(learned.facts("capital")) and not learned.pattern_verdicts("capital")
    with pytest.raises(InputError, match="no verdict"):
        learned.judge("capital", clear=[("Lima", "Perú!x")])


def test_any_writer_finishes_a_killed_ingest(learned):
    with killed_at(3), pytest.raises(Killed):
        learned.ingest(CHANGES[3])
    assert learned.status().unfinished
    learned.rank("capital")
    assert not learned.status().unfinished
    assert ("Bern", "Switzerland") in toy.pairs(learned.facts("capital"))


def test_a_lost_model_does_not_block_learning_with_another(learned, monkeypatch):
    def extend(self, job, state, patterns):
        raise ModelError("The model is gone.")

    monkeypatch.setattr(toy.Toy, "extend", extend)
    with pytest.raises(ModelError):
        learned.ingest(CHANGES)
    learned.learn("capital")
    assert ("Bern", "Switzerland") in toy.pairs(learned.facts("capital"))
    learned.rank("capital")
    status = learned.status(check=True)
    assert (status.unfinished, status.problems) == (False, ())


def test_readers_see_one_ranking_or_the_other(learned, cli_env):
    with_it = Document("Oslo is the capital of Norway.", "oslo")
    seen, done = [], threading.Event()

    def read():
        with Workspace() as reader:
            while not done.is_set():
                try:
                    seen.append(ranking(reader))
                except Exception as error:
                    seen.append(error)

    allowed, thread = [ranking(learned)], threading.Thread(target=read)
    thread.start()
    try:
        for _ in range(2):
            learned.ingest(with_it)
            allowed.append(ranking(learned))
            learned.learn("capital")
            learned.remove("oslo")
    finally:
        done.set()
        thread.join()
    assert seen and [one for one in seen if one not in allowed] == []


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_in_the_middle_of_an_ingest(learned, cli_env, monkeypatch, sent):
    """The command reads standard input, which stays open: so it is still at work, with the lock, when it is hit."""
    monkeypatch.setenv("PRDUAL_WORKERS", "2")
    lines = [f'{{"id": {number}, "text": "Word{number} {"x" * 100_000}"}}\n' for number in range(45)]
    before = ranking(learned)
    command = [sys.executable, toy.__file__, "ingest", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdin.writelines(lines)
        process.stdin.flush()
        while learned.status().documents == len(toy.FACTS):
            assert process.poll() is None
        process.send_signal(sent)
        said = process.stderr.read()
    if sent == signal.SIGINT:
        assert process.returncode == 130 and "Interrupted" in said and "Traceback" not in said
    assert ranking(learned) == before
    subprocess.run(command, input="".join(lines), text=True, check=True, capture_output=True)
    status = learned.status(check=True)
    assert (status.documents, status.problems, status.unfinished) == (len(toy.FACTS) + len(lines), (), False)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_the_server_runs_out_of_disk_and_is_killed(tmp_path, monkeypatch):
    toy.install(monkeypatch)
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 20_000)
    filler = [Document(f"Line {number} " + "word " * 200, str(number)) for number in range(200)]

    def then_a_kill(server):
        for number, document in enumerate(filler):
            if number == 150:
                server.kill()
            yield document

    with Workspace(tmp_path / "own") as space:
        try:
            space.ingest(toy.documents(*toy.FACTS))
            space.learn("capital", toy.SEEDS)
            before = ranking(space)
            (log,) = space.path.glob("**/transactions/neo4j/neostore.transaction.db.*")
            room = log.stat().st_size + 200_000
            psutil.Process(space.server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (room, room))
            with pytest.raises(ServerError, match="disk"):
                space.ingest(filler)
            # Stopped cleanly once there is room again, it would garble its own log.
            assert not space.server.status().running
            assert ranking(space) == before
            with pytest.raises(ServerError, match="Neo4j"):
                space.ingest(then_a_kill(psutil.Process(space.server.status().pid)))
            space.ingest(filler)
            status = space.status(check=True)
            assert (ranking(space), status.documents, status.problems) == (before, 206, ())
            assert len(space.search("line")) == len(filler)
            with pytest.raises(ServerError, match="disk"), space.writing():
                # As when the watchdog reads of the failed write before the command hears of it.
                with space.server.home.debug_log.open("a") as log:
                    log.write("] Database panic: \n")
                space.server.kill()
                space.query("RETURN 1")
        finally:
            space.server.stop()

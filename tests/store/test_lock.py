import queue
import subprocess
import sys
import threading

import pytest

from prdual import Document
from prdual.errors import ServerError
from prdual.store import lock

HOLDER = """
import sys, prdual
with prdual.Workspace() as workspace, workspace.writing(create=True):
    print("held", flush=True)
    sys.stdin.read()
"""


def test_a_second_writer_waits_with_a_notice_until_the_first_dies(workspace, cli_env, monkeypatch):
    monkeypatch.setattr(lock, "PATIENCE_SECONDS", 0.05)
    workspace.ingest(Document("First."))
    notices = queue.Queue()
    workspace.progress.notice = notices.put
    with subprocess.Popen([sys.executable, "-c", HOLDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"held\n"
        second = threading.Thread(target=workspace.ingest, args=[Document("Second.")], daemon=True)
        second.start()
        assert "Waiting" in notices.get(timeout=30)
        assert workspace.status().documents == 1
        holder.kill()
    second.join(30)
    assert workspace.status().documents == 2


def test_a_new_writer_waits_for_the_last_ones_open_transaction(workspace, database):
    workspace.ingest(Document("First."))
    second = threading.Thread(target=workspace.ingest, args=[Document("Second.")], daemon=True)
    with database.transaction() as left_behind:
        left_behind.run("schema/store")
        second.start()
        second.join(0.5)
        assert workspace.status().documents == 1
    second.join(30)
    assert workspace.status().documents == 2


def test_a_statement_that_commits_in_parts_counts_as_a_writer_to_wait_for(database):
    asked = {"role": "write", "database": None}
    assert len(database.write_in_parts("schema/writers", **asked)) == len(database.read("schema/writers", **asked)) + 1


def test_writers_that_start_together_on_an_empty_database_take_turns(workspace, cli_env):
    def ingest(number):
        with type(workspace)() as own:
            own.ingest([Document("Shared.", "same"), Document(f"Text {number}.")])

    threads = [threading.Thread(target=ingest, args=[number]) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    status = workspace.status(check=True)
    assert (status.documents, status.problems) == (5, ())
    assert workspace.query("MATCH (n:PrdualStore|PrdualLock) RETURN count(n) AS n")[0] == {"n": 2}


def drop_the_lock(cypher):
    """What the server does when the holder's connection breaks."""
    cypher("""SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.prdual STARTS WITH 'lock'
              TERMINATE TRANSACTIONS id YIELD message RETURN message""")


def test_a_writer_that_lost_the_lock_goes_on_only_if_no_other_has_written(workspace, cli_env, cypher):
    with workspace.writing(create=True):
        drop_the_lock(cypher)
        workspace.ingest(Document("First."))
        drop_the_lock(cypher)
        with type(workspace)() as other:
            other.ingest(Document("Second."))
        for write in (lambda: workspace.query("CREATE (:Note)", write=True), lambda: workspace.ingest(Document("3"))):
            with pytest.raises(ServerError, match="lock"):
                write()
    assert (workspace.status(check=True).documents, cypher("MATCH (n:Note) RETURN n")) == (2, [])

import json
import os
import zipfile

import psutil
import pytest

from prdual.errors import InputError, ServerError, UsageError


def write_zip(path, version, payload=b"not a database"):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("prdual-dump.json", json.dumps({"format": version}))
        archive.writestr("neo4j.dump", payload)
    return path


def test_a_killed_database_round_trips_and_what_it_replaces_is_kept(server_in, notes, tmp_path):
    server, dump = server_in("work space"), tmp_path / "my backup.dump"
    connection = server.start()
    notes(connection, "before")

    other_command = server.home.users / f"{os.getppid()}-0"
    other_command.touch()
    with pytest.raises(ServerError, match=f"Process {os.getppid()} is using"):
        server.dump(dump)
    other_command.unlink()

    psutil.Process(server.status().pid).kill()
    server.dump(dump)
    assert connection.password.encode() not in dump.read_bytes()
    notes(server.start(), "after")

    with pytest.raises(InputError, match="workspace is unchanged"):
        server.load(write_zip(tmp_path / "bad.dump", 1))
    assert notes(connection) == {"before", "after"}

    kept = server_in(server.load(dump))
    kept.begin()
    assert server.start() == connection
    assert notes(connection) == {"before"}
    assert notes(kept.start()) == {"before", "after"}


def test_what_is_no_dump_is_refused_before_anything_is_made(server_in, tmp_path):
    server = server_in("workspace")
    cut = write_zip(tmp_path / "cut.dump", 1)
    cut.write_bytes(cut.read_bytes()[:-30])
    causes = {cut: "cut short", tmp_path / "absent": "no file", write_zip(tmp_path / "newer.dump", 2): "Upgrade prdual"}
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            server.load(path)
    assert not server.home.workspace.exists()


def test_a_dump_needs_a_database_and_overwrites_only_dumps(server_in, tmp_path):
    server = server_in("workspace")
    with pytest.raises(ServerError, match="no database"):
        server.dump(tmp_path / "new.dump")
    (tmp_path / "seeds.csv").write_text("a,b")
    with pytest.raises(UsageError, match="left alone"):
        server.dump(tmp_path / "seeds.csv")
    with pytest.raises(UsageError, match="no folder"):
        server.dump(tmp_path / "absent" / "new.dump")


def test_a_swap_of_the_data_that_was_killed_is_finished(server_in):
    home = server_in("workspace").home
    (home.next_data / "new").mkdir(parents=True)
    assert home.has_database and home.has_data
    (home.data / "half deleted").mkdir(parents=True)
    home.finish_swap()
    assert [path.name for path in home.data.iterdir()] == ["new"] and not home.next_data.exists()

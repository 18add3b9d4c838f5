"""Faults of the machine are not damage, cost no data, and leave nothing behind."""

import errno
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from gmtool.core.refusals import Damaged, Refused, Unavailable
from gmtool.files.atomic import write_file, writing
from gmtool.store import connection, copying, restoring
from gmtool.store.backups import Reason
from tests.support.everything import rot


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\share\my games\a.db"), "file:////nas/share/my%20games/a.db"),
        (PureWindowsPath(r"C:\games\a#1.db"), "file:///C:/games/a%231.db"),
        (PurePosixPath("/home/ñ/a?.db"), "file:///home/%C3%B1/a%3F.db"),
    ],
)
def test_the_address_of_a_file_has_no_host(path, address):
    assert connection.uri_of(path) == address


@pytest.fixture
def unknown_error(database, monkeypatch):
    """Gives the database an address that SQLite refuses, as it refused that of a share."""

    def begin():
        usual = connection.uri_of
        monkeypatch.setattr(
            connection, "uri_of", lambda path: "file://nas/x" if path == database else usual(path)
        )

    return begin


def test_an_unknown_error_is_not_damage(table, database, unknown_error):
    unknown_error()

    with pytest.raises(Unavailable, match="cannot be used: invalid uri authority") as fault:
        copying.verify(database)
    assert not isinstance(fault.value, Damaged)


def test_a_restore_that_meets_one_leaves_the_file_in_place(table, gmtool, database, unknown_error):
    backup = table.workspace.backups.make(Reason.MANUAL).path
    table.create("character", "Ada")
    unknown_error()

    assert "damaged" not in gmtool.refused("restore", backup)
    assert sorted(path.name for path in database.parent.iterdir()) == [
        "gmtool.db",
        "gmtool.db.backups",
    ]


@pytest.mark.parametrize("failing", ["copy", "rename"])
def test_a_failed_restore_leaves_even_a_damaged_file_in_place(
    table, database, monkeypatch, failing
):
    backup = table.workspace.backups.make(Reason.MANUAL).path
    table.workspace.close()
    rot(database)
    broken, rename = database.read_bytes(), Path.rename

    def fail(path, target, *more):
        if failing == "copy" or ".part" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(path, target)

    monkeypatch.setattr(
        *((restoring, "copy_verified") if failing == "copy" else (Path, "rename")), fail
    )

    with pytest.raises(Refused, match="disk is full"):
        restoring.restore(database, backup)
    assert database.read_bytes() == broken and not list(database.parent.glob("*damaged*"))


def test_every_connection_asks_macos_for_a_full_sync(workspace, database):
    with connection.plain_connection(database, writes=True) as plain:
        assert plain.execute("PRAGMA fullfsync").fetchall() == [(1,)]
    assert workspace.store._connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


KILLED = """
import os, pathlib, sys
from gmtool.__main__ import main
pathlib.Path.replace = lambda *arguments: os._exit(9)
main(sys.argv[1:])
"""


@pytest.mark.parametrize("command", ["backup", "backup -o", "export -o", "notes export -o"])
def test_what_a_killed_writer_left_is_cleared_by_the_next(sample, gmtool, database, command):
    gmtool("list campaigns")
    arguments = command.split() + [str(database.parent / "out/file")] * command.endswith("-o")

    subprocess.run([sys.executable, "-c", KILLED, "--db", database, *arguments], check=False)
    assert list(database.parent.rglob("*.part*"))
    gmtool("list campaigns") if command == "backup" else gmtool("", *arguments)

    assert not list(database.parent.rglob("*.part*"))


def test_the_draft_of_a_live_writer_and_the_users_own_files_are_left_alone(tmp_path):
    (tmp_path / ".mine.part").write_text("Mine")
    with writing(tmp_path / "slow") as file:
        file.write(b"Slow")
        write_file(tmp_path / "quick", b"Quick")

    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["Mine", "Quick", "Slow"]

"""Writing where Windows refuses: a closed folder, and a file that another program holds."""

import errno
import io
import os
from pathlib import Path

import pytest

from gmtool.core.refusals import Refused
from gmtool.files.atomic import require_writable, write_file
from gmtool.files.naming import safe_name
from gmtool.store.data_folder import copy_data


@pytest.fixture
def closed_folder(tmp_path, monkeypatch):
    """A folder that refuses every write, and counts them. On Windows, `os.access` calls it open."""
    folder, tries = tmp_path / "closed", []
    folder.mkdir()

    def refusing(function):
        def call(path, *arguments, **keywords):
            if isinstance(path, str | Path) and Path(path).parent == folder:
                tries.append(path)
                raise PermissionError(errno.EACCES, "Access is denied")
            return function(path, *arguments, **keywords)

        return call

    for module, name in ((os, "open"), (os, "mkdir"), (io, "open")):
        monkeypatch.setattr(module, name, refusing(getattr(module, name)))
    return folder, tries


def test_a_folder_that_refuses_writes_is_tried_once(closed_folder, database):
    folder, tries = closed_folder

    with pytest.raises(Refused, match="permission is denied"):
        require_writable(folder)
    with pytest.raises(Refused, match="permission is denied"):
        copy_data(database, folder)

    assert len(tries) == 2


def test_trying_a_folder_leaves_nothing_in_it(tmp_path):
    require_writable(tmp_path / "new")

    assert list((tmp_path / "new").iterdir()) == []


def held(monkeypatch, times):
    replace, refusals = os.replace, iter(range(times))

    def reluctant(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "The file is in use")
        replace(*paths)

    monkeypatch.setattr(os, "replace", reluctant)


def test_a_file_that_is_held_for_a_moment_is_still_written(tmp_path, monkeypatch):
    held(monkeypatch, 2)

    write_file(tmp_path / "cards.pdf", b"new")

    assert (tmp_path / "cards.pdf").read_bytes() == b"new"


def test_a_file_that_a_reader_keeps_open_is_left_whole(tmp_path, monkeypatch):
    pdf = tmp_path / "out" / "cards.pdf"
    write_file(pdf, b"old")
    held(monkeypatch, 1000)

    with pytest.raises(Refused, match="another program holds it"):
        write_file(pdf, b"new")

    assert [path.read_bytes() for path in pdf.parent.iterdir()] == [b"old"]


def test_a_name_that_the_system_cannot_hold_is_called_that(tmp_path):
    with pytest.raises(Refused, match="its name is too long"):
        write_file(tmp_path / f"{'long' * 80}.pdf", b"")


@pytest.mark.parametrize("name", ["Con", "aux .md", "COM¹.pdf", "CONIN$"])
def test_no_file_is_named_after_a_device_of_windows(name):
    assert safe_name(name) == f"-{name}"

"""Lists that are remembered say what the file says."""

import random

import pytest

from gmtool.notes.notes import Note
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.table import Table


def test_they_follow_writes_undo_and_other_programs(table, database):
    chance = random.Random(1)
    with Workspace(database, installed()) as other:
        outside = Table(other, table.id)
        for _ in range(120):
            writer, name = chance.choice((table, table, table, outside)), chance.choice("aAbÑz")
            ids = [entry.id for entry in table.view.entries(Note)]
            match chance.randrange(5) if ids else 0:
                case 0 | 1:
                    writer.create("note", name)
                case 2:
                    writer.edit("note", chance.choice(ids), name=name, folder=name)
                case 3:
                    writer.do("record.delete", kind="note", record=chance.choice(ids))
                case 4:
                    writer.undo()

            stored = [(note.id, note.name, note.as_listed()) for note in table.view.all(Note)]
            assert [
                (entry.id, entry.name, entry.summary) for entry in table.view.entries(Note)
            ] == stored


def test_they_forget_a_write_that_was_rolled_back(table):
    note, store = table.create("note", "Inn"), table.workspace.store
    before = table.view.entries(Note)

    with pytest.raises(KeyError), store.transaction():
        store.records.write(table.id, (), [note])
        raise KeyError

    assert table.view.entries(Note) == before != []

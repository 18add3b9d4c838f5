import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from gmtool.core.paths import bundled
from gmtool.core.refusals import Refused, Unavailable
from gmtool.store import connection, migrations
from gmtool.store.backups import Backups, Reason
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.table import contents, run_sql

NEXT_REVISION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9998", "{last}"

def upgrade():
    with op.batch_alter_table("step", recreate="always") as table:
        table.add_column(sa.Column("mood", sa.String))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add(then):
        shutil.copytree(bundled("db"), tmp_path / "db")
        script = NEXT_REVISION.format(last=migrations.REVISIONS[-1], then=then)
        (tmp_path / "db" / "versions" / "9998.py").write_text(script)
        monkeypatch.setattr(migrations, "bundled", lambda name: tmp_path / name)
        monkeypatch.setattr(migrations, "REVISIONS", (*migrations.REVISIONS, "9998"))

    return add


def test_the_listed_revisions_are_alembics():
    scripts = ScriptDirectory(str(bundled("db")))

    assert (
        tuple(script.revision for script in scripts.walk_revisions())[::-1] == migrations.REVISIONS
    )


def test_the_revisions_build_the_tables_that_the_code_declares(database):
    options = {
        "include_name": lambda name, kind, parents: not (name or "").startswith("search"),
        "compare_type": False,
    }
    with connection.connect(database) as opened:
        assert (
            compare_metadata(MigrationContext.configure(opened, opts=options), SQLModel.metadata)
            == []
        )


def test_a_copy_of_the_open_file_holds_every_commit(table, database, tmp_path):
    table.create("character", "Ada")
    copy = shutil.copy(database, tmp_path / "copy.db")

    assert run_sql(copy, "SELECT name FROM record") == [("Ada",)]


def test_a_migration_backs_up_first_and_keeps_history(table, database, next_release):
    table.create("character", "Ada")
    before = contents(database)
    next_release("")

    with Workspace(database, installed()) as migrated:
        assert contents(database) == before
        assert str(migrated.undo(table.id).label) == "create Ada"
        assert run_sql(database, "SELECT name FROM record") == []
    [backup] = Backups(database).all()
    assert (backup.reason, contents(backup.path)) == ("migration", before)


def test_a_migration_that_fails_half_way_changes_nothing(database, next_release):
    before = run_sql(database, "SELECT sql FROM sqlite_master")
    next_release("raise RuntimeError('half-way')")

    with pytest.raises(Refused, match=r"could not be upgraded.*half-way"):
        Workspace(database, installed())
    assert run_sql(database, "SELECT sql FROM sqlite_master") == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer gmtool"),
        ("DROP TABLE alembic_version", "not a gmtool database"),
    ],
)
def test_a_newer_or_foreign_file_is_refused_untouched(database, statement, cause):
    run_sql(database, statement)
    before = database.read_bytes()

    with pytest.raises(Refused, match=cause):
        Workspace(database, installed())
    assert database.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "letter.txt"
    path.write_text("Dear players, " * 100)

    with pytest.raises(Refused, match="not a gmtool database"):
        Workspace(path, installed())
    assert path.read_text() == "Dear players, " * 100


def test_a_locked_file_is_a_plain_message_and_works_again_afterwards(table, database, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.01)
    args = {"kind": "character", "name": "Ada"}
    with Workspace(database, installed()) as impatient, closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert impatient.outside_version() is None
        with pytest.raises(Unavailable, match="locked"):
            impatient.perform(table.id, "record.create", args)

        other.rollback()
        impatient.perform(table.id, "record.create", args)
    assert table.character("Ada")


def test_a_backup_in_an_older_format_is_upgraded_as_it_is_restored(table, database, next_release):
    table.create("character", "Ada")
    backup = table.workspace.backups.make(Reason.MANUAL).path
    before = backup.read_bytes()
    next_release("")

    table.workspace.restore(backup)

    assert run_sql(database, "SELECT version_num FROM alembic_version") == [("9998",)]
    assert table.character("Ada") and backup.read_bytes() == before

"""A campaign, with short ways to act on it and look at it."""

import json
import sqlite3
from contextlib import closing

import pytest

from gmtool.core.records import Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import RandomRoller, TypedRoller
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.sheets import find_sheet
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.workspace.importing import import_paths


class Table:
    def __init__(self, workspace, campaign_id):
        self.workspace, self.id = workspace, campaign_id

    @property
    def view(self):
        return self.workspace.view(self.id)

    @property
    def library(self):
        return Table(self.workspace, self.view.library.campaign.id)

    def do(self, action, /, *, dice=None, force=False, **args):
        roller = RandomRoller(1) if dice is None else TypedRoller(dice)
        return self.workspace.perform(self.id, action, args, roller=roller, force=force)

    def create(self, kind, name, /, **values):
        return self.do("record.create", kind=kind, name=name, values=values).result["id"]

    def edit(self, kind, name, /, typing=False, **values):
        return self.do("record.edit", kind=kind, record=name, values=values, typing=typing)

    def undo(self):
        return self.workspace.undo(self.id)

    def redo(self):
        return self.workspace.redo(self.id)

    def character(self, name):
        return self.view.find(Character, name)

    def sheet(self, name):
        return find_sheet(self.view, name)

    def buy(self, who, kind, name, /, **args):
        return self.do("xp.buy", character=who, kind=kind, name=name, **args)

    def set(self, who, /, **values):
        return self.do("character.set", character=who, values=values)

    def refused(self, action, /, **args):
        """The message of an action that must be refused and change nothing."""
        before = contents(self.workspace.path)
        with pytest.raises(Refused) as refusal:
            self.do(action, **args)
        assert contents(self.workspace.path) == before
        return str(refusal.value)

    def import_text(self, text, name, encoding="utf-8"):
        path = self.workspace.path.parent / name
        path.write_bytes(text.encode(encoding))
        return self.import_files(path)

    def adversary(self, name):
        return self.view.find(Adversary, name)

    def fight(self, name):
        return ResolvedEncounter.named(self.view, name)

    def log(self, encounter):
        return list(
            map(str, self.workspace.log(self.id, Place.of(self.fight(encounter).encounter)))
        )

    def import_files(self, *paths):
        return import_paths(self.workspace, self.id, paths)

    def import_json(self, content, name="foes.json"):
        path = self.workspace.path.parent / name
        path.write_text(json.dumps(content), encoding="utf-8")
        return self.import_files(path)


def contents(database):
    """Everything that a user would call their data, read straight from the file."""
    queries = (
        "SELECT id, name, system, options, deleted_at FROM campaign ORDER BY id",
        """SELECT campaign_id, id, kind, record.name, summary, version, body, search.name, content
           FROM record LEFT JOIN search ON search.rowid = number ORDER BY campaign_id, id""",
        "SELECT count(*) FROM search",
        "SELECT campaign_id, record_id, words, body FROM part ORDER BY 1, 2, position",
        "SELECT campaign_id, label, messages FROM step WHERE state != 'undone' ORDER BY id",
    )
    with closing(sqlite3.connect(database)) as connection:
        return [connection.execute(query).fetchall() for query in queries]


def run_sql(database, statement, *parameters):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement, parameters).fetchall()

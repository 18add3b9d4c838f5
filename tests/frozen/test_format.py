"""What is stored changes only together with the format, which makes older releases refuse it."""

import json
import zipfile

import pytest
from pydantic import create_model

from gmtool import FORMAT
from gmtool.decks.cards import Card
from gmtool.decks.decks import Deck
from gmtool.workspace import workspace as workspace_module
from tests.frozen import freeze
from tests.frozen.shapes import formats_in_the_changelog, released_formats, stored_shapes
from tests.support.table import run_sql


def frozen_shapes():
    return (freeze.folder_of(FORMAT) / "shapes.txt").read_text("utf-8").splitlines()


def test_no_stored_shape_has_changed_without_a_new_format(workspace):
    advice = "Raise FORMAT" if FORMAT in released_formats() else "Freeze the format again"

    assert stored_shapes(workspace) == frozen_shapes(), f"{advice}: see CONTRIBUTING.md."


@pytest.mark.parametrize("field", [(int, 0), (str | None, None)])
def test_a_nested_field_with_a_default_is_such_a_change(database, monkeypatch, field):
    card = create_model("Card", __base__=Card, rarity=field)
    deck = create_model("Deck", __base__=Deck, cards=(tuple[card, ...], ()))
    monkeypatch.setattr(workspace_module, "Deck", deck)

    with workspace_module.Workspace(database, freeze.installed()) as changed:
        new = set(stored_shapes(changed)) - set(frozen_shapes())

    assert any("deck.cards.rarity" in line for line in new)


def test_one_new_format_serves_a_whole_release():
    sections = formats_in_the_changelog()

    assert next(iter(sections.values())) == FORMAT <= max(released_formats()) + 1


def test_databases_and_exports_carry_the_format(table, gmtool, database, tmp_path):
    gmtool("export -o", tmp_path / "all.gmtool")
    manifest = json.loads(zipfile.Path(tmp_path / "all.gmtool", "gmtool.json").read_text())

    assert manifest["version"] == FORMAT
    assert run_sql(database, "SELECT version_num FROM alembic_version") == [(f"{FORMAT:04}",)]

"""Importing a file again after gmtool's language has changed."""

import pytest

from gmtool.core.translation import set_language
from tests.support.files.foundry_files import ferrywoman, toll_keeper
from tests.support.files.hyperdrive_files import ferrier


def ola(**changes):
    return ferrywoman(details={"gender": "Woman"}, **changes)


@pytest.mark.parametrize(("first", "then"), [("en", "es"), ("es", "en")])
@pytest.mark.parametrize("content", [ola(), toll_keeper(kind="minion", groupSize=3), ferrier()])
def test_the_same_file_changes_nothing(genesys, content, first, then):
    set_language(first)
    added = genesys.import_json(content).added
    set_language(then)
    report = genesys.import_json(content)

    assert (report.added, report.updated, len(report.unchanged)) == ([], [], len(added))


def test_a_changed_file_brings_only_its_change_and_keeps_an_edited_text(genesys):
    genesys.import_json(ola())
    edited = genesys.character("Ola").description.replace("Woman", "Heron")
    genesys.edit("character", "Ola", description=edited)
    set_language("es")
    report = genesys.import_json(ola(currency=5))

    assert (genesys.sheet("Ola").credits, genesys.sheet("Ola").description) == (5, edited)
    assert [str(warning.text) for warning in report.warnings] == [
        "Se han conservado tus cambios: descripción."
    ]


def test_kept_edits_are_named_in_the_gms_words(genesys):
    genesys.import_json(ola())
    genesys.edit("character", "Ola", wounds=9, credits=1, icon="anchor")
    set_language("es")
    [warning] = genesys.import_json(ola()).warnings

    assert str(warning.text) == "Se han conservado tus cambios: dinero, heridas, otros detalles."


@pytest.mark.parametrize("folder", ["foundry-genesys", "hyperdrive", "oggdude/character.xml"])
def test_no_real_file_changes(genesys, samples, folder):
    genesys.import_files(samples / folder)
    set_language("es")
    report = genesys.import_files(samples / folder)

    assert (report.added, report.updated) == ([], [])

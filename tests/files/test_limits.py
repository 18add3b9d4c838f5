"""Whatever is over a limit is refused by name, with nothing changed."""

import pytest

from gmtool.core.refusals import Refused
from gmtool.files.json_files import read_json
from gmtool.files.limits import LONGEST_LIST, MOST_ROWS
from gmtool.systems.narrative.importers.swa.values import items
from tests.support.depth import DEPTH
from tests.support.files.foundry_files import oar, toll_keeper
from tests.support.files.too_large import TOO_LARGE


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_over_a_limit_is_refused(table, gmtool, tmp_path, name):
    make, cause = TOO_LARGE[name]
    (tmp_path / name).write_bytes(make())

    assert cause in gmtool.refused("import", tmp_path / name)
    (tmp_path / name).unlink()


MANY = 60_000 * DEPTH


@pytest.mark.parametrize(
    "written",
    ["<p><b>a" + "-" * MANY + "a</b>x</p>", "{@item " * MANY + "a" + "}" * MANY],
    ids=["signs in bold", "nested tags"],
)
def test_a_long_and_odd_text_is_read(genesys, written):
    genesys.import_json(toll_keeper(description=written))
    assert "a" in genesys.adversary("Toll Keeper").description


def test_a_long_list_is_split_outside_its_brackets():
    assert items("a," * MANY + "b (c; d);e") == ["a"] * MANY + ["b (c; d)", "e"]


@pytest.mark.parametrize("left_open", [b"/* ", b'\\"'])
def test_json_with_much_left_open_is_refused(left_open):
    with pytest.raises(Refused, match="JSON"):
        read_json(b"{" + left_open * MANY + b"}")


def test_an_actor_with_too_many_items_is_skipped(genesys):
    hoarder = toll_keeper(*[oar()] * LONGEST_LIST, name="Hoarder")
    report = genesys.import_json([hoarder, toll_keeper()])

    assert [foe.name for foe in report.added] == ["Toll Keeper"]
    assert "lists has over" in str(report.skipped[0].text)


def test_a_sheet_with_too_many_columns_of_adversaries_is_refused(table):
    rows = {"Name": "Eel", "Type": "Rival", "Soak": "1", "Wounds": "2"}
    sheet = "\n".join(label + f",{cell}" * (MOST_ROWS + 1) for label, cell in rows.items())

    with pytest.raises(Refused, match=r"over 100,?000 columns"):
        table.import_text(sheet, "foes.csv")

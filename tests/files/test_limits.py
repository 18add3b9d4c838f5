"""Whatever is over a limit is refused by name, with nothing changed."""

import pytest

from gmtool.core.refusals import Refused
from gmtool.files.json_files import read_json
from gmtool.systems.narrative.importers.swa.values import items
from tests.support.files.foundry_files import toll_keeper
from tests.support.files.too_large import TOO_LARGE


@pytest.mark.parametrize("name", TOO_LARGE)
def test_a_file_over_a_limit_is_refused(table, gmtool, tmp_path, name):
    make, cause = TOO_LARGE[name]
    (tmp_path / name).write_bytes(make())

    assert cause in gmtool.refused("import", tmp_path / name)
    (tmp_path / name).unlink()


MANY = 300_000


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

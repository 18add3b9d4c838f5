"""A quick, seeded run of what atheris fuzzes at length."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.fuzz.targets import FORMATS, Bench

PIECES = [
    *"ygbrpk0129²٣ +-*_|[]{}()<>:%`#!@\\\n\t,;x",
    "green",
    "boost",
    "{@dice ",
    "[!gm]",
    "9" * 30,
]


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("fuzz") / "db", installed()) as workspace:
        yield Bench(workspace)


@settings(max_examples=200)
@example("\n2\x1c")
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_any_text_is_read_or_refused(bench, text):
    bench.read_text(text)


@pytest.mark.parametrize("name", FORMATS)
def test_the_file_that_is_to_be_spoilt_is_sound(bench, name):
    assert bench.import_spoilt(name, b"")


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=15)
@given(st.binary(min_size=5, max_size=15))
def test_a_spoilt_file_is_imported_or_refused(bench, name, steering):
    bench.import_spoilt(name, steering)

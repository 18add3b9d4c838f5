import pytest

from gmtool.core.names import fold, resolve, unused
from gmtool.core.records import Entry
from gmtool.core.refusals import Refused

NAMES = ["Clérigo", "Guard", "guard", "Guard Captain", "Dock Captain", "Twi’lek Dancer"]
ENTRIES = [Entry(f"id{number}", name, {}) for number, name in enumerate(NAMES)]


def test_folding_covers_letters_that_unicode_does_not_split():
    assert fold("  Straße  Øst ŁÓDŹ Æsir ") == "strasse ost lodz aesir"


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("clerigo", "Clérigo"),
        ("guard", "guard"),
        ("id3", "Guard Captain"),
        ("dock", "Dock Captain"),
        ("twi'lek dancer", "Twi’lek Dancer"),
    ],
)
def test_a_name_is_found_whatever_its_case_and_accents(query, name):
    assert resolve(query, ENTRIES, "foes").name == name


def test_an_ambiguous_name_lists_the_candidates():
    with pytest.raises(Refused, match="Guard Captain, Dock Captain"):
        resolve("captain", ENTRIES, "foes")


def test_an_unknown_name_suggests_near_ones():
    with pytest.raises(Refused, match="Did you mean Clérigo"):
        resolve("clerig", ENTRIES, "foes")


def test_a_taken_name_gets_the_lowest_free_number():
    assert unused("Guard", ["guard", "Guard 2", "Guard 4"]) == "Guard 3"

"""One search over everything."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gmtool.notes.notes import Note
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.workspace.search import excerpt


@pytest.fixture
def names(table, workspace):
    for name in (
        "Obi-Wan Kenobi",
        "Twi'lek Dancer",
        "Clérigo errante",
        "Old Kenobi House",
        "Stormtrooper",
        "Storm",
    ):
        table.create("adversary", name)
    table.create("note", "Weather", text="A storm is coming, says the Straße.")
    table.library.create("adversary", "Storm Commando")
    return lambda text: [
        hit.found.name
        for hit in workspace.search(table.id).find(text)
        if not hit.found.id.startswith("gmtool:")
    ]


def test_names_come_first_and_the_whole_name_before_all(names):
    assert names("storm") == ["Storm", "Stormtrooper", "Storm Commando", "Weather"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Obi-Wan", "Obi-Wan Kenobi"),
        ("Twi'lek", "Twi'lek Dancer"),
        ("twilek", "Twi'lek Dancer"),
        ("CLERIGO", "Clérigo errante"),
        ("ken ob", "Obi-Wan Kenobi"),
        ("strasse", "Weather"),
        ("stromtrooper", "Stormtrooper"),
        ("stormtroper", "Stormtrooper"),
        ("kenobo house", "Old Kenobi House"),
        ("danser", "Twi'lek Dancer"),
    ],
)
def test_by_prefix_whatever_the_case_accents_or_a_typo(names, text, first):
    assert names(text)[0] == first


@pytest.mark.parametrize(
    "text",
    [
        '"',
        "'",
        "",
        "*",
        "a AND",
        "NEAR(",
        "name:",
        "^",
        "-x",
        "\0",
        "\ud800",
        "%_",
        "ª½",
        "q" * 10_000,
    ],
)
def test_any_text_is_safe(names, text):
    assert set(names(text)) <= {"Weather"}


@given(st.text(max_size=12))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
def test_no_text_is_an_error_or_finds_a_record_twice(names, text):
    found = names(text)

    assert len(found) == len(set(found))


def test_it_finds_what_comes_with_the_game_and_nothing_internal_or_of_another_campaign(
    sample, table, workspace
):
    sample.do("encounter.start", encounter="Toll")

    assert [
        hit.found.kind for hit in workspace.search(sample.id).find("toll at gull", names_only=True)
    ] == ["encounter"]
    assert workspace.search(table.id).find("toll at gull") == []
    assert workspace.search(table.id).find("athletcs")[0].found.name == "Athletics"


def test_the_command(sample, gmtool):
    first = gmtool.json("search limpet")[0]

    assert (first["kind"], first["name"]) == ("note", "Mother Limpet") and first["id"]
    assert gmtool.json("search", '"') == [] and "Nothing matches" in gmtool("search zzzzqq")


def test_an_excerpt_is_found_whatever_the_accents():
    assert (
        excerpt(Note(name="Taberna", text="Suena una canción."), "cancion") == "Suena una canción."
    )


def test_the_shortest_name_that_has_the_whole_word_comes_first(table):
    for name in ("Trooper: Cave Specialist", "Troopers’ Cook", "Imperial Trooper"):
        table.create("adversary", name)

    assert table.view.search(Adversary, "trooper")[0].name == "Imperial Trooper"

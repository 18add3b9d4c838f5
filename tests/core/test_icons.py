"""The bundled icons."""

import pytest

from gmtool.core.art.icon_search import search_icons
from gmtool.core.art.icons import icon_called, icon_names, icon_path
from gmtool.decks.art import read_icon
from gmtool.decks.card_text import card_glyphs, parse_value


def test_every_icon_is_found_and_no_other():
    assert all(icon_path(name)[0] in "Mm" for name in icon_names())
    assert [icon_path(name) for name in ("", "zzzz", "hoo", "hood\t")] == [None] * 4


@pytest.mark.parametrize(
    ("spanish", "name"),
    [
        ("fuego", "fire"),
        ("fuegos", "fire"),
        ("bola-de-fuego", "fireball"),
        ("espadas-cruzadas", "crossed-swords"),
        ("dragón", "dragon-head"),
        ("pocion", "potion-ball"),
        ("luces", "candle-light"),
        ("red", None),
        ("a", None),
    ],
)
def test_spanish_words_name_an_icon(spanish, name):
    assert icon_called(spanish) == name
    assert name is None or read_icon(spanish.replace("-", " ").title()) == name
    assert icon_path(spanish) == (name and icon_path(name))


def test_a_search_takes_either_language_and_puts_the_closest_first():
    assert search_icons("fuego")[0] == search_icons("fire")[0] == "fire"
    assert "broken-shield" in set(search_icons("Escudos ROTOS")) & set(search_icons("escu broken"))
    assert search_icons("") == icon_names() and search_icons("qqq") == []


def test_an_icon_is_named_in_spanish_in_a_cards_text():
    spans = parse_value("2 :corazón: :nada-de-eso:", card_glyphs(lambda name: None))
    assert [span.glyphs or span.text for span in spans] == ["2 ", ("corazón",), " :nada-de-eso:"]

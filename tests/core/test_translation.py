"""English and Spanish stay complete."""

import ast
import re
import runpy
import tomllib
from pathlib import Path

import polib
import pytest

from gmtool.core.paths import bundled
from gmtool.core.translation import system_language

ROOT = Path(__file__).parents[2]
TOOL = runpy.run_path(str(ROOT / "packaging" / "translations.py"))
ENTRIES = polib.pofile(str(TOOL["CATALOGUE"]))

# Whatever is passed to these is shown to the user.
SHOWING = {
    "label",
    "caption",
    "captioned",
    "hint",
    "Button",
    "check_box",
    "add_item",
    "addMenu",
    "LineField",
}
SHOWING |= {
    "setText",
    "setToolTip",
    "setAccessibleName",
    "set_label",
    "draw_text",
    "draw_chip",
    "heading",
    "print",
}


def placeholders(text):
    return sorted(re.findall(r"\{[^}]*\}|\*\*", text))


@pytest.fixture(scope="module")
def trees():
    """Not kept for longer, as every later garbage collection would go through them."""
    return [
        (path, ast.parse(path.read_text(encoding="utf-8")))
        for path in (ROOT / "gmtool").rglob("*.py")
    ]


def calls(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", getattr(node.func, "attr", "")), node


def test_the_catalogue_holds_exactly_the_texts_of_the_source():
    assert {entry.msgid: entry.msgid_plural for entry in ENTRIES} == TOOL["source_texts"]()


def test_every_text_is_translated():
    assert [entry.msgid for entry in ENTRIES if not entry.translated()] == []


def test_every_translation_keeps_its_placeholders():
    mismatched = [
        form
        for entry in ENTRIES
        for form in (entry.msgstr_plural.values() or [entry.msgstr])
        if placeholders(form) != placeholders(entry.msgid)
    ]
    assert mismatched == []


def test_every_placeholder_is_given_a_value(trees):
    unfilled = []
    for path, tree in trees:
        for name, call in calls(tree):
            given = {keyword.arg for keyword in call.keywords} | (
                {"count"} if name in ("trn", "nmsg") else set()
            )
            if (
                name in ("tr", "trn", "msg", "nmsg", "narrate")
                and isinstance(call.args[0], ast.Constant)
                and None not in given
            ):
                needed = set(re.findall(r"\{(\w+)\}", call.args[0].value))
                unfilled += [f"{path.name}:{call.lineno}"] * (not needed <= given)
    assert unfilled == []


def test_no_words_reach_the_user_untranslated(trees):
    found = []
    for path, tree in trees:
        for name, call in calls(tree):
            texts = [
                argument.value
                for argument in call.args[:2]
                if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
            ]
            if name in SHOWING:
                found += [
                    f"{path.name}: {text}"
                    for text in texts
                    if re.search("[a-z]{2}", text) and text != "gmtool"
                ]
    assert found == []


def terms(value):
    if isinstance(value, dict) and ("en" in value or "es" in value):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from terms(item)


DATA = [*ROOT.glob("gmtool/systems/*/data/**/*.toml"), *ROOT.glob("resources/samples/*.toml")]
WORDLESS = ("qualities.toml", "attachments.toml", "social.toml", "vehicle_repairs.toml")


@pytest.mark.parametrize("path", DATA, ids=lambda path: path.name)
def test_game_data_has_both_languages_with_the_same_dice(path):
    found = list(terms(tomllib.loads(path.read_text(encoding="utf-8"))))

    assert bool(found) == (path.name not in WORDLESS)
    for term in found:
        assert term.keys() - {"when", "ours", "feature"} == {"en", "es"} and all(term.values())
        assert sorted(re.findall(":[a-z]+:", term["en"])) == sorted(
            re.findall(":[a-z]+:", term["es"])
        )


def test_the_compiled_catalogue_is_in_step_with_its_source():
    source = bundled("resources", "translations", "es.po")

    assert source.with_suffix(".mo").read_bytes() == polib.pofile(str(source)).to_binary()


@pytest.mark.parametrize(
    ("locale", "preferred", "expected"),
    [
        ("es_MX.UTF-8", "", "es"),
        ("ca_ES.UTF-8", "ca:es:en", "es"),
        ("es_ES", "en", "en"),
        ("C", "es", "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, locale, preferred, expected):
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setenv("LANGUAGE", preferred)

    assert system_language() == expected


def test_a_text_is_found_however_deep_its_call_is():
    code = """msg("As {how}", how=series((a, b or msg("bare")))) + f"{trn('one', 'many', 2)}" """
    assert TOOL["texts_in"](code) == {"As {how}": "", "bare": "", "one": "many"}

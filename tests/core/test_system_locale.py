"""The user's language and paper, as each operating system tells them."""

import ctypes
import plistlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from gmtool.core import system_locale
from gmtool.core.translation import system_language
from gmtool.printing.paper import usual_paper


@pytest.fixture
def run_on(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda name: monkeypatch.setattr(system_locale, "sys", SimpleNamespace(platform=name))


@pytest.mark.parametrize(
    ("name", "language", "paper"),
    [
        ("es-419", "es", "a4"),
        ("es_CO.UTF-8", "es", "letter"),
        ("es_SV", "es", "letter"),
        ("Estonian_Estonia", "en", "a4"),
        ("et_EE.UTF-8", "en", "a4"),
        ("", "en", "a4"),
    ],
)
def test_the_environment_gives_the_language_and_the_paper(
    run_on, monkeypatch, name, language, paper
):
    run_on("linux")
    monkeypatch.setenv("LANG", name)

    assert (system_language(), usual_paper()) == (language, paper)


@pytest.mark.parametrize(
    ("languages", "size", "language", "paper"),
    [
        (["es-419"], "1", "es", "letter"),
        (["et-EE", "en-US"], "9", "en", "a4"),
        (["eu-ES", "es-ES", "en-US"], "9", "es", "a4"),
        ([], "", "en", "a4"),
    ],
)
def test_windows_is_asked_for_both(run_on, monkeypatch, languages, size, language, paper):
    def list_languages(flags, count, names, length):
        text = "\0".join(languages)
        count.contents.value, names[: len(text)] = len(languages), text

    kernel = SimpleNamespace(
        GetUserPreferredUILanguages=list_languages,
        GetLocaleInfoEx=lambda name, what, answer, length: setattr(answer, "value", size),
    )
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    run_on("win32")

    assert (system_language(), usual_paper()) == (language, paper)


@pytest.mark.parametrize(
    ("settings", "language", "paper"),
    [
        ({"AppleLanguages": ["es-CL", "en"], "AppleLocale": "es_CL"}, "es", "letter"),
        ({"AppleLanguages": ["en-US"], "AppleLocale": "en_US@rg=eszzzz"}, "en", "a4"),
        ({"AppleLanguages": ["ca", "es"], "AppleLocale": "ca_ES@rg=mxzzzz"}, "es", "letter"),
        (None, "en", "a4"),
    ],
)
def test_a_mac_follows_its_settings_when_the_finder_starts_gmtool(
    run_on, monkeypatch, tmp_path, settings, language, paper
):
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps(settings, fmt=plistlib.FMT_BINARY) if settings else b"cut")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    run_on("darwin")

    assert (system_language(), usual_paper()) == (language, paper)

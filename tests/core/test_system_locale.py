"""The user's language and paper, as each operating system tells them."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale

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


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(
    ("name", "language", "paper"),
    [
        ("es-419", "es", "a4"),
        ("es-CO", "es", "letter"),
        ("es-CL", "es", "letter"),
        ("et-EE", "en", "a4"),
        ("en-US", "en", "letter"),
    ],
)
def test_with_no_variables_windows_and_a_mac_follow_their_own_settings(
    run_on, monkeypatch, platform, name, language, paper
):
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(name))
    run_on(platform)

    assert (system_language(), usual_paper()) == (language, paper)

"""Real databases, a real command line and a real window, each in a folder of its own."""

import os
import shutil
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    # Offscreen, Qt finds no fonts there by itself.
    os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parents[1] / "resources" / "fonts")

import pytest
from hypothesis import settings

from gmtool.core.translation import set_language
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace
from tests.support.command_line import CommandLine
from tests.support.table import Table

pytest_plugins = ["tests.support.harness"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_english_and_away_from_real_data(monkeypatch, tmp_path):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("GMTOOL_DB", str(tmp_path / "default.db"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    set_language("en")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"
    Workspace(path, installed()).close()
    return path


@pytest.fixture
def database(empty_database, tmp_path):
    return Path(shutil.copy(empty_database, tmp_path / "gmtool.db"))


@pytest.fixture
def workspace(database):
    with Workspace(database, installed()) as opened:
        yield opened


@pytest.fixture
def table(workspace):
    """An empty Star Wars campaign."""
    return Table(workspace, workspace.campaigns.create("Test", "star-wars").id)


@pytest.fixture
def genesys(workspace):
    """An empty Genesys campaign."""
    return Table(workspace, workspace.campaigns.create("Other", "genesys").id)


@pytest.fixture
def sample(workspace):
    """The sample campaign."""
    [(added, _)] = workspace.campaigns.add_samples("narrative")
    return Table(workspace, added.campaign.id)


@pytest.fixture
def gmtool(database, capsys):
    return CommandLine(database, capsys)


@pytest.fixture
def samples():
    folder = os.environ.get("GMTOOL_SAMPLES")
    if not folder:
        pytest.skip("GMTOOL_SAMPLES does not name a folder of real files")
    return Path(folder)


@pytest.fixture(scope="session")
def database_with(empty_database, tmp_path_factory):
    """Gives a database with a Star Wars campaign, whose library has imported a path, once."""

    @cache
    def made(imported):
        path = Path(shutil.copy(empty_database, tmp_path_factory.mktemp("library")))
        with Workspace(path, installed()) as workspace:
            table = Table(workspace, workspace.campaigns.create("Test", "star-wars").id)
            table.library.import_files(imported)
        return path, table.id

    return made


@pytest.fixture
def table_with(database_with, samples, tmp_path):
    """Gives a Star Wars campaign whose library has one of the samples."""

    def opened(name):
        path, campaign_id = database_with(samples / name)
        copy = Path(shutil.copy(path, tmp_path / "real.db"))
        return Table(stack.enter_context(Workspace(copy, installed())), campaign_id)

    with ExitStack() as stack:
        yield opened


@pytest.fixture
def gm(qtbot, database, monkeypatch):
    """Somebody at the window. Tests call `gm.launch()` once the database is as they want it.

    A forecast's process starts only once `gm` has waited for something, as few are looked at.
    """
    from gmtool.gui.worker import Worker
    from gmtool.systems.narrative.gui.tracker.forecast.forecasting import Forecasting
    from tests.support.game_master import GameMaster

    person, exchange = GameMaster(qtbot, database), Worker._exchange

    def exchange_if_wanted(worker):
        if person.starts_forecasts or not isinstance(worker.parent(), Forecasting):
            exchange(worker)

    monkeypatch.setattr(Worker, "_exchange", exchange_if_wanted)
    yield person
    person.quit()

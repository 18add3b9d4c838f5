"""Dungeon campaigns."""

import pytest

from tests.support.table import Table


@pytest.fixture
def crypt(workspace):
    """An empty one."""
    return Table(workspace, workspace.campaigns.create("Crypt", "dungeon").id)


@pytest.fixture
def hill(workspace):
    """The sample."""
    [(added, _)] = workspace.campaigns.add_samples("dungeon")
    return Table(workspace, added.campaign.id)

import pytest

from tests.support.venice import Venice


@pytest.fixture
def venice(workspace):
    return Venice.new(workspace)


@pytest.fixture
def fog_season(workspace):
    [(added, _)] = workspace.campaigns.add_samples("carnevale")
    return Venice(workspace, added.campaign.id)

"""Files that earlier releases wrote open whole, and their history can be undone."""

import gzip
import json

import pytest

from gmtool import FORMAT
from gmtool.systems import installed
from gmtool.workspace.checking import check
from gmtool.workspace.importing import import_paths
from gmtool.workspace.workspace import Workspace
from tests.frozen.freeze import folder_of, records_of
from tests.support.everything import undo_all
from tests.support.table import Table

RELEASES = [folder_of(number) for number in range(1, FORMAT + 1)]


def narrowed(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: narrowed(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(narrowed, now, then))
    return now


def opened(release, form, path):
    if form == "database":
        path.write_bytes(gzip.decompress((release / "gmtool.db.gz").read_bytes()))
    workspace = Workspace(path, installed())
    if form == "exports":
        import_paths(workspace, "", release.glob("*.gmtool"))
    return workspace


@pytest.mark.parametrize("form", ["database", "exports"])
@pytest.mark.parametrize("release", RELEASES, ids=lambda campaign: campaign.name)
def test_it_opens_whole_and_undoes_to_its_beginning(release, form, tmp_path):
    expected = json.loads(gzip.decompress((release / "expected.json.gz").read_bytes()))

    with opened(release, form, tmp_path / "old.db") as workspace:
        assert check(workspace, repairs=False).findings == []
        for campaign_id, then in expected.items():
            table = Table(workspace, campaign_id)
            assert narrowed(records_of(table), then["now"]) == then["now"]
            assert undo_all(table) == then["steps"] > 0
            assert records_of(table).keys() == then["at_first"].keys()
            assert narrowed(records_of(table), then["at_first"]) == then["at_first"]


def test_the_latest_has_every_kind_of_record_in_its_present_version(tmp_path):
    with opened(RELEASES[-1], "database", tmp_path / "old.db") as workspace:
        for campaign in workspace.campaigns.all():
            kinds = workspace.view(campaign.id).system.kinds
            stored = workspace.store.records.everything(campaign.id)

            assert {(snapshot.kind, snapshot.version) for snapshot in stored} == {
                (kind.kind, kind.version) for kind in kinds
            }

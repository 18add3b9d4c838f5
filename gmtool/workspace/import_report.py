"""The report of an import."""

from dataclasses import dataclass, field
from typing import Any

from gmtool.core.imports import Remark
from gmtool.core.records import Place, Record
from gmtool.core.system import System
from gmtool.workspace.exports.campaign_files import Arrived


@dataclass
class Report:
    """The records that an import added, updated or left unchanged, and its remarks."""

    added: list[Record] = field(default_factory=list)
    updated: list[Record] = field(default_factory=list)
    unchanged: list[Record] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    warnings: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    campaigns: list[Arrived] = field(default_factory=list)

    def by_kind(self) -> dict[type[Record], dict[str, int]]:
        counts: dict[type[Record], dict[str, int]] = {}
        groups = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}
        for fate, records in groups.items():
            for record in records:
                counts.setdefault(type(record), dict.fromkeys(groups, 0))[fate] += 1
        return dict(sorted(counts.items(), key=lambda item: item[0].plural))

    def first_place(self, system: System) -> Place:
        """Returns the imported record to open: one of the kind that the game lists first."""
        records = (*self.added, *self.updated, *self.unchanged)
        return Place.of(min(records, key=lambda record: system.kinds.index(type(record))))

    def as_json(self) -> dict[str, Any]:
        return {
            "added": len(self.added) + sum(arrival.records for arrival in self.campaigns),
            "updated": len(self.updated),
            "unchanged": len(self.unchanged),
            "campaigns": [
                {"id": arrival.campaign.id, "name": arrival.campaign.name}
                for arrival in self.campaigns
            ],
            "kinds": {kind.plural: counts for kind, counts in self.by_kind().items()},
            "skipped": [
                {"where": remark.where, "reason": str(remark.text)} for remark in self.skipped
            ],
            "warnings": [f"{warning.where}: {warning.text}" for warning in self.warnings],
            "notes": [f"{note.where}: {note.text}" for note in self.notes],
        }

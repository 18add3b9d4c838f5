"""How characters and adversaries appear in lists."""

from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.widgets.record_list import Look
from gmtool.systems.narrative import wording
from gmtool.systems.narrative.rules.profiles import Tier


def profile_look(entry: Entry) -> Look:
    summary = entry.summary
    tier = summary.get("tier")
    if tier:
        # A tag with a prefix, such as `book:`, is for filtering and says little in a list.
        parts = [str(Tier(tier).label), ", ".join(tag for tag in summary["tags"] if ":" not in tag)]
    else:
        parts = [summary["species"], summary["career"]]

    icon = wording.icon_of(summary["icon"], tier)
    return Look(icon, " · ".join(filter(None, parts)), tr("library") if entry.in_library else "")

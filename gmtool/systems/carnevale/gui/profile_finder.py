"""A list of profiles to search, and to filter by faction and rank."""

from collections import Counter

from gmtool.core.names import fold, name_and_count, singular
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.open_campaign import OpenCampaign
from gmtool.gui.widgets.fields import Choice
from gmtool.gui.widgets.finder import Finder
from gmtool.gui.widgets.layouts import row
from gmtool.systems.carnevale.gui.looks import profile_look
from gmtool.systems.carnevale.rules.profiles import Profile, Rank
from gmtool.systems.carnevale.rules.terms import word


class ProfileFinder(Finder):
    """A searchable list of profiles, with filters for faction and rank."""

    def __init__(self, campaign: OpenCampaign) -> None:
        self.faction: Choice[str] = Choice(tr("Faction"))
        ranks = [("", tr("Any rank")), *((rank.value, str(rank.label)) for rank in Rank)]
        self.rank = Choice(str(word("rank")), ranks)
        filters = row((self.faction, 3), (self.rank, 2), spacing=theme.TIGHT)
        super().__init__(campaign, Profile, tr("Profiles"), profile_look, filters)

        self.narrowed = lambda entries: list(filter(self._admits, entries))
        self.faction.chosen.connect(self.refilter)
        self.rank.chosen.connect(self.refilter)

    def reload(self, faction: str | None = None) -> None:
        super().reload()
        self.list.placeholder = (
            tr("Nothing matches.")
            if self.everything
            else tr(
                "No profiles yet. Import catalogues with Ctrl+I, "
                "or write some on the Profiles page."
            )
        )
        counts = Counter(entry.summary["faction"] for entry in self.everything)
        named = ((name, f"{name} ({counts[name]})") for name in sorted(counts, key=fold) if name)
        self.faction.offer(
            [("", tr("Any faction")), *named], self.faction.value() if faction is None else faction
        )

    def query(self) -> str:
        """Returns the search text without its count. In `2 citizens`, the 2 is how many to hire."""
        name, count = name_and_count(self.search.text())
        return singular(name) if count else name

    def count(self) -> int:
        return name_and_count(self.search.text())[1] or 1

    def clear_filters(self) -> None:
        self.faction.setCurrentIndex(0)
        self.rank.setCurrentIndex(0)

    def _admits(self, entry: Entry) -> bool:
        summary = entry.summary
        return self.faction.value() in ("", summary["faction"]) and self.rank.value() in (
            "",
            summary["rank"],
        )

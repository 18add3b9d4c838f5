"""Counts once what was changed both here and in a character's file.

A figure that the GM types over is stored as a difference, so the same change in the file would be
added to it. Two changes in one direction are taken to be the same, and the larger one stands.
"""

from collections import Counter
from collections.abc import Iterable

from gmtool.core.actions import View
from gmtool.core.messages import Argument
from gmtool.core.records import Record
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.characters.ledger import Dealing
from gmtool.systems.narrative.rules.characters.overrides import moved
from gmtool.systems.narrative.rules.characters.sheets import Sheet, sheet_of
from gmtool.systems.narrative.rules.characters.sources import earned_talents, typed_figures
from gmtool.systems.narrative.rules.options import options_of
from gmtool.systems.narrative.rules.profiles.perks import Derived, figure_label, skill_figure
from gmtool.systems.narrative.rules.profiles.talents import Talent, gathered
from gmtool.systems.narrative.rules.profiles.weapons import Weapon

Recounted = tuple[Character, list[Argument]]
"""A character, and the names of what it had twice."""


def counted_once(
    view: View, old: Record, merged: Record, new: Record
) -> tuple[Record, list[Argument]]:
    """Takes from a `merged` character each change of the GM's that its `new` file has made too."""
    if not (isinstance(old, Character) and isinstance(merged, Character)):
        return merged, []
    assert isinstance(new, Character)

    before, names = sheet_of(old, options_of(view.campaign)), []
    for recount in (_bought_ranks, _typed_talents, _typed_figures, _given_goods):
        merged, twice = recount(before, merged, new)
        names += twice
    return merged, names


def _bought_ranks(before: Sheet, merged: Character, new: Character) -> Recounted:
    """Counts once the ranks bought here that the file has reached too, without a line for them.

    The purchase goes if the file has spent as much without saying on what. Until then it stays, for
    its cost, and its rank is taken off the figure.
    """
    after, filed = before.of(merged), before.of(new)
    unexplained = new.offsets.get(Derived.SPENT, 0) - before.offsets.get(Derived.SPENT, 0)
    names = []
    for line in after.ledger:
        figure = skill_figure(line.key) if line.kind is Dealing.SKILL else line.key
        is_a_rank = line.kind in (Dealing.SKILL, Dealing.CHARACTERISTIC)
        if not (is_a_rank and line in after.lines and line.level <= filed.natural(figure)):
            continue

        if before.of(merged).natural(figure) > max(before.natural(figure), filed.natural(figure)):
            merged = moved(merged, figure, -1)
            names.append(line.label)
        if 0 < line.xp <= unexplained and _typed(merged, figure) < _typed(new, figure):
            merged = moved(merged.without(line), figure, 1)
            unexplained -= line.xp
    return merged, names


def _typed_talents(before: Sheet, merged: Character, new: Character) -> Recounted:
    """Lowers the typed ranks that the file has bought. One left with none keeps its own words."""
    had, has = earned_talents(before.stored), earned_talents(merged)
    talents, names = list[Talent](), list[Argument]()
    for talent in merged.talents:
        gained = _ranks(talent, has) - _ranks(talent, had)
        twice = min(gained, talent.times - _ranks(talent, new.talents))
        if twice <= 0 or gathered((talent, *has))[0].rank is None:
            talents.append(talent)
            continue

        names.append(talent.name)
        had.append(talent.but(rank=twice))
        if talent.times > twice or talent.text or talent.chosen or talent.rules is not None:
            talents.append(talent.but(rank=talent.times - twice))
    return merged.but(talents=tuple(talents)), names


def _given_goods(before: Sheet, merged: Character, new: Character) -> Recounted:
    """Names the goods that were given here, and that the merge has joined with the file's."""

    def given(character: Character) -> Counter[str]:
        goods: list[Weapon | Item] = [*character.weapons, *character.items]
        return Counter(piece.name for piece in goods if not piece.filed_as)

    return merged, list(given(before.stored) - given(merged))


def _ranks(talent: Talent, among: Iterable[Talent]) -> int:
    return sum(other.times for other in among if len(gathered((talent, other))) == 1)


def _typed_figures(before: Sheet, merged: Character, new: Character) -> Recounted:
    names = []
    # The characteristics come first, since soak and the thresholds hang on them.
    for figure in typed_figures(merged) | merged.adjustments:
        typed = _typed(merged, figure) - _typed(new, figure)
        gained = before.of(merged).figure(figure) - before.figure(figure) if typed else 0
        if typed * gained > 0:
            merged = moved(merged, figure, -min(typed, gained, key=abs))
            names.append(figure_label(figure))
    return merged, names


def _typed(character: Character, figure: str) -> int:
    return typed_figures(character).get(figure, 0) + character.adjustments.get(figure, 0)

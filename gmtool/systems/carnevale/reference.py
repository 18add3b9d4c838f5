"""The rules in short, as this campaign plays them, with the odds of a pool."""

from gmtool.core.dice import percent
from gmtool.core.messages import msg
from gmtool.core.records import Campaign
from gmtool.core.reference import Reference, Section, Table, written_sections
from gmtool.systems.carnevale.glyphs import glyph
from gmtool.systems.carnevale.rules.options import options_of
from gmtool.systems.carnevale.rules.pools import Pool
from gmtool.systems.carnevale.rules.rolls import BasicRoll
from gmtool.systems.carnevale.rules.terms import table

_COUNTS, _TARGETS = range(1, 9), range(3, 9)


def reference(campaign: Campaign) -> Reference:
    written = written_sections(table("reference")["section"], options_of(campaign), glyph)
    return Reference([*written, Section(msg("Chance of an ace or more"), table=_chances())])


def _chances() -> Table:
    def success(count: int, target: int) -> str:
        return percent(BasicRoll(Pool.of("", count, target)).forecast().chance("success"))

    return Table(
        ["", *(f"{target}+" for target in _TARGETS)],
        [[f"{count}d10", *(success(count, target) for target in _TARGETS)] for count in _COUNTS],
    )


REFERENCE = reference

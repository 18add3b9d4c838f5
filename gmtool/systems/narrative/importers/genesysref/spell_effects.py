"""Adds the effects that a GenesysRef book gives to the spells of another book."""

from gmtool.core.actions import View
from gmtool.core.imports import Batch
from gmtool.core.messages import msg, series
from gmtool.core.names import slug
from gmtool.core.records import is_shipped
from gmtool.core.refusals import Refused, validated
from gmtool.systems.narrative.importers.genesysref.entries import name_of, names_in
from gmtool.systems.narrative.importers.genesysref.spells import addition
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, items
from gmtool.systems.narrative.rules.library.entries import SpellEntry


def add_effects(row: object, view: View, batch: Batch, reading: Reading) -> None:
    """Changes an imported spell as the GM would, so that its own book does not undo it."""
    fields = Fields(row)
    name = name_of(fields.take("spell"))
    added = [addition(Fields(effect), reading) for effect in items(fields.take("add"))]
    stored = (spell for spell in view.all(SpellEntry) if not is_shipped(spell.id))

    for records, candidates in (
        (batch.completed, (*batch.completed, *stored)),
        (batch.records, batch.records),
    ):
        spells = (record for record in candidates if isinstance(record, SpellEntry))
        spell = next((spell for spell in spells if slug(spell.name) == slug(name)), None)
        if spell is None:
            continue

        has = {slug(known.name) for known in spell.additions}
        if new := [effect for effect in added if slug(effect["name"]) not in has]:
            longer = validated(SpellEntry, dict(spell) | {"additions": (*spell.additions, *new)})
            records[:] = [*(record for record in records if record.id != spell.id), longer]
        if removed := names_in(fields.take("remove")):
            reading.warn(
                msg(
                    "Its book removes these additions, which were kept: {names}.",
                    names=series(removed),
                )
            )
        return

    raise Refused(msg("It adds to a spell of another book. Import the two books together."))

"""Reads one row of a spreadsheet as an adversary."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import zip_longest

from gmtool.core.messages import msg, series
from gmtool.core.names import slug
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.files.tables import Row
from gmtool.systems.narrative.importers import spelling
from gmtool.systems.narrative.importers.spreadsheet.cells import (
    read_list,
    read_spells,
    read_talents,
    read_weapons,
)
from gmtool.systems.narrative.importers.spreadsheet.columns import LISTS, column_of
from gmtool.systems.narrative.importers.swa.adversaries import read_adversary
from gmtool.systems.narrative.importers.swa.values import Fields, Reading, is_blank, number
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.profiles import Adversary, Tier
from gmtool.systems.narrative.rules.profiles.weapons import split_rating

_USUAL_SCORE = 2
_SUMS = ("total", "totals", "totales", "sum", "suma", "average", "media", "promedio")
_FOREIGN = "column:"
"""The prefix of the key of a column that we do not recognise."""
_WEAPON_COLUMNS = {
    "damage": "damage",
    "critical": "critical",
    "range": "range",
    "qualities": "qualities",
    "weapon_skill": "skill",
}
TICKS = ("x", "yes", "si", "true", "verdadero")


def cells_by_column(header: Row, row: Row) -> dict[str, str]:
    """A row's cells by column key. Cells of repeated columns are joined, a line each.

    A column with no heading continues a list to its left, such as the talents.
    """
    found: dict[str, list[str]] = defaultdict(list)
    known = None
    for place, (heading, cell) in enumerate(zip_longest(header.cells, row.cells, fillvalue=""), 1):
        if heading or known not in LISTS:
            known = column_of(heading) or column_of(heading.rstrip("0123456789"))
        found[known or f"{_FOREIGN}{heading or place}"].append(cell)

    # The blanks among a weapon's figures keep them in line with its name.
    aligned = {"weapons", *_WEAPON_COLUMNS}
    return {
        key: "\n".join(cells if key in aligned else filter(None, cells)).rstrip()
        for key, cells in found.items()
    }


def adversary_in(cells: dict[str, str], reading: Reading) -> Adversary:
    """Puts the row into the shape of swa JSON, and reads that."""
    cells = defaultdict(str, cells)
    if not cells["name"]:
        raise Refused(msg("It has no name."))
    if slug(cells["name"]) in _SUMS and not cells["tier"]:
        raise Refused(msg("It is a row of totals."))
    if unset := [
        characteristic.label for characteristic in Characteristic if is_blank(cells[characteristic])
    ]:
        reading.warn(
            msg(
                "Not given, and taken as {value}: {names}.", value=_USUAL_SCORE, names=series(unset)
            )
        )

    ranked, others = _foreign_columns(cells)
    spells, prose = read_spells(cells["spells"])
    others += [str(series((tr("Spells"), prose), ": "))] * (not is_blank(prose))
    skills = [*read_list(cells["skills"]), *ranked]
    is_ranked = any(split_rating(skill)[1] for skill in skills)
    defences = [cells["melee_defence"], cells["ranged_defence"]]
    shaped = {key: cells[key] for key in ("name", "gear", "source", "description")} | {
        "type": cells["tier"]
        or (Tier.RIVAL if is_ranked and is_blank(cells["strain_threshold"]) else ""),
        "characteristics": {
            characteristic: _USUAL_SCORE
            if is_blank(cells[characteristic])
            else cells[characteristic]
            for characteristic in Characteristic
        },
        "derived": {
            "soak": cells["soak"],
            "wounds": cells["wound_threshold"],
            "strain": cells["strain_threshold"],
            "defence": defences if any(defences) else cells["defence"],
        },
        "skills": skills,
        "weapons": _weapons(cells),
        "talents": read_talents(cells["talents"]),
        "abilities": read_talents(cells["abilities"]),
        "tags": read_list(cells["tags"]),
        "notes": "\n\n".join(filter(None, (cells["notes"], *others))),
    }
    motives = {key: cells[key] for key in ("motivations", *Facet) if cells[key]}
    adversary = read_adversary(Fields(shaped | motives), reading)
    return validated(Adversary, dict(adversary) | {"spells": spells}) if spells else adversary


def _foreign_columns(cells: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """The skills that have a column of their own, and a note for each other column."""
    skills, notes = [], []
    for key, cell in cells.items():
        if not key.startswith(_FOREIGN) or is_blank(cell):
            continue

        heading = key.removeprefix(_FOREIGN)
        is_skill = (found := spelling.match("skill", heading)) is not None and found.exact
        if is_skill and slug(cell) in TICKS:
            skills.append(heading)
        elif is_skill and number(cell):
            skills.append(f"{heading} {number(cell)}")
        elif not (is_skill and number(cell) == 0):
            notes.append(f"{heading}: {cell}")
    return skills, notes


def _weapons(cells: Mapping[str, str]) -> list[object]:
    """Reads a row's weapons, whose figures are in the same cell or in columns of their own."""
    if is_blank(cells["damage"]):
        return read_weapons(cells["weapons"])

    columns = {"name": cells["weapons"] or tr("Weapon")} | {
        key: cells[name] for name, key in _WEAPON_COLUMNS.items()
    }
    rows = zip_longest(*(cell.split("\n") for cell in columns.values()), fillvalue="")
    return [dict(zip(columns, row, strict=True)) for row in rows if any(row)]

"""The columns of a list of adversaries: what they may be called, and what is written in them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from gmtool.core.names import slug
from gmtool.core.translation import later, template, tr
from gmtool.files.tables import Value
from gmtool.systems.narrative.importers.spreadsheet.cells import (
    skill_cell,
    spell_cell,
    talent_cell,
    weapon_cell,
)
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.motivations import Facet
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.terms import spellings, terms

_HEADINGS = {
    "name": later("Name"),
    "tier": later("Type"),
    **{characteristic.value: "" for characteristic in Characteristic},
    "soak": later("Soak"),
    "wound_threshold": later("Wound threshold"),
    "strain_threshold": later("Strain threshold"),
    "melee_defence": later("Melee defence"),
    "ranged_defence": later("Ranged defence"),
    "skills": later("Skills"),
    "weapons": later("Weapons"),
    "talents": later("Talents"),
    "abilities": later("Abilities"),
    "spells": later("Spells"),
    "gear": later("Gear"),
    "tags": later("Tags"),
    "source": later("Source"),
    "description": later("Description"),
    "notes": later("Notes"),
    "id": "",
}
FIELDS = tuple(key for key in _HEADINGS if key != "id")
_OTHER_NAMES = {
    "name": "adversary, adversario, npc, pnj, enemy, enemigo, adversary name"
    ", nombre del adversario",
    "tier": "tier, kind, class, level, categoria, clase, nivel",
    "brawn": "br, bra, for, fuerza",
    "agility": "ag, agi",
    "intellect": "int, intelligence, inteligencia",
    "cunning": "cun, ast",
    "willpower": "wil, will, wp, vol",
    "presence": "pr, pre",
    "soak": "soak value, absorcion, valor de proteccion",
    "wound_threshold": "wounds, wound, wt, w threshold, heridas, uh, umbral heridas",
    "strain_threshold": "strain, st, s threshold, tension, ut, umbral tension",
    "melee_defence": "melee defense, m def, melee def, defense melee, defence melee"
    ", defensa cc, def cc",
    "ranged_defence": "ranged defense, r def, ranged def, defense ranged, defence ranged"
    ", defensa distancia",
    "defence": "defence, defense, def, m r defense, m r defence, defensa"
    ", defensa c d, defensa cc d",
    "skills": "skill, group skills, habilidades de grupo",
    "weapons": "weapon, arma, attacks, ataques",
    "abilities": "special abilities, capacidades, aptitudes, habilidades especiales",
    "gear": "equipment, equipamiento",
    "tags": "tag, keywords, palabras clave",
    "notes": "note, gm notes, gm s notes, nota, notas del dj",
    "motivations": "motivations, motivaciones",
    "damage": "damage, dmg, dano",
    "critical": "critical, crit, critico",
    "range": "range, alcance",
    "qualities": "qualities, special, cualidades, propiedades",
    "weapon_skill": "weapon skill, habilidad del arma",
}
TELLING = frozenset({*Characteristic, "soak", "wound_threshold"})
"""The columns by which a sheet is known to be of adversaries."""
LISTS = frozenset({"skills", "weapons", "talents", "abilities", "spells", "gear", "tags"})
"""The columns whose items may spill into cells with no heading."""


def column_of(heading: str) -> str | None:
    return _columns().get(slug(heading)) or _columns().get(slug(re.sub(r"\(.*\)", "", heading)))


def is_header(cells: Sequence[str]) -> bool:
    columns = set(map(column_of, cells))
    return "name" in columns and len(columns & TELLING) >= 2


def cells_of(adversary: Adversary, facets: Iterable[Facet] = Facet) -> dict[str, Value]:
    """An adversary's row, as cells by column key."""
    ranked = (
        skill_cell(skill, None if adversary.is_minion else skill.rank) for skill in adversary.skills
    )
    special: dict[str, Value] = {
        "tier": str(adversary.tier.label),
        **adversary.characteristics.model_dump(),
        "skills": ", ".join(ranked),
        "weapons": "\n".join(map(weapon_cell, adversary.weapons)),
        "talents": "\n".join(map(talent_cell, adversary.talents)),
        "abilities": "\n".join(map(talent_cell, adversary.abilities)),
        "spells": "\n".join(map(spell_cell, adversary.spells)),
        "tags": ", ".join(adversary.tags),
    }
    usual = {key: special[key] if key in special else getattr(adversary, key) for key in _HEADINGS}
    return usual | {facet.value: adversary.motivations.of(facet) for facet in facets}


def headings(facets: Iterable[Facet] = ()) -> list[Value]:
    usual = (
        tr(title) or str(terms("characteristic").get(key, key)) for key, title in _HEADINGS.items()
    )
    return [*usual, *(str(facet.label) for facet in facets)]


@cache
def _columns() -> dict[str, str]:
    titles = {
        name: key
        for key, title in _HEADINGS.items()
        for name in (key, title, template(title, code="es"))
    }
    figures = {name: key for name, key in spellings("figure").items() if key in _HEADINGS}
    others = {name: key for key, names in _OTHER_NAMES.items() for name in names.split(",")}
    return (
        {slug(name): key for name, key in (others | titles).items() if name}
        | figures
        | spellings("characteristic")
        | spellings("motivation")
    )

"""Imports a finished list, from BattleScribe's XML or New Recruit's JSON, as a gang."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import PurePath
from typing import TypeVar
from xml.etree.ElementTree import Element

from gmtool.core.actions import View
from gmtool.core.imports import Batch, Importer, Progress, Remark, SourceFile, stamped
from gmtool.core.messages import msg
from gmtool.core.models import LONGEST_NAME
from gmtool.core.names import fold, slug
from gmtool.core.records import Origin, Record
from gmtool.core.refusals import Refused, validated
from gmtool.core.translation import tr
from gmtool.files.json_files import looks_like_json, read_json
from gmtool.files.text import decode
from gmtool.files.xml_files import read_xml, root_name
from gmtool.systems.carnevale.importers.abilities import misspellings
from gmtool.systems.carnevale.importers.data_set import DataSet, children, rated
from gmtool.systems.carnevale.importers.elements import (
    FORMAT,
    ducats_in,
    ducats_of,
    from_json,
    is_carnevale,
    name_of,
    number,
    one_line,
)
from gmtool.systems.carnevale.importers.profiles import (
    equipment_text,
    is_character,
    rank_among,
    read_profile,
    types_in,
)
from gmtool.systems.carnevale.rules.entries import Equipment, Item, SpellEntry
from gmtool.systems.carnevale.rules.gangs import MOST_MEMBERS, USUAL_DUCATS, Gang, Member
from gmtool.systems.carnevale.rules.profiles import Profile

R = TypeVar("R", bound=Record)


def _recognises(file: SourceFile) -> bool:
    if looks_like_json(file.data):
        return bool(re.search(r'"roster"\s*:\s*\{|"forces"\s*:\s*\[\s*\{', decode(file.data)))
    return root_name(file.data) == "roster"


def _read(files: Sequence[SourceFile], view: View, progress: Progress) -> Batch:
    batch = Batch()
    for done, file in enumerate(files):
        progress(done, len(files))
        try:
            batch.records.append(_Roster(file.name, _root(file), view, batch).gang())
        except Refused as refusal:
            batch.skipped.append(Remark(file.name, refusal.message))
        except RecursionError:
            batch.skipped.append(Remark(file.name, msg("The roster is nested too deeply.")))
    return batch


def _root(file: SourceFile) -> Element:
    if not looks_like_json(file.data):
        return read_xml(file.data)
    content = read_json(file.data)
    return from_json(
        "roster", content.get("roster", content) if isinstance(content, dict) else None
    )


class _Roster:
    def __init__(self, file: str, root: Element, view: View, batch: Batch) -> None:
        self._file, self._root, self._batch = file, root, batch
        self._data = DataSet(root)
        self._profiles, self._spells, self._equipment = (
            _known(view, Profile),
            _known(view, SpellEntry),
            _known(view, Equipment),
        )
        self._members: list[Member] = []
        self._items: list[Item] = []

    def gang(self) -> Gang:
        root = self._root
        system_id, system = root.get("gameSystemId"), one_line(root.get("gameSystemName"))
        if (system_id or system) and not is_carnevale(system_id, system):
            raise Refused(
                msg(
                    "It is for another game, {game}, and not for Carnevale.",
                    game=system or system_id or "",
                )
            )

        for force in root.iter("force"):
            for selection in children(force):
                self._take(selection, one_line(force.get("catalogueName")).replace("_", " "))
        if not self._members:
            raise Refused(msg("The roster has no characters."))

        limit = sum(map(ducats_in, root.iterfind("costLimits/costLimit")))
        values = {
            "name": name_of(root) or PurePath(self._file).stem,
            "limit": limit if limit > 0 else USUAL_DUCATS,
            "members": [member.but(id=f"m{place}") for place, member in enumerate(self._members)],
            "equipment": self._items,
        }
        gang = validated(Gang, values)
        return stamped(gang, Origin(format=FORMAT, file=self._file, key=root.get("id", "")))

    def _take(self, selection: Element, faction: str) -> None:
        """Adds a selection's characters or equipment.

        Its cost covers all its copies, but not the selections nested in it.
        """
        inside = list(selection.iter("selection"))
        characters = [
            element
            for element in inside
            if self._is_character(element, is_top=element is selection)
        ]
        if not characters:
            for part in inside:
                self._buy(part)
            return

        # Whatever is not a further character's own cost falls on the first, as a wrapper's does.
        first, *others = characters
        self._hire(first, faction, sum(map(ducats_of, inside)) - sum(map(ducats_of, others)))
        for other in others:
            self._hire(other, faction, ducats_of(other))

    def _is_character(self, selection: Element, *, is_top: bool) -> bool:
        """Whether a selection is a character.

        One with no profiles is looked up in the library, or else judged by its type or its rank.
        """
        if is_character(self._data, selection):
            return True

        within = [element for element in selection.iter("selection") if element is not selection]
        if self._data.profiles(selection) or any(
            name_of(element) == name_of(selection) for element in within
        ):
            return False
        if _looked_up(self._profiles, selection):
            return True

        has_a_rank = is_top and rank_among(self._data.categories(selection)) is not None
        is_a_wrapper = any(self._is_character(child, is_top=False) for child in children(selection))
        return (has_a_rank or selection.get("type") == "model") and not is_a_wrapper

    def _hire(self, selection: Element, faction: str, ducats: int) -> None:
        data, count = self._data, _count(selection)
        parts = data.parts(selection, partial(self._is_character, is_top=False))
        categories = [
            name
            for element in (selection, *data.ancestors(selection))
            for name in data.categories(element)
        ]
        known = _looked_up(self._profiles, selection)
        factions = (rated(name)[1] for name in categories if slug(name).startswith("faction_"))
        faction = known.faction if known else next(factions, faction)

        if is_character(data, selection):
            profile = read_profile(data, selection, faction).but(
                id=f"roster-{slug(name_of(selection))}", ducats=ducats // count
            )
            member = Member(profile=profile)
            self._batch.notes += (
                note for note in misspellings(self._file, profile) if note not in self._batch.notes
            )
        else:
            member = self._from_catalogue(known or self._stand_in(selection, faction), parts[1:])

        rank, nickname = rank_among(categories), one_line(selection.get("customName"))
        for copy in range(count):
            share = ducats // count + (copy < ducats % count)
            choices = {
                "nickname": nickname[:LONGEST_NAME],
                "rank": None if rank is member.profile.rank else rank,
                "ducats": None if share == member.profile.ducats else share,
            }
            self._members.append(validated(Member, dict(member) | choices))

    def _from_catalogue(self, profile: Profile, parts: Sequence[Element]) -> Member:
        chosen = {fold(name_of(part)) for part in parts}
        left = [weapon.name for weapon in profile.weapons if fold(weapon.name) not in chosen]
        spells = filter(None, (_looked_up(self._spells, part) for part in parts))
        return Member(
            profile=profile.but(origin=None),
            without=tuple(left) if len(left) < len(profile.weapons) else (),
            spells=tuple(spell.learnt() for spell in spells),
        )

    def _stand_in(self, selection: Element, faction: str) -> Profile:
        name = name_of(selection)
        warning = msg(
            "Neither the roster nor the library has its figures, so it has stand-in ones. "
            "Import its catalogue, and then this roster again."
        )
        self._batch.warnings.append(Remark(f"{self._file}: {name}", warning))
        values = {
            "id": f"roster-{slug(name)}",
            "name": name,
            "faction": faction,
            "notes": tr("Its figures are stand-ins."),
        }
        return validated(Profile, values)

    def _buy(self, selection: Element) -> None:
        """Adds a selection as equipment.

        A free one that is not equipment is only a setting of the list builder, and is skipped.
        """
        known, count = _looked_up(self._equipment, selection), _count(selection)
        if ducats_of(selection) or known or "equipment" in types_in(self._data, selection):
            text = equipment_text(self._data, selection) or (known.text if known else "")
            values = {
                "name": name_of(selection),
                "ducats": ducats_of(selection) // count,
                "text": text,
            }
            self._items += [validated(Item, values)] * count


def _count(selection: Element) -> int:
    count = max(1, number(selection.get("number", "1")))
    if count > MOST_MEMBERS:
        raise Refused(msg("A gang holds at most {most} characters.", most=MOST_MEMBERS))
    return count


def _known(view: View, kind: type[R]) -> dict[str, R]:
    """The stored records of a kind, by catalogue id and by name. The campaign's own win."""
    records = [record for scope in reversed(view.scopes()) for record in scope.all(kind)]
    return {fold(record.name): record for record in records} | {
        record.origin.key: record for record in records if record.origin and record.origin.key
    }


def _looked_up(known: Mapping[str, R], selection: Element) -> R | None:
    """The stored record for a selection. In a chain of ids, `a::b::c`, the last one counts."""
    return known.get(selection.get("entryId", "").rpartition("::")[2]) or known.get(
        fold(name_of(selection))
    )


IMPORTER = Importer(
    msg("a BattleScribe or New Recruit roster"), _recognises, _read, for_campaigns=True
)

"""A vehicle's sheet: one page with its figures, damage tracks, weapons and crew stations."""

from collections.abc import Callable, Iterator

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Span
from gmtool.core.messages import Argument, msg, series
from gmtool.printing.flow import Piece, beside, gap, stack
from gmtool.printing.sheet_parts import BODY, Cell, heading, table, tick_boxes, tiles, writing_lines
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import paragraphs
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.printing import figures, tables
from gmtool.systems.narrative.printing.sheet import two_columns
from gmtool.systems.narrative.rules.combat.vehicles.crews import (
    gunners_weapons,
)
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.rules.vehicles.vehicles import LARGEST_WITH_TWO_ZONES, Vehicle
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.vehicle_icons import icon_of_vehicle
from gmtool.systems.narrative.text.vehicles import (
    damage_tracks,
    main_figures,
    mount_housing,
    mount_name,
    mount_range,
    stations_aboard,
    vehicle_caption,
    vehicle_sections,
    zone_figures,
)

_MOST_BOXES = 200
_MOST_GUNNERS = 4
_LINES = {"criticals": 4, "attachments": 2, "cargo": 4}
"""How many lines to write on each of these sections has."""


def vehicle_sheet(view: View, vehicle: Vehicle, room: Room) -> list[Piece]:
    """The sheet of a vehicle with an owner is the players', and leaves out the GM's notes."""
    rule_set, width = view.campaign.rule_set, room.width
    sections = vehicle_sections(view, vehicle)

    def told(*keys: str) -> Callable[[float], list[Piece]]:
        def pieces(width: float) -> Iterator[Piece]:
            for key in keys:
                title, blocks = sections[key]
                blanks = 0 if room.tight else max(0, _LINES.get(key, 0) - len(blocks) // 2)
                if blocks or blanks:
                    yield heading(title, width)
                    yield from (*paragraphs(blocks, width, BODY), *writing_lines(blanks, width))

        return lambda width: list(pieces(width))

    campaign = None if view.campaign.is_library else view.campaign.name
    subtitle = series((str(vehicle_caption(view, vehicle)), campaign), " · ")
    prose = () if room.tight else ("description",) if vehicle.owner else ("description", "notes")
    return [
        figures.title_block(vehicle, subtitle, icon_of_vehicle(vehicle), width)._replace(
            keep_with_next=True
        ),
        gap(9),
        tiles([*main_figures(vehicle), *zone_figures(vehicle, rule_set)], width)._replace(
            keep_with_next=True
        ),
        _tracks(vehicle, width),
        *_weapons(vehicle, rule_set, width),
        *_stations(view, vehicle, room),
        *two_columns(told("criticals", "attachments"), told("cargo", "particulars"), room),
        *told("abilities", *prose)(width),
    ]


def _tracks(vehicle: Vehicle, width: float) -> Piece:
    """Boxes for hull trauma and system strain, and for the speed of the moment."""
    tracks: list[tuple[Argument, int, int]] = [
        (series((name, most), " "), taken, most) for name, taken, most in damage_tracks(vehicle)
    ]
    step = (width + tables.GUTTER) / (len(tracks) + 0.5)
    sizes = [step] * len(tracks) + [step / 2]
    tracks.append((msg("Speed now"), 0, vehicle.top_speed))

    placed = []
    for index, ((title, taken, most), size) in enumerate(zip(tracks, sizes, strict=True)):
        inner = size - tables.GUTTER
        ticks = tick_boxes(min(most, _MOST_BOXES), taken, inner)
        placed.append((index * step, stack([heading(title, inner), ticks])))
    return beside(*placed)


def _weapons(vehicle: Vehicle, rule_set: str, width: float) -> list[Piece]:
    rows: list[tuple[Cell, ...]] = [
        (
            [Span(mount_name(mount), bold=True)],
            mount_housing(mount),
            wording.figure(mount.damage),
            wording.critical(mount),
            "" if mount.name_only else mount_range(mount, rule_set),
            str(wording.qualities(mount)) or wording.NOTHING,
        )
        for mount in vehicle.weapons
    ]
    widths = [width * share for share in (0.25, 0.19, 0.08, 0.125, 0.105, 0.25)]
    headings = tables.weapon_headings(msg("Arcs"))
    return [heading(msg("Weapons"), width), *table(headings, rows, widths)] if rows else []


def _stations(view: View, vehicle: Vehicle, room: Room) -> list[Piece]:
    """A row for each station, with whoever had it last time or with room for a name."""
    guns = sum(mount.count for mount in gunners_weapons(vehicle))
    is_large = vehicle.silhouette >= LARGEST_WITH_TWO_ZONES
    wanted = {
        Role.PILOT: 1,
        Role.COPILOT: is_large,
        Role.GUNNER: min(guns, _MOST_GUNNERS),
        Role.ENGINEER: is_large,
    }
    skills = {Role.GUNNER: "gunnery", Role.ENGINEER: "mechanics", Role.PASSENGER: ""}
    aboard = stations_aboard(view, vehicle)

    rows: list[tuple[Cell, ...]] = []
    for role in Role:
        names = [name for post, name in aboard if post is role]
        skill = skills.get(role, vehicle.control_skill)
        for name in names + [""] * (wanted.get(role, 0) - len(names)):
            title = [Span(str(role.label), bold=True)]
            rows.append((title, Skill(id=skill).label if skill else "", name))

    width = room.width
    return [
        heading(msg("Crew"), width),
        *paragraphs(markup.parse(vehicle.crew, glyph), width, BODY),
        *table(
            (msg("Station"), msg("Skill"), msg("Name")),
            rows,
            [width * share for share in (0.25, 0.27, 0.48)],
        ),
    ]

"""A vehicle's figures, weapons and cargo put into words, for the window, terminal and paper."""

from gmtool.core import markup
from gmtool.core.actions import View
from gmtool.core.markup import Block, Span
from gmtool.core.messages import Argument, Message, Series, msg, nmsg, series, spans
from gmtool.core.translation import signed
from gmtool.systems.narrative.glyphs import glyph
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.goods.holdings import holdings_of, with_count
from gmtool.systems.narrative.rules.combat.ranges import band_name
from gmtool.systems.narrative.rules.library.vehicle_completion import awaited
from gmtool.systems.narrative.rules.profiles.perks import figure_label
from gmtool.systems.narrative.rules.profiles.skills import Skill
from gmtool.systems.narrative.rules.vehicles.parts import Mount, Role
from gmtool.systems.narrative.rules.vehicles.upkeep import Hold
from gmtool.systems.narrative.rules.vehicles.vehicles import Vehicle, owned_vehicles
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.attachments import attachment_blocks
from gmtool.systems.narrative.text.entries import waiting
from gmtool.systems.narrative.text.talents import talent_blocks


def owner_name(view: View, owner: str) -> Argument | None:
    if not owner:
        return None
    character = view.get(Character, owner)
    return character.name if character else msg("The party")


def vehicle_caption(view: View, vehicle: Vehicle) -> Series:
    """The line under a vehicle's name."""
    owner = owner_name(view, vehicle.owner)
    return series((vehicle.full_name or vehicle.category, owner), " · ")


def main_figures(vehicle: Vehicle) -> list[tuple[Argument, Argument]]:
    """Its silhouette, speed, handling and armour as its critical hits leave them, with names."""
    handling = vehicle.present_handling
    return [
        (vehicle.silhouette, figure_label("craft_silhouette")),
        (vehicle.top_speed, figure_label("craft_speed")),
        (signed(handling) if handling else 0, figure_label("craft_handling")),
        (vehicle.armour, figure_label("craft_armour")),
    ]


def zone_figures(vehicle: Vehicle, rule_set: str) -> list[tuple[Argument, Argument]]:
    """Its defence in each zone, with the zone's name."""
    zones = vehicle.zones(rule_set)
    if len(zones) == 1:
        return [(vehicle.defence_in(zones[0]), msg("Defence"))]
    return [(vehicle.defence_in(zone), zone.label) for zone in zones]


def damage_tracks(vehicle: Vehicle) -> list[tuple[Argument, int, int]]:
    """Its hull and any system strain: the name, what it has taken, and the threshold."""
    hull, strain = vehicle.thresholds
    tracks = [(figure_label("craft_hull"), vehicle.wounds, hull)]
    return [
        *tracks,
        *([(figure_label("craft_strain"), vehicle.strain, strain)] if strain else []),
    ]


def condition(vehicle: Vehicle) -> Series:
    """How battered it is, in a line."""
    tracks = (
        series((name, f"{taken} / {most}"), " ") for name, taken, most in damage_tracks(vehicle)
    )
    count = len(vehicle.criticals)
    hits = nmsg("{count} critical hit", "{count} critical hits", count) if count else None
    states = (injury.label for injury in vehicle.injuries if injury not in vehicle.criticals)
    return series((*tracks, hits, *states), " · ")


def owned_blocks(view: View, owner: str) -> list[Block]:
    """A line for each vehicle that a character owns."""
    return [_headed(vehicle.name, condition(vehicle)) for vehicle in owned_vehicles(view, owner)]


def mount_name(mount: Mount) -> str:
    return with_count(mount.name, mount.count)


def mount_range(mount: Mount, rule_set: str) -> Argument:
    return band_name(mount.range, rule_set, is_planetary=not mount.is_personal)


def mount_housing(mount: Mount) -> Series:
    """Where a weapon can fire, and on which scale."""
    arcs = series(arc.label for arc in mount.arcs) if mount.arcs else msg("All arcs")
    turret = msg("Turret") if mount.is_turret else None
    return series((turret, arcs, msg("Personal scale") if mount.is_personal else None), " · ")


def mount_line(vehicle: Vehicle, mount: Mount, rule_set: str) -> Series:
    """All of a weapon but its name."""
    if mount.name_only:
        return series((mount_housing(mount), msg("No figures yet")), " · ")

    figures = msg(
        "Damage {damage} · Critical {critical} · {range}",
        damage=wording.figure(mount.damage),
        critical=wording.figure(mount.critical),
        range=mount_range(mount, rule_set),
    )
    lost = mount.count - vehicle.working(mount)
    parts = (
        None if mount.skill == "gunnery" else Skill(id=mount.skill).label,
        figures,
        str(wording.qualities(mount)),
        mount_housing(mount),
        msg("**{count} out of action**", count=lost) if lost else None,
    )
    return series(parts, " · ")


def particulars(vehicle: Vehicle, rule_set: str) -> list[tuple[Argument, Argument]]:
    """Its lesser figures, by name. Those that it does not have are left out."""
    sensors = vehicle.sensors and band_name(vehicle.sensors, rule_set, is_planetary=True)
    price = (vehicle.price or None, msg("Restricted") if vehicle.restricted else None)
    facts: list[tuple[Argument, Argument | None]] = [
        (msg("Skill"), Skill(id=vehicle.control_skill).label),
        (figure_label("craft_passengers"), vehicle.passengers),
        (figure_label("craft_capacity"), None if vehicle.load else vehicle.capacity),
        (msg("Hard points"), None if vehicle.attachments else vehicle.hard_points),
        (figure_label("craft_massive"), vehicle.massive),
        (msg("Sensors"), sensors),
        (msg("Hyperdrive"), vehicle.hyperdrive),
        (msg("Consumables"), vehicle.consumables),
        (msg("Price"), str(series(price))),
        (msg("Rarity"), vehicle.rarity),
    ]
    return [(name, value) for name, value in facts if value]


def stations_aboard(view: View, vehicle: Vehicle) -> list[tuple[Role, str]]:
    """Who had which role when last aboard, in the order of the roles."""
    names = {
        found.id: found.name
        for found in view.located([post.record_id for post in vehicle.stations])
    }
    posts = (post for role in Role for post in vehicle.stations if post.role is role)
    return [(post.role, names[post.record_id]) for post in posts if post.record_id in names]


def cargo_title(vehicle: Vehicle) -> Message:
    return msg("Cargo: {load} of {capacity}", load=vehicle.load, capacity=vehicle.capacity)


def points_title(vehicle: Vehicle) -> Message:
    free, total = vehicle.free_hard_points, vehicle.hard_points
    return msg("Hard points: {free} of {total} free", free=free, total=total)


def vehicle_sections(view: View, vehicle: Vehicle) -> dict[str, tuple[Argument, list[Block]]]:
    """The titled texts of its stat block, in order. Some may be empty."""
    rule_set = view.campaign.rule_set
    weapons = (
        block
        for mount in vehicle.weapons
        for block in (
            _headed(mount_name(mount), mount_line(vehicle, mount, rule_set)),
            *markup.parse(mount.notes, glyph),
        )
    )
    posts = (series((role.label, name), ": ") for role, name in stations_aboard(view, vehicle))
    cargo = (with_count(held.name, held.count) for held in holdings_of(Hold.of(vehicle)))
    facts = (
        msg("**{figure}** {working}", figure=name, working=value)
        for name, value in particulars(vehicle, rule_set)
    )
    features = (*vehicle.talents, *vehicle.abilities)
    keys = awaited(vehicle)
    return {
        "awaited": (msg("No figures yet"), _line(waiting(keys) if keys else "")),
        "weapons": (msg("Weapons"), list(weapons)),
        "criticals": (msg("Critical hits"), wording.injury_blocks(vehicle, rule_set)),
        "crew": (msg("Crew"), [*markup.parse(vehicle.crew, glyph), *_line(series(posts, " · "))]),
        "attachments": (points_title(vehicle), attachment_blocks(vehicle.attachments, rule_set)),
        "cargo": (cargo_title(vehicle), _line(series(cargo))),
        "particulars": (msg("Particulars"), _line(series(facts, " · "))),
        "abilities": (msg("Abilities"), talent_blocks(vehicle, features, rule_set)),
        "notes": (msg("GM’s notes"), markup.parse(vehicle.notes, glyph)),
        "description": (msg("Description"), markup.parse(vehicle.description, glyph)),
        "source": (
            msg("Source"),
            _line(series((vehicle.source, series(vehicle.tags) if vehicle.tags else None), " · ")),
        ),
    }


def _headed(name: str, told: Argument) -> Block:
    return Block((Span(f"{name}. ", bold=True), *spans(told)))


def _line(told: Argument) -> list[Block]:
    return [Block(tuple(spans(told)))] if str(told) else []

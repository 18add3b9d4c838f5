"""An encounter on paper: the order of the round, boxes for everyone's harm, and their attacks."""

from collections.abc import Iterable

from gmtool.core.actions import View
from gmtool.core.messages import Argument, Message, Series, msg, series
from gmtool.printing.colours import MUTED, RULE
from gmtool.printing.flow import Piece, beside, framed, gap, stack
from gmtool.printing.notes import title_pieces
from gmtool.printing.sheet_parts import BODY, QUIET, heading, tick_boxes
from gmtool.printing.sheet_styles import Room
from gmtool.printing.text import lines
from gmtool.systems.narrative.printing.tracker_lines import SMALL, attacks, tracks
from gmtool.systems.narrative.rules.characters.goods.holdings import with_count
from gmtool.systems.narrative.rules.combat import initiative
from gmtool.systems.narrative.rules.combat.appearances import motives
from gmtool.systems.narrative.rules.combat.encounters import Encounter
from gmtool.systems.narrative.rules.combat.initiative import Ready
from gmtool.systems.narrative.rules.combat.resolved_combatants import ResolvedCombatant
from gmtool.systems.narrative.rules.combat.resolved_encounters import ResolvedEncounter
from gmtool.systems.narrative.rules.combat.social.talk import resisting_skills
from gmtool.systems.narrative.rules.combat.vehicles.crews import (
    in_listed_order,
    role_of,
    steering_skill,
)
from gmtool.systems.narrative.rules.profiles.profiles import Profile
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS
from gmtool.systems.narrative.rules.sides import Side
from gmtool.systems.narrative.rules.special.shipped import known_talent
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.rules.vehicles.parts import Role
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.posts import zones_line
from gmtool.systems.narrative.text.vehicles import (
    main_figures,
    mount_line,
    mount_name,
)

_NAME, _FIGURES, _LABEL = 118, 72, 42
_ROUNDS, _SLOT, _INDENT = 10, 26, 10


def paper_tracker(view: View, encounter: Encounter, room: Room) -> list[Piece]:
    fight, width = ResolvedEncounter.of(view, encounter), room.width
    if fight.is_social:
        return [*title_pieces(encounter.name, msg("Social"), width), *_sides(fight, width)]

    about = series(
        (msg("Tracker"), msg("Range: {range}", range=encounter.default_range.label)), " · "
    )

    rounds = beside(
        (0, stack(lines(terms("word")["rounds"], _LABEL * 2, BODY))),
        (_LABEL, tick_boxes(_ROUNDS, 0, width)),
    )
    return [
        *title_pieces(encounter.name, about, width),
        heading(msg("Initiative"), width),
        stack([gap(3), *_slots(len(fight.fighters), width), rounds])._replace(
            parts=(), keep_with_next=True
        ),
        *_sides(fight, width),
    ]


def _sides(fight: ResolvedEncounter, width: float) -> list[Piece]:
    pieces: list[Piece] = []
    for side in Side:
        if fight.is_social:
            rows = [_talker(fight, fighter, width) for fighter in fight.on(side)]
        else:
            listed = (one for one in in_listed_order(fight, side) if not one.came_with_its_craft)
            rows = [(_vehicle if one.is_vehicle else _row)(fight, one, width) for one in listed]
        pieces += (heading(side.label, width), *rows) if rows else ()
    return pieces


def _slots(count: int, width: float) -> list[Piece]:
    """An empty box for each initiative slot, to write its side and its result in."""
    across = int((width + 4) // (_SLOT * 1.7))
    step = (width + 4) / across

    def slot(number: int) -> Piece:
        return framed(
            stack(lines(number, step, QUIET._replace(size=7))),
            step - 4,
            (3, 2),
            height=_SLOT,
            stroke=RULE,
            radius=3,
        )

    rows = (range(first, min(count, first + across)) for first in range(0, count, across))
    return [
        stack([beside(*((n % across * step, slot(n + 1)) for n in row)), gap(4)]) for row in rows
    ]


def _row(fight: ResolvedEncounter, fighter: ResolvedCombatant, width: float) -> Piece:
    profile, room = fighter.profile, width - _NAME - _FIGURES
    indent = _INDENT if fighter.craft else 0
    rolls = (
        series(
            (
                profile.skill(skill).label,
                wording.dice(initiative.check(fight, fighter, ready).pool),
            ),
            " ",
        )
        for skill, ready in (("cool", Ready.BOTH), ("vigilance", Ready.NEITHER))
    )
    role = role_of(fighter).label if fighter.craft else wording.role(profile)
    who = _who(fighter, role, _NAME - indent)
    who += (line for roll in rolls for line in lines(roll, _NAME - indent - 6, SMALL))

    figures = (
        series((msg("Soak"), wording.soak(profile)), " "),
        series((msg("Defence"), wording.defence(profile)), " "),
        _adversary_rank(profile),
    )
    guards = stack([line for figure in figures for line in lines(figure, _FIGURES - 4, SMALL)])

    aboard = lines(_crew_pools(fighter, fighter.craft), room, SMALL) if fighter.craft else ()
    right = stack([*tracks(fighter, room), *aboard, *attacks(fighter, room)])
    return _ruled(beside((indent, stack(who)), (_NAME, guards), (_NAME + _FIGURES, right)), width)


def _adversary_rank(profile: Profile) -> Argument:
    talent = known_talent("adversary")
    if not (talent and profile.adversary_rank):
        return ""
    return msg("**{name}**", name=series((talent.name, profile.adversary_rank), " "))


def _vehicle(fight: ResolvedEncounter, craft: ResolvedCombatant, width: float) -> Piece:
    """A vehicle with its weapons, and a line for each of the crew that it came with."""
    vehicle, room = craft.vehicle, width - _NAME - _FIGURES
    *motion, armour = (series((name, str(value)), " ") for value, name in main_figures(vehicle))
    who = _who(craft, vehicle.category, _NAME)
    who += (line for figure in motion for line in lines(figure, _NAME - 6, SMALL))

    zones = {zone: vehicle.defence_in(zone) for zone in vehicle.zones(fight.rule_set)}
    figures = (armour, zones_line(zones))
    guards = [line for figure in figures for line in lines(figure, _FIGURES - 4, SMALL)]

    def own_crew(member: ResolvedCombatant) -> Message:
        name = with_count(str(role_of(member).label), member.size)
        wounds = series((msg("Wounds"), member.own_threshold), " ")
        pools = (_crew_pools(member, craft), _pools(member, ["vigilance"]))
        figures = (*pools, wounds, _adversary_rank(member.profile))
        return msg("**{name}**: {what}", name=name, what=series(figures, " · "))

    weapons = (
        (msg("**{name}**", name=mount_name(mount)), mount_line(vehicle, mount, fight.rule_set))
        for mount in vehicle.weapons
    )
    told: list[Argument] = [
        *(series(weapon, " ") for weapon in weapons),
        *(own_crew(member) for member in fight.crew_of(craft) if member.came_with_its_craft),
    ]
    right = [*tracks(craft, room), *(line for text in told for line in lines(text, room, SMALL))]
    body = beside((0, stack(who)), (_NAME, stack(guards)), (_NAME + _FIGURES, stack(right)))
    return _ruled(body, width)


def _who(fighter: ResolvedCombatant, role: Argument, width: float) -> list[Piece]:
    about = series((role, msg("hidden") if fighter.combatant.hidden else None), " · ")
    name = with_count(fighter.name, fighter.size)
    return [
        *lines(name, width - 6, BODY._replace(bold=True, size=10)),
        *lines(about, width - 6, SMALL._replace(colour=MUTED)),
    ]


def _ruled(body: Piece, width: float) -> Piece:
    return stack([gap(3), body, Piece(5, lambda pen, x, y: pen.rule(x, y + 4, width))])._replace(
        parts=()
    )


def _pools(fighter: ResolvedCombatant, skills: Iterable[str]) -> Series:
    profile = fighter.profile
    named = (
        (profile.skill(skill).label, wording.plain_pool(profile, skill, fighter.standing))
        for skill in skills
    )
    return series((series(pair, " ") for pair in named), " · ")


def _crew_pools(member: ResolvedCombatant, craft: ResolvedCombatant) -> Series:
    """The pools of somebody's job aboard, and of the vehicle's weapons."""
    steering = steering_skill(member, craft.vehicle)
    jobs = {Role.PILOT: [steering], Role.COPILOT: [steering], Role.ENGINEER: ["mechanics"]}
    profile, mounts = member.profile, craft.vehicle.weapons
    skills = dict.fromkeys((*jobs.get(role_of(member), ()), *map(profile.weapon_skill, mounts)))

    # A weapon is named only if its qualities or a talent make its pool differ from the skill's.
    special = (
        series((mount.name, pool), " ")
        for mount in mounts
        if (pool := wording.weapon_pool(profile, mount, member.standing))
        != wording.plain_pool(profile, profile.weapon_skill(mount), member.standing)
    )
    return series((*_pools(member, skills).items, *special), " · ")


def _talker(fight: ResolvedEncounter, fighter: ResolvedCombatant, width: float) -> Piece:
    """A participant in talk: its strain, what drives it, and its pools to argue and to resist."""
    room, who = width - _NAME, _who(fighter, wording.role(fighter.profile), _NAME)
    resisting = (skill for skill in resisting_skills(fight.rule_set) if skill not in SOCIAL_SKILLS)
    told: list[Argument] = [
        _pools(fighter, SOCIAL_SKILLS),
        _pools(fighter, resisting),
        *motives(fighter, only_known=False),
    ]
    right = [
        *tracks(fighter, room),
        *(line for text in told for line in lines(text, room, SMALL)),
    ]
    return _ruled(beside((0, stack(who)), (_NAME, stack(right))), width)

"""Characters, adversaries and vehicles of both systems."""

import json

import pytest

from gmtool.systems.narrative.rules.advancement.talent_trees import pyramid, within_reach
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.profiles.weapons import Carry
from tests.support.files.foundry_files import (
    SOLD,
    actor,
    barge,
    effect,
    ferrywoman,
    item,
    modifiers,
    oar,
    paid,
    power,
    skill,
    spacer,
    talent,
    toll_keeper,
    tree,
    wrapped,
)


def figures(sheet):
    return sheet.soak, sheet.wound_threshold, sheet.strain_threshold, sheet.ranged_defence


def said(report):
    return " ".join(str(remark.text) for remark in report.warnings)


def test_a_genesys_character_has_the_figures_of_its_sheet(genesys):
    report = genesys.import_json(ferrywoman())
    ola = genesys.sheet("Ola")

    assert figures(ola) == (4, 13, 13, 1)
    assert (ola.wounds, ola.strain, ola.credits) == (4, 1, 75)
    assert (ola.xp.earned, ola.xp.available) == (120, 45)
    assert (ola.species, ola.career, ola.career_skills) == ("Riverborn", "Pilot", ("melee",))
    assert (ola.rank("melee"), ola.linked("eel_lore")) == (2, "cunning")
    assert (ola.motivations.fear, ola.motivation) == ("Geese", "**Geese.** They hiss.")
    assert ola.description == "Born on a **barge**."
    assert [line.xp for line in ola.lines] == [30, 10, 5, 20, 30]
    assert not report.warnings


def test_a_weapon_takes_its_owners_best_skill_and_only_real_ratings(genesys):
    genesys.import_json(ferrywoman())
    ola = genesys.sheet("Ola")
    [weapon] = ola.weapons

    assert (weapon.skill, ola.damage(weapon), weapon.is_equipped) == ("melee", 5, True)
    assert [str(quality.label) for quality in weapon.qualities] == ["Knockdown", "Disorient 2"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [("1,500", 1500), ("1.500", 1500), ("10 000", 10000), ("2,6", 3), ("0.125", 0), (2.625, 3)],
)
def test_a_number_is_read_with_its_thousands_or_its_decimals(genesys, typed, read):
    genesys.import_json(ferrywoman(currency=typed))
    assert genesys.sheet("Ola").credits == read


def test_a_slight_melee_weapon_that_adds_no_brawn_is_reported(genesys):
    report = genesys.import_json(ferrywoman(oar(damageCharacteristic="-") | {"name": "Dirk"}))
    assert said(report) == "Dirk deals 2 damage and adds no Brawn, as in the file."


def test_a_weapons_long_description_goes_to_its_owners_notes(genesys):
    pole = oar(description="Of ash. " * 20) | {"name": "Pole"}
    genesys.import_json(ferrywoman(pole, oar(description="Of elm.")))
    ola = genesys.sheet("Ola")

    assert ["Of " in weapon.notes for weapon in ola.weapons] == [False, False, True]
    assert ola.notes.startswith("Pole: Of ash.")


def test_taking_off_armour_takes_its_soak_away(genesys):
    genesys.import_json(ferrywoman())
    stored = genesys.character("Ola")
    genesys.edit("character", "Ola", items=[stored.items[0].but(carry=Carry.CARRIED).model_dump()])

    assert figures(genesys.sheet("Ola")) == (3, 13, 13, 0)


@pytest.mark.parametrize(
    ("change", "threshold"),
    [
        (effect("system.wounds.max", "-1"), 12),
        (effect("data.wounds.max", 2), 15),
        (effect("system.wounds.max", "20", mode=5), 20),
        (effect("system.wounds.max", "9", mode=4), 13),
        (effect("system.wounds.max", "5", disabled=True), 13),
        ({"system": {"changes": [{"key": "system.wounds.max", "type": "add", "value": 3}]}}, 16),
    ],
)
def test_effects_change_the_figures(genesys, change, threshold):
    genesys.import_json(ferrywoman(effects=[change]))
    assert genesys.sheet("Ola").wound_threshold == threshold


def test_what_has_no_place_is_kept_in_the_notes_and_reported(genesys):
    odd = item("Eel Song", "ditty", description="<p>Hummed at dusk.</p>")
    faulty = oar(critical="soon") | {"name": "Pole"}
    dice = effect("genesys.pool.skill.Melee", "B")
    report = genesys.import_json(ferrywoman(odd, faulty, effects=[dice]))

    notes = genesys.sheet("Ola").notes
    assert all(kept in notes for kept in ("Hummed at dusk", "Pole", "genesys.pool.skill.Melee B"))
    assert all(name in said(report) for name in ("Eel Song", "Pole", "Charm"))


def test_a_pack_adds_room_and_a_dropped_bag_weighs_nothing(genesys):
    pack = item("Pack", "gear", **SOLD | {"encumbrance": -4})
    chest = item("Chest", "container", **SOLD | {"state": "dropped"})
    anvil = item("Anvil", "gear", **SOLD | {"encumbrance": 9, "container": "itemChest"})
    genesys.import_json(ferrywoman(pack, chest, anvil))

    ola = genesys.sheet("Ola")
    assert (ola.encumbrance, ola.encumbrance_threshold) == (1, 12)


def test_injuries_arrive_and_an_unknown_one_still_counts(genesys):
    hurt = (item("Winded", "injury"), item("Eel Bite", "injury", severity="hard"))
    genesys.import_json(ferrywoman(*hurt))

    known, unknown = genesys.sheet("Ola").injuries
    assert (str(known.label), known.eased) == ("Winded", False)
    assert (unknown.entry.severity, unknown.eased) == (3, True)


def test_talents_outside_the_journal_stand_in_the_pyramid(genesys):
    genesys.import_json(ferrywoman(talent("Parry", rank=2, ranked="yes")))
    ola = genesys.sheet("Ola")

    assert [len(tier) for tier in pyramid(ola).values()] == [2, 1, 0, 0, 0]
    assert (ola.talent_rank("parry"), ola.xp.available) == (2, 45)


def test_without_an_archetype_the_figures_are_typed_ones(genesys):
    whole = ferrywoman()
    report = genesys.import_json(whole | {"items": whole["items"][1:]})
    ola = genesys.sheet("Ola")

    assert (figures(ola), ola.characteristics.brawn, ola.xp.available) == ((4, 13, 13, 1), 3, 45)
    assert not report.warnings


def as_strings(value):
    if isinstance(value, dict):
        return {key: as_strings(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(as_strings, value))
    return json.dumps(value) if isinstance(value, int) else value


def before_version_10(whole):
    old = json.loads(json.dumps(whole).replace('"system"', '"data"').replace('"system.', '"data.'))
    del old["_stats"]
    return old


def with_nulls(whole):
    nulls = {"details": None, "encumbrance": None, "motivation": None, "source": None}
    return whole | {
        "system": whole["system"] | nulls,
        "flags": None,
        "items": [None, *whole["items"]],
    }


@pytest.mark.parametrize("saved", [as_strings, before_version_10, with_nulls])
@pytest.mark.parametrize(
    "whole", [ferrywoman(), toll_keeper(), barge(), spacer("character", tree())]
)
def test_other_versions_of_a_file_give_the_same(genesys, whole, saved):
    [record] = genesys.import_json(whole).added
    report = genesys.import_json(saved(whole))

    assert [same.id for same in report.unchanged] == [record.id]


def test_a_second_import_takes_the_files_changes_and_keeps_the_gms(genesys):
    genesys.import_json(ferrywoman())
    genesys.edit("character", "Ola", player="Sam", wounds=9)
    genesys.buy("Ola", "talent", "Toughened")

    bought = paid(-5, "NewTalent", name="Toughened", tier=1, rank=1)
    later = ferrywoman(
        talent("Toughened", ranked="yes"),
        journal=[bought],
        effects=[effect("system.wounds.max", "2")],
        currency=10,
    )
    report = genesys.import_json(later, "ola (1).json")

    ola = genesys.sheet("Ola")
    assert (len(report.added), len(report.updated)) == (0, 1)
    assert (ola.player, ola.wounds, ola.credits) == ("Sam", 9, 10)
    assert (ola.talent_rank("toughened"), ola.wound_threshold, ola.xp.available) == (1, 15, 40)


def test_a_character_without_an_id_is_known_by_its_name(genesys):
    genesys.import_json(before_version_10(ferrywoman()))
    genesys.import_json(before_version_10(ferrywoman(currency=1)), "again.json")

    assert [ola.credits for ola in genesys.view.all(Character)] == [1]


def test_an_adversarys_soak_is_final_and_only_a_nemesis_has_strain(genesys):
    kinds = ("minion", "rival", "nemesis")
    genesys.import_json([toll_keeper(kind=kind, name=kind, groupSize=3) for kind in kinds])
    minion, rival, nemesis = map(genesys.adversary, kinds)

    assert [figures(one)[:3] for one in (minion, rival, nemesis)] == [
        (4, 4, None),
        (4, 11, None),
        (4, 11, 9),
    ]
    assert (minion.rank("melee", standing=3), minion.notes) == (2, "Group size: 3")
    assert rival.gear == "Oilskin (+1 soak, +1 defence)"


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        (
            "<h2>Toll</h2><p>One&nbsp;coin &amp; a <em>bow</em>\nor two.</p>",
            "**Toll**\n\nOne coin & a *bow* or two.",
        ),
        ("<ul>\n<li><p>Oar</p></li>\n<li><p>Rope</p></li></ul>", "- Oar\n- Rope"),
        (
            "<p>Add @dice[BS] and @sym[ah], or {@dice boost}.</p>",
            "Add :boost::setback: and :advantage::threat:, or :boost:.",
        ),
        ("<p>Ask @UUID[Actor.x1]{the miller}.<script>x()</script></p>", "Ask the miller."),
        ("<p>Kind.<o:p></o:p></p><!-- <p>A spy.</p> -->", "Kind."),
        ("<table><tr><td>Day</td><td>1</td></tr></table>", "- Day · 1"),
        ("2 < 3\n*always*", "2 < 3\n\\*always\\*"),
    ],
)
def test_html_becomes_our_markup(genesys, html, markup):
    genesys.import_json(toll_keeper(description=html))
    assert genesys.adversary("Toll Keeper").description == markup


def test_a_secret_section_goes_to_the_gms_notes(genesys):
    html = (
        '<p>Kind.</p><section class="secret"><section>A</section><p>spy.</p></section><p>Tall.</p>'
    )
    genesys.import_json(toll_keeper(description=html))

    keeper = genesys.adversary("Toll Keeper")
    assert (keeper.description, keeper.notes) == ("Kind.\n\nTall.", "A\n\nspy.")


@pytest.mark.parametrize(
    "hidden",
    [
        '<section title="a > b" class="secret">A spy.</section>',
        '<section CLASS = "md:wide secret">A spy.</section>',
        '<section class="secret"><!-- </section> -->A spy.</section>',
        '<section class="secret">A spy.',
    ],
)
def test_a_secret_section_is_known_however_it_is_written(genesys, hidden):
    genesys.import_json(toll_keeper(description=f"Kind.{hidden}"))

    keeper = genesys.adversary("Toll Keeper")
    assert (keeper.description, keeper.notes) == ("Kind.", "A spy.")


def test_a_genesys_vehicle_has_its_guns_and_cargo(genesys):
    [craft] = genesys.import_json(barge()).added

    assert (craft.silhouette, craft.handling, craft.defence.fore, craft.soak) == (3, -1, 1, 1)
    assert (craft.wounds, craft.thresholds, craft.control_skill) == (2, (15, 8), "operating")
    assert [(gun.damage, gun.arcs) for gun in craft.weapons] == [(2, ("fore",))]
    assert [held.name for held in craft.crated] == ["Oar"]


def test_a_star_wars_character_has_its_trees_powers_and_modded_weapon(table):
    table.import_json(spacer("character", tree(), power()))
    vess = table.sheet("Vess")
    [carbine] = vess.weapons

    assert figures(vess) == (4, 14, 12, 1)
    assert (vess.xp.earned, vess.xp.available, vess.credits) == (150, 20, 1250)
    assert (vess.obligations[0].size, vess.description) == (10, "Adds :boost: to haggling.")
    assert (carbine.damage, carbine.rating("pierce"), carbine.rating("stun_setting")) == (9, 2, 1)
    assert set(vess.career_skills) == {"ranged_heavy", "cool"}
    assert within_reach(vess, vess.specializations[0]) == {(0, 0), (0, 1), (1, 0)}
    assert [str(held.name) for held in vess.powers] == ["Move"]

    table.buy("Vess", "talent", "Grit")
    assert (table.sheet("Vess").strain_threshold, table.sheet("Vess").xp.available) == (13, 10)


def test_star_wars_figures_saved_as_zero_come_from_effects_or_modifiers(table):
    start = modifiers(
        ("Characteristic", "Brawn", 3), ("Stat", "Wounds", 11), ("Stat", "Strain", 10)
    )
    kind = item("Otter", "species", attributes=start)
    blank = {"characteristics": wrapped(Brawn=0, Willpower=2), "stats": wrapped(soak=0)}
    table.import_json(spacer("character", kind, **blank))
    assert figures(table.sheet("Vess")) == (3, 14, 12, 0)

    added = {"characteristics.Brawn.value": 3, "stats.wounds.max": 15, "stats.soak.value": 3}
    kind["effects"] = [effect(f"system.{key}", amount) for key, amount in added.items()]
    spent = effect("system.experience.available", -15)
    table.import_json(spacer("character", kind, effects=[spent], **blank))
    assert (figures(table.sheet("Vess"))[:2], table.sheet("Vess").xp.available) == ((3, 15), 5)


def test_a_star_wars_minion_has_its_group_skills_and_one_members_wounds(table):
    knife = item(
        "Knife",
        "weapon",
        **wrapped(skill="Melee", characteristic="Brawn", crit=3, range="Engaged"),
        damage={"value": 1, "adjusted": 4},
    )
    [minion] = table.import_json(spacer("minion", knife, **wrapped(unit_wounds=5))).added

    assert (minion.wound_threshold, minion.is_trained("athletics")) == (5, True)
    assert minion.damage(minion.weapons[1]) == 4


def test_an_old_star_wars_nemesis_is_told_from_a_character(table):
    rank = item("Adversary", "talent", ranks={"ranked": True, "current": 2})
    [foe] = table.import_json(spacer("character", rank, power(), experience={"total": 0})).added

    assert (foe.tier, foe.adversary_rank, len(foe.powers)) == ("nemesis", 2, 1)


def test_a_starship_has_its_zones_and_its_top_speed(table):
    stats = wrapped(silhouette=4, handling="+1", armour=3, sensorRange="Close", hyperdrive=2) | {
        "speed": {"value": 0, "max": 3},
        "hullTrauma": {"max": 20},
        "systemStrain": {"max": 12},
        "shields": {"fore": 2, "aft": 1},
        "crew": {},
    }
    gun = item(
        "Laser", "shipweapon", firingarc={"aft": True}, **wrapped(damage=6, crit=3, range="Close")
    )
    report = table.import_json(actor("Tern", "vehicle", {"stats": stats}, [gun], (), "starwarsffg"))
    [ship] = report.added

    assert (ship.speed, ship.handling, ship.defence.aft, ship.hyperdrive) == (3, 1, 1, "2")
    assert [(gun.skill, gun.range, gun.arcs) for gun in ship.weapons] == [
        ("gunnery", "engaged", ("aft",))
    ]
    assert not report.warnings


@pytest.mark.parametrize(("setting", "is_told"), [("modern", True), ("fantasy", False)])
def test_the_report_says_if_the_party_is_of_another_setting(genesys, setting, is_told):
    genesys.do("campaign.configure", options={"setting": setting})
    report = genesys.import_json(ferrywoman(skill("Riding", 0, "agility", career=True)))

    assert ("Modern, lacks the party’s Riding" in said(report)) is is_told

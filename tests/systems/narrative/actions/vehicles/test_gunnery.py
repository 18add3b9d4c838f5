"""Attacks by vehicles and on them."""

import pytest

from gmtool.systems.narrative.rules.combat.rolls.attack_odds import attack_odds
from tests.support.bouts import arm, talents, told
from tests.support.dogfights import CANNON, FOE, ION, TORPEDO, TURRET, Dogfight


def test_a_large_ship_and_a_small_one_shoot_by_their_silhouettes(table):
    fight = Dogfight(table, mule={"silhouette": 5, "defence": {}})
    assert fight.pool() == "ggpppk"
    assert fight.against() == "p"


@pytest.mark.parametrize(
    ("own", "other", "dice"),
    [(1, 4, "p"), (3, 4, "pp"), (4, 3, "pp"), (5, 3, "ppp"), (6, 3, "pppp"), (9, 3, "ppppp")],
)
def test_star_wars_ignores_the_range(table, own, other, dice):
    far = {"silhouette": own, "weapons": [CANNON | {"range": "long"}]}
    fight = Dogfight(table, mule=far, dart={"silhouette": other, "defence": {}})
    assert fight.pool() == fight.pool(range="long") == "gg" + dice


def test_genesys_goes_by_range_as_far_as_strategic(genesys):
    fight = Dogfight(genesys, mule={"weapons": [CANNON | {"range": "strategic"}]})
    assert fight.pool(range="medium") == "ggppk"
    assert fight.pool(range="strategic") == "ggpppppk"


def test_two_linked_hits_disable_a_fighter_with_a_critical(table):
    fight = Dogfight(table)
    done = fight.attack("2s 2a", spend={"linked": 1})
    assert fight.harm("Dart")[0] == 12
    assert fight["Dart"].is_down
    assert len(fight.hits("Dart")) == 1
    assert "hull trauma" in told(done)


def test_breach_ignores_armour_and_ion_deals_system_strain(table):
    fight = Dogfight(table, dart={"armor": 3, "hull_threshold": 30})
    fight.attack("1s", weapon="Torpedo")
    fight.attack("2s", attacker="Bo", weapon="Ion gun")
    assert fight.harm("Dart") == (8, 4)


@pytest.mark.parametrize(("damage", "trauma"), [(23, 1), (19, 0), (30, 2)])
def test_a_personal_hit_counts_in_tens(table, damage, trauma):
    fight = Dogfight(table, dart={"armor": 1})
    fight.do("damage", target="Dart", amount=damage, personal=True)
    assert fight.harm("Dart") == (trauma, 0)


def test_a_rifle_that_does_not_dent_the_hull_allows_no_critical(table):
    fight = Dogfight(table, dart={"armor": 1})
    fight.do("disembark", target="Ada")
    shot = {"attacker": "Ada", "target": "Dart", "weapon": "Rifle", "spend": {"critical": 1}}
    assert fight.refused("attack", result="11s 3a", **shot)
    fight.do("attack", result="15s 3a", critical_roll=70, **shot)
    assert (fight.harm("Dart")[0], fight.hits("Dart")) == (1, [70])


def test_a_vehicles_gun_deals_tenfold_to_a_person(table):
    fight = Dogfight(table)
    fight.do("disembark", target="Cy")
    done = fight.do("attack", attacker=FOE, target="Cy", result="1s", force=True, critical_roll=1)
    assert fight["Cy"].is_down
    assert "+ 63 (Planetary scale)" in told(done)


def test_a_crew_is_not_attacked_through_its_hull(table):
    refusal = Dogfight(table).refused("attack", attacker="Ada", target=FOE, result="1s")
    assert "aboard Dart, which takes the hit" in refusal


def test_the_rider_of_a_bike_can_be_shot(table):
    fight = Dogfight(table, dart={"silhouette": 2, "armor": 0})
    fight.attack("1s", weapon="Rifle", target=FOE)
    assert (fight[FOE].profile.wounds, fight.harm("Dart")) == (8 + 1 - 2, (0, 0))


def test_a_weapon_fires_once_a_round_unless_overruled(table):
    fight = Dogfight(table)
    fight.attack("1f", weapon="Turret")
    again = {"attacker": "Bo", "target": "Dart", "weapon": "Turret", "result": "1f"}
    assert "Turret has already fired this round" in fight.refused("attack", **again)
    fight.do("attack", force=True, **again)
    fight.next_round()
    fight.do("attack", **again)


def test_each_of_two_like_mounts_fires(table):
    fight = Dogfight(table, mule={"weapons": [TURRET | {"count": 2}]})
    fight.attack("1f", weapon="Turret")
    fight.attack("1f", attacker="Bo", weapon="Turret")
    third = {"attacker": "Cy", "target": "Dart", "weapon": "Turret", "result": "1f"}
    assert "already fired" in fight.refused("attack", **third)


def test_evading_hinders_both_and_ends_after_the_pilots_next_turn(table):
    fight = Dogfight(table)
    fight.at_speed(Mule=3)
    fight.act("Ada", "evade")
    assert (fight.pool(), fight.against()) == ("ggrpk", "rpk")
    fight.next_round()
    assert fight.effects("Mule") == ["Evading"]
    fight.attack("1f")
    fight.next()
    assert fight.effects("Mule") == []


def test_the_advantage_ignores_evasion_and_picks_the_weak_zone_in_star_wars(table):
    fight = Dogfight(table)
    fight.at_speed(Mule=4, Dart=5)
    fight.act("Ada", "evade")
    assert fight.act_pool("Ada", "advantage") == "ggpppk"
    fight.act("Ada", "advantage", "1s")
    assert fight.pool(attacker="Bo", weapon="Turret") == "ggpp"
    assert fight.act_pool(FOE, "advantage").endswith("bpp")
    fight.next_round()
    assert fight["Mule"].helm.advantage
    fight.next_round()
    assert not fight["Mule"].helm.advantage


def test_the_advantage_upgrades_twice_both_ways_in_genesys(genesys):
    fight = Dogfight(genesys)
    fight.at_speed(Mule=4, Dart=3)
    fight.act("Ada", "advantage", "1s")
    assert fight.pool(attacker="Bo", weapon="Turret") == "yypk"
    assert fight.against() == "rpk"


def test_a_pilots_talents_guard_the_vehicle(table):
    pilot = {"talents": talents("Defensive Driving 1, Tricky Target")}
    fight = Dogfight(table, her=pilot, mule={"silhouette": 2})
    assert fight.zones("Mule") == [2, 2]
    assert fight.against() == "pppkk"


@pytest.mark.parametrize(("other", "dice"), [(4, "pp"), (1, "ppp"), (6, "p")])
def test_a_personal_scale_gun_has_its_vehicles_silhouette_in_genesys(genesys, other, dice):
    gun = CANNON | {"range": "long", "is_personal": True}
    fight = Dogfight(genesys, mule={"weapons": [gun]}, dart={"silhouette": other, "defence": {}})
    assert fight.pool(range="medium") == "gg" + dice


def test_a_personal_scale_gun_is_not_engaged_at_the_close_range_of_vehicles(table):
    gun = CANNON | {"range": "long", "is_personal": True}
    fight = Dogfight(table, mule={"weapons": [gun]}, dart={"silhouette": 2, "defence": {}})
    assert fight.pool() == "ggpp"
    assert [part.key for part in fight.attempt().distance_parts()] == ["range"]


@pytest.mark.parametrize(("distance", "speed", "dice"), [("medium", 5, "rp"), ("short", 3, "p")])
def test_a_much_larger_target_lowers_the_difficulty_before_any_upgrade(
    genesys, distance, speed, dice
):
    small = {"silhouette": 2, "weapons": [CANNON | {"range": "long"}]}
    fight = Dogfight(genesys, mule={"speed": 5, "defence": {}}, dart=small)
    fight.at_speed(Mule=speed)
    fight.act("Ada", "evade")
    assert fight.against(range=distance) == dice


def test_an_ion_gun_is_not_for_people_and_never_wounds_a_character(table):
    fight = Dogfight(table, dart={"weapons": [ION]})
    fight.do("disembark", target="Cy")
    fight.next(3)
    shot = {"attacker": FOE, "target": "Cy", "result": "1s"}
    assert "harms only vehicles and droids" in fight.refused("attack", **shot)
    fight.do("attack", force=True, **shot)
    assert fight.harm("Cy") == (0, 60)


def test_a_hit_that_has_no_damage_shows_no_sum(table):
    beam = arm("Beam", "gunnery", None, "engaged", "Tractor 2")
    done = Dogfight(table, mule={"weapons": [beam]}).attack("1s", weapon="Beam")
    assert "→ 0 hull trauma" in told(done)


def test_breach_does_not_cancel_a_brace(genesys):
    fight = Dogfight(genesys, dart={"weapons": [TORPEDO | {"damage": 12}]}, mule={"armor": 0})
    fight.act("Ada", "brace")
    fight.struck("1s", use={"brace:soak": 2})
    assert fight.harm("Mule") == (11, 2)


def test_a_group_of_fighters_shares_a_hull_and_loses_pilots_with_craft(table):
    fight = Dogfight(table, darts=3)
    assert fight.pool(attacker=FOE, target="Mule").startswith("yyg")
    fight.attack("7s")
    assert (fight["Dart"].standing, fight[FOE].standing) == (2, 2)
    fight.attack("1s 3a", attacker="Bo", weapon="Turret", spend={"critical": 1})
    assert (fight["Dart"].standing, fight[FOE].standing) == (1, 1)


def test_bracing_pays_system_strain_for_less_damage(genesys):
    fight = Dogfight(genesys)
    fight.act("Ada", "brace")
    fight.struck("2s", use={"brace:soak": 2})
    assert fight.harm("Mule") == (3, 2)


def test_the_odds_of_a_shot_are_in_hull_trauma(table):
    odds = attack_odds(Dogfight(table).attempt())
    expected = sum(chance * (4 + count) for count, chance in odds.successes.items() if count > 0)
    assert odds.harm == expected

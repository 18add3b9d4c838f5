import pytest

from gmtool.core.posts import PostFormat
from gmtool.systems.narrative.rules.combat.hazards.fear import FRIGHTENING, dread_of
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.library.catalogue import Catalogue
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.text.posts import post
from tests.support.bouts import Bout, talents, told


def pools(done):
    return {check["name"]: check["pool"] for check in done.result["checks"]}


def injuries(bout, name):
    return [injury.result for injury in bout[name].profile.injuries]


def fall(bout, height, result, **args):
    return bout.do("hazard.fall", targets=["Ada"], height=height, results={"Ada": result}, **args)


def test_a_short_fall_with_soak_4_two_successes_and_an_advantage_is_4_wounds_and_9_strain(table):
    bout = Bout(table, her={"soak": 4})
    fall(bout, "short", "2s 1a")

    assert bout.harm("Ada") == (4, 9)


@pytest.mark.parametrize(
    ("height", "result", "harm", "criticals"),
    [
        ("medium", "1f", (26, 20), []),
        ("long", "2s 3a", (41, 27), [60]),
        ("extreme", "0", (41, 40), [85]),
        ("long", "1 triumph", (25, 20), []),
        ("short", "1 triumph", (0, 0), []),
    ],
)
def test_falls_follow_their_table(genesys, height, result, harm, criticals):
    bout = Bout(genesys, her={"soak": 4, "wound_threshold": 40})
    fall(bout, height, result, critical_rolls={"Ada": 10})

    assert (bout.harm("Ada"), injuries(bout, "Ada")) == (harm, criticals)


def test_the_whole_party_falls_in_one_step_each_with_its_better_skill(table):
    bout = Bout(table, her={"skills": [{"id": "coordination", "rank": 1}]}, starts=False)
    done = table.do("hazard.fall", results={"Ada": "1s"})

    assert pools(done) == {"Ada": "1y1g2p", "Bo": "2g2p"} and bout.harm("Ada") == (9, 10)
    table.undo()
    assert bout.harm("Ada") == bout.harm("Bo") == (0, 0)


def test_bad_input_says_what_is_wrong(table):
    bout = Bout(table)

    assert "short, medium" in bout.refused("hazard.fall", height="engaged")
    assert "Bo" in bout.refused("hazard.fear", results={"Bo": "many"})
    assert "luck" in bout.refused("hazard.fear", changes={"luck": 1})
    assert "on fire" in bout.refused("hazard.douse")
    assert "Nobody here" in bout.refused("hazard.end", hazard="acid")
    assert "as each turn starts" in bout.refused("hazard.wait")


@pytest.mark.parametrize(
    ("result", "effects", "strain"),
    [
        ("1s", [], 0),
        ("1f 2t", ["Afraid"], 2),
        ("1 despair", ["Afraid", "Terrified"], 0),
        ("1 triumph 1a", ["Helped", "Fearless"], 0),
    ],
)
def test_fear_in_star_wars(table, result, effects, strain):
    bout = Bout(table)
    bout.do("hazard.fear", targets=["Bo"], results={"Bo": result})

    assert (bout.effects("Bo"), bout["Bo"].strain) == (effects, strain)


@pytest.mark.parametrize(
    ("result", "effects", "strain", "allies"),
    [
        ("1f", ["Disoriented"], 0, []),
        ("1s 1t", ["Helped"], 3, []),
        ("1f 1t", ["Disoriented", "Fleeing 1"], 0, []),
        ("2s 1 despair", ["Immobilised 1", "Staggered 1"], 0, []),
        ("1s 2a", [], 0, ["Heartened"]),
    ],
)
def test_fear_in_genesys(genesys, result, effects, strain, allies):
    bout = Bout(genesys)
    bout.do("hazard.fear", targets=["Bo"], results={"Bo": result})

    assert (bout.effects("Bo"), bout["Bo"].strain, bout.effects("Ada")) == (effects, strain, allies)


def test_an_allys_courage_boosts_the_next_check_against_fear_only(genesys):
    bout = Bout(genesys)
    bout.do("hazard.fear", results={"Ada": "1s 1a", "Bo": "1s"})
    assert bout.check_pool("discipline", actor="Bo") == "2g2p"

    assert pools(bout.do("hazard.fear", results={"Ada": "1s", "Bo": "1s"}))["Bo"] == "2g1b2p"
    assert bout.effects("Bo") == []


def test_the_gm_may_have_threats_stagger_and_a_failure_give_conflict(table):
    bout = Bout(table)
    results = {"Ada": "1s", "Bo": "1f 4t"}
    bout.do("hazard.fear", difficulty="hard", results=results, staggers=True, conflict=True)

    assert (bout.effects("Bo"), bout["Bo"].strain) == (["Afraid", "Staggered 1"], 1)
    assert (table.character("Ada").conflict, table.character("Bo").conflict) == (0, 3)
    bout.do("reset")
    assert (bout.effects("Bo"), table.character("Bo").conflict) == ([], 0)


def test_a_fearsome_rating_sets_the_difficulty_and_confidence_lowers_it_unasked(table):
    bout = Bout(table, "Confidence 2", "Fearsome 3", bo={"skills": [{"id": "cool", "rank": 1}]})

    done = bout.do("hazard.fear", source="Ogre", prepared=True, upgrades=0)

    assert pools(done) == {"Ada": "2g1p", "Bo": "1y1g3p"} and "Confidence 2" in told(done)


def test_confidence_lowers_the_difficulty_before_a_dreaded_foe_upgrades_it(table):
    bout = Bout(table, "Confidence 1", "Fearsome 3")
    assert pools(bout.do("hazard.fear", source="Ogre", upgrades=3)) == {
        "Ada": "2g2r1p",
        "Bo": "2g3r",
    }


def test_a_stated_check_is_read_from_an_adversary_outside_the_fight(table):
    text = "On sight, a **Daunting** (:challenge::difficulty::difficulty::difficulty:) fear check."
    table.library.create("adversary", "Wraith", abilities=[{"name": "Ghastly", "text": text}])
    table.create("character", "Ada")

    assert pools(table.do("hazard.fear", source="wraith")) == {"Ada": "2g1r3p"}


def test_each_source_is_faced_once_a_fight_and_the_fearless_never_roll(table):
    bout = Bout(table, bo={"abilities": talents("Fearless")})
    first = bout.do("hazard.fear", source="Ogre", results={"Ada": "1s"})

    assert list(pools(first)) == ["Ada"] and "Bo knows no fear" in told(first)
    assert "already faced" in bout.refused("hazard.fear", source="ogre")
    assert pools(bout.do("hazard.fear", source="Ogre", targets=["Ada"], force=True))
    bout.do("end")
    bout.start()
    assert pools(bout.do("hazard.fear", source="Ogre"))


def test_between_fights_fear_lasts_until_the_party_rests(table):
    table.create("character", "Ada")
    table.do("hazard.fear", source="The dark", results={"Ada": "1f"})
    table.do("party.rest")

    ada = table.fight(None).find("Ada").combatant
    assert ada.effects == ada.faced == ()


def test_the_players_never_learn_the_source_of_a_fear(table):
    bout = Bout(table)
    bout.do("hide", target="Ogre")
    bout.do("hazard.fear", source="Ogre")

    text = post(players_view(bout.fight), PostFormat.TEXT)
    assert "Ada, Fear" in text and "Ogre" not in text


@pytest.mark.parametrize("hazard", ["fire", "acid"])
def test_fire_and_acid_wound_past_soak_once_as_each_turn_starts(table, hazard):
    bout = Bout(table, her={"soak": 5})
    bout.do("hazard.expose", targets=["Ada"], hazard=hazard, rating=4)

    wounds = []
    for _ in range(8):
        bout.next()
        wounds.append(bout.harm("Ada")[0])
    assert wounds == [0, 0, 0, 4, 4, 4, 4, 8]


def test_trading_or_skipping_a_turn_neither_spares_nor_doubles_the_harm(table):
    bout = Bout(table)
    bout.do("effect", target="Bo", effect="On fire 2")
    for name in ("Bo", "Ada", "Bo"):
        bout.do("claim", target=name)
    assert bout.harm("Bo")[0] == 2

    bout.next(4)
    bout.do("skip", target="Bo")
    assert (bout.fight.encounter.round, bout.harm("Bo")[0]) == (2, 4)


def test_coordination_puts_a_fire_out_and_takes_the_action(table):
    bout = Bout(table)
    bout.do("hazard.expose", hazard="fire", rating=2)

    assert pools(bout.do("hazard.douse", targets=["Ada"], results={"Ada": "1f"})) == {"Ada": "2g2p"}
    assert "already used" in bout.refused("hazard.douse", targets=["Ada"])
    bout.next(2)
    done = bout.do("hazard.douse", targets=["Bo"], soft_ground=True, results={"Bo": "1s"})
    assert pools(done) == {"Bo": "2g1p"}
    assert (bout.effects("Ada"), bout.effects("Bo")) == (["On fire ×2"], [])


def test_breath_lasts_brawn_rounds_and_criticals_come_once_over_the_threshold(table):
    table.create("character", "Ada", strain_threshold=5)
    table.do("hazard.expose", hazard="suffocation")

    rounds = []
    for _ in range(6):
        table.do("hazard.wait", dice=[12] * 2)
        rounds.append((table.character("Ada").strain, len(table.character("Ada").injuries)))
    assert [strain for strain, _ in rounds[:4]] == [0, 0, 3, 6]
    assert [count for _, count in rounds] == [0, 0, 0, 0, 1, 2]


def test_vacuum_goes_on_harming_somebody_who_is_down_until_it_ends(table):
    bout = Bout(table, bo={"wound_threshold": 5, "strain_threshold": 30})
    bout.do("hazard.expose", targets=["Bo"], hazard="vacuum", holds_breath=False)
    while bout.fight.encounter.round < 4:
        bout.next()
    assert (bout.harm("Bo")[0], len(injuries(bout, "Bo"))) == (9, 2)

    bout.do("hazard.end", hazard="vacuum")
    assert not {"In vacuum", "Suffocating"} & set(bout.effects("Bo"))


def test_a_droid_needs_no_air(table):
    bout = Bout(table, bo={"species": "Droid"})

    assert "Bo needs no air" in told(bout.do("hazard.expose", hazard="vacuum"))
    assert (bout.effects("Ada"), bout.effects("Bo")) == (["In vacuum", "Holding breath 2"], [])


def test_every_fearsome_or_terrifying_adversary_of_the_samples_suggests_a_check(table, samples):
    table.import_files(*(samples / folder for folder in ("swa", "swa-genesys", "genesysref")))
    catalogue = Catalogue(table.view)
    profiles = [
        catalogue.complete(a) for scope in table.view.scopes() for a in scope.all(Adversary)
    ]
    named = [
        p for p in profiles if any(t.known_as in FRIGHTENING for t in (*p.talents, *p.abilities))
    ]

    print(len(named), "by name;", sum(map(bool, map(dread_of, profiles))), "of", len(profiles))
    assert len(named) > 20 and all(map(dread_of, named))

import json
from fractions import Fraction
from itertools import product

import pytest

from gmtool.core.posts import PostFormat
from gmtool.core.records import Place
from gmtool.systems.narrative.actions.checks import Trying
from gmtool.systems.narrative.prep import PREP
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.combat.social.persuasion import chances_to_sway
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import FACES, Symbols
from gmtool.systems.narrative.text.posts import post
from gmtool.workspace.exports.sharing import as_shared, share_record
from tests.support.bouts import talents, told
from tests.support.casters import MAGE
from tests.support.talks import MOTIVES, Talk


@pytest.fixture
def talk(genesys):
    return Talk(genesys)


@pytest.mark.parametrize(
    ("skill", "in_star_wars", "in_genesys"),
    [
        ("charm", "cool", "cool"),
        ("coercion", "discipline", "discipline"),
        ("leadership", "discipline", "discipline"),
        ("deception", "discipline", "vigilance"),
        ("negotiation", "cool", "negotiation"),
        ("stealth", "perception", "vigilance"),
        ("athletics", "athletics", "athletics"),
    ],
)
def test_each_rule_set_has_its_opposing_skill(table, genesys, skill, in_star_wars, in_genesys):
    for campaign, expected in ((table, in_star_wars), (genesys, in_genesys)):
        talk = Talk(campaign, skills=[{"id": "cool", "rank": 2}])

        assert talk.attempt(skill, opposed=True).opposed.skill_id == expected


def test_an_opponent_from_the_library_opposes_unasked_and_is_named_in_the_log(genesys):
    genesys.create("character", "Ada")
    genesys.library.create("adversary", "Clerk", skills=[{"id": "vigilance", "rank": 1}])

    done = genesys.do("check.make", actor="Ada", skill="deception", opponent="Clerk", result="1s")

    assert done.result["pool"] == "2g1r1p"
    assert "Deception against Clerk (Vigilance)" in told(done)


def test_an_argument_is_opposed_unless_it_is_given_a_difficulty(talk):
    assert talk.attempt("charm").opposed.profile.name == "Baron"
    assert talk.pool("charm", difficulty="easy") == "2g1p"
    assert talk.attempt("perception").opposed is None


@pytest.mark.parametrize(("people", "dice"), [(2, 2), (5, 2), (6, 3), (15, 3), (50, 4), (51, 5)])
def test_a_crowd_sets_the_difficulty(talk, people, dice):
    assert talk.pool("leadership", crowd=people) == f"2g{dice}p"


def test_a_check_that_names_nobody_or_too_many_is_refused(talk):
    check = {"actor": "Ada", "skill": "charm"}

    assert "needs a target" in talk.refused("check.make", opposed=True, **check)
    assert "either a crowd" in talk.refused("check.make", crowd=9, opponent="Baron", **check)
    assert "only in a social" in talk.refused("check.make", appeals={"fear": "on"}, **check)


def test_motivations_give_their_dice(talk):
    assert talk.pool("charm", appeals={"desire": "on", "flaw": "on"}) == "2g3b2p"
    assert talk.pool("charm", appeals={"fear": "against", "strength": "against"}) == "2g2p3k"


def test_strain_past_soak_brings_a_compromise_over_half_and_yielding_over_all(talk):
    stances = []
    for result in ("4s", "1s", "2s", "1s"):
        talk.check("charm", result)
        stances.append((talk["Baron"].strain, talk["Baron"].stance))

    assert stances == [(5, None), (7, "compromises"), (10, "compromises"), (12, "yields")]
    assert "already yielded" in talk.refused(
        "check.make", actor="Bo", target="Baron", skill="charm"
    )


def test_a_failure_costs_the_speaker_two(talk):
    talk.check("charm", "1f")

    assert (talk["Ada"].strain, talk["Baron"].strain) == (2, 0)


def test_no_strain_is_dealt_in_star_wars_in_a_fight_or_when_the_gm_says_so(table, talk):
    other = Talk(table)
    other.check("charm", "3s")
    talk.check("charm", "3s", harmless=True)
    talk.check("charm", "3s", secret=True)
    talk.do("social", social=False)
    talk.check("charm", "3s")

    assert other["Baron"].strain == talk["Baron"].strain == 0


def test_words_sway_a_rival_and_leave_it_no_wounds(talk):
    talk.check("coercion", "9s", target="Aide")
    assert (talk["Aide"].stance, talk["Aide"].is_out) == ("yields", True)

    talk.do("social", social=False)
    assert (talk.harm("Aide"), talk["Aide"].profile.injuries) == ((0, 0), ())
    assert not talk["Aide"].is_out

    talk.do("social")
    talk.do("heal", target="Aide", strain=4)
    assert (talk["Aide"].strain, talk["Aide"].stance) == (6, "compromises")


def test_the_odds_of_each_stance_are_those_of_every_way_to_roll(talk):
    talk.do("damage", target="Baron", amount=5, strain=True, no_soak=True)
    talk.do("damage", target="Aide", amount=5, strain=True, no_soak=True)
    check = talk.attempt("charm", difficulty="easy")
    faces = list(product(*(FACES[die] for die in check.pool.dice())))
    nets = [sum(face.net_successes for face in roll) for roll in faces]

    def at_least(successes):
        return Fraction(sum(net >= successes for net in nets), len(nets))

    successes = odds.summary(check.pool).successes
    assert chances_to_sway(talk["Baron"], successes) == {"compromises": at_least(1), "yields": 0}
    assert chances_to_sway(talk["Aide"], successes) == {"compromises": 1, "yields": at_least(3)}


def test_talents_work_in_talk(genesys):
    talk = Talk(
        genesys, "Intimidating 1, Scathing Tirade", talents=talents("Nobody's Fool 2, Resolve 1")
    )

    assert talk.pool("coercion") == "2g2r"
    talk.check("coercion", "2s", use={"Intimidating": 1})
    assert (talk["Ada"].strain, talk["Baron"].strain) == (1, 2)

    talk.do("use", actor="Ada", rule="Scathing Tirade", targets=["Aide"], result="1s 2a")
    assert (talk["Aide"].strain, talk["Aide"].profile.wounds) == (3, 0)


def test_a_social_check_anywhere_has_social_ways_to_spend_symbols(talk):
    def offers(encounter, skill, **args):
        trying = Trying(encounter=encounter, actor="Ada", skill=skill, **args)
        return {o.key for o in trying.offers(trying.attempt(talk.table.view, None), Symbols())}

    talk.do("social", social=False)
    for keys in (
        offers("Parley", "charm", target="Baron"),
        offers(None, "charm", opponent="Baron"),
    ):
        assert {"learn-desire", "betray-flaw", "lose-thread", "offend"} <= keys
        assert not {"fall", "expose"} & keys
    assert "fall" in offers("Parley", "athletics", target="Baron")


def test_star_wars_offers_only_the_motivations_that_are_written(table):
    talk = Talk(table)

    assert "learn-flaw" in talk.refused(
        "check.make",
        actor="Ada",
        target="Aide",
        skill="charm",
        result="2a",
        spend={"learn-flaw": 1},
    )
    assert MOTIVES["flaw"] in told(talk.check("charm", "2a", spend={"learn-flaw": 1}))


def what_the_players_get(talk):
    view, fight = talk.table.view, talk.fight
    records = (fight.encounter, talk.table.adversary("Baron"), talk.table.character("Ada"))
    return {
        "screen": repr(players_view(fight)),
        "post": post(players_view(fight), PostFormat.TEXT),
        "recap": repr(PREP.account(view, fight.encounter, ["encounter.end"])[1:]),
        "export": repr([as_shared(view, record, secrets=False) for record in records]),
    }


@pytest.mark.parametrize("recurring", [False, True])
def test_motives_reach_the_players_only_once_they_are_discovered(genesys, recurring):
    talk = Talk(genesys, recurring=recurring)
    talk.do("motives", target="Baron", wants="The mill")
    talk.do("motives", target="Ada", motivations={"fear": MOTIVES["fear"]})
    talk.check("charm", "1s", appeals={"desire": "on"})
    for output in what_the_players_get(talk).values():
        assert not any(secret in output for secret in (*MOTIVES.values(), "The mill"))

    talk.check("charm", "1s 4a", spend={"learn-flaw": 1, "learn-wants": 1})
    talk.do("end")
    for output in what_the_players_get(talk).values():
        assert MOTIVES["flaw"] in output and "The mill" in output
        assert not any(MOTIVES[facet] in output for facet in ("desire", "fear", "strength"))


def test_the_players_are_told_an_opponents_alias_and_nothing_of_a_hidden_one(talk):
    talk.do("alias", target="Baron", alias="A stranger")
    talk.do("hide", target="Aide")
    talk.check("charm", "1s")
    talk.check("charm", "1s 2a", target="Aide", spend={"learn-flaw": 1})

    text = post(players_view(talk.fight), PostFormat.TEXT)
    assert "Charm against A stranger" in text
    assert "Baron" not in text and "Aide" not in text


@pytest.mark.parametrize("recurring", [False, True])
def test_a_reset_takes_back_strain_and_discoveries_and_keeps_what_was_written(genesys, recurring):
    talk = Talk(genesys, recurring=recurring)
    talk.do("motives", target="Baron", wants="The mill", motivations={"fear": "Geese"})
    talk.check("charm", "3s 3a", spend={"learn-fear": 1})
    talk.check("charm", "1f 2t", spend={"betray-flaw": 1})
    talk.do("social", social=False)
    talk.do("reset")

    baron, ada = talk["Baron"], talk["Ada"]
    assert talk.fight.is_social and (baron.strain, ada.strain) == (0, 0)
    assert baron.profile.discovered == ada.profile.discovered == {}
    assert (baron.combatant.wants, baron.profile.motivations.fear) == ("The mill", "Geese")


def test_a_rehearsal_discovers_nothing_for_real(genesys):
    talk = Talk(genesys, recurring=True)
    trial = talk.do("rehearse").result["id"]
    genesys.do("encounter.discover", encounter=trial, target="Baron", motivation="flaw")

    assert genesys.fight(trial).is_social and genesys.fight(trial).find("Baron").profile.discovered
    assert not genesys.adversary("Baron").discovered


def test_what_is_learnt_of_a_recurring_adversary_between_fights_is_kept(genesys):
    Talk(genesys, recurring=True)
    spend = {"learn-flaw": 1, "learn-strength": 1}
    genesys.do("check.make", actor="Ada", skill="charm", opponent="Baron", result="4a", spend=spend)

    assert set(genesys.adversary("Baron").discovered) == {"flaw", "strength"}


def test_without_initiative_there_are_rounds_but_no_turns(talk):
    talk.do("effect", target="Ada", effect="Disoriented 1")
    talk.do("add", adversaries=[{"adversary": "Aide"}])
    talk.check("charm", "1s")
    talk.check("charm", "1s")
    talk.do("next")

    assert (talk.fight.encounter.round, talk.fight.encounter.slots) == (2, ())
    assert talk.effects("Ada") == []
    assert "no turns" in talk.refused("claim", target="Bo")


def test_talk_may_take_turns_and_drop_them_again(talk):
    talk.do("start", results={"Baron": "9s"})
    assert talk.fight.acting.name == "Baron"

    talk.do("free_order")
    assert talk.fight.is_running and talk.fight.acting is None


def test_talk_that_turns_into_a_fight_rolls_initiative_and_keeps_it_on_the_way_back(talk):
    talk.do("next")
    talk.do("social", social=False)
    assert talk.fight.awaits_initiative and "Only a social" in talk.refused("free_order")

    talk.do("next")
    acting = talk.fight.acting.id
    talk.do("social")
    assert (talk.fight.encounter.round, talk.fight.acting.id) == (2, acting)


def test_the_command_line_plays_a_talk(gmtool, genesys):
    Talk(genesys)
    gmtool("encounter", "new", "Haggle", "--social", "--party", "--add", "Baron")
    gmtool("encounter", "start", "Haggle")
    check = {"encounter": "Haggle", "actor": "Ada", "target": "Baron", "skill": "charm"}
    gmtool(
        "do",
        "check.make",
        "--args",
        json.dumps(check | {"result": "5s 2a", "spend": {"learn-flaw": 1}}),
    )

    shown = gmtool.json("show", "encounter", "Haggle")
    baron = shown["combatants"][-1]
    assert (shown["social"], shown["free_order"]) == (True, True)
    assert (baron["strain"], baron["stance"], baron["discovered"]) == (6, "compromises", ["flaw"])
    assert baron["motivations"] == MOTIVES


def test_a_character_that_comes_back_from_its_player_keeps_its_motivations(genesys, tmp_path):
    key = genesys.create("character", "Ada", motivations={"fear": "Geese"})
    share_record(genesys.workspace, genesys.id, Place("character", key), tmp_path / "ada.gmtool")
    genesys.import_files(tmp_path / "ada.gmtool")

    assert [ada.motivations.fear for ada in genesys.view.all(Character)] == ["Geese"]


@pytest.mark.parametrize("social", [True, False])
def test_an_encounter_without_initiative_is_forecast_as_a_fight(gmtool, talk, social):
    talk.do("social", social=social)

    assert "Ada" in gmtool("encounter forecast Parley --runs 20")


def test_a_reset_does_not_publish_what_was_made_secret_again(talk):
    talk.do("motives", target="Baron", wants="The mill")
    talk.do("reset")
    for motivation in ("fear", "flaw", "wants"):
        talk.do("discover", target="Baron", motivation=motivation)
    talk.do("start")
    for motivation in ("fear", "wants"):
        talk.do("discover", target="Baron", motivation=motivation, known=False)
    talk.do("motives", target="Baron", motivations={"fear": "Geese"})
    talk.do("reset")

    baron = next(seen for seen in players_view(talk.fight).everyone if seen.name == "Baron")
    assert list(map(str, baron.motives)) == ["Flaw: Vain"]


def test_a_hazard_wounds_a_rival_in_talk_and_does_not_sway_it(talk):
    talk.do("hazard.expose", targets=["Aide"], hazard="suffocation", holds_breath=False)
    talk.next(2)
    aide = talk["Aide"]
    assert (aide.profile.wounds, aide.strain, aide.stance, aide.profile.injuries) == (
        6,
        0,
        None,
        (),
    )


def test_a_rival_who_has_yielded_is_not_injured_as_if_it_had_choked(talk):
    talk.check("coercion", "9s", target="Aide")
    talk.do("hazard.expose", targets=["Aide"], hazard="suffocation", holds_breath=False)
    talk.next()
    assert (talk.harm("Aide"), talk["Aide"].profile.injuries) == ((3, 0), ())


def test_a_tired_nemesis_gives_way_only_once_an_argument_lands(genesys):
    talk = Talk(genesys, **MAGE)
    for _ in range(3):
        talk.do("spell.cast", caster="Baron", spell="barrier", result="1f")
    assert (talk["Baron"].strain, talk["Baron"].stance) == (6, None)

    talk.check("charm", "1s")
    assert (talk["Baron"].strain, talk["Baron"].stance) == (8, "compromises")

    talk.do("hazard.fall", targets=["Baron"], height="short", check=False)
    assert (talk["Baron"].is_down, talk["Baron"].stance) == (True, None)


def test_a_rivals_failure_and_threats_in_talk_are_no_wounds(talk):
    talk.check("charm", "1f 1t", actor="Aide", target="Ada", spend={"strain": 1})
    assert (talk["Aide"].strain, talk["Aide"].profile.wounds) == (3, 0)

"""A forum post gives the true pools, and tells the round."""

import re
from random import Random

import pytest

from gmtool.core.posts import PostFormat
from gmtool.core.translation import set_language
from gmtool.systems.narrative.rules.combat.players_view import players_view
from gmtool.systems.narrative.rules.combat.posting.news import News
from gmtool.systems.narrative.rules.dice.notation import read_pool
from gmtool.systems.narrative.rules.profiles.effects import read_effect
from gmtool.systems.narrative.text.posts import post
from tests.support.bouts import RIFLE, SWORD, Bout, arm

PISTOL = arm("Pistol", "ranged_light", 5, "short")


def posted(bout, chosen=PostFormat.TEXT):
    return post(players_view(bout.fight), chosen)


def story(bout):
    return posted(bout).split("\n\n")[1].splitlines()[1:]


def test_a_pool_has_the_aim_and_the_foes_rules_and_equal_ones_are_grouped(table):
    bout = Bout(table, ogre="Adversary 1", it={"ranged_defence": 1})
    table.create("adversary", "Wolf")
    bout.do("add", adversaries=[{"adversary": "Wolf"}])
    bout.do("manoeuvre", actor="Ada", manoeuvre="aim", target="Ogre")

    assert (
        "- Ada\n"
        "  - Rifle → Ogre: 2 green + 1 blue + 1 red + 1 purple + 1 black"
        " · the rest: 2 green + 2 purple\n"
        "  - Sword, Unarmed → Ogre: 2 green + 1 blue + 1 red + 1 purple"
        " · the rest: 2 green + 2 purple\n"
    ) in posted(bout)


def crowded(table, random):
    """A fight whose foes differ in many ways, against characters with several weapons."""
    arms = {"weapons": [RIFLE, SWORD, PISTOL, arm("Bow", "ranged_light", 6, "long", "Accurate 1")]}
    bout = Bout(table, ogre="Adversary 1", her=arms, it={"ranged_defence": 1})
    for name in ("Wolf", "Bear", "Crow"):
        table.create("adversary", name, melee_defence=random.randint(0, 1))
        bout.do("add", adversaries=[{"adversary": name}])
    for hero in ("Ada", "Bo"):
        foe, band = random.choice(["Wolf", "Ogre"]), random.choice(["engaged", "short", "long"])
        bout.do("range", range=band, between=(hero, foe))
        bout.do("effect", target=hero, effect=random.choice(["Fog :setback:", "Luck :boost:"]))
    bout.do("manoeuvre", actor="Ada", manoeuvre="aim", target=random.choice(["Crow", "Ogre"]))
    return bout


def as_a_player_reads(text, attacker, weapon, target):
    """The pool that somebody who has only the post would roll."""

    def against(told):
        pools = [part.rpartition(": ") for part in told.split(" · ")]
        named = (dice for names, _, dice in pools if target in names.split(", "))
        return next(named, pools[-1][2]).replace("no dice", "")

    own = re.search(
        rf"^- {attacker}\b:? ?(.*)\n((?:  - .*\n)*)", text.split("Dice to roll")[1], re.M
    )
    letters = dict(re.findall(r"^- ([A-Z]) → (.*)", text, re.M))
    for row in (*own[1].split(" · "), *re.findall("  - (.*)", own[2])):
        weapons, _, told = row.partition(" → ")
        if weapon in weapons.split(" (")[0].split(", "):
            return read_pool(re.sub("[A-Z]$", lambda it: against(letters[it[0]]), against(told)))
    return None


@pytest.mark.parametrize("seed", range(6))
def test_a_long_list_of_pools_has_letters_and_still_adds_up_to_each_true_pool(table, seed):
    bout = crowded(table, Random(seed))
    text, pools = posted(bout) + "\n", players_view(bout.fight).pools()

    assert "In place of the letter, add your target’s dice\n- A → " in text
    assert len(pools) >= 30
    for ready in pools:
        names = (ready.attacker.name, str(ready.weapon), ready.target.name)
        assert as_a_player_reads(text, *names) == (ready.nearer or ready.pool), names


def test_a_party_shares_the_dice_of_its_targets(table):
    bout = Bout(table, ogre="Adversary 1")
    names = ["Cy", "Di", "Ed", "Flo", "Gus"]
    for name in names:
        table.create("character", name)
    bout.do("add", characters=names)

    assert (
        posted(bout)
        .strip()
        .endswith(
            "- Gus: Unarmed → 2 green + A\n\n"
            "In place of the letter, add your target’s dice\n"
            "- A → Ogre: 1 red + 1 purple · Rats: 2 purple"
        )
    )


def test_a_foe_that_is_hit_and_flees_is_said_to_have_fled(table):
    bout = Bout(table)
    bout.attack("1s")
    bout.do("flee", target="Ogre")

    assert story(bout)[-1] == "- Ogre: unhurt → fled"


def test_a_fight_that_has_ended_lists_no_ranges(table):
    bout = Bout(table)
    bout.do("range", range="short", between=("Ada", "Ogre"))
    assert "Ada – Ogre: Short" in posted(bout)

    bout.do("end")
    assert "Short" not in posted(bout)


def test_a_post_says_when_the_advantage_of_a_failed_check_does_not_count(table):
    table.create("character", "Ada")
    table.do("check.make", actor="Ada", skill="stealth", result="1f 2a")
    table.do("campaign.configure", options={"spend_on_any_failure": False})
    for skill in ("stealth", "brawl"):
        table.do("check.make", actor="Ada", skill=skill, result="1f 2a")

    lines = post(players_view(table.fight(None)), PostFormat.TEXT).strip().splitlines()[1:]
    assert [line.partition("2 advantages")[2] for line in lines] == [
        "",
        " (the advantage does not count)",
        "",
    ]


def test_a_weapon_that_falls_short_has_its_pool_from_within_range(table):
    bout = Bout(table, her={"weapons": [PISTOL]})

    assert "Pistol (come within range first: Short) → 2 green + 1 purple\n" in posted(bout)


def test_a_weapon_without_ammunition_and_a_fallen_foe_have_no_pool(table):
    bout = Bout(table)
    bout.attack("1f 1d", spend={"ammunition": 1})
    bout.do("damage", target="Rats", amount=40)

    pools = (each for each in players_view(bout.fight).pools() if each.attacker.name == "Ada")
    assert [(str(each.weapon), each.target.name) for each in pools] == [
        ("Sword", "Ogre"),
        ("Unarmed", "Ogre"),
    ]
    assert story(bout)[1] == "  - Ada runs out of ammunition."


def test_namesakes_among_weapons_keep_their_own_pools(table):
    sighted = arm("Rifle", "ranged_heavy", 8, "extreme", "Accurate 1")
    text = posted(Bout(table, her={"weapons": [RIFLE, RIFLE, sighted]}))

    assert "Rifle, Unarmed → 2 green + 2 purple\n  - Rifle → 2 green + 1 blue + 2 purple\n" in text


def test_the_round_is_told_with_manoeuvres_reactions_and_criticals(table):
    bout = Bout(table, ogre="Parry 1", it={"soak": 3})
    bout.do("manoeuvre", actor="Ada", manoeuvre="closer", target="Ogre")
    bout.do("manoeuvre", actor="Ada", manoeuvre="aim", target="Ogre")
    spend, use = {"critical": 1}, {"Parry": 1}
    bout.attack("2s 3a", weapon="Sword", range="engaged", spend=spend, use=use, critical_roll=47)
    bout.do("manoeuvre", actor="Ogre", manoeuvre="cover")

    assert story(bout) == [
        "- Ada moves towards Ogre (range: Short).",
        "- Ada aims at Ogre.",
        "- Extra manoeuvre: Ada takes 2 strain.",
        "- Ada hits Ogre with Sword (2 green + 1 blue + 2 purple): 2 successes, 3 advantages → "
        "6 + 2 − 3 (Parry 1) − 3 soak = 2 wounds.",
        "  - Ogre uses Parry, for 3 strain.",
        "  - Ogre suffers a critical (47): Head Ringer. "
        "Adds 1 purple to Intellect and Cunning checks.",
        "- Ogre takes cover.",
    ]


def test_a_hit_that_soak_stops_says_so(table):
    bout = Bout(table, it={"soak": 9})
    bout.attack("1s")

    assert story(bout)[0].endswith("8 + 1 − 9 soak = no wounds.")
    assert str(players_view(bout.fight).last_roll) == (
        "Ada hits Ogre with Rifle: 1 success → no wounds."
    )


def test_a_foe_that_is_removed_stays_in_the_story_under_its_alias(table):
    bout = Bout(table)
    bout.struck("1f", weapon="Rifle")
    bout.do("alias", target="Ogre", alias="A shape")
    bout.do("remove", target="Ogre")

    assert story(bout) == ["- A shape misses Ada with a weapon (2 green + 2 purple): 1 failure"]


def test_a_hidden_attackers_critical_is_explained_without_a_word_of_the_attack(table):
    bout = Bout(table)
    bout.do("hide", target="Ogre")
    bout.struck("1s 3a", spend={"critical": 1}, critical_roll=47)

    assert story(bout) == [
        "- Ada: wounds 0/20 → wounds 9/20; now Head Ringer",
        "  - Head Ringer: Adds 1 purple to Intellect and Cunning checks.",
    ]


def test_a_secret_effect_is_in_no_told_pool_and_its_harm_has_no_cause(table):
    bout = Bout(table)
    bout.do("effect", target="Ada", effect="Jinx :setback:", secret=True)
    bout.do("effect", target="Ada", effect="Burning 3 2", secret=True)

    assert bout.attack("1f").result["pool"] == "2g2p1k"
    bout.next()
    assert story(bout) == [
        "- Ada misses Ogre with Rifle (2 green + 2 purple): 1 failure",
        "- Ada: wounds 0/20 → wounds 3/20",
    ]


def test_a_long_round_is_told_whole_once_the_fight_has_been_posted(table):
    bout = Bout(table)
    bout.do("posted")
    for _ in range(40):
        bout.do("damage", target="Rats", amount=1)

    assert story(bout) == ["- Rats takes 1 − 2 soak = no wounds."] * 40


def test_a_spanish_post_gives_nobody_a_gender(table):
    bout = Bout(table, her={"weapons": [SWORD]})
    for effect in ("Derribado", "Desorientado 2", "Aturdimiento 1"):
        bout.do("effect", target="Bo", effect=effect)
    bout.do("damage", target="Ogre", amount=3)
    bout.do("critical", target="Ogre", roll=63)
    bout.do("damage", target="Ada", amount=21, critical_roll=98)
    set_language("es")
    text = posted(bout)

    assert (
        "- Bo: heridas 0/20, tensión 0/12 · En el suelo · Desorientación 2 · Aturdimiento 1" in text
    )
    assert "- Ogre: con heridas · Mareo" in text and "fuera de combate" in text
    assert set(re.findall(r"\w+[aií]do\b", text)) == {"morado"}
    assert read_effect("Inmovilizado").kind == "immobilised"


@pytest.mark.parametrize(
    ("chosen", "line"),
    [
        (PostFormat.BBCODE, "[list]\n[*][b]Bo[/b] recovers [b]2 wounds[/b].\n[/list]"),
        (PostFormat.MARKDOWN, "\n    - **Bo** recovers **2 wounds**."),
        (PostFormat.HTML, "<ul>\n<li><b>Bo</b> recovers <b>2 wounds</b>.</li>\n</ul>"),
        (PostFormat.TEXT, "- Ada, Medicine (2 green + 1 purple): Success · 2 successes\n  - Bo re"),
    ],
)
def test_checks_between_fights_are_posted_once_and_secret_ones_never(table, chosen, line):
    def text():
        return post(players_view(table.fight(None)), chosen)

    table.create("character", "Ada")
    table.create("character", "Bo", wounds=3)
    table.do("check.make", actor="Ada", purpose="medicine", target="Bo", result="2s")
    before = text()
    table.do("check.make", actor="Bo", skill="perception", secret=True)
    assert line in text() and text() == before

    table.do("encounter.posted")
    assert "No checks since the last post." in text() and "Bo" not in text()
    table.undo()
    assert text() == before


def test_the_news_that_the_first_release_stored_is_still_posted_in_spanish(table):
    bout = Bout(table)
    line = {
        "text": "**{attacker}** hits **{target}** for {damage}: {symbols}",
        "args": {"attacker": "", "target": "", "damage": 9, "symbols": "1"},
    }
    who = {"attacker": bout["Ada"].id, "target": bout["Ogre"].id}
    old = News.model_validate({"message": line, "who": who, "posted": False})
    set_language("es")

    text = post(players_view(bout.fight.with_encounter(news=(old,))), PostFormat.TEXT)
    assert "- Ada impacta a Ogre con 9 de daño: 1\n" in text


@pytest.mark.parametrize("effect", ["cover", "prone"])
def test_a_secret_effect_that_a_manoeuvre_ends_is_not_told(table, effect):
    bout = Bout(table)
    bout.do("effect", target="Ogre", effect=effect, secret=True)
    bout.do("manoeuvre", actor="Ogre", manoeuvre=effect, force=True)

    assert not bout["Ogre"].effect(effect)
    assert not any(words in posted(bout) for words in ("leaves cover", "stands up"))


@pytest.mark.parametrize("is_forum_play", [True, False])
def test_a_first_post_tells_every_roll_or_says_that_it_does_not(table, is_forum_play):
    table.do("campaign.configure", options={"criticals_are_automatic": is_forum_play})
    bout = Bout(table)
    for _ in range(12):
        bout.attack("1f", force=True)
        for hero in ("Ada", "Bo"):
            bout.do("manoeuvre", actor=hero, manoeuvre="aim", target="Ogre", force=True)

    assert (posted(bout).count("misses") == 12) is is_forum_play
    assert ("Earlier events are left out" in posted(bout)) is not is_forum_play


def test_a_newcomer_joins_before_its_first_deed(genesys):
    bout = Bout(genesys)
    bout.do("posted")
    genesys.create("adversary", "Heron", weapons=[RIFLE])
    bout.do("add", adversaries=[{"adversary": "Heron"}])
    bout.do("attack", attacker="Heron", target="Ada", result="1s", force=True)

    text = posted(bout)
    assert text.index("Heron joins the fight") < text.index("Heron hits")

"""The four uses of Command, and agendas, rule by rule."""

import re

import pytest

from gmtool.core.posts import PostFormat
from gmtool.systems.carnevale.rules.play.players_view import players_view


def remo_is_activated(venice, **changes):
    venice.start(**changes).play("initiative", winner="Reds")
    venice.play("activate", character="Remo")
    return venice


def test_each_command_point_of_another_friend_gives_an_ap(venice):
    remo_is_activated(venice, Remo={"action": 1}).play("lend_ap", commander="Rosa", points=2)
    assert (venice["Remo"].action, venice["Rosa"].command) == (3, 1)


@pytest.mark.parametrize(
    ("args", "rule"),
    [
        ({"commander": "Remo"}, "never from one’s own"),
        ({"commander": "Bice"}, "only friendly characters"),
        ({"commander": "Rosa", "in_sight": False}, "line of sight"),
        ({"commander": "Rosa", "points": 2}, "never uses more than 3 AP"),
        ({"commander": "Rita"}, "Rita has 0 Command"),
    ],
)
def test_extra_ap_come_from_another_friend_in_sight_up_to_three(venice, args, rule):
    assert rule in remo_is_activated(venice).stopped("lend_ap", **args)


def test_extra_ap_come_only_at_the_start_of_an_activation(venice):
    remo_is_activated(venice).play("act", deed="move")
    assert "only at the start" in venice.stopped("lend_ap", commander="Rosa")


def test_each_use_of_command_is_once_per_character_and_round(venice):
    remo_is_activated(venice, Remo={"action": 1}).play("lend_ap", commander="Rosa")
    assert "only once a round, and Rosa has already used it for extra AP" in venice.stopped(
        "lend_ap", commander="Rosa"
    )

    venice.play("act", deed="move")
    venice.play("interrupt", commander="Rosa", character="Rita")
    venice.play("act", deed="move")
    assert "only once a round" in venice.stopped("interrupt", commander="Rosa", character="Rita")

    venice.play("interrupt", commander="Rosa", character="Rita", force=True)
    assert venice["Rosa"].command == 0


def test_an_action_out_of_sequence_interrupts_an_enemy_for_no_ap_and_then_returns(venice):
    venice.under_way().play("act", deed="move")
    venice.play("interrupt", commander="Bice", character="Bruno")
    assert "Bruno has yet to" in venice.stopped("act", character="Rosa", deed="move")

    venice.play("act", deed="dive")
    assert (venice.board.actor.name, venice["Rosa"].action, venice["Bice"].command) == (
        "Rosa",
        1,
        2,
    )


def test_an_action_out_of_sequence_leaves_that_characters_activation_untouched(venice):
    venice.under_way().play("act", deed="move")
    venice.play("interrupt", commander="Bice", character="Bruno")
    venice.play("attack", target="Rosa", dice=[[2] * 4])

    venice.play("activate", character="Bruno")
    assert (venice["Bruno"].action, venice.game.activation.spent) == (2, 0)


def test_friendly_includes_the_character_that_uses_the_ability(venice):
    venice.under_way().play("act", deed="move")
    venice.play("interrupt", commander="Rosa", character="Rosa")
    venice.play("act", deed="move")
    assert (venice["Rosa"].action, venice.game.activation.spent) == (1, 1)


def test_an_action_out_of_sequence_comes_after_an_action_and_needs_sight(venice):
    order = {"commander": "Bice", "character": "Bruno"}
    assert "after somebody has completed an action" in venice.under_way().stopped(
        "interrupt", **order
    )

    venice.play("act", deed="move")
    assert "line of sight" in venice.stopped("interrupt", **order, in_sight=False)


def test_an_action_out_of_sequence_comes_before_attacks_of_opportunity_and_can_provoke_them(venice):
    venice.under_way().play("act", deed="charge", target="Bice")
    venice.play("interrupt", commander="Bice", character="Bruno")
    venice.play("act", deed="charge", target="Rosa")

    attackers = []
    for target in ("Rosa", "Bice"):
        attackers.append(venice.board.actor.name)
        venice.play("attack", target=target, dice=[[2] * 4])
    assert attackers == ["Bruno", "Rosa"] and venice["Rosa"].action == 1
    assert "before any attack of opportunity" in venice.stopped(
        "interrupt", commander="Remo", character="Rita"
    )


def test_an_interruption_that_kills_the_charger_ends_its_attack_of_opportunity(venice):
    venice.under_way(Rosa={"life": 1}).play("act", deed="charge", target="Bice")
    venice.play("interrupt", commander="Bice", character="Bice")
    venice.play("attack", target="Rosa", dice=[[10, 9, 2, 2]])

    venice.play("end_activation")
    assert venice.turn == "Blues"


def test_a_command_ability_costs_one_command_and_takes_effect_at_once(venice):
    venice.under_way().play("command", ability="Rally")
    assert (venice["Rosa"].command, venice["Rosa"].action, venice.counters("Rosa")) == (
        2,
        2,
        ["Rally"],
    )


def test_only_one_command_ability_is_used_in_an_activation(venice):
    venice.under_way().play("act", deed="move")
    venice.play("command", ability="Shove")
    assert "only one command ability" in venice.stopped("command", ability="Rally")


def test_a_command_ability_is_used_in_the_characters_own_activation(venice):
    assert "own activation" in venice.under_way().stopped("command", character="Bice")


def test_command_abilities_are_those_on_the_characters_sheet(venice):
    assert "was not found among the command abilities" in venice.under_way().stopped(
        "command", ability="Fly", overrulable=False
    )


def test_at_the_start_a_command_point_discards_an_agenda_and_draws_another(venice):
    before = venice.start().hand("Reds")
    venice.play("swap", character="Rosa", agenda=before[1])

    after = venice.hand("Reds")
    assert after[::2] == before[::2] and after[1] not in before and venice["Rosa"].command == 2


def test_an_agenda_is_swapped_once_and_a_character_swaps_once(venice):
    venice.start().play("swap", character="Rosa", agenda=1)
    assert "only once." in venice.stopped("swap", character="Remo", agenda=1)
    assert "swapping an agenda" in venice.stopped("swap", character="Rosa", agenda=2)


def test_no_agenda_is_swapped_once_play_has_begun(venice):
    assert "only at the start of the game" in venice.under_way().stopped("swap", agenda=1)


def test_an_agenda_is_scored_once_for_what_its_card_says_and_may_be_replaced(venice):
    venice.set_up(scenario={"redraw": True, "agendas": 1})
    venice.edit(
        "deck",
        "Agendas",
        cards=[{"title": "Big", "count": 2, "fields": [{"label": "PV", "value": "3"}]}],
    )
    venice.play("start")

    venice.play("score", gang="Reds", agenda=1)
    assert (venice.board.player("Reds").points, venice.hand("Reds")) == (3, ["Big", "Big"])
    assert "scored already" in venice.stopped("score", gang="Reds", agenda=1, overrulable=False)


def test_a_deck_that_is_too_small_is_refused(venice):
    assert "Agendas holds only 6" in venice.set_up(scenario={"agendas": 7}).stopped(
        "start", overrulable=False
    )


@pytest.mark.parametrize("chosen", list(PostFormat))
def test_secret_agendas_reach_no_post_log_or_history_until_scored(venice, gmtool, chosen):
    venice.start(scenario={"secret": True, "redraw": True}).play("swap", character="Rosa", agenda=1)
    venice.play("choose_agenda", gang="Blues", agenda=2, wanted="Plot F")
    scored = venice.hand("Reds")[2]
    venice.play("score", gang="Reds", agenda=3)

    public = (
        venice.play("post", format=chosen).result["post"],
        gmtool("history"),
        gmtool("show game Duel"),
        repr(players_view(venice.board)),
    )
    for text in public:
        assert set(re.findall(r"(?:Plot|Scheme) \w", text)) == {scored}


def test_a_post_tells_what_has_changed_since_the_last_and_keeps_names_as_text(venice):
    venice.set_up().edit("gang", "Blues", name="[b]Blues")
    venice.play("start")
    venice.play("adjust", character="Bice", point="life", by=-3)

    first, second = (venice.play("post").result["post"] for _ in range(2))
    assert "[b]Bice[/b]: Life 10 → 7" in first and "→" not in second
    assert "[b]Blues" not in first

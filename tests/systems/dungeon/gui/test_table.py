"""Playing in the window, by clicks and keys."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from gmtool.core.translation import set_language
from gmtool.gui.look import drawing
from gmtool.systems.dungeon.gui.table.map_items import PITCH
from gmtool.systems.dungeon.rules.heroes import Hero
from gmtool.systems.dungeon.rules.play.morale import captor_of
from gmtool.systems.dungeon.rules.play.moves import Kind, Move
from gmtool.systems.dungeon.rules.simulator.strategy import choose
from gmtool.systems.dungeon.rules.state import Side
from gmtool.systems.dungeon.rules.terms import Score, Trait
from tests.support.dungeon import EAST, ENTRANCE, NORTH, SOUTH, WEST, fight, first_edition, monster


@pytest.fixture
def screen(gm, hill):
    gm.launch()
    if not gm.page.table.isVisible():
        gm.press("Enter")
    gm.inputs = 0
    return gm.page.table


def point_of(view, spot):
    return view.mapFromScene(spot[0] * PITCH, spot[1] * PITCH)


def click_map(gm, spot):
    view = gm.page.table.map
    gm.click(view.viewport(), point_of(view, spot))


def click_offer(gm, move):
    screen = gm.page.table
    while True:
        place, offer = next(
            (n, offer)
            for n, offer in enumerate(screen.play.offers)
            if any(is_like(other, move) for other in offer.moves)
        )
        index = screen.side.moves.list.model().index(place)
        screen.side.moves.list.scrollTo(index)
        gm.click(
            screen.side.moves.list.viewport(), screen.side.moves.list.visualRect(index).center()
        )
        if not offer.is_group:
            return


def is_like(offered, wanted):
    """The strategy leaves out what a move need not say."""
    return (
        all(
            value in ("", (), None) or value == other
            for value, other in zip(wanted, offered, strict=True)
        )
        and offered.target == wanted.target
    )


def until(screen, is_reached):
    while not is_reached(screen.play.table.state):
        screen.play.make(choose(screen.play.table))
        assert screen.play.notice.text() == ""


def to_a_fight(screen, side=Side.PARTY):
    until(screen, lambda state: state.fight and state.fight.turn is side)


def test_a_seeded_game_is_won_by_clicks_and_leads_to_the_next_dungeon(gm, crypt):
    set_up_panel = gm.launch().page.set_up
    gm.click("Dwarf")
    gm.fill(set_up_panel.seed, "81")
    gm.click("Start the game")
    play = gm.page.table.play

    while not play.table.state.phase.is_over:
        move = choose(play.table)
        is_in_view = move.at and gm.page.table.map.viewport().rect().contains(
            point_of(gm.page.table.map, move.at)
        )
        click_map(gm, move.at) if is_in_view else click_offer(gm, move)
        assert play.notice.text() == ""

    assert play.table.state.fights >= 3
    assert gm.page.table.side.end.words.text() == "Out of the dungeon: Dwarf!"
    grown = play.table.active.scores

    gm.click("On to the next dungeon")
    assert (play.table.state.level, play.table.state.turn, play.table.active.scores) == (
        2,
        1,
        grown,
    )


def test_a_solo_game_starts_within_three_inputs_and_a_room_is_placed_in_one(gm, crypt):
    gm.launch().click("Elf")
    gm.click("Start the game")
    assert gm.page.table.isVisible() and gm.inputs == 2

    click_map(gm, EAST)
    assert [room.spot for room in gm.page.table.play.table.state.rooms] == [ENTRANCE, EAST]


def test_all_the_monsters_turns_are_one_input(gm, screen):
    to_a_fight(screen, Side.FOES)
    monsters = [monster.name for monster in screen.play.table.state.monsters]
    gm.press("Enter")

    assert all(f"] {name} → " in screen.log.lines.text() for name in monsters)
    assert screen.play.table.fight.turn is Side.PARTY


def test_legal_sides_are_lit_and_an_illegal_click_says_why(gm, screen):
    assert {spot for spot, item in screen.map.tiles.items() if item.tile.edge} == {
        NORTH,
        EAST,
        SOUTH,
        WEST,
    }

    click_map(gm, (1, 1))
    assert "free side" in screen.play.notice.text()


def test_arrows_lay_and_enter_and_undo_takes_the_room_back(gm, screen):
    gm.press("Left")
    name = screen.map.tiles[WEST].tile.name
    gm.press("Left")
    assert len(screen.map.tiles[WEST].tile.tokens) >= 3

    gm.press("Ctrl+Z", "Ctrl+Z")
    assert screen.map.tiles[WEST].tile.art is None
    gm.press("Down")
    assert screen.map.tiles[SOUTH].tile.name == name


def test_a_hero_who_is_switched_off_stays_behind(gm, screen):
    gm.press("Up")
    gm.click("Pim comes along")
    gm.press("Enter")

    assert [hero.room for hero in screen.play.table.state.heroes] == [1, 1, 0]


def test_in_a_race_the_active_hero_goes_alone_unless_others_ask(gm, crypt):
    gm.launch()
    for name in ("Elf", "Mage", "Race", "Start the game"):
        gm.click(name)
    gm.press("Up")

    play = gm.page.table.play
    assert play.offers[0].moves[0].heroes == (play.table.active.id,)


def test_moves_show_their_chances_and_a_click_on_a_monster_attacks_it(gm, screen):
    to_a_fight(screen)
    actor, last = screen.play.actor, screen.cards.rows[-1]
    assert re.fullmatch(r"hit \d+% · wound \d+%", screen.side.moves.list.rows[0].odds)

    gm.click_row(screen.cards, last.name)
    assert f"{actor.name} → {last.name} · Attack" in screen.log.lines.text()


def test_a_click_on_a_hero_acts_with_them_first_and_a_group_opens_and_closes(gm, screen):
    to_a_fight(screen)
    gm.click_row(screen.party, "Orsolo")
    assert screen.side.moves.prompt.text().endswith("Orsolo")

    gm.click_row(screen.side.moves.list, "More")
    assert screen.side.moves.list.rows[-1].text == "Give up the game"
    gm.press("Esc")
    assert screen.side.moves.list.rows[0].text.startswith("Attack")


def test_a_hero_who_is_cornered_is_told_why_there_is_no_fleeing(gm, screen):
    def is_cornered(state):
        actor = screen.play.actor
        return actor and captor_of(screen.play.table, actor)

    until(screen, is_cornered)
    hero, labels = screen.play.actor, [row.text for row in screen.side.moves.list.rows]
    assert "Flee" not in labels
    click_offer(gm, Move(Kind.FLEE, hero.id))

    assert f"{hero.name} cannot run from" in screen.play.notice.text()
    assert not screen.play.table.creature(hero.id).fled


def test_real_dice_are_asked_for_one_by_one_and_survive_a_restart(gm, screen):
    to_a_fight(screen)
    target = screen.play.table.creature(screen.play.offers[0].moves[0].target)
    gm.press("T", "1")
    assert "Attack" in screen.side.dice.question.text()

    gm.press("2", "Ctrl+Z", "2")
    gm.quit()
    screen = gm.launch().page.table
    assert f"{target.name} · Defence" in screen.side.dice.question.text()

    gm.press("6", "Enter")
    assert f"[6] {target.name} · Defence" in screen.log.lines.text()
    assert screen.play.table.creature(target.id).life == target.life - 1


def test_points_are_corrected_by_hand(gm, screen):
    gm.click_row(screen.party, "Pim")
    gm.fill(screen.side.creature.numbers["life"], "2")
    gm.press("Enter", "Esc")

    assert screen.party.rows[2].points[Score.LIFE] == (2, 3)
    assert screen.side.moves.isVisible() and screen.play.table.state.turn == 1


def test_the_map_is_zoomed_and_dragged_without_making_a_move(gm, screen):
    view, before = screen.map, screen.map.zoom
    gm.press("-")
    assert view.zoom < before

    start = point_of(view, EAST)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for step in (20, 40, 60):
        QTest.mouseMove(view.viewport(), start + QPoint(step, 0))
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=start + QPoint(60, 0))
    assert point_of(view, EAST) == start + QPoint(60, 0) and len(screen.play.table.spots) == 1

    gm.press("0")
    assert view.zoom == before


def test_a_click_on_a_hero_never_picks_a_fight_with_them(gm, screen):
    gm.click_row(screen.side.moves.list, "More")
    gm.click_row(screen.party, "Pim")

    assert screen.play.table.state.fight is None and screen.side.creature.isVisible()


def test_every_hero_is_painted_in_its_own_row(screen):
    party, picture = screen.party, screen.party.viewport().grab().toImage()
    boxes = [party.visualRect(party.model().index(row)) for row in range(len(party.rows))]

    def colours_in(box):
        return {picture.pixel(x, box.top() + y) for x in range(20, 200) for y in range(8, 30)}

    assert len(boxes) > 1 and all(len(colours_in(box)) > 20 for box in boxes)


def test_tab_reaches_the_moves_before_the_log(gm, screen):
    screen.cards.setFocus()
    gm.press("Tab")

    assert screen.side.isAncestorOf(screen.focusWidget())


def test_one_key_fights_on_and_one_undo_takes_it_all_back(gm, screen):
    until(
        screen, lambda state: state.fight and screen.play.actor and screen.play.actor.id == "thief"
    )
    before = repr(screen.play.table.state)
    gm.press("F")
    assert screen.log.lines.text().count("· Attack") > 1

    gm.press("Ctrl+Z")
    assert repr(screen.play.table.state) == before


def test_a_rooms_choice_says_what_it_does_and_is_taken_by_keys(gm, screen):
    helm = next(row for row in screen.side.moves.list.rows if "helm" in row.text)
    assert helm.note == "Free: armour +1."
    gm.press(helm.key, "1")

    assert screen.play.table.active.bonus("armour") == 1
    assert not any("whetstone" in row.text for row in screen.side.moves.list.rows)


def test_the_next_room_shows_its_name_and_its_text_waits_until_it_is_entered(gm, screen):
    card = screen.play.table.next_room
    assert card.name in screen.decks.toolTip()
    gm.press("Up")
    assert card.words not in screen.side.moves.room.text() + screen.map.words_at(NORTH)

    gm.press("Enter")
    assert card.words in screen.map.words_at(NORTH)


def test_the_zoom_buttons_cover_none_of_the_map(gm, screen):
    view, before = screen.map, screen.map.zoom
    for name in ("Zoom in", "Zoom out", "Fit the map"):
        button = gm.button(name)
        corner = view.mapFromGlobal(button.mapToGlobal(QPoint()))
        assert not view.rect().intersects(button.rect().translated(corner))

    gm.click("Zoom out")
    assert view.zoom < before


def test_the_map_fills_its_space(screen):
    view = screen.map

    assert 3 * PITCH * view.zoom > 0.85 * min(view.width(), view.height())


def test_the_new_cards_are_offered_to_a_campaign_of_the_first_release(gm, database):
    with first_edition(database) as old:
        for campaign in old.workspace.campaigns.all():
            if campaign.rule_set != "dungeon":
                old.workspace.campaigns.delete(campaign.id)
    offer = gm.launch().page.set_up.new_cards
    assert "New cards for: Dungeon rooms, Dungeon events" in offer.text()

    gm.click("Take the new cards")
    assert offer.text() == ""
    gm.press("Ctrl+Z")
    assert gm.window.campaign.view().find(Hero, "Aldara").edition == 1


def test_a_draft_is_saved_only_while_it_holds_a_choice(gm, screen):
    def saved():
        return screen.play.campaign.recall(f"draft {screen.play.id}", {})

    gm.press("2")
    assert saved()["group"] == 1

    gm.press("1")
    assert saved() == {}


def test_the_list_of_keys_names_them_in_spanish(gm, hill):
    set_language("es")
    gm.launch()
    if not gm.page.table.isVisible():
        gm.press("Enter")
    gm.press("?")
    assert {"Intro", "Mayús+← ↑ → ↓"} <= gm.page.table.side.keys.keys.keys()


@pytest.mark.parametrize("count", [6, 9])
def test_a_crowd_of_monsters_shows_every_name_and_trait_whole(gm, hill, monkeypatch, count):
    set_language("es")
    screen = gm.launch().page.table
    if not screen.isVisible():
        gm.press("Enter")
    traits = (Trait.UNDEAD, Trait.FEARLESS, Trait.SWEEP)
    crowd = [monster("Araña de las cavernas", "32232", *traits, damage=2)] * count
    monkeypatch.setattr(screen.play, "table", fight("warrior", *crowd).table)
    screen.cards.refresh()
    gm.settle()

    written, draw_text = [], drawing.draw_text

    def noting(painter, box, text, style, *more):
        written.append(text)
        assert drawing.text_width(text, style) <= box.width()
        assert box.bottom() <= screen.cards.viewport().height()
        return draw_text(painter, box, text, style, *more)

    monkeypatch.setattr(drawing, "draw_text", noting)
    screen.cards.grab()
    assert screen.cards.rows[0].state in " ".join(written)

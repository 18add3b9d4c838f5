"""The sample campaign, in the language of whoever asks for it."""

from typing import Any

from gmtool.core.game_data import sample_data
from gmtool.core.records import Campaign, Place
from gmtool.core.system import Sample
from gmtool.core.translation import tr
from gmtool.decks.cards import Card, CardField
from gmtool.decks.decks import Deck, Feed
from gmtool.systems.carnevale.rules.entries import Equipment, SpellEntry
from gmtool.systems.carnevale.rules.games import Game, Player
from gmtool.systems.carnevale.rules.gangs import Gang, Member
from gmtool.systems.carnevale.rules.options import Options
from gmtool.systems.carnevale.rules.profiles import Profile
from gmtool.systems.carnevale.rules.terms import word


def fog_season() -> Sample:
    data = sample_data("carnevale")
    profiles = {key: Profile(**row) for key, row in data["profile"].items()}
    spells = {key: SpellEntry(**row) for key, row in data["spell"].items()}
    equipment = {key: Equipment(**row) for key, row in data["equipment"].items()}

    def member(row: dict[str, Any]) -> Member:
        learnt = tuple(spells[key].learnt() for key in row.get("spells", ()))
        return Member(profile=profiles[row["profile"]], spells=learnt)

    gangs = [
        Gang(
            name=row["name"],
            members=tuple(map(member, row["members"])),
            equipment=tuple(equipment[key].bought() for key in row["equipment"]),
        )
        for row in data["gang"]
    ]
    agendas = agenda_deck()
    cards = Deck(**data["gang_cards"], feed=Feed(source="gang"))
    seats = tuple(Player(id=gang.id, name=gang.name) for gang in gangs)
    game = Game(**data["game"], deck=agendas.id, players=seats)

    campaign = Campaign(**data["campaign"], options=Options().model_dump(mode="json"))
    entries = (*profiles.values(), *spells.values(), *equipment.values())
    return Sample(campaign, (*entries, *gangs, agendas, cards, game), Place.of(game))


def _agenda(row: dict[str, Any]) -> Card:
    worth = CardField(label=str(word("victory_points")), value=str(row.get("points", 1)))
    return Card(
        title=row["title"], type=tr("Agenda"), text=row["text"], icon=row["icon"], fields=(worth,)
    )


def agenda_deck() -> Deck:
    data = sample_data("carnevale")
    return Deck(**data["deck"], cards=tuple(map(_agenda, data["agenda"])))


SAMPLES = (fog_season,)

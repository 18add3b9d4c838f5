"""What game sessions and the overview need to know of the dungeon."""

from collections.abc import Collection

from gmtool.core.actions import Outcome, View
from gmtool.core.messages import Argument, msg, series
from gmtool.core.records import Entry, Place
from gmtool.core.refusals import Refused
from gmtool.core.roller import Roller
from gmtool.core.translation import later
from gmtool.notes.prep import Account, MemberStatus, Prep
from gmtool.systems.dungeon.rules.classes import class_card
from gmtool.systems.dungeon.rules.games import Game
from gmtool.systems.dungeon.rules.heroes import MOST_XP, Hero, living_heroes
from gmtool.systems.dungeon.rules.options import options_of
from gmtool.systems.dungeon.rules.state import Phase
from gmtool.systems.dungeon.wording import class_and_level, conditions, status


def _under_way(entry: Entry) -> Argument | None:
    phase = Phase(entry.summary["phase"])
    return None if phase.is_over else status(phase, entry.summary["turn"])


def _account(view: View, game: Game, actions: Collection[str]) -> Account:
    state = game.state
    heroes = (
        msg(
            "**{name}**: {what}",
            name=hero.name,
            what=series((*conditions(hero), msg("{xp} XP", xp=hero.xp))),
        )
        for hero in state.heroes
    )
    told = [status(state.phase, state.turn), *heroes]
    return Account(told, told, game.name)


def _party(view: View) -> list[MemberStatus]:
    options = options_of(view.campaign)

    def detail(hero: Hero) -> Argument:
        return series(
            (
                class_and_level(hero.hero_class, hero.scores.level(options)),
                msg("{xp} XP", xp=hero.xp),
            ),
            " · ",
        )

    return [
        MemberStatus(Place.of(hero), hero.name, class_card(hero.hero_class).icon, detail(hero))
        for hero in living_heroes(view)
    ]


def _award(view: View, amount: int, reason: str, roller: Roller) -> Outcome:
    heroes = living_heroes(view)
    if not heroes:
        raise Refused(msg("Nobody is present to be given XP."))

    label = msg("{xp} XP to {names}", xp=amount, names=series(hero.name for hero in heroes))
    awarded = tuple(hero.but(xp=min(hero.xp + amount, MOST_XP)) for hero in heroes)
    return Outcome(label, put=awarded, log=(msg("**{award}**", award=label),))


PREP = Prep(
    fights=Game,
    under_way=_under_way,
    account=_account,
    party=_party,
    party_title=later("Heroes"),
    award=_award,
)

"""The Force powers and signature abilities in a character's ledger."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.careers import Spot
from gmtool.systems.narrative.rules.characters.characters import Character
from gmtool.systems.narrative.rules.characters.ledger import BASIC_POWER, Line
from gmtool.systems.narrative.rules.characters.powers.power_trees import PowerTree, Upgrade


class OwnedUpgrade(NamedTuple):
    """An upgrade, and how many boxes of it were bought."""

    name: str
    key: str
    text: str
    times: int
    is_basic: bool

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.times}" if self.times > 1 else self.name


@dataclass(frozen=True)
class OwnedPower:
    """All that a character has bought of one power."""

    name: str
    key: str
    lines: tuple[Line, ...] = ()

    @property
    def hangs_from(self) -> str:
        """The `ref` of the specialization that a signature ability was attached to, if known."""
        return next((line.hangs_from for line in self.lines if line.hangs_from), "")

    @property
    def upgrades(self) -> list[OwnedUpgrade]:
        """Its purchases with the repeats gathered: the basic power, and then the rest by name."""
        repeats: dict[object, list[Line]] = defaultdict(list)
        for line in self.lines:
            repeats[line.key or (line.name, line.text)].append(line)

        gathered = (
            OwnedUpgrade(last.name, last.key, last.text, 1 + len(earlier), last.spot == BASIC_POWER)
            for *earlier, last in repeats.values()
        )
        return sorted(gathered, key=lambda upgrade: (not upgrade.is_basic, slug(upgrade.name)))

    def is_called(self, key: str, name: str) -> bool:
        return key == self.key != "" or slug(name) == slug(self.name)

    def placed_in(self, tree: PowerTree) -> dict[Spot, Line]:
        """The line that bought each box of a tree.

        The tree may have been edited or replaced since. A purchase that no longer matches its own
        place takes the highest free box of that upgrade, and may be left with none.
        """
        matches: tuple[Callable[[Line, Upgrade], bool], ...] = (
            lambda line, box: line.spot == box.spot and _is_of(line, box),
            _is_of,
            lambda line, box: line.spot == box.spot and not line.key,
        )
        placed: dict[Spot, Line] = {}
        for match in matches:
            done = {line.id for line in placed.values()}
            for line in (line for line in self.lines if line.id not in done):
                found = (spot for spot, box in tree.boxes.items() if match(line, box))
                if spot := next((spot for spot in found if spot not in placed), None):
                    placed[spot] = line
        return placed


def owned_powers(character: Character) -> list[OwnedPower]:
    return powers_in(character.lines)


def powers_in(lines: Iterable[Line]) -> list[OwnedPower]:
    """The powers of a ledger, by name. One that was bought in two languages is still one."""
    powers: list[OwnedPower] = []
    for line in lines:
        if line.power is None:
            continue

        key, name = line.power.key, line.power.name
        earlier = next((power for power in powers if power.is_called(key, name)), None)
        if earlier:
            powers.remove(earlier)
            key = key or earlier.key
        powers.append(OwnedPower(name, key, (*(earlier.lines if earlier else ()), line)))
    return sorted(powers, key=lambda power: slug(power.name))


def owned_power(character: Character, key: str, name: str) -> OwnedPower:
    """What a character has of one power, which may be nothing."""
    found = (power for power in owned_powers(character) if power.is_called(key, name))
    return next(found, OwnedPower(name, key))


def _is_of(line: Line, box: Upgrade) -> bool:
    return line.key == box.key if line.key and box.key else slug(line.name) == slug(box.name)

"""Changes to a power's tree. None lets two boxes overlap."""

from gmtool.core.names import slug
from gmtool.systems.narrative.rules.characters.careers import COLUMNS, Spot
from gmtool.systems.narrative.rules.characters.powers.power_trees import (
    MOST_ROWS,
    PowerTree,
    Upgrade,
    fits,
    squares,
)

_BASIC_COST, _COST_A_ROW = 10, 5


def with_box(tree: PowerTree, spot: Spot, box: Upgrade | None) -> PowerTree:
    boxes = {other: held for other, held in tree.boxes.items() if other != spot}
    return PowerTree(dict(sorted((boxes | ({spot: box} if box else {})).items())))


def named(tree: PowerTree, spot: Spot, name: str) -> PowerTree:
    """Names a box, or makes one on a free square.

    A box with a key is renamed with its other ranks. Any other becomes a rank of its namesake.
    """
    box = tree.boxes.get(spot)
    if box and box.key:
        return _with_ranks(tree, box, name=name)
    if box is None:
        tree = _with_a_new_box(tree, spot, name)

    others = (other for place, other in tree.boxes.items() if place != spot)
    namesake = next((other for other in others if slug(other.name) == slug(name)), None)
    box = tree.boxes[spot].but(name=name)
    if namesake:
        box = box.but(name=namesake.name, key=namesake.key, text=box.text or namesake.text)
    return with_box(tree, spot, box)


def reworded(tree: PowerTree, spot: Spot, text: str) -> PowerTree:
    return _with_ranks(tree, tree.boxes[spot], text=text)


def widened(tree: PowerTree, spot: Spot, span: int) -> PowerTree:
    """Gives a box a width, as far as there is room."""
    box, taken = tree.boxes[spot], with_box(tree, spot, None).covering
    span = max(width for width in range(1, span + 1) if fits(squares(spot, width), taken))
    down = tuple(column for column in box.down if column < spot[1] + span)
    return with_box(tree, spot, box.but(span=span, down=down))


def moved(tree: PowerTree, spot: Spot, step: Spot) -> tuple[PowerTree, Spot]:
    """Moves a box to the next place in that direction where it fits, if there is one."""
    box, rest = tree.boxes[spot], with_box(tree, spot, None)
    ahead = ((spot[0] + far * step[0], spot[1] + far * step[1]) for far in range(1, MOST_ROWS))
    place = next((place for place in ahead if fits(squares(place, box.span), rest.covering)), spot)

    own = range(spot[1], spot[1] + box.span)
    down = tuple(column + place[1] - spot[1] for column in box.down if column in own)
    return with_box(rest, place, box.but(spot=place, down=down)), place


def _with_ranks(tree: PowerTree, box: Upgrade, **words: str) -> PowerTree:
    """Changes the words of a box, and of the other ranks of its upgrade."""

    def is_a_rank(other: Upgrade) -> bool:
        return (other.key, other.name, other.text) == (box.key, box.name, box.text)

    return PowerTree(
        {
            spot: other.but(**words) if is_a_rank(other) else other
            for spot, other in tree.boxes.items()
        }
    )


def _with_a_new_box(tree: PowerTree, spot: Spot, name: str) -> PowerTree:
    """The first box fills its row. A later one is linked to the box above, in a tree with links."""
    row, column = spot
    above = tree.covering.get((row - 1, column))
    if above and (tree.links or len(tree.boxes) == 1):
        box = tree.boxes[above]
        tree = with_box(tree, above, box.but(down=tuple(sorted({*box.down, column}))))

    span = 1 if tree.boxes else COLUMNS - column
    cost = _COST_A_ROW * row or _BASIC_COST
    return with_box(tree, spot, Upgrade(name=name, cost=cost, spot=spot, span=span))

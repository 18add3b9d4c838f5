"""Recognises what was given to a character here, once its player has added it to the file too."""

from typing import TypeVar

from gmtool.core.names import fold
from gmtool.systems.narrative.rules.characters.goods.equipment import Item
from gmtool.systems.narrative.rules.profiles.attachments import Attachment
from gmtool.systems.narrative.rules.profiles.weapons import Carry, Weapon

G = TypeVar("G", Weapon, Item)

_FIGURES = ("damage", "adds_brawn", "critical", "is_armour", "soak", "defence", "rules")


def is_the_same(given: G, filed: G) -> bool:
    """Whether they share a name, and the file's piece has every figure that the given one has."""
    if not given.count or fold(given.name) != fold(filed.name):
        return False

    figures = ((getattr(given, name, None), getattr(filed, name, None)) for name in _FIGURES)
    has_the_figures = all(not own or own == other for own, other in figures)
    return has_the_figures and set(given.qualities) <= set(filed.qualities)


def as_filed(given: G, filed: G) -> G:
    """The file's new piece, with the text, the place and the attachments that it was given here."""
    added: list[Attachment] = [
        held for held in filed.attachments if not any(map(held.is_called, given.attachments))
    ]
    return _with_text(filed, _text(given) or _text(filed)).but(
        count=max(given.count, filed.count),
        carry=given.carry if filed.carry is Carry.CARRIED else filed.carry,
        attachments=(*given.attachments, *added),
    )


def stacked(given: G, filed: G, gained: int) -> tuple[G, G]:
    """Moves given pieces into the file's stack, in place of as many as that has `gained`."""
    texts = dict.fromkeys(filter(None, (_text(filed), _text(given))))
    return given.but(count=max(0, given.count - gained)), _with_text(filed, "\n\n".join(texts))


def _text(piece: G) -> str:
    return piece.notes if isinstance(piece, Weapon) else piece.text


def _with_text(piece: G, text: str) -> G:
    return piece.but(notes=text) if isinstance(piece, Weapon) else piece.but(text=text)

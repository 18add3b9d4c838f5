"""Our own dice and symbols. Shape and mark tell them apart, so colour is never needed.

Good dice are plain and bad dice carry a bar. Twelve sides are a pentagon, eight a diamond, and six
a square.
"""

from functools import cache

from gmtool.core.art.glyphs import INK, Glyph, Shape, circle, ring, square
from gmtool.systems.narrative.rules.dice.dice import FACES, Die, Face
from gmtool.systems.narrative.rules.dice.notation import LETTERS

_DARK, _LIGHT = "#17181c", "#ffffff"

_PENTAGON = ring(5, 0.5, centre=(0.5, 0.545))
_DIAMOND = ((0.5, 0.02), (0.94, 0.5), (0.5, 0.98), (0.06, 0.5))

# Outline, fill, edge, and the colour of what is printed on it.
_DICE = {
    Die.PROFICIENCY: (_PENTAGON, "#f4c430", "#8a6a08", _DARK),
    Die.ABILITY: (_DIAMOND, "#52b35e", "#256b30", _DARK),
    Die.BOOST: (square(0.12), "#8fd1ee", "#3a7d9b", _DARK),
    Die.CHALLENGE: (_PENTAGON, "#cf3a32", "#8a1f19", _LIGHT),
    Die.DIFFICULTY: (_DIAMOND, "#7d54c6", "#4f2f8c", _LIGHT),
    Die.SETBACK: (square(0.12), "#17181c", "#8b8e99", _LIGHT),
    Die.FORCE: (_PENTAGON, "#f7f7f4", "#6d707a", _DARK),
}

_STAR = Shape(ring(8, 0.48, 0.165), fill=INK)
_CROSS = tuple(
    Shape(line, stroke=INK, width=0.17, closed=False)
    for line in (((0.22, 0.22), (0.78, 0.78)), ((0.78, 0.22), (0.22, 0.78)))
)
_RING = Shape(circle(0.44), stroke=INK, width=0.08)
_PIP = Shape(circle(0.3), stroke=INK, width=0.1)

_SYMBOLS = {
    "success": ("✦", (_STAR,)),
    "advantage": ("▲", (Shape(((0.5, 0.1), (0.9, 0.86), (0.5, 0.64), (0.1, 0.86)), fill=INK),)),
    "triumph": ("⊕", (_RING, _STAR.placed(0.5, 0.5, 0.7))),
    "failure": ("✕", _CROSS),
    "threat": (
        "▽",
        (Shape(((0.5, 0.86), (0.86, 0.18), (0.5, 0.36), (0.14, 0.18)), stroke=INK, width=0.1),),
    ),
    "despair": ("⊗", (_RING, *(line.placed(0.5, 0.5, 0.58) for line in _CROSS))),
    "light": ("○", (Shape(circle(0.3), fill="#ffffff"), _PIP)),
    "dark": ("●", (Shape(circle(0.3), fill="#000000"), _PIP)),
    "pip": ("◐", (_PIP, Shape(circle(0.3)[24:] + circle(0.3)[:1], fill=INK))),
}


# Unlike the Force's pips, these take the colour of the text.
_COUNTERS = {
    "counter": ("●", (Shape(circle(0.3), fill=INK), _PIP)),
    "empty-counter": ("○", (_PIP,)),
}

TOKENS = (*(die.value for die in Die), *_SYMBOLS)


def face_name(face: Face) -> str:
    return f"{face.die}-{face.number}"


def _body(die: Die) -> Shape:
    outline, fill, edge, _ = _DICE[die]
    return Shape(outline, fill=fill, stroke=edge, width=0.035)


def _middle(die: Die) -> float:
    return 0.56 if _DICE[die][0] is _PENTAGON else 0.5


def _die(die: Die) -> Glyph:
    _, fill, _, ink = _DICE[die]
    middle = _middle(die)

    marks: tuple[Shape, ...] = ()
    if ink == _LIGHT:
        marks = (Shape(((0.35, middle), (0.65, middle)), stroke=ink, width=0.12, closed=False),)
    elif die is Die.FORCE:
        marks = (_PIP.placed(0.5, middle, 0.55).inked(ink),)

    colour = "#8b8e99" if die is Die.SETBACK else fill
    return Glyph((_body(die), *marks), LETTERS[die], colour)


def _face(face: Face) -> Glyph:
    names, middle = face.symbols.names(), _middle(face.die)
    spots = [(0.5, 0.44)] if len(names) == 1 else [(0.345, 0.31), (0.655, 0.31)]
    marks = [
        shape.placed(x, middle, size).inked(_DICE[face.die][3])
        for name, (x, size) in zip(names, spots, strict=False)
        for shape in _SYMBOLS[name][1]
    ]
    letters = "".join(_SYMBOLS[name][0] for name in names) or "·"
    return Glyph((_body(face.die), *marks), f"[{letters}]", _die(face.die).colour)


def _upgrade(die: Die, *, up: bool) -> Glyph:
    """A die with an arrow on it."""
    tip, tail = (0.33, 0.76) if up else (0.78, 0.35)
    barb = tip + (0.19 if up else -0.19)
    lines = (((0.5, tail), (0.5, tip)), ((0.32, barb), (0.5, tip), (0.68, barb)))
    arrow = (Shape(line, stroke=_DICE[die][3], width=0.1, closed=False) for line in lines)
    return Glyph((_body(die), *arrow), "↑" if up else "↓", _DICE[die][1])


@cache
def _all() -> dict[str, Glyph]:
    faces = (Face(die, number + 1) for die in Die for number in range(len(FACES[die])))
    return {
        **{die.value: _die(die) for die in Die},
        **{
            name: Glyph(shapes, letter) for name, (letter, shapes) in (_SYMBOLS | _COUNTERS).items()
        },
        **{face_name(face): _face(face) for face in faces},
        "upgrade": _upgrade(Die.PROFICIENCY, up=True),
        "downgrade": _upgrade(Die.PROFICIENCY, up=False),
        "upgrade-difficulty": _upgrade(Die.CHALLENGE, up=True),
        "downgrade-difficulty": _upgrade(Die.CHALLENGE, up=False),
    }


def glyph(name: str) -> Glyph | None:
    return _all().get(name)

"""Keys that lead through every screen of each sample campaign, one tuple to a screen."""

_NARRATIVE = [
    ("Ctrl+1",),
    ("Ctrl+E",),
    ("Esc", "Ctrl+2"),
    ("Ctrl+E",),
    ("Esc", "Ctrl+3"),
    ("Enter",),
    ("L",),
    ("Esc", "N", "R"),
    ("D",),
    ("Esc", "I"),
    ("Ctrl+Z", "K"),
    ("O",),
    ("Esc", "F"),
    ("?",),
    ("A",),
    ("Ctrl+4",),
    ("Ctrl+5",),
    ("Ctrl+6",),
    *[("Ctrl+E",), ("Esc", "Ctrl+Tab")] * 7,
    ("Ctrl+7",),
    ("Ctrl+E",),
    ("Esc", "Down"),
    ("Ctrl+T",),
    ("Ctrl+T", "D", "P"),
    ("Ctrl+P",),
    *[("Down",)] * 5,
    ("Home",),
    ("Ctrl+9",),
    ("Ctrl+1",),
    *[("Ctrl+Tab",)] * 6,
    ("Ctrl+T", "Ctrl+G"),
    ("Esc", "Ctrl+B"),
    ("Enter",),
    ("Enter",),
    ("Enter",),
    *[("Ctrl+Tab",)] * 8,
]


_CARNEVALE = [
    ("Ctrl+1",),
    ("Enter",),
    ("N",),
    ("N",),
    ("A", "Right"),
    ("R",),
    ("R",),
    ("Enter", "X"),
    ("K",),
    ("I",),
    ("S",),
    ("F",),
    ("?",),
    ("Esc", "Z", "Shift+D"),
    ("Esc", "D"),
    ("Esc", "Shift+F"),
    ("Esc", "Y"),
    ("Shift+S",),
    ("Ctrl+E",),
    ("N",),
    *[screen for page in "2345" for screen in ((f"Ctrl+{page}",), ("Ctrl+E",))],
    ("Ctrl+6", "R"),
    ("Ctrl+9",),
]


_SHARED = [("F1",), ("Ctrl+0",), ("Ctrl+J",), ("Down",), ("Ctrl+E",), ("Esc", "Ctrl+N")]
_DUNGEON = [
    ("Ctrl+1",),
    *[("Enter",)] * 12,
    ("T", "Enter"),
    ("Enter",),
    ("D",),
    ("?",),
    ("Alt+Left",),
    ("Ctrl+2",),
    ("Ctrl+E",),
    *[(f"Ctrl+{page}",) for page in "3457"],
]


TOURS = {
    "narrative": [*_NARRATIVE, *_SHARED],
    "carnevale": [*_CARNEVALE, *_SHARED],
    "dungeon": [*_DUNGEON, *_SHARED],
}

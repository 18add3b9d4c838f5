"""The colours of the two themes, for the window and for the players’ pages."""

from typing import NamedTuple


class Theme(NamedTuple):
    """The colours of a theme.

    `text`, `muted` and the four signal colours after them are readable on the first four, which are
    the backgrounds.
    """

    window: str
    sidebar: str
    panel: str
    raised: str
    text: str
    muted: str
    accent_text: str
    danger: str
    calm: str
    good: str
    border: str
    track: str
    chosen: str
    on_chosen: str
    accent: str
    on_accent: str


DARK = Theme(
    window="#17181d",
    sidebar="#121317",
    panel="#1f2027",
    raised="#2c2e39",
    text="#ececf0",
    muted="#a3a6b4",
    accent_text="#f2b950",
    danger="#f47c73",
    calm="#6db6f2",
    good="#62c274",
    border="#41444f",
    track="#3d404d",
    chosen="#50556b",
    on_chosen="#ffffff",
    accent="#f2b950",
    on_accent="#1b1505",
)
LIGHT = Theme(
    window="#f4f2ed",
    sidebar="#eae7e0",
    panel="#ffffff",
    raised="#e6e3db",
    text="#1d1e23",
    muted="#575a64",
    accent_text="#7d4f00",
    danger="#ab241c",
    calm="#175b9c",
    good="#1b682c",
    border="#c5c1b6",
    track="#d3cfc5",
    chosen="#454a5c",
    on_chosen="#ffffff",
    accent="#f0b445",
    on_accent="#1b1505",
)

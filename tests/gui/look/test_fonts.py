"""Windows and macOS have fonts of their own for some widgets, which the theme must replace."""

from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QListView, QMenu, QToolTip

from gmtool.gui.look.theme import Type


def test_menus_lists_and_tooltips_get_the_themes_font(gm, monkeypatch):
    window = gm.launch().window
    set_style_sheet = QApplication.setStyleSheet

    def as_on_windows(application, sheet):
        set_style_sheet(application, sheet)
        for kind in ("QMenu", "QListView", "QTipLabel"):
            QApplication.setFont(QFont("Segoe UI"), kind)

    monkeypatch.setattr(QApplication, "setStyleSheet", as_on_windows)
    window.choose("theme", "light")
    window.choose("theme", "dark")
    fonts = (QMenu(window).font(), QListView(window).font(), QToolTip.font())

    assert {font.family() for font in fonts} == {Type.BODY.font.family()}

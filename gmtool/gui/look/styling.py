"""Applies the theme and the language to Qt's own widgets."""

from string import Template

from PySide6.QtCore import QLibraryInfo, Qt, QTranslator
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from gmtool.core.art.colours import Theme
from gmtool.core.paths import bundled
from gmtool.core.translation import LANGUAGES, language, set_language, system_language, tr
from gmtool.gui.look import theme
from gmtool.gui.look.theme import Type


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def theme_choices() -> dict[str, str]:
    return {"system": tr("As the system"), "dark": tr("Dark"), "light": tr("Light")}


def language_choices() -> dict[str, str]:
    return {"": tr("As the system"), **LANGUAGES}


def choose_language(choice: str) -> None:
    """Sets the language, or the system's if `choice` is empty."""
    set_language(choice or system_language())


def apply_language() -> None:
    """Gives Qt's own dialogs and key names the current language."""
    application = _application()
    translator = application.findChild(QTranslator) or QTranslator(application)
    application.removeTranslator(translator)

    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language() != "en" and translator.load(f"qtbase_{language()}", folder):
        application.installTranslator(translator)


def apply_theme(choice: str) -> None:
    """Applies the `dark`, `light` or `system` theme.

    A system with no preference gets the dark one.
    """
    application = _application()
    system_is_light = application.styleHints().colorScheme() == Qt.ColorScheme.Light
    light = choice == "light" or (choice == "system" and system_is_light)
    if application.property("light") == light:
        return

    if application.property("light") is None:
        theme.load_fonts()
        application.setStyle("Fusion")

    application.setProperty("light", light)
    application.setPalette(_palette(theme.current()))
    application.setStyleSheet(_style_sheet(theme.current()))
    # Last, since a new style brings back the system's own fonts for menus, lists and tooltips.
    application.setFont(Type.BODY.font)


def _style_sheet(colours: Theme) -> str:
    template = Template(bundled("resources", "theme.qss").read_text(encoding="utf-8"))
    icons = bundled("resources", "icons").as_posix()
    return template.substitute(colours._asdict(), icons=icons, radius=theme.RADIUS)


def _palette(colours: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.raised), QColor(colours.window))
    for colour, roles in (
        (colours.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (colours.panel, (role.Base, role.AlternateBase, role.ToolTipBase)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent)),
        (colours.on_accent, (role.HighlightedText,)),
        (colours.calm, (role.Link, role.LinkVisited)),
        (colours.track, (role.Dark,)),
    ):
        for part in roles:
            palette.setColor(part, QColor(colour))
    return palette

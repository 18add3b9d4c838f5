"""What every screen must be: readable, unclipped, named, and safe with a user's text."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLabel,
    QListView,
    QScrollArea,
    QTableView,
    QWidget,
)

from gmtool.core.translation import set_language
from gmtool.gui.look import theme
from gmtool.gui.widgets.fields import Choice, LineField, NumberField, TextField
from tests.support.table import run_sql
from tests.support.tours import TOURS


def luminance(colour):
    channels = QColor(colour).getRgbF()[:3]
    linear = [
        channel / 12.92 if channel <= 0.04045 else ((channel + 0.055) / 1.055) ** 2.4
        for channel in channels
    ]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colours", [theme.DARK, theme.LIGHT], ids=["dark", "light"])
def test_text_has_a_contrast_of_four_and_a_half_on_every_surface(colours):
    inks = ("text", "muted", "accent_text", "danger", "calm", "good")
    pairs = [(ink, surface) for ink in inks for surface in ("window", "sidebar", "panel", "raised")]

    for pair in (*pairs, ("on_accent", "accent"), ("on_chosen", "chosen")):
        dark, light = sorted(luminance(getattr(colours, name)) for name in pair)
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair


def screens(gm):
    for keys in TOURS[gm.window.campaign.system.id]:
        gm.press(*keys)
        gm.settle()
        yield [widget for widget in gm.window.findChildren(QWidget) if widget.isVisible()]


@pytest.mark.parametrize(
    ("language", "rule_set"),
    [
        ("en", "genesys"),
        ("es", "genesys"),
        ("es", "star-wars"),
        ("en", "carnevale"),
        ("es", "carnevale"),
        ("en", "dungeon"),
        ("es", "dungeon"),
    ],
)
def test_every_screen_fits_a_small_laptop_unclipped_with_named_controls(
    gm, workspace, language, rule_set
):
    set_language(language)
    workspace.campaigns.add_samples(workspace.systems.of(rule_set).id)
    run_sql(workspace.path, "UPDATE campaign SET system = ? WHERE NOT is_library", rule_set)

    testers = {}
    for widgets in screens(gm.launch()):
        check_names_markup_and_models(widgets, testers)
        needed = gm.window.minimumSizeHint()
        assert needed.width() <= 1366 and needed.height() <= 700
        shown = {widget for widget in QApplication.topLevelWidgets() if widget.isVisible()}
        assert shown == {gm.window, QApplication.activeModalWidget() or gm.window}

        labels = [
            widget for widget in widgets if isinstance(widget, QLabel) and not widget.wordWrap()
        ]
        assert [label.text() for label in labels if label.width() < label.sizeHint().width()] == []
        scrollers = [widget for widget in widgets if isinstance(widget, QScrollArea)]
        assert all(
            scroller.widget().width() <= scroller.viewport().width() for scroller in scrollers
        )

    assert len(testers) >= 5


def check_names_markup_and_models(widgets, testers):
    # A complaint from a tester is a Qt warning, which fails the test.
    models = {widget.model() for widget in widgets if isinstance(widget, QListView | QTableView)}
    for model in models - testers.keys():
        testers[model] = QAbstractItemModelTester(
            model, QAbstractItemModelTester.FailureReportingMode.Warning
        )

    controls = [
        widget
        for widget in widgets
        if isinstance(widget, Choice | LineField | NumberField | TextField | QListView)
    ]
    buttons = [
        widget
        for widget in widgets
        if isinstance(widget, QAbstractButton) and not isinstance(widget.parent(), LineField)
    ]

    assert [control for control in controls if not control.accessibleName()] == []
    assert [button for button in buttons if not (button.accessibleName() or button.text())] == []
    assert {widget.textFormat() for widget in widgets if isinstance(widget, QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_the_wheel_changes_no_field(gm, sample):
    gm.launch().press("Ctrl+E")
    soak = gm.page.detail.body.content.numbers["soak"]
    wheel = QWheelEvent(
        QPointF(5, 5),
        QPointF(),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(soak, wheel)

    assert soak.value() == 3


def test_the_theme_can_be_changed(gm, sample):
    gm.launch().menu("View", "Theme", "Light")
    assert gm.window.grab().toImage().pixelColor(90, 500).name() == theme.LIGHT.sidebar

    gm.menu("View", "Theme", "Dark")
    assert gm.window.grab().toImage().pixelColor(90, 500).name() == theme.DARK.sidebar

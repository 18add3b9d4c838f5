"""Drives the window by keys and clicks, and counts the inputs."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMenu
from shiboken6 import isValid

from gmtool.core.roller import RandomRoller
from gmtool.gui.open_campaign import TYPING_PAUSE_MILLISECONDS
from gmtool.gui.preferences import Preferences
from gmtool.gui.shell.window import Window
from gmtool.systems import installed
from gmtool.workspace.workspace import Workspace


class GameMaster:
    def __init__(self, qtbot, database):
        self.qtbot, self.database = qtbot, database
        self.window = None
        self.inputs = 0
        self.starts_forecasts = False

    def launch(self, roller=None):
        workspace = Workspace(self.database, installed())
        self.window = Window(workspace, Preferences(self.database), roller or RandomRoller(1))
        self.window.show()
        self.window.resize(1366, 768)
        self.settle()
        self.inputs = 0
        return self

    def quit(self):
        if self.window is not None:
            window, self.window = self.window, None
            assert window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            window.workspace.close()

    @property
    def page(self):
        return self.window.campaign_view.page

    @property
    def front(self):
        """The window that has the keyboard."""
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if self.window.isVisible() and not isinstance(self.front, QMenu):
            self.front.activateWindow()
        QApplication.processEvents()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())
            self._count()

    def type(self, text):
        for letter in text:
            if letter.isascii():
                QTest.keyClicks(self._focused(), letter)
            else:
                action = QTest.KeyAction.Click
                QTest.sendKeyEvent(
                    action,
                    self._focused(),
                    Qt.Key.Key_unknown,
                    letter,
                    Qt.KeyboardModifier.NoModifier,
                )
        self._count()

    def fill(self, field, text):
        """Replaces what a field holds."""
        field.setFocus()
        field.selectAll()
        self.type(text) if text else self.press("Backspace")

    def click(self, target, at=None, button=Qt.MouseButton.LeftButton):
        """Clicks a widget, or the visible button that has this name."""
        widget = self.button(target) if isinstance(target, str) else target
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(
            widget, button, pos=at or QPoint(min(8, widget.width() // 2), widget.height() // 2)
        )
        self._count()

    def button(self, name):
        buttons = self.front.findChildren(QAbstractButton)
        names = (
            (button, (button.accessibleName(), button.text()))
            for button in buttons
            if button.isVisible()
        )
        return next(widget for widget, known in names if name in known)

    def click_row(self, view, text):
        model = view.model()
        index = next(
            index for index in map(model.index, range(model.rowCount())) if index.data() == text
        )
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def choose(self, combo, text):
        """Opens a drop-down list, and picks from it with the arrow keys."""
        self.click(combo) if not combo.isEditable() else combo.showPopup()
        QTest.keyClick(combo.view(), Qt.Key.Key_Home)
        for _ in range([combo.itemText(n) for n in range(combo.count())].index(text)):
            QTest.keyClick(combo.view(), Qt.Key.Key_Down)
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        self._count()

    def menu(self, *path, owner=None):
        """Clicks through the menu bar, or through a button's menu."""
        menu = owner.menu() if owner else self._item(self.window.menuBar(), path[0]).menu()
        *between, last = path if owner else path[1:]
        menu.popup(QPoint())
        for name in between:
            menu = self._item(menu, name).menu()
            menu.popup(QPoint())
        QTest.mouseClick(
            menu,
            Qt.MouseButton.LeftButton,
            pos=menu.actionGeometry(self._item(menu, last)).center(),
        )
        while popup := QApplication.activePopupWidget():
            popup.close()
        self._count()

    def pick_file(self, path):
        chooser = self.front
        assert isinstance(chooser, QFileDialog)
        name = chooser.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        self._count()

    def wait_until(self, is_done):
        """Sleeps between looks, which lets another thread work."""
        self.starts_forecasts = True
        deadline = time.monotonic() + 90
        while not is_done():
            assert time.monotonic() < deadline
            time.sleep(0.01)
            self.settle()
        self.settle()  # A dialog may have closed just now, and left no window active.

    def wait_for(self, kind):
        self.wait_until(lambda: isinstance(self.front, kind))
        return self.front

    def pause(self):
        """Stops typing for long enough that what was typed is stored.

        The timers that would run out during the wait for typing are run out at once.
        """
        timers = [timer for timer in self.window.findChildren(QTimer) if timer.isSingleShot()]
        due = [
            timer
            for timer in timers
            if timer.isActive() and timer.interval() <= TYPING_PAUSE_MILLISECONDS
        ]
        is_typing = any(timer.interval() == TYPING_PAUSE_MILLISECONDS for timer in due)
        for timer in sorted(due, key=QTimer.remainingTime) if is_typing else ():
            if isValid(timer) and timer.isActive():
                timer.stop()
                timer.timeout.emit()
        self.qtbot.wait(80 if is_typing else TYPING_PAUSE_MILLISECONDS + 80)
        self.settle()

    def _item(self, menu, name):
        return next(
            action
            for action in menu.actions()
            if action.text().replace("&", "").split("\t")[0] == name
        )

    def _focused(self):
        return self.front.focusWidget() or self.front

    def _count(self):
        self.inputs += 1
        self.settle()

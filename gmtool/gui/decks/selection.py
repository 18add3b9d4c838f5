"""Reads and sets a view's selected rows, quickly even when there are thousands."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QAbstractItemView

_FLAG = QItemSelectionModel.SelectionFlag


def selected_rows(view: QAbstractItemView) -> list[int]:
    selection = view.selectionModel().selection()
    stretches = (selection.at(index) for index in range(selection.count()))
    return sorted(
        {row for stretch in stretches for row in range(stretch.top(), stretch.bottom() + 1)}
    )


def select_rows(view: QAbstractItemView, rows: Sequence[int], column: int = 0) -> None:
    model, selection = view.model(), QItemSelection()
    for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        stretch = [row for _, row in run]
        selection.select(model.index(stretch[0], 0), model.index(stretch[-1], 0))

    if rows and view.currentIndex().row() not in rows:
        view.selectionModel().setCurrentIndex(model.index(rows[0], column), _FLAG.NoUpdate)
    view.selectionModel().select(selection, _FLAG.ClearAndSelect | _FLAG.Rows)

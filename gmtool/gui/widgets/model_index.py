"""What every item model needs of Qt."""

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
)

Index = QModelIndex | QPersistentModelIndex


ROOT = QModelIndex()

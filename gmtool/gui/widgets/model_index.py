"""The index type and the root index that Qt item models use."""

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
)

Index = QModelIndex | QPersistentModelIndex


ROOT = QModelIndex()

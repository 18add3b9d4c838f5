"""The one door to the data: read, perform, undo, redo and import."""

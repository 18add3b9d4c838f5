"""The only way to reach the data: read, perform actions, undo, redo, import and export."""

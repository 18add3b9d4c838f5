"""Compares and joins versions of a record, for imports and for edits made at the same time."""

"""Backups, recovery, integrity checks, exports and the data folder."""

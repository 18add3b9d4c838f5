"""Backups, checks, exports and faults: all that keeps a campaign safe."""

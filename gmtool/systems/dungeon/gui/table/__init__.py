"""The screen on which a dungeon game is played."""

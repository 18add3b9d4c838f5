"""The rules of the dungeon card game."""

"""The pages that do not belong to one game."""

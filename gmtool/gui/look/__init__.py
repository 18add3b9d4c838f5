"""The theme, and drawing with it."""

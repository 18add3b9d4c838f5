"""The tracker's Rolls tab, and the parts of its form."""

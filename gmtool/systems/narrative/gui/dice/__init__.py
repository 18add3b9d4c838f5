"""The dice page."""

"""The pages of characters and adversaries."""

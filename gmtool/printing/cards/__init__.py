"""Prints cards: draws their faces, arranges them on pages, and exports them as images."""

"""Harm, critical injuries and healing."""

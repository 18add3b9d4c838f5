"""Puts entries, dice, forecasts and posts into words."""

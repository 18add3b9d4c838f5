"""Imports and exports adversaries as the rows of a spreadsheet."""

"""Imports the books of GenesysRef."""

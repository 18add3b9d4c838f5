"""Imports the JSON of the Star Wars Adversaries app."""

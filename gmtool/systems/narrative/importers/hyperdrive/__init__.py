"""Imports the characters of the Hyperdrive generator, whose entries are OggDude's as JSON."""

"""Imports the files of OggDude's character generator."""

"""Reads users' files within size limits, and writes files safely."""

"""Starts and restarts the application."""

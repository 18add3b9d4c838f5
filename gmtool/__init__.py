"""gmtool: a campaign manager for game masters."""

__version__ = "0.1.0"

FORMAT = 2
"""The format of databases and exports. A release refuses any that is higher than its own."""

"""gmtool: a campaign manager for game masters."""

__version__ = "0.1.0"

"""How far the slowest random tests go."""

import os

DEPTH = int(os.environ.get("GMTOOL_TEST_DEPTH", "1"))
"""Multiplies their numbers of examples and of seeds."""

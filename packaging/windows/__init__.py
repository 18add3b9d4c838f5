"""Tests gmtool for Windows and builds its installer, on Linux under Wine."""

"""The window, its theme, and the widgets and pages that every game shares."""

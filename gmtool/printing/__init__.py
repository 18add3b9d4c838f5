"""PDF output: fonts, text setting, and page flow. Lengths are points, measured from the top."""

"""Reading files as people really save them, within limits, and writing them safely."""

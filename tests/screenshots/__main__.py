"""Makes the docs' pictures again, or with --all a picture of everything, to look through."""

import argparse
import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.screenshots import everything, for_the_docs


def main():
    parser = argparse.ArgumentParser("run.py screenshots", description=__doc__)
    parser.add_argument("names", nargs="*", help="only these pictures, such as tracker es/gang")
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--scale", default="1", help="2 for 200%%")
    arguments = parser.parse_args()

    os.environ |= {"QT_SCALE_FACTOR": arguments.scale, "LC_ALL": "C.UTF-8"}
    application = QApplication()
    if arguments.all:
        everything.take(arguments.all)
    else:
        for_the_docs.take(Path(__file__).parents[2] / "docs" / "images", arguments.names)
    application.shutdown()


main()

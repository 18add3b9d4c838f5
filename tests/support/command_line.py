"""Runs gmtool's commands in this process."""

import json
import shlex
from typing import NamedTuple

from gmtool.__main__ import main
from tests.support.table import contents


class Answer(NamedTuple):
    code: int
    out: str
    err: str


class CommandLine:
    def __init__(self, database, capsys):
        self.database, self._capsys = database, capsys

    def run(self, line, *more):
        code = main(["--db", str(self.database), *shlex.split(line), *map(str, more)])
        return Answer(code, *self._capsys.readouterr())

    def __call__(self, line, *more):
        answer = self.run(line, *more)
        assert answer.code == 0, answer.err
        return answer.out

    def json(self, line, *more):
        return json.loads(self(line, *more, "--json"))

    def refused(self, line, *more):
        """The message of a command that must be refused, print nothing and change nothing."""
        before = contents(self.database)
        answer = self.run(line, *more)
        assert (answer.code, answer.out) == (1, "")
        assert contents(self.database) == before
        return answer.err

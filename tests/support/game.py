"""A campaign that tests play by typing lines."""

import pytest

from tui.errors import Refusal, Unexpected
from tui.session import Session


class Game:
    def __init__(self, path, seed=1):
        self.path, self.session = path, Session(path, seed)

    def __call__(self, *lines):
        """Run the lines, and give the last answer as `--json` would."""
        for line in lines:
            reply = self.session.run(line)
        return {"text": reply.in_full, "aloud": reply.aloud, **reply.facts}

    def refused(self, line):
        """The reason why the line is refused, having checked that it changed nothing."""
        before = self.path.read_bytes()
        with pytest.raises(Refusal) as refusal:
            self.session.run(line)
        assert not isinstance(refusal.value, Unexpected), refusal.value
        assert self.path.read_bytes() == before
        return str(refusal.value)

    def chance(self, observer, target):
        return self(f"odds {observer} {target}")["chance"]

    def due(self):
        return {(d["observer"], d["target"]): d["reason"] for d in self("due")["due"]}

    @property
    def campaign(self):
        return self.session.campaign

    def reopened(self):
        return Game(self.path)

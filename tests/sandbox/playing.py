"""A campaign that is played in memory, for tests of hundreds of seeds."""

from random import Random

from tui.commands.declare import Game
from tui.commands.execute import execute
from tui.rules.campaign import new_campaign
from tui.rules.dice import Dice
from tui.rules.world import every
from tui.text import quoted


class Table:
    def __init__(self, seed, *lines):
        self.campaign, self._random = new_campaign(), Random(seed)
        for line in lines:
            self(line)

    def __call__(self, line):
        played = execute(Game(self.campaign, Dice(lambda n: self._random.randint(1, n))), line)
        self.campaign, self.reply = played.campaign, played.reply
        return played.reply.facts

    def every(self, kind):
        return every(self.campaign, kind)

    def who_fits(self, observer, case):
        """The suspects of whom `identify` tells just what it tells of the trace."""

        trace = quoted(case["mystery"])
        wanted = self(f"identify {observer} {trace}")["master"]
        hints = {}
        for name in case["suspects"]:
            clue = self(f"identify {observer} {quoted(name)}")
            assert "signature" in clue["reveals"]
            if self(f"compare {trace} {quoted(name)}")["likeness"] == "same":
                hints[name] = clue["master"]
        assert len(hints) == 2, "The number alone should not be enough."
        assert wanted and all(hints.values())
        return [name for name, hint in hints.items() if hint == wanted]

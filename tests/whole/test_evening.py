"""A whole evening from an empty campaign, by keyboard, through the real ssh client."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.process import answers, eventually
from tests.support.ssh import serving

CITY = """\
set here name=city span=1mi obstructed
place bazaar in=city span=300yd obstructed
place docks in=city obstructed
place tavern in=city span=10yd
place tower
distance city tower 7mi obstructed bearing=north
add Koli 64 pc at=bazaar sig=58
add Sefa 48 pc sig=84
add Rake 79 sig=71
add Orm 92 runes=2 at=tower sig=63
add Ysha 71 runes=1 at=tavern sig=12
add Dagg 55 at=tavern sig=27
add Vell 65 at=tavern sig=39
add Nim 40 at=docks sig=5
add Uma 70 art=shamanism at=docks sig=96
group party Koli Sefa
"""


class Table:
    def __init__(self, terminal):
        self.terminal = terminal

    def keys(self, keys, then):
        """Press keys, and wait until the screen shows the outcome."""
        self.terminal.send(keys)
        self.terminal.idle(0.05)
        try:
            eventually(lambda: self.terminal.idle(0.02) and then in self.words())
        except AssertionError:
            pytest.fail(f"{keys!r} did not show {then!r}:\n{self.terminal.text}")

    def words(self):
        """The screen without its borders and bars."""
        return " ".join(re.sub("[│▌]|[━╸·]{3,}", " ", self.terminal.text).split())

    def lines(self, *lines, then):
        self.keys(":" + "".join(f"{line}\r" for line in lines), then)
        self.keys("\x03", "? help")


def set_up_the_city(gm):
    gm.keys("", "Start it?")
    gm.keys("y\r", "add Koli 64 pc")
    gm.keys(f"\x1b[200~{CITY}\x1b[201~", "Ran 16 lines")
    gm.lines("odds Koli Orm", "odds Uma Koli", then="no active magic")


def meet_at_the_bazaar(gm):
    gm.lines(
        "scene The bazaar", "know Rake Koli", "cast Rake Countermagic 2 for=1h", then="masks -20"
    )
    gm.keys("cSharpen 5 for=15min\r", "34% 99%")
    gm.keys("\r26\r", "success by 8")
    gm.lines("check Rake Koli roll=50", then="success by 49")
    gm.keys("Xp\x19", "Showed the players 1 line")


def approach_the_ruin(gm):
    gm.lines(
        "place ruin span=10yd",
        "place road",
        "move Rake ruin",
        "move party road",
        then="3 unknown ranges",
    )
    gm.lines(
        "distance road city 30mi", "distance road tower 30mi", "end Rake Countermagic", then="ended"
    )
    gm.lines("distance road ruin 7mi obstructed", "scene Loud", "save road", then="24% 69%")
    gm.lines("distance party ruin 1.5mi", then="44% 89%")
    gm.lines("distance party ruin 30yd", then="64% 109%")
    gm.lines("load road", "cast Koli Invisibility 1", "cast Koli Countermagic 3", then="24% 19%")
    gm.keys("cS\t3\r", "24% -1%")
    gm.lines("distance party ruin 30yd", then="64% 39%")


def fight_ten_rounds(gm):
    gm.lines(
        "move party ruin", "scene The fight", "cast Rake Haste 4 for=5r", "skip all", then="Skipped"
    )
    gm.keys("s", "quick-1")
    gm.keys("nnnnn", "Ran out: Rake's Haste")
    gm.lines("cast Rake Bolt 5 for=instant", "check Sefa Rake roll=00", then="locked out of Rake")
    gm.keys("\r99\r", "lock")
    gm.keys("A9\r", "Amended. Rolled 9: critical by 85")
    gm.keys("nnnnn", "round 11")
    gm.keys(":cast Rake Bolt 6", "Would change")


def fight_ten_more(gm):
    gm.keys("", ":cast Rake Bolt 6")
    gm.keys(" for=3r\r", "Sefa is no longer locked out")
    gm.keys("\x03l\x19", "round 1 ")
    gm.keys("u", "round 11")
    gm.keys("X" + "n" * 10, "round 21")


def investigate(gm):
    gm.lines(
        "scene The murder",
        "move party docks",
        'trace murder roll=39 called="the murder"',
        then="both 39",
    )
    gm.lines("identify Koli murder roll=45", then="a little higher")
    gm.lines("chase murder closer", "chase murder closer", then="11 to 90")
    gm.lines("add Lurker 50 chase=murder roll=80", then="signature 90")
    gm.lines(
        "move party tavern", "identify Koli Ysha", "identify Koli Dagg", then="identifies Dagg"
    )
    gm.lines("identify Koli Vell", then="The clue is held")
    gm.lines("resolve murder Vell same", then="the work of Vell")
    gm.lines(
        "source spring sig=42 creates=5 away",
        "source portal sig=7 rate=1/century away",
        then="portal",
    )
    gm.lines("item artifact from=spring", "expose artifact portal 10c", then="42(5), 7(10)")
    for level, senses in ((1, "7"), (2, "7"), (3, "42 and 7")):
        gm.lines(f"read artifact level={level}", then=f"Level {level} senses {senses} in")


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs the ssh client")
def test_an_evening_with_the_link_cut_half_way():
    with serving() as server:
        with server.login("evening") as terminal:
            for act in (set_up_the_city, meet_at_the_bazaar, approach_the_ruin, fight_ten_rounds):
                act(Table(terminal))
        assert server.logins[0].wait(timeout=20) == 0
        with server.login("evening") as terminal:
            gm = Table(terminal)
            fight_ten_more(gm)
            investigate(gm)
            gm.lines("reveal", "export gm gm.md", "export players players.md", then="players.md")
    assert answers("evening", "show murder")[0]["by"] == "Vell"
    assert "### The fight" in Path("gm.md").read_text(encoding="utf-8")
    recap = Path("players.md").read_text(encoding="utf-8")
    assert "the same signature:\n\n- The murder: met in scene" in recap
    assert not any(secret in recap for secret in ("Vell", "39", "fumble"))

"""Three evenings of one campaign, by keyboard at 80x24, with the players' page open."""

import html
import re
from urllib.request import ProxyHandler, build_opener

from tests.support.process import eventually
from tests.support.screen import playing
from tests.web.serving import free_port
from tui.store.link import read_link

SALTMARCH = """\
place Docks 600yd south in=Saltmarch
place Temple 400yd north in=Saltmarch
place "Eel Inn" 200yd east in=Saltmarch
place Ford 6mi north
place Blackspire 5mi north from=Ford
place Barrow 9mi west
place Lighthouse 3mi east
add Ysolde 72 pc at="Eel Inn" sig=11
add Brann 55 pc sig=23
add Pell 61 pc sig=35
add "Sister Oda" 48 pc sig=47
set Saltmarch span=1mi busy obstructed
add Morcant 88 at=Blackspire sig=90-5
add Veska 66 master=Morcant at=Blackspire sig=81
add Acolyte 42 count=5 master=Veska at=Blackspire
add "Abbot Hale" 80 at=Temple sig=52-7
add Tamsin 58 master=Abbot at=Temple sig=18
add Corvin 63 master=Abbot at=Temple sig=29
add Novice 30 count=3 at=Temple
add Gull 52 at=Docks sig=64
add "Lady Marrow" 70 at=Saltmarch sig=3
add Watchman 35 count=2 at=Saltmarch
add Wight 75 at=Barrow
add Keeper 60 at=Lighthouse
add Ferryman 40 at=Ford
add Quill 57 master=Morcant at=Docks sig=76
cast Morcant Ward 8 for=1month
source "Drowned Well" at=Temple
item "Tide Bell" at=Temple maker=Abbot from=Drowned
power Tide Calm 4
group scouts Brann Pell
group cult Veska Acolyte
"""
SECRETS = ("Quill", "Corvin", "Morcant", "Acolyte 1", "76", "29-52")


class Evening:
    def __init__(self, gm, game):
        self.gm, self.game = gm, game

    async def lines(self, *lines, then):
        """Type each line. The screen must show the outcome of the last."""
        await self.gm.press(":", *(key for line in lines for key in (*line, "enter")))
        assert then in self.gm.flowing, self.gm.text
        await self.gm.press("escape")

    async def keys(self, *keys, then):
        await self.gm.press(*keys)
        assert then in self.gm.flowing, self.gm.text

    async def share(self):
        port = free_port()
        await self.keys(*f":share port={port}", "enter", "enter", then="stop sharing")
        await self.gm.press("escape", "escape")
        self._link = f"http://127.0.0.1:{port}/{read_link(self.game.path).token}"

    def page(self):
        """The words that a player's browser would show."""
        source = build_opener(ProxyHandler({})).open(self._link).read().decode()
        unseen = r"(?s)<(script|style|svg)\b.*?</\1>|<[^>]*>"
        return " ".join(html.unescape(re.sub(unseen, " ", source)).split())

    def accused(self):
        """Whom the story says has the scorch's signature."""
        story = self.page().partition("The story so far")[2].partition("The case board")[0]
        return re.findall(r"(stranger \w)\. [^.]*same[^.]*scorch", story)

    async def publish(self, then):
        await self.keys("p", "ctrl+y", then="Showed the players")
        eventually(lambda: then in self.page())
        assert not [secret for secret in SECRETS if secret in self.page()]


async def prepare(table):
    await table.keys(*"+Saltmarch", "enter", then="Saltmarch: place")
    await table.gm.paste(SALTMARCH)
    await table.lines("distance Saltmarch Blackspire", then="11 mi north")


async def approach_with_a_split_party(table):
    await table.lines("scene The road north", "travel party Ford 6mi", then="day 1 02:00")
    await table.lines("travel party Blackspire 1mi", "place Camp here", then="4 mi short")
    await table.lines("travel Brann and Pell to Blackspire 2mi", then="day 1 03:00")
    await table.lines("odds Brann Ysolde", then="35% = 55 skill -20 at 2 mi")
    await table.lines("place Gully here", then="Moved in: Brann and Pell.")


async def fight_the_ambush(table):
    await table.lines("move cult Brann", "scene Ambush in the gully", then="First looks")
    await table.lines("cast Veska Wrack 6 on Brann for 5 rounds", then="adds +30")
    await table.lines("check Brann Veska roll=30", then="success by 55")
    await table.lines("cast Pell Invisibility 5", "odds Veska Pell", then="46% = 66 skill -20")
    await table.keys(*"Xnnnnn", then="Ran out: Veska's Wrack")
    await table.lines("end Invisibility", "away Acolyte1", then="Acolyte 1 is away")
    await table.keys(*"nnnnn", then="round 11")


async def find_the_murder(table):
    await table.lines("move party Temple", "wait 2d", "scene The murder", then="day 3")
    await table.lines(
        'trace murder by=Quill at=Temple called="the scorch on the Abbot" notes="for Morcant"',
        then="76-90-5",
    )
    await table.lines("away Abbot", "give Tide Quill", "search Ysolde", then="finds 1 trace")
    await table.lines("identify Ysolde Tamsin Marrow Gull", then="identifies Tamsin")
    await table.publish(then="scorch on the Abbot")
    assert not table.accused()


async def chase_the_relic(table):
    await table.lines("move the party to the Docks", "scene Quill runs", then="First looks")
    await table.lines("travel Quill Lighthouse 880yd pace=5mi/h meanwhile", then="clock stands")
    # He has half a mile's start, and the party gains a mile an hour.
    await table.lines("travel party Lighthouse 1.5mi pace=6mi/h", then="440 yd ahead")
    await table.keys("J", "J", then="caught up with Quill")
    await table.lines("give Tide Ysolde", "identify Ysolde Quill", then="same signature as murder")
    await table.publish(then="stranger D")
    assert table.accused() == ["stranger D"]


async def rest_and_correct(table):
    await table.lines("move party Eel", "scene Downtime", "wait 1month", then="Morcant's Ward")
    await table.lines("set Brann +3 runes=+1", then="58%, 1 rune")
    await table.keys("L", *"/3mi east", "enter", "e", then=":set Lighthouse")
    await table.keys(*"5mi east", "enter", then="Saltmarch to Lighthouse: 5 mi")
    await table.gm.press("escape")

    await table.lines("set murder by=Corvin", then="(reveal 2) is now stale")
    assert "stale: the clue on murder" in table.gm.pane("Checks")[0]
    await table.lines("drop 2 stale", then="Withdrew")
    eventually(lambda: not table.accused())
    await table.lines("move party Temple", "identify Ysolde murder Corvin", then="identifies")
    await table.publish(then="stranger E")
    assert table.accused() == ["stranger E"]


async def test_three_evenings_in_saltmarch(game):
    evenings = (
        (prepare, approach_with_a_split_party, fight_the_ambush),
        (Evening.share, find_the_murder, chase_the_relic),
        (Evening.share, rest_and_correct),
    )
    for acts in evenings:
        async with playing(game) as gm:
            table = Evening(gm, game)
            for act in acts:
                await act(table)
        game = game.reopened()
    [scorch] = (each for each in game("clues")["subjects"] if each["name"] == "murder")
    assert scorch["same"] == ["Corvin"]

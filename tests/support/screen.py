"""The app under test: keys go in, and text is read off the screen."""

import asyncio
import re
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tui.ui.app import Spellspoor


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys_pressed = 0

    async def press(self, *keys):
        """Each is one character, or a name such as `enter`. All are typed ahead, with no pause."""
        for key in keys:
            self.keys_pressed += 1
            named = (_character_to_key(key), key) if len(key) == 1 else (key, None)
            self.app.post_message(events.Key(*named))
        await self.drawn()

    async def run(self, *lines):
        """Type each line on the command line, then leave it."""
        await self.press(":", *(key for line in lines for key in (*line, "enter")), "escape")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.drawn()

    async def mouse(self, text, *kinds):
        """Send mouse events, as the terminal would, at the first place that shows a text."""
        y, line = next((y, line) for y, line in enumerate(self.text.split("\n")) if text in line)
        for kind in kinds or (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, line.index(text), y, 0, 0, 1, False, False, False))
        await self.drawn()
        await self.drawn()

    async def drawn(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            await asyncio.wait_for(done.wait(), 60)
            await self.pilot.pause(0)
            await self.pilot.pause(0)

    async def until(self, wanted):
        for _ in range(200):
            if wanted(self.text):
                return
            await self.pilot.pause(0.05)
        raise AssertionError(self.text)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def flowing(self):
        """The screen's words, with wrapped lines joined again."""
        return " ".join(re.sub("[│▌▐]", " ", self.text).split())

    @property
    def line(self):
        """What is being typed, with its sign."""
        return self.text.split("\n")[-2].lstrip("▌ ")

    def pane(self, title):
        """The lines inside a pane's border."""
        region = self.app.main.query_one(f"#{title.lower()}").content_region
        strips = self.strips[region.y : region.bottom]
        return [strip.crop(region.x, region.right).text.rstrip("▐ ") for strip in strips]

    def selected(self, title="Roster"):
        return next(line[1:].strip("◆ ") for line in self.pane(title) if line.startswith("›"))

    def roster_row(self, name):
        """Its words, without the bars."""
        rows = (re.sub("[━╸·]{3,}", " ", line[3:]) for line in self.pane("Roster"))
        return next(row.split() for row in rows if row.startswith(f"{name} "))

    def chances(self, name):
        """The selected caster's, to sense it and to be sensed by it."""
        return self.roster_row(name)[-2:]


@asynccontextmanager
async def showing(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.drawn()
        yield player


@asynccontextmanager
async def playing(game, size=(80, 24), errors_expected=False, panes=()):
    async with showing(Spellspoor(game.session, panes), size) as player:
        yield player
    log = game.path.with_suffix(".d") / "errors.log"
    assert errors_expected or not log.exists(), log.read_text()

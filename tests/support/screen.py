"""The app under test: keys go in, and text is read off the screen."""

from contextlib import asynccontextmanager

from textual import events

from tui.ui.app import Spellspoor


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys_pressed = 0

    async def press(self, *keys):
        """Each is one character, or a name such as `enter`."""
        for key in keys:
            self.keys_pressed += 1
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()

    async def run(self, *lines):
        """Type each line on the command line, then leave it."""
        await self.press(":", *(key for line in lines for key in (*line, "enter")), "escape")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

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
        return " ".join(self.text.split())

    def roster_row(self, name):
        rows = (line.split("│")[0] for line in self.text.split("\n")[3:10])
        return next(row[2:].split() for row in rows if row[2:].startswith(f"{name} "))


@asynccontextmanager
async def showing(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Player(pilot)


@asynccontextmanager
async def playing(game, size=(80, 24), errors_expected=False):
    async with showing(Spellspoor(game.session), size) as player:
        yield player
    log = game.path.with_suffix(".d") / "errors.log"
    assert errors_expected or not log.exists(), log.read_text()

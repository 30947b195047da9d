"""An app that writes each key, paste and click to a file: python key_echo.py FILE"""

import sys
from pathlib import Path

from textual import events
from textual.app import App
from textual.widgets import Static

from tui.widgets.keyboard import mend_keyboard


def described(event):
    match event:
        case events.Key():
            return event.character if event.is_printable else event.key
        case events.Paste():
            return f"paste {event.text!r}"
        case events.MouseEvent():
            return f"{type(event).__name__} {event.x},{event.y}"
    return type(event).__name__


class KeyEcho(App):
    def compose(self):
        yield Static("Listening")

    async def on_event(self, event):
        if isinstance(event, events.InputEvent | events.Paste):
            with Path(sys.argv[1]).open("a", encoding="utf-8") as heard:
                print(described(event), file=heard)
        else:
            await super().on_event(event)


if __name__ == "__main__":
    mend_keyboard()
    KeyEcho().run()

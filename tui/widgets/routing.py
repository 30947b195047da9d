"""Keys in strict order.

Textual's focus moves later than the keys typed ahead on a slow link, so keys are not routed by
it. The screen says who gets the next key, and all that it sets off is done before the one after.
"""

import asyncio
from collections.abc import Iterable, Iterator, Sequence

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode

from tui.widgets.tones import TonedScreen


class KeyedScreen(TonedScreen):
    def key_takers(self) -> Sequence[DOMNode]:
        """Who is offered the next key, in turn."""
        return [self]

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # No style depends on which screen is on top.

    def take_paste(self, text: str) -> None:
        """Pasted text is never taken for keys."""

    def before_input(self, key: str) -> None:
        """Called before each key, and with an empty one before a paste."""

    def after_input(self) -> None:
        """Called after each key or paste."""


async def offer_key(event: events.Key, takers: Iterable[DOMNode]) -> None:
    """Each taker's bindings come first, then its `take_key`, which gets the character if any."""
    key = event.character if event.is_printable and event.character else event.key
    for taker in takers:
        for binding in taker._bindings.key_to_bindings.get(event.key, ()):
            if await taker.app.run_action(binding.action, taker):
                return
        if (take_key := getattr(taker, "take_key", None)) and take_key(key):
            return


def shown_bindings(taker: DOMNode) -> Iterator[Binding]:
    """Those for the footer: of each action, the first key."""
    seen = set()
    for _, binding in taker._bindings:
        if binding.show and binding.action not in seen and taker.check_action(binding.action, ()):
            seen.add(binding.action)
            yield binding


class _Handled(asyncio.Future[None]):
    def finish(self) -> None:
        # Textual inspects a callback each time, unless it is a method that is written in Python.
        self.set_result(None)


async def messages_handled(nodes: Iterable[DOMNode]) -> None:
    """Wait for each in turn to deal with all that has been posted to it."""
    for node in nodes:
        handled = _Handled()
        if node.is_running and node.post_message(events.Callback(handled.finish)):
            await asyncio.wait((handled, node.task), return_when=asyncio.FIRST_COMPLETED)

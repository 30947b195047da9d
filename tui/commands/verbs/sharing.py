"""The players' page."""

from __future__ import annotations

from typing import Annotated, Literal

from tui.commands.declare import Effect, Game, Topic, verb
from tui.commands.requests import Share
from tui.commands.signature import Value
from tui.commands.values import whole
from tui.errors import Refusal
from tui.players.web.urls import read_url

Port = Annotated[int, whole(1, 65_535, "PORT")]
Url = Annotated[str, Value("URL", lambda text, _: "" if text == "none" else read_url(text))]


@verb(Topic.PLAYERS, example="share", effect=Effect.ASKS, despite_damage=True)
def share(
    game: Game,
    action: Literal["stop", "new"] | None = None,
    *,
    port: Port | None = None,
    url: Url | None = None,
) -> Share:
    """Put the players' page on their phones, by a link and its QR code; stop; or make a new link.
    It first asks whether to open the page to the local network, or keep it to this machine.

    port: The port to listen on. It is remembered.
    url: Where your tunnel or proxy puts the page, or `none`. It is remembered.
    """
    if action and (port, url) != (None, None):
        raise Refusal(f"`share {action}` takes no port or url. Give them to `share` alone.")
    return Share(action, port, url)

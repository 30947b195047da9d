"""Sharing the players' page. It fills the screen, since the players are about to look at that."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size

from tui import terminal
from tui.commands.requests import Share
from tui.errors import Refusal
from tui.listing import Line, Span
from tui.players.web import addresses
from tui.sharing import Sharing, new_link, stop_every_app, without_screen
from tui.ui.dialogs import Dialog
from tui.ui.keys import CONFIRM
from tui.widgets.key_bar import KeyBar
from tui.widgets.line_view import LineView
from tui.widgets.reader import Reader
from tui.widgets.routing import shown_bindings
from tui.widgets.text import wrapped

Stage = Literal["choosing", "showing", "renewing"]
_NARROWEST_TEXT = 28
_GAP: Span = ("", "")
_RENEWING: list[Span] = [
    ("Make a new link?", "title"),
    ("Every page that holds the old one goes blank, and the players must scan again.", ""),
]


class Code(LineView):
    """The stylesheet makes it white on black in every theme, as a camera needs."""

    drawn: Sequence[Line] = ()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self.drawn


class ShareScreen(Dialog):
    """Only ctrl+y opens the page to the network or replaces the link, as no stray word holds it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start_here", "this machine"),
        Binding(CONFIRM, "start_on_network", "local network"),
        Binding("tab", "next_address", "next address"),
        Binding(CONFIRM, "renew", "yes, a new link"),
        Binding("y", "copy", "copy"),
        Binding("w", "turn_to('choosing')", "who may open it"),
        Binding("n", "turn_to('renewing')", "new link"),
        Binding("x", "stop", "stop sharing"),
        Binding("escape,ctrl+c", "back", "back"),
    ]

    def __init__(self, sharing: Sharing, asked: Share, say: Callable[[str], object]) -> None:
        super().__init__()
        self._sharing, self._asked, self._say = sharing, asked, say
        self._stage: Stage = "showing" if sharing.is_on and asked == Share() else "choosing"
        if asked.action == "new":
            self._stage = "renewing"
        self._addresses = addresses.local_addresses()
        self._news: Span = _GAP
        self._code, self._text, self._keys = Code(), Reader(), KeyBar()
        self._link = Reader(id="link")  # On a line of its own, so that it can be selected whole.

    def compose(self) -> ComposeResult:
        yield from (self._code, self._text, self._link, self._keys)

    def on_mount(self) -> None:
        self._show(self.app.size)

    def on_resize(self) -> None:
        self._show(self.app.size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        choosing = self._stage == "choosing"
        return {
            "start_here": choosing,
            "start_on_network": choosing and bool(self._addresses),
            "next_address": choosing and len(self._addresses) > 1,
            "renew": self._stage == "renewing",
            "back": True,
        }.get(action.partition("(")[0], self._stage == "showing")

    def action_start_here(self) -> None:
        self._try(lambda: self._sharing.start(self._asked))

    def action_start_on_network(self) -> None:
        self._try(lambda: self._sharing.start(self._asked, self._addresses[0]))

    def action_next_address(self) -> None:
        self._addresses.append(self._addresses.pop(0))
        self.action_turn_to("choosing")

    def action_renew(self) -> None:
        self._try(lambda: new_link(self._sharing.save), "The old link no longer works.")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._sharing.link)
        self.action_turn_to("showing", ("Copied.", "loud"))

    def action_turn_to(self, stage: Stage, news: Span = _GAP) -> None:
        self._stage, self._news = stage, news
        self._show(self.app.size)

    def action_stop(self) -> None:
        self._sharing.stop()
        self.action_back()

    def action_back(self) -> None:
        if self._stage != "showing" and self._sharing.is_on:
            self.action_turn_to("showing")
            return
        self.dismiss()
        self._say(
            f"The players' page is on. `share stop` stops it.\n{self._sharing.link}"
            if self._sharing.is_on
            else "The players' page is off."
        )

    def _try(self, act: Callable[[], object], done: str = "") -> None:
        try:
            act()
        except Refusal as refusal:
            self.action_turn_to(self._stage, (str(refusal), "error"))
        else:
            if self._sharing.is_on:
                self.action_turn_to("showing", (done, "loud"))
            else:
                self.dismiss()
                self._say(done)

    def _show(self, size: Size) -> None:
        self._code.drawn = []
        if self._stage == "showing":
            text = self._beside_code(size)
        else:
            text = self._choices() if self._stage == "choosing" else _RENEWING
        self._code.display = bool(drawn := self._code.drawn)
        self._link.paragraphs = [(self._sharing.link, "key")]
        self._link.display = self._stage == "showing"
        if drawn:
            self._code.styles.width, self._code.styles.height = len(drawn[0]), len(drawn)
        self._text.paragraphs = [*text, _GAP, self._news] if self._news[0] else text
        for view in (self._code, self._text, self._link):
            view.refresh(layout=True)
            view.repaint()
        self._keys.show(shown_bindings(self))

    def _choices(self) -> list[Span]:
        url = self._sharing.url(self._asked)
        here = (
            f"Your tunnel or proxy brings it to {url}"
            if url
            else "For a browser here, a tunnel or a proxy."
        )
        network: list[Span] = [("This machine is on no local network.", "quiet")]
        if self._addresses:
            network = [
                (f"{CONFIRM}  Open it to the local network", "key"),
                (f"For phones on the same Wi-Fi as {self._addresses[0]}.", ""),
            ]
        return [
            ("Who may open the players' page?", "title"),
            ("It shows only what is published, to those who have its link.", "quiet"),
            _GAP,
            *network,
            _GAP,
            ("Enter   Keep it to this machine", "key"),
            (here, ""),
        ]

    def _beside_code(self, size: Size) -> list[Span]:
        """Draws the code if it can, and gives the words that go with it."""
        from tui.players.web.qr import qr_lines  # `share stop` has no use for its library.

        link = self._sharing.link
        below = 1 + len(wrapped(link, size.width - 2))
        width, height = size.width - _NARROWEST_TEXT, size.height - below
        code, advice = qr_lines(link, width, height), "Scan the code, or open the link."
        if terminal.ASCII_ONLY:
            advice = "The QR code needs a UTF-8 terminal. y copies the link."
        elif len(code) > height or len(code[0]) > width:
            needed = f"{len(code[0]) + _NARROWEST_TEXT}x{len(code) + below}"
            advice = f"The QR code needs a terminal of {needed}. y copies the link."
        else:
            self._code.drawn = code
        return [("The players' page", "title"), _GAP, (advice, ""), _GAP, self._reach()]

    def _reach(self) -> Span:
        if self._sharing.address:
            return "It is open to the local network.", "quiet"
        if self._sharing.url(Share()):
            return "It is behind your tunnel or proxy.", "quiet"
        way = "press w" if self._addresses else "give a tunnel's or a proxy's url= to `share`"
        return f"Only this machine can open it.\nFor phones, {way}.", "loud"


def answer(
    sharing: Sharing, asked: Share, by_key: bool, say: Callable[[str], object]
) -> tuple[str, ShareScreen | None]:
    """The reply to a `share` line, and the screen that it opens. A key may be a slip."""
    if asked.action == "stop":
        sharing.stop()
        return stop_every_app(sharing.save), None
    if asked.action == "new" and not by_key:
        text = without_screen(sharing.save, asked)
        return text, ShareScreen(sharing, Share(), say) if sharing.is_on else None
    return "", ShareScreen(sharing, asked, say)

"""The map. It stays open while the game is played, and can be left beside the panes."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from tui.listing import Line
from tui.ui.keys import applicable, filled, shown_line, verb_keys
from tui.ui.pages import Opening
from tui.ui.pages.kinds import TextPage
from tui.ui.panel import Page
from tui.ui.requests import OfferLine, Open, Pin, RunLine
from tui.views.map.looking import Looking
from tui.views.map.sites import maps
from tui.views.map.words import NO_MAP, about_site, heading, legend
from tui.widgets.key_bar import key_name
from tui.widgets.text import fitted

_KEYS_OF_PLAY = "JRXnuU"  # Of the keys that work anywhere, those that help lists here.
_KEYS = [
    Binding("left", "select(-1, 0)", "place", key_display="←↑↓→", tooltip="Select a place."),
    Binding("right", "select(1, 0)", show=False),
    Binding("up", "select(0, 1)", show=False),
    Binding("down", "select(0, -1)", show=False),
    Binding("j", "line('j')", "travel"),
    Binding("J", "line('J')", "go on"),
    Binding("plus,equals_sign", "zoom(2)", "zoom", key_display="+-", tooltip="Zoom in or out."),
    Binding("minus", "zoom(0.5)", show=False),
    Binding("w,shift+up", "pan(0, 1)", "pan", key_display="wasd", tooltip="Pan."),
    Binding("a,shift+left", "pan(-1, 0)", show=False),
    Binding("s,shift+down", "pan(0, -1)", show=False),
    Binding("d,shift+right", "pan(1, 0)", show=False),
    Binding("0", "fit", "all", tooltip="Show the whole map, or again the way ahead."),
    Binding("question_mark", "help", "help"),
    Binding("p", "line('p')", "add"),
    Binding("v", "line('v')", "risk"),
    Binding("space", "next_caster", "rings", tooltip="Put the rings on each caster here in turn."),
    Binding("tab", "pin", "panes", tooltip="To the panes. From 150 columns the map stays in view."),
    Binding("m", "next_map", "next map", tooltip="The next map, if there are several."),
    Binding("z", "screen.zoom", show=False, tooltip="The whole width, or beside the panes again."),
    Binding("o", "screen.whole_reply", show=False),
    Binding("H", "close", show=False),
]


class MapPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [*_KEYS]
    column = "aside"
    stays_open = True

    def __init__(self, opening: Opening) -> None:
        super().__init__()
        self._named, self._chosen = opening.named, opening.chosen
        self.looking = Looking(opening.session.campaign, opening.named or opening.chosen)

    def take_over_from(self, old: Page) -> None:
        if isinstance(old, MapPage) and not self._named:
            self.looking = old.looking

    def look_from(self, chosen: int | None) -> None:
        if chosen != self._chosen:
            self._chosen = chosen
            self.looking.put_rings_on(chosen)
            self.repaint()

    def campaign_changed(self) -> None:
        if self.campaign is not self.looking.campaign:
            self.looking.follow(self.campaign)
        self.repaint()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        self.looking.resize(width, height)
        if picture := self.looking.picture:
            return picture.lines(self.looking.site)
        return fitted([f" {line}" for line in NO_MAP.split("\n")], width, height)

    def caption(self, width: int) -> str:
        return heading(self.campaign, self.looking.caster if self.looking.site else None)

    def footnote(self) -> str:
        return legend(self.looking.caster) if self.looking.site else ""

    def detail(self) -> list[str]:
        sites = self.looking.selected_sites()
        return about_site(self.campaign, sites, self.looking.caster) if sites else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_map" or len(maps(self.campaign)) > 1

    def take_key(self, key: str) -> bool:
        """The keys that fill in a line work here as they do at the panes."""
        fields = self.looking.fields()
        if not (declared := applicable("Map", frozenset(fields)).get(key)):
            return super().take_key(key)
        line, *after_cursor = filled(declared, fields)
        self.post_message(OfferLine(line, after_cursor[0]) if after_cursor else RunLine(line))
        return True

    def action_line(self, key: str) -> None:
        self.take_key(key)

    def action_select(self, east: int, north: int) -> None:
        self.looking.select_toward(east, north)
        self.repaint()

    def action_pan(self, east: int, north: int) -> None:
        self.looking.pan(east, north)
        self.repaint()

    def action_zoom(self, factor: float) -> None:
        self.looking.zoom(factor)
        self.repaint()

    def action_fit(self) -> None:
        self.looking.fit()
        self.repaint()

    def action_next_caster(self) -> None:
        self.looking.next_caster()
        self.repaint()

    def action_next_map(self) -> None:
        self.looking.next_map()
        self.repaint()

    def action_help(self) -> None:
        keys = [(key.key_display or key_name(key.key), key.tooltip) for key in _KEYS if key.tooltip]
        keys += [
            (key_name(key.key), f"{key.label:12} {shown_line(key)}")
            for key in verb_keys("Map")
            if "Map" in key.panes or key.key in _KEYS_OF_PLAY
        ]
        text = "\n".join(f"{key:6} {does}" for key, does in keys)
        self.post_message(Open(TextPage("Help: keys on the map", text)))

    def action_pin(self) -> None:
        self.post_message(Pin(self))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.looking.select_at((offset.x, offset.y))
            self.repaint()

    def on_mouse_scroll_up(self) -> None:
        self.action_zoom(2)

    def on_mouse_scroll_down(self) -> None:
        self.action_zoom(0.5)


page = MapPage

"""What every screen needs in order to draw: the styles of the tones, and a sound layout."""

from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual._compositor import CompositorMap
from textual.cache import LRUCache
from textual.geometry import Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.listing import TONES, Line, Tone

_LOOKS_KEPT, _LINES_KEPT, _FRAME_LINES_KEPT = 16, 40, 16


class WholeStrip(Strip):
    """Asked for one piece, the stock one caches itself, and must then wait for the collector."""

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def ready_to_show(
    widget: Widget, segments: list[Segment], width: int, blank: Style
) -> list[Segment]:
    """Cut or padded to the width, and without what the terminal cannot show."""
    segments = Segment.adjust_line_length(segments, width, blank)
    for line_filter in widget.app.get_line_filters():
        segments = line_filter.apply(segments, widget.styles.background)
    return segments


class Drawn:
    """What has lately been drawn in one look and width, by any widget."""

    def __init__(self) -> None:
        self.styles: dict[Tone, Style] = {}
        self.lines: LRUCache[Line, Strip] = LRUCache(_LINES_KEPT)
        self.frame: LRUCache[tuple[int, str], Strip] = LRUCache(_FRAME_LINES_KEPT)


class TonedScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    # Declared once here: on each widget, they would be worked out again for every one.
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"tone--{tone}" for tone in TONES if tone}

    def __init__(self) -> None:
        super().__init__()
        self._tones: dict[Tone, Style] = {"": Style()}
        self._drawn: LRUCache[Hashable, Drawn] = LRUCache(_LOOKS_KEPT)
        self._last_laid_out: CompositorMap = {}

    def drawn(self, look: Hashable) -> Drawn:
        if (found := self._drawn.get(look)) is None:
            found = self._drawn[look] = Drawn()
        return found

    def tone(self, name: Tone) -> Style:
        if name not in self._tones:
            rules = self.get_component_styles(f"tone--{name}")
            self._tones[name] = rules.text_style + Style.from_color(
                rules.color.rich_color if rules.has_rule("color") else None,
                rules.background.rich_color if rules.has_rule("background") else None,
            )
        return self._tones[name]

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        # Textual repaints what has moved since its last map. But asking a widget for its size can
        # make a new map without painting it, and what had moved would then stay on the terminal.
        self._compositor._full_map = self._last_laid_out
        super()._refresh_layout(size, scroll)
        self._last_laid_out = self._compositor._full_map

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tones = {"": Style()}
        self._drawn.clear()

"""The theme and the mouse."""

from tui.listing import Column, Listing, Row
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage
from tui.ui.requests import Act

CHOICES = {
    "app.choose_theme('dark')": ("dark theme", "Light text on a dark ground."),
    "app.choose_theme('light')": ("light theme", "Dark text on a light ground."),
    "app.choose_theme('terminal')": ("terminal theme", "The terminal's own colours."),
    "app.choose_mouse(True)": ("mouse on", "A click selects, and the wheel scrolls."),
    "app.choose_mouse(False)": ("mouse off", "The terminal selects text, to copy."),
}


class Look(ListPage):
    floats = True

    def __init__(self, opening: Opening) -> None:
        listing = Listing(
            "Theme and mouse",
            (Column("", 15), Column("", 20, grow=1)),
            list(CHOICES),
            lambda action: Row((CHOICES[action][0], (CHOICES[action][1], "quiet"))),
            lambda _: ["Your choice is kept, for every campaign."],
        )
        super().__init__(lambda _: listing, "choose", Act)

    def wanted_lines(self) -> int:
        return len(CHOICES)


page = Look

"""Help: the keys of the active pane."""

from tui.listing import Span
from tui.ui.keys import screen_key_help, shown_line, verb_keys
from tui.ui.pages import Opening
from tui.ui.pages.kinds import TextPage
from tui.views.roster import MARKS
from tui.widgets.key_bar import key_name


def page(opening: Opening) -> TextPage:
    keys = sorted(verb_keys(opening.pane), key=lambda key: (key.key != "enter", key.key.lower()))
    text: list[Span] = [
        ("A line that ends in … waits for you to finish it. :help lists the verbs.", "quiet")
    ]
    text += [(MARKS, "quiet")] if opening.pane == "Roster" else []
    for title, on_a_row in (("On the selected row", True), ("Anywhere", False)):
        text += [("", ""), (title, "key")]
        text += [
            (f"  {key_name(key.key):6} {key.label:12} {shown_line(key)}", "")
            for key in keys
            if ("{" in key.line) == on_a_row
        ]
    text += [("", ""), ("The screen", "key")]
    text += [(f"  {' '.join(names[:2]):10} {does}", "") for names, does in screen_key_help()]
    return TextPage(f"Help: keys in {opening.pane}", text)

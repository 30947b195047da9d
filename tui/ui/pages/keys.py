"""Help: the everyday verbs, then the keys of the active pane."""

from tui.commands.manual import everyday
from tui.listing import Span
from tui.ui.keys import screen_key_help, shown_line, verb_keys
from tui.ui.pages import Opening
from tui.ui.pages.kinds import TextPage
from tui.views.roster import MARKS
from tui.widgets.key_bar import key_name


def page(opening: Opening) -> TextPage:
    keys = sorted(verb_keys(opening.pane), key=lambda key: (key.key != "enter", key.key.lower()))
    text: list[Span] = [("Most evenings: press the key, or type : and the line", "key")]
    text += [(line, "") for line in everyday()]
    text += [("f finds any verb. Below, a line that ends in … waits for you.", "quiet")]
    for title, on_a_row in ((f"On the selected row of {opening.pane}", True), ("Anywhere", False)):
        text += [(title, "key")]
        text += [
            (f"  {key_name(key.key):6} {key.label:12} {shown_line(key)}", "")
            for key in keys
            if ("{" in key.line) == on_a_row
        ]
        text += [(MARKS, "quiet")] if on_a_row and opening.pane == "Roster" else []
        text += [("", "")]
    text += [("The screen", "key")]
    text += [
        (f"  {' '.join(names[: 2 if names[0].isalpha() else 4]):10} {does}", "")
        for names, does in screen_key_help()
    ]
    return TextPage("Help", text)

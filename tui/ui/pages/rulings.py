"""The rulings, to change one."""

from tui.rules.rulings import rulings
from tui.rulings import RULINGS
from tui.ui.pages import Opening
from tui.ui.pages.kinds import ListPage
from tui.ui.requests import OfferLine
from tui.views.rulings import ruling_list


def page(opening: Opening) -> ListPage:
    def change(name: str) -> OfferLine:
        value = "" if RULINGS[name].choices else rulings(opening.session.campaign).text(name)
        return OfferLine(f"rule {name} ", selected=value)

    return ListPage(ruling_list, "change", change)

"""The case board, with the truth beside each subject."""

from functools import partial

from tui.players.board_view import BoardView
from tui.rules.casebook.books import party_casebook
from tui.ui.pages import Opening
from tui.ui.panel import Page
from tui.views.case_board import NO_CLUES, board_of, for_the_gm


class CaseBoardPage(Page, BoardView):
    DEFAULT_CLASSES = "page text"

    def __init__(self) -> None:
        super().__init__("Case board · with the truth, for you alone", NO_CLUES)

    def campaign_changed(self) -> None:
        campaign = self.campaign
        self.show(board_of(campaign, party_casebook(campaign)), partial(for_the_gm, campaign))


def page(opening: Opening) -> Page:
    return CaseBoardPage()

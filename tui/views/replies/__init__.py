"""The words for every event and objection. Importing a module here declares its own."""

from tui.views.replies import (  # noqa: F401
    checks,
    entries,
    ledger,
    places,
    players,
    rulings,
    spells,
    studying,
    ties,
    travel,
)

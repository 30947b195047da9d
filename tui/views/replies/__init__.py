"""The words for every event and objection. Importing a module here declares its own."""

from tui.views.replies import checks, entries, ledger, places, players, rulings, spells  # noqa: F401

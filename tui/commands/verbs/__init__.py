"""Every verb. Importing a module here declares its verbs, in the order that help lists them."""

from tui.commands.verbs import (  # noqa: F401, I001
    roster,
    generate,
    entries,
    places,
    travel,
    spells,
    clock,
    what_if,
    checks,
    signatures,
    studying,
    materials,
    pictures,
    players,
    sharing,
    history,
    rulings,
    pages,
    files,
    tables,
)

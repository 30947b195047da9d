"""Which rulings bear on which part of a chance, so that a change to one spares the other parts.

A ruling that is not named here is taken to bear on every target and every check.
"""

from tui.rulings import RULINGS, THEME_TABLES

ON_TERRAIN = frozenset(("span", "hex"))
ON_RANGES = ON_TERRAIN | {"near", "near-range", "far", "first-mile", "obstruction"}
ON_AURAS = frozenset(("masks", "more-masks", "invisibility", "countermagic", "round"))
ON_NO_CHECK = frozenset(
    (
        "dice", "details", "detail-margin", "reveals", "calendar", "units", "pace", "reading",
        "numbers", "gap-master", "gap-signature", "gap-theme", "same-hand", "generations",
        "chase-step", *THEME_TABLES,
    )
)  # fmt: skip
ON_TARGETS = RULINGS.keys() - ON_RANGES - ON_AURAS - ON_NO_CHECK - {"known", "prompts"}

"""The names of magical arts."""

from tui.rules.records import NO_ART, SORCERY
from tui.text import fold, nearest

COMMON_ARTS = (SORCERY, "shamanism", "theism", "mysticism", "animism", NO_ART)
_ALSO = {
    "sorcerer": SORCERY,
    "sorceror": SORCERY,
    "sorceress": SORCERY,
    "invocation": SORCERY,
    "bystander": NO_ART,
}


def art_named(text: str) -> str:
    return _ALSO.get(fold(text), fold(text))


def is_slip_for_sorcery(text: str) -> bool:
    """Any word is an art, so `sorcey` would quietly make a magician who senses no presence."""
    art = art_named(text)
    return art != SORCERY and (SORCERY.startswith(art) or bool(nearest(art, [SORCERY], 0.75)))

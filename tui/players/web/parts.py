"""Cutting a long story or board into parts, so that a page costs the same on any evening."""

from collections.abc import Iterable

from msgspec import Struct


class Piece(Struct, frozen=True):
    """Some of the lines of one scene, or of the rows of one card."""

    group: int
    start: int
    stop: int


def in_parts(sizes: Iterable[int], size: int) -> list[list[Piece]]:
    """A part ends once it holds `size`. Only a group that is longer than that is ever cut."""
    parts: list[list[Piece]] = []
    held = size
    for group, total in enumerate(sizes):
        for start in range(0, total, size):
            if held >= size:
                parts.append([])
                held = 0
            parts[-1].append(piece := Piece(group, start, min(total, start + size)))
            held += piece.stop - start
    return parts or [[]]

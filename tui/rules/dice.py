"""The dice of one command: the faces that were typed, then the app's own rolls."""

from collections.abc import Callable, Sequence

from tui.rules.change import Disallowed, Objection

Roll = tuple[int, int]  # sides, face


class NoSuchFace(Objection, frozen=True):
    sides: int
    face: int


class Dice:
    def __init__(self, draw: Callable[[int], int]) -> None:
        self._draw = draw
        self.earlier: Sequence[Roll] = ()  # Of a command being amended; they stand unless retyped.
        self.typed: Sequence[int] = ()
        self.rolled: list[Roll] = []

    def roll(self, sides: int) -> int:
        index = len(self.rolled)
        if index < len(self.typed):
            face = self.typed[index]
            if not 1 <= face <= sides:
                raise Disallowed(NoSuchFace(sides, face))
        elif index < len(self.earlier) and self.earlier[index][0] == sides:
            face = self.earlier[index][1]
        else:
            face = self._draw(sides)
        self.rolled.append((sides, face))
        return face

    def proportion(self, sides: int, most: int) -> int:
        """A roll scaled to run from 1 to `most`."""
        return -(-self.roll(sides) * most // sides)

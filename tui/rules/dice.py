"""The dice of one command: the faces that were typed, then the app's own rolls."""

from collections.abc import Callable, Sequence

from tui.dice_notation import DiceSum
from tui.rules.change import Disallowed, Event, Objection

Roll = tuple[int, int]  # sides, face


class DiceRolled(Event, frozen=True):
    dice: DiceSum
    faces: Sequence[int]
    total: int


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

    def seed(self, most: int) -> int:
        """A number from which many rolls follow, so that they need not each be recorded.

        It takes no typed face, as those are meant for the rolls themselves.
        """
        return self._draw(most) if self.typed else self.roll(most)

    def throw(self, dice: DiceSum) -> DiceRolled:
        faces = [(self.roll(t.sides), t.times) for t in dice.throws for _ in range(t.count)]
        total = dice.plus + sum(face * times for face, times in faces)
        return DiceRolled(dice, [face for face, _ in faces], total)

    def proportion(self, sides: int, most: int) -> int:
        """A roll scaled to run from 1 to `most`."""
        return -(-self.roll(sides) * most // sides)

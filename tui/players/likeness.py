"""How near two signatures are, and what a hint says of a master."""

from functools import lru_cache

from tui.players.reveals import Hint, Likeness


@lru_cache
def _widest_gaps(die: int) -> dict[Likeness, int]:
    return {"same": 0, "close": die // 10, "apart": die // 3, "far": 2**62}


def likeness_on(die: int, one: int, other: int) -> Likeness:
    gap = abs(one - other)
    return next(likeness for likeness, widest in _widest_gaps(die).items() if gap <= widest)


@lru_cache(maxsize=1 << 14)
def hint_on(die: int, pupil: int, master: int) -> Hint:
    by = likeness_on(die, pupil, master)
    return Hint("same" if master == pupil else "higher" if master > pupil else "lower", by)


def are_of_two_masters(one: Hint, one_die: int, other: Hint, other_die: int) -> bool:
    """Whether no master fits both hints. Bands on different dice may overlap."""
    if one.direction != other.direction:
        return True
    ours, theirs = _gaps(one.by, one_die), _gaps(other.by, other_die)
    return ours.stop <= theirs.start or theirs.stop <= ours.start


@lru_cache
def _gaps(likeness: Likeness, die: int) -> range:
    widest = _widest_gaps(die)
    narrower = list(widest.values())[: list(widest).index(likeness)]
    return range(max(narrower, default=-1) + 1, widest[likeness] + 1)

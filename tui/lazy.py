"""Collections and texts that are made only when they are looked at."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, TypeVar, overload

from msgspec import Struct

S = TypeVar("S")
T = TypeVar("T")


class Mapped(Sequence[T], Generic[S, T]):
    """`make` applied to each of `sources`. What is looked up is kept, but not what is gone over."""

    def __init__(self, make: Callable[[S], T], sources: Sequence[S]) -> None:
        self._make, self._sources = make, sources
        self._made: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._sources)

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._sources)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return Mapped(self._make, self._sources[index])
        if index not in self._made:
            self._made[index] = self._make(self._sources[index])
        return self._made[index]


class Made(Mapping[S, T]):
    """Each value is made when it is first asked for."""

    def __init__(self, makers: Mapping[S, Callable[[], T]]) -> None:
        self._makers = makers
        self._made: dict[S, T] = {}

    def __getitem__(self, key: S) -> T:
        if key not in self._made:
            self._made[key] = self._makers[key]()
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._makers

    def __iter__(self) -> Iterator[S]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)


def deferred(ready: Mapping[str, object], **costly: Callable[[], object]) -> Mapping[str, object]:
    """Only the `costly` values wait to be asked for."""
    return Made({**{key: partial(ready.__getitem__, key) for key in ready}, **costly})


class Reusable(Struct, frozen=True):
    """A text that is the same whenever its key is, so that one made earlier will do."""

    key: str
    make: Callable[[], str]

"""Collections and texts that are made only when they are looked at."""

from collections.abc import Callable, Iterator, Mapping, Sequence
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


class Deferred(Mapping[str, object]):
    """A mapping in which each of the `costly` values is made when it is asked for."""

    def __init__(self, ready: Mapping[str, object], **costly: Callable[[], object]) -> None:
        self._ready, self._costly = ready, costly

    def __getitem__(self, key: str) -> object:
        return self._costly[key]() if key in self._costly else self._ready[key]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._ready, *self._costly])

    def __len__(self) -> int:
        return len(self._ready) + len(self._costly)


class Reusable(Struct, frozen=True):
    """A text that is the same whenever its key is, so that one made earlier will do."""

    key: str
    make: Callable[[], str]

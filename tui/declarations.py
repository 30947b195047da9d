"""What a package's modules declare, with each module imported only when it is needed."""

from collections.abc import Callable, Iterator, MutableMapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Declarations(MutableMapping[K, V]):
    """Modules add to it as they are imported. One `do` call needs only a few of them.

    `clue` gives words that are likely to be in the source of the module that declares a key. Those
    modules are tried first, so a wrong clue costs time and nothing else. To list the keys imports
    every module, and gives them in the order of `rank`.
    """

    def __init__(
        self, package: str, clue: Callable[[K], str], rank: Callable[[V], int] = lambda _: 0
    ) -> None:
        self._package, self._clue, self._rank = package, clue, rank
        self._declared: dict[K, V] = {}
        self._is_whole = False

    def __getitem__(self, key: K) -> V:
        if key not in self._declared and not self._is_whole:
            clue = self._clue(key).encode()
            self._import((path for path in self._sources() if clue in path.read_bytes()), key)
            if key not in self._declared:
                self.import_all()
        return self._declared[key]

    def __setitem__(self, key: K, value: V) -> None:
        self._declared[key] = value

    def __delitem__(self, key: K) -> None:
        del self._declared[key]

    def __iter__(self) -> Iterator[K]:
        self.import_all()
        return iter(self._declared)

    def __len__(self) -> int:
        self.import_all()
        return len(self._declared)

    def import_all(self) -> None:
        if not self._is_whole:
            self._import(iter(self._sources()))
            ranked = sorted(self._declared.items(), key=lambda each: self._rank(each[1]))
            self._declared, self._is_whole = dict(ranked), True

    def _sources(self) -> list[Path]:
        (folder,) = import_module(self._package).__path__
        return sorted(Path(folder).glob("[a-z]*.py"))

    def _import(self, paths: Iterator[Path], until: K | None = None) -> None:
        while until not in self._declared and (path := next(paths, None)):
            import_module(f"{self._package}.{path.stem}")

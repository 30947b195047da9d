"""Loading a library without the optional extras that Spellspoor has no use for."""

import sys
import warnings
from importlib import import_module


def import_without(library: str, *extras: str) -> None:
    """The library is told that the extras are not installed. Anything else may import them."""
    if not sys.modules.keys().isdisjoint((library, *extras)):
        return
    sys.modules.update(dict.fromkeys(extras))  # type: ignore[arg-type]
    try:
        with warnings.catch_warnings(action="ignore"):
            import_module(library)
    finally:
        for extra in extras:
            del sys.modules[extra]

"""Loading a library without the optional extras that Spellspoor has no use for."""

import sys
import warnings
from importlib import import_module


def import_without(library: str, extra: str) -> None:
    """The library is told that `extra` is not installed. Anything else may still import it."""
    if library in sys.modules or extra in sys.modules:
        return
    sys.modules[extra] = None  # type: ignore[assignment]
    try:
        with warnings.catch_warnings(action="ignore"):
            import_module(library)
    finally:
        del sys.modules[extra]

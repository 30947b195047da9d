"""Copying a frozen record with some fields changed, in a way that the type checker holds."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    # mypy checks the fields given to this function only, and it takes a Struct for a dataclass.
    from dataclasses import replace
else:
    from msgspec.structs import replace

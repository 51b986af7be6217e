"""The base of all that a view or a page is made of."""

from typing import Literal

from msgspec import Struct

Side = Literal["X", "O"]


class Part(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and a field at its default is not sent."""

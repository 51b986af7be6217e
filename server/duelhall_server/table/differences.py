"""Which fields of a struct have been given another value."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=Struct)
Differences = Callable[[S, S], dict[str, Any]]


def differences_of(kind: type[S]) -> Differences[S]:
    """A function from an old and a new struct to the new values by name. Values are compared by identity.

    It is written out field by field, as `dataclasses` writes its methods: a loop takes three times as long.
    """
    lines = [
        f"    if old.{name} is not new.{name}: found['{name}'] = new.{name}"
        for name in kind.__struct_fields__
    ]
    written: dict[str, Differences[S]] = {}
    exec("\n".join(["def differences(old, new):", "    found = {}", *lines, "    return found"]), {}, written)
    return written["differences"]

"""The fields in which one struct differs from another."""

from collections.abc import Callable, Iterable
from typing import Any

Differences = Callable[[Any, Any], dict[str, Any]]


def differences_in(names: Iterable[str]) -> Differences:
    """A function of an old and a new struct that gives the new values of these fields, where they differ.

    It is written out field by field, as `dataclasses` does: a loop would cost 3% more of a move's Python.
    """
    lines = ["def differences(old, new):", " found = {}"]
    lines += (f" if new.{n} is not old.{n} and new.{n} != old.{n}: found['{n}'] = new.{n}" for n in names)
    made: dict[str, Differences] = {}
    exec("\n".join([*lines, " return found"]), made)
    return made["differences"]

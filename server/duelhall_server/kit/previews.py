"""Previews that several games share."""

from functools import cache

from duelhall_shared.scene import Preview


@cache
def landing(mark: str) -> dict[str, Preview]:
    """Any cell shows this mark while it is pointed at. The dict is shared: copy it to add to it."""
    return {"": Preview(mark=mark)}

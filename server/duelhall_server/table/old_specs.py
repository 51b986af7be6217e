"""Specs that were stored before schema 0003. They named no seek of their own, and forbade nothing."""

from msgspec.structs import replace

from duelhall_server.table.exercises import coached
from duelhall_server.table.forfeits import made_binding
from duelhall_server.table.one_screen import at_one_screen
from duelhall_server.table.spec import TableSpec, with_decks


def brought_up_to_date(spec: TableSpec) -> TableSpec:
    if spec.forbids or spec.seeks:
        return spec
    if spec.kind == "quick":
        return replace(spec, seeks=((spec.game, spec.clock),))
    if spec.binding:
        return made_binding(spec, spec.forfeit_seconds)
    if spec.exercise:
        return coached(spec, spec.exercise)
    if spec.decks:
        return with_decks(spec, spec.decks)
    return at_one_screen(spec, spec.one_screen) if spec.one_screen else spec

"""How a kind of table differs in what its players see."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from duelhall_server.table.state import Table
from duelhall_server.ui.menu import Menu
from duelhall_shared.replies import View
from duelhall_shared.scene import Control


class TableKind(Struct, frozen=True):
    name: str  # as `TableSpec.kind` has it
    dress: Callable[[View, Table, int | None], View] | None = None  # with the viewer's seat
    terms: Callable[[Table], str] | None = None  # in place of the clock in words
    controls: Callable[[Table, tuple[Control, ...]], Iterable[Control]] | None = None
    end_menu: Callable[[Table, int], Menu] | None = None  # its entries are `legal` too
    waiting_menu: Callable[[Table, int], Menu] | None = None


ORDINARY = TableKind("")

"""How a kind of table differs in what its players see. The page that opens such tables enters it."""

from collections.abc import Callable

from msgspec import Struct

from duelhall_server.table.state import Table
from duelhall_server.ui.menu import Menu
from duelhall_shared.replies import View


class KindLook(Struct, frozen=True):
    """Each function gets the table and the viewer's seat. The entries of a menu are its `legal` too."""

    dress: Callable[[View, Table, int | None], View] | None = None  # has the last word on a view
    end_menu: Callable[[Table, int], Menu] | None = None
    waiting_menu: Callable[[Table, int], Menu] | None = None


PLAIN = KindLook()
KIND_LOOKS: dict[str, KindLook] = {}  # by `TableSpec.kind`

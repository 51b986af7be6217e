"""The menu that a seat has open."""

from duelhall_server.kit.rulings import Ruling
from duelhall_server.table.endmenu import end_menu
from duelhall_server.table.menus import BACK, Entry, game_entries, level_entries
from duelhall_server.table.state import Table

WEAK = (
    Entry("/draw", "/matchnul", "offer a draw"),
    Entry("/pass", "/passe", "skip your turn"),
    Entry("/msg", "/msg", "send a message"),
    Entry("/maisquefaitclement", "/maisquefaitclement"),
    BACK,
)
POWERFUL = (
    Entry(Ruling.FORCE_WIN.value, Ruling.FORCE_WIN.value, "win", aliases=("jegagnesijeveux",)),
    Entry(Ruling.FORCE_DRAW.value, Ruling.FORCE_DRAW.value, "force a draw", aliases=("matchnul", "/draw")),
    Entry(Ruling.EXCHANGE.value, Ruling.EXCHANGE.value, "swap sides", aliases=("inverser",)),
    BACK,
)
_OFFER = (
    Entry("yes", "Accept the draw", key="yes", aliases=("y", "oui")),
    Entry("no", "Play on", key="no", aliases=("n", "non")),
)
_CLAIM = (Entry("/claim", "Claim the win", key="claim"),)
_PASTIMES = (
    Entry("documentary", "Watch a documentary", "on black holes"),
    Entry("sleep", "Sleep"),
)
_BOT_INSTEAD = Entry("bot", "Play a bot instead", key="p")
_SHARE = Entry("/share", "Open to my network", key="s", aliases=("share",))
_LEAVE = Entry("/menu", "Main menu", key="m", aliases=("menu",))


def open_entries(table: Table, index: int, can_share: bool = True) -> tuple[Entry, ...]:
    dialog = table.seats[index].dialog
    if dialog in ("message", "column"):
        return ()
    if dialog == "weak":
        return WEAK
    if table.stage == "playing":
        if dialog == "power":
            return POWERFUL
        if table.offer == 1 - index:
            return _OFFER
        return _CLAIM if table.seats[1 - index].forfeitable else ()
    if table.stage == "over":
        if dialog:
            return (*(game_entries() if dialog == "game" else level_entries()), BACK)
        return end_menu(table, index).entries
    if table.stage == "waiting":
        extra = (_BOT_INSTEAD,) * table.bot_offered if table.quick else (_SHARE,) * can_share
        return (*_PASTIMES, *extra, _LEAVE)
    return ()

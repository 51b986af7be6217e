"""The menus at a table: the waiting room, the end of a game, and those behind 99;99 and 49;3."""

from functools import cache

from duelhall_server.bots.characters import CAST
from duelhall_server.games.registry import GAME_NAMES, game_title, load_game
from duelhall_server.kit.ladder import level_above
from duelhall_server.kit.levels import Level
from duelhall_server.kit.rulings import Ending, Ruling
from duelhall_server.table.bot_seat import cleared_rung
from duelhall_server.table.commands import AnswerDraw, AnswerUndo, RaiseCurtain, UsePower
from duelhall_server.table.rematch import can_go_on
from duelhall_server.table.spec import NO_CLOCK
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.intents import Ask, PromptKind, Slash
from duelhall_server.ui.menu import Menu
from duelhall_server.ui.table_kinds import KIND_LOOKS, PLAIN
from duelhall_server.ui.venue import FAR, NETWORK, OWNERS_OFFERS, SHARE
from duelhall_shared.scene import Role
from duelhall_shared.text import fold

READY = "ready"
REPLAY, RESET = Rematch(), Rematch(reset_score=True)
NO_MENU = Menu()


def open_menu(
    table: Table, seat: int | None, prompt: PromptKind | None, offers: frozenset[str] = OWNERS_OFFERS
) -> Menu:
    """The one menu that this viewer has before them."""
    if seat is None or table.seats[seat].left:
        return _spectator_menu(table.stage == "over")
    if prompt in _BEHIND_PROMPTS:
        return _BEHIND_PROMPTS[prompt]()
    if prompt in ("message", "column"):
        return NO_MENU
    if table.stage == "playing":
        if table.round.draw_offer == 1 - seat:
            return _offer_menu()
        if table.round.undo_request == 1 - seat:
            return _undo_menu()
        if table.round.curtain:
            return _curtain_menu()
        return _claim_menu(table.spec.clock == NO_CLOCK) if table.seats[1 - seat].forfeitable else NO_MENU
    if table.stage == "over":
        return end_menu(table, seat)[0]
    if table.stage == "waiting":
        if own_menu := KIND_LOOKS.get(table.spec.kind, PLAIN).waiting_menu:
            return own_menu(table, seat)
        return _waiting_menu(frozenset() if table.full else offers)
    return NO_MENU


def end_menu(table: Table, seat: int) -> tuple[Menu, tuple[str, ...]]:
    """With its `legal` actions."""
    if own_menu := KIND_LOOKS.get(table.spec.kind, PLAIN).end_menu:
        menu = own_menu(table, seat)
        return menu, tuple(menu.entries)
    asked = table.round.rematches
    mine, theirs = asked[seat], asked[1 - seat]
    if not can_go_on(table):
        return _last_menu()
    above = (cleared := cleared_rung(table)) and level_above(cleared)
    asked_for = (mine and _word(mine), theirs and _word(theirs), theirs and theirs.game)
    was_played = table.round.result is not None and table.round.result.ending is not Ending.ABORTED
    return _end_menu(table.bot is not None, *asked_for, above, was_played)


def _word(rematch: Rematch) -> str:
    return "game" if rematch.game else "reset" if rematch.reset_score else "replay"


@cache
def _end_menu(
    solo: bool,
    mine: str | None,
    theirs: str | None,
    their_game: str | None,
    above: Level | None,
    can_review: bool,
) -> tuple[Menu, tuple[str, ...]]:
    menu = Menu()
    for word, label, rematch, aliases in (
        ("replay", "Replay", REPLAY, ("again", "rematch")),
        ("reset", "Replay, reset score", RESET, ()),
    ):
        role: Role = "primary" if word == (theirs or "replay") and not above else "plain"
        detail = "their choice" * (word == theirs)
        menu.add(word, label, rematch, detail, aliases=aliases, chosen=word == mine, role=role)
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    if solo:
        menu.add("difficulty", "Change difficulty", Ask("difficulty"), aliases=("level",))
    menu.add("game", "Change game", Ask("game"), chosen=mine == "game")
    menu.add("menu", "Main menu", Slash("menu"))
    if their_game:
        label = f"Play {game_title(their_game)}"
        menu.add(
            f"game {their_game}",
            label,
            Slash("agree"),
            "their choice",
            key="y",
            aliases=("yes", "oui"),
            role="primary",
        )
    menu, legal = _with_review(menu) if can_review else (menu, tuple(menu.entries))
    if above:
        label = f"Next: {' or '.join(CAST[above].names)}"
        menu.add("next", label, Rematch(bot=above), above.capitalize(), key="n", role="primary")
        menu.choices = (menu.choices[-1], *menu.choices[:-1])  # shown first, while the others keep their keys
    return menu, legal


@cache
def _last_menu() -> tuple[Menu, tuple[str, ...]]:
    menu = Menu()
    menu.add("menu", "Main menu", Slash("menu"), role="primary")
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    return _with_review(menu)


def _with_review(menu: Menu) -> tuple[Menu, tuple[str, ...]]:
    legal = tuple(menu.entries)
    menu.add("review", "Review the game", Slash("review"), key="r")
    return menu, legal


@cache
def _spectator_menu(can_review: bool) -> Menu:
    menu = Menu()
    menu.add("menu", "Main menu", Slash("menu"), role="typed")
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    return _with_review(menu)[0] if can_review else menu


@cache
def _waiting_menu(offers: frozenset[str]) -> Menu:
    menu = Menu()
    menu.add("documentary", "Watch a documentary", Ask("documentary"), "on black holes")
    menu.add("sleep", "Sleep", Ask("sleep"))
    if SHARE in offers:
        menu.add("share", "Open to my network", Slash(SHARE), key="s")
    if FAR in offers:
        menu.add("far", "My friend is far away", Slash(FAR), "opens a public tunnel", key="f")
    if NETWORK in offers:
        menu.add("network", "Other addresses", Slash(NETWORK), key="a")
    menu.add("home", "Step away", Slash("home"), "keeps the table", key="h")
    menu.add("menu", "Main menu", Slash("menu"), "closes the table", key="m")
    return menu


@cache
def _offer_menu() -> Menu:
    menu = Menu()
    menu.add("yes", "Accept the draw", AnswerDraw(True), key="yes", aliases=("y", "oui"))
    menu.add("no", "Play on", AnswerDraw(False), key="no", aliases=("n", "non"))
    return menu


@cache
def _undo_menu() -> Menu:
    menu = Menu()
    menu.add("yes", "Allow the undo", AnswerUndo(True), key="yes", aliases=("y", "oui"))
    menu.add("no", "Play on", AnswerUndo(False), key="no", aliases=("n", "non"))
    return menu


@cache
def _curtain_menu() -> Menu:
    menu = Menu()
    menu.add(READY, "Ready", RaiseCurtain(), key=READY, aliases=("r", "y", "yes", "ok"), role="primary")
    return menu


@cache
def _claim_menu(can_adjourn: bool) -> Menu:
    menu = Menu()
    if can_adjourn:
        menu.add("keep", "Keep it for later", Slash("home"), key="keep", aliases=("later",), role="primary")
    menu.add("claim", "Claim the win", Slash("claim"), key="claim")
    return menu


@cache
def _weak_menu() -> Menu:
    menu = Menu()
    menu.add("/draw", "/matchnul", Slash("draw"), "offer a draw")
    menu.add("/pass", "/passe", Slash("pass"), "skip your turn")
    menu.add("/msg", "/msg", Slash("msg"), "send a message")
    menu.add("/maisquefaitclement", "/maisquefaitclement", Slash("maisquefaitclement"))
    menu.back(Ask(None))
    return menu


@cache
def _power_menu() -> Menu:
    menu = Menu()
    for power, detail, aliases in (
        (Ruling.FORCE_WIN, "win", ()),
        (Ruling.FORCE_DRAW, "force a draw", ("/draw",)),
        (Ruling.EXCHANGE, "swap sides", ()),
    ):
        menu.add(power.value, power.value, UsePower(power), detail, aliases=(power.value[1:], *aliases))
    menu.back(Ask(None))
    return menu


@cache
def _game_menu() -> Menu:
    menu = Menu()
    for game in map(load_game, GAME_NAMES):
        menu.add(f"game {game.name}", game.title, Rematch(game=game.name), game.blurb, aliases=(game.name,))
    menu.back(Ask(None))
    return menu


@cache
def _difficulty_menu() -> Menu:
    menu = Menu()
    for level, character in CAST.items():
        names = tuple(map(fold, character.names))
        menu.add(
            f"difficulty {level}", level.capitalize(), Rematch(bot=level), character.blurb, aliases=names
        )
    menu.back(Ask(None))
    return menu


_BEHIND_PROMPTS = {
    "weak": _weak_menu,
    "power": _power_menu,
    "game": _game_menu,
    "difficulty": _difficulty_menu,
}

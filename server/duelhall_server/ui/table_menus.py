"""The menus at a table: the waiting room, the end of a game, and those behind 99;99 and 49;3."""

from collections.abc import Callable
from functools import cache, lru_cache

from duelhall_server.bots.characters import CAST
from duelhall_server.games.registry import GAME_NAMES, game_title, load_game
from duelhall_server.kit.levels import Level, level_above
from duelhall_server.kit.rulings import Ending, Ruling
from duelhall_server.table.bot_seat import cleared_rung
from duelhall_server.table.commands import AnswerDraw, AnswerUndo, RaiseCurtain, UsePower
from duelhall_server.table.rematch import can_go_on
from duelhall_server.table.seating import can_claim
from duelhall_server.table.spec import NO_CLOCK
from duelhall_server.table.state import Rematch, Table
from duelhall_server.ui.feature import Features
from duelhall_server.ui.intents import Ask, Intent, PromptKind, Slash
from duelhall_server.ui.menu import Action, Menu
from duelhall_shared.scene import BACK_KEY, Role
from duelhall_shared.text import fold

READY = "ready"
REPLAY, RESET = Rematch(), Rematch(reset_score=True)
NO_MENU = Menu()
_BACK = Action("back", BACK_KEY, "Back", Ask(None), role="back")


def open_menu(
    features: Features,
    table: Table,
    seat: int | None,
    prompt: PromptKind | None,
    offered: tuple[Action, ...] = (),
) -> Menu:
    """The one menu that this viewer has before them. `offered` is what features add for them alone."""
    if seat is None or table.seats[seat].left:
        return _with_entries(_leaving_menu("typed"), (), _after_game(features, table))
    if prompt == "game":
        return _with_entries(_game_menu(), (), (*features.entries("change game"), _BACK))
    if prompt in _BEHIND_PROMPTS:
        return _BEHIND_PROMPTS[prompt]()
    if prompt in ("message", "column"):
        return NO_MENU
    if table.stage == "over":
        return _with_entries(end_menu(features, table, seat)[0], (), _after_game(features, table) + offered)
    if table.stage == "waiting":
        own_menu = features.kind_of(table).waiting_menu
        return _with_entries(own_menu(table, seat) if own_menu else _waiting_menu(), offered, ())
    menu = _menu_in_game(table, seat) if table.stage == "playing" else NO_MENU
    return _with_entries(menu, (), offered) if offered else menu


def _menu_in_game(table: Table, seat: int) -> Menu:
    if table.round.draw_offer == 1 - seat:
        return _answer_menu("Accept the draw", AnswerDraw)
    if table.round.undo_request == 1 - seat:
        return _answer_menu("Allow the undo", AnswerUndo)
    if table.round.curtain:
        return _curtain_menu()
    if can_claim(table, seat):
        return _claim_menu(table.spec.clock == NO_CLOCK, table.round.stalled)
    return NO_MENU


def _after_game(features: Features, table: Table) -> tuple[Action, ...]:
    result = table.round.result if table.stage == "over" else None
    was_played = result and result.ending is not Ending.ABORTED and table.spec.allows("history")
    return features.entries("game over") if was_played else ()


@lru_cache(maxsize=256)
def _with_entries(menu: Menu, before: tuple[Action, ...], after: tuple[Action, ...]) -> Menu:
    joined = Menu()
    joined.offer(before)
    joined.entries |= menu.entries
    joined.offer(after)
    return joined


def end_menu(features: Features, table: Table, seat: int) -> tuple[Menu, tuple[str, ...]]:
    """With its `legal` actions."""
    if own_menu := features.kind_of(table).end_menu:
        menu = own_menu(table, seat)
        return menu, tuple(menu.entries)
    if not can_go_on(table):
        return _leaving_menu("primary"), ("menu", "quit")
    mine, theirs = table.round.rematches[seat], table.round.rematches[1 - seat]
    above = (cleared := cleared_rung(table)) and level_above(cleared)
    asked_for = (mine and rematch_word(mine), theirs and rematch_word(theirs), theirs and theirs.game)
    return _end_menu(table.bot is not None, *asked_for, above)


def rematch_word(rematch: Rematch) -> str:
    return "game" if rematch.game else "reset" if rematch.reset_score else "replay"


@cache
def _end_menu(
    solo: bool,
    mine: str | None,
    theirs: str | None,
    their_game: str | None,
    above: Level | None,
) -> tuple[Menu, tuple[str, ...]]:
    menu = Menu()
    if above:
        label = f"Next: {' or '.join(CAST[above].names)}"
        menu.add("next", label, Rematch(bot=above), above.capitalize(), key="n", role="primary")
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
    return menu, tuple(id for id in menu.entries if id != "next")


@cache
def _leaving_menu(role: Role) -> Menu:
    menu = Menu()
    menu.add("menu", "Main menu", Slash("menu"), role=role)
    menu.add("quit", "Quit", Slash("quit"), role="typed")
    return menu


def pastimes_menu() -> Menu:
    """How every waiting room's menu starts."""
    menu = Menu()
    menu.add("documentary", "Watch a documentary", Ask("documentary"), "on black holes")
    menu.add("sleep", "Sleep", Ask("sleep"))
    return menu


@cache
def _waiting_menu() -> Menu:
    menu = pastimes_menu()
    menu.add("home", "Step away", Slash("home"), "keeps the table", key="h")
    menu.add("menu", "Main menu", Slash("menu"), "closes the table", key="m")
    return menu


@cache
def _answer_menu(label: str, answer: Callable[[bool], Intent]) -> Menu:
    menu = Menu()
    menu.add("yes", label, answer(True), key="yes", aliases=("y", "oui"))
    menu.add("no", "Play on", answer(False), key="no", aliases=("n", "non"))
    return menu


@cache
def _curtain_menu() -> Menu:
    menu = Menu()
    menu.add(READY, "Ready", RaiseCurtain(), key=READY, aliases=("r", "y", "yes", "ok"), role="primary")
    return menu


@cache
def _claim_menu(can_adjourn: bool, can_call_off: bool) -> Menu:
    menu = Menu()
    if can_adjourn:
        menu.add("keep", "Keep it for later", Slash("home"), key="keep", aliases=("later",), role="primary")
    menu.add("claim", "Claim the win", Slash("claim"), key="claim")
    if can_call_off:
        menu.add("abort", "Call the game off", Slash("abort"), key="abort")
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
    "difficulty": _difficulty_menu,
}

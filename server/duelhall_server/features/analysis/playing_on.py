"""From a position on the analysis board to a game against a bot or a friend."""

from msgspec.structs import replace

from duelhall_server.bots.characters import CAST
from duelhall_server.features.analysis.guard import NO_HELP, is_guarded
from duelhall_server.features.analysis.sources import Source, Where, open_source
from duelhall_server.kit.given_position import plain, read_state
from duelhall_server.kit.levels import LEVELS, Level
from duelhall_server.kit.sides import SIDES
from duelhall_server.store import seats
from duelhall_server.table.given_start import spec_from_position
from duelhall_server.ui.intents import Run
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import Buttons
from duelhall_shared.part import Side


@page("/position/play")
async def play_page(session: Session, of: str = "", side: Side | None = None) -> Screen:
    source, menu = await open_source(session, Where.read(of)), Menu()
    game, side = source.tree.game, side or await _usual_side(session, source)
    sides = tuple(
        menu.add(
            one, game.sides[one], source.side_page("play", side=one), key=one.lower(), chosen=one == side
        )
        for one in SIDES
    )
    bots = tuple(
        menu.add(level, level.capitalize(), Run(_open_table, (source, side, level)), CAST[level].names[0])
        for level in LEVELS
    )
    inviting = Run(_open_table, (source, side, None))
    friend = menu.add("invite", "Invite a friend", inviting, "Get a link to send.", key="i")
    parts = (
        Buttons(sides, "You play"),
        Buttons(bots, "Against a bot"),
        Buttons((friend, menu.back(source.to(source.node))), "Against a person"),
    )
    screen = Screen("Play from here", "Whom will you play?", menu, parts, "pro", game=game.name)
    return replace(screen, subtitle="Such a game counts in no tally or rating.", over_table=source.table)


async def play_on(session: Session, source: Source, side: Side | None = None) -> None:
    """Against the level that the game had, or else Pro."""
    level = next((player.bot for player in source.tree.start.players.values() if player.bot), None)
    await _open_table(session, source, side or await _usual_side(session, source), level or "pro")


async def _usual_side(session: Session, source: Source) -> Side:
    """The one that the player's seat had there, or else the one to move."""
    game, state, players = source.tree.game, source.tree.state(source.node), source.steps.players(source.node)
    if game.result(state):
        raise Refusal(Code.NOT_ALLOWED, "The game is over there. Go back a move.")
    seat = None
    if source.study:
        seat = await session.hall.database.read(
            seats.seat_at, session.player.person.id, source.study.game.code
        )
    return (*(one for one in SIDES if seat is not None and players[one].seat == seat), *game.to_move(state))[
        0
    ]


async def _open_table(session: Session, source: Source, side: Side, level: Level | None) -> None:
    if await is_guarded(session, source):  # a bot's moves and hints would be help too
        raise Refusal(Code.NOT_ALLOWED, NO_HELP)
    game, start = source.tree.game, source.tree.start
    state = read_state(game, plain(source.tree.state(source.node)))
    spec = spec_from_position(game, state, side, start.options, start.rules_version or 1)
    await session.hall.seating.open(session.player, spec, level)

"""Two people at one screen: naming the second, and sitting down."""

from duelhall_server.features.play.new_game import NewGame, game_address, remembered, spec_for
from duelhall_server.games.registry import find_game
from duelhall_server.table.one_screen import at_one_screen
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Input, Text

_PARTNER = "partner"  # among a player's preferences


@page("/together/{game}")
async def together(session: Session, game: str, duo: bool = False, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    new = remembered(session, rules.name, set)
    partner = session.player.preferences.get(_PARTNER, "Guest")

    def start(name: str) -> Intent:
        return Run(_sit_down, (new, name or partner))

    keep = menu.add("start", f"Start, with {partner}", start(partner), role="typed")
    parts = (
        Text(("You take turns on this screen. Where a hand is secret, a curtain falls between turns.",)),
        Input(TEXT_ID, "The other player's name", partner, submit="Start"),
        Buttons((keep, menu.back(Go(game_address(rules.name, duo, set))))),
    )
    title, prompt = f"{rules.title}: two at one screen", f"The other's name (Enter keeps {partner})"
    return Screen(title, prompt, menu, parts, default="start", on_text=start, game=rules.name)


async def _sit_down(session: Session, new: NewGame, name: str) -> None:
    hall, player = session.hall, session.player
    name = hall.players.check_name(name)
    spec = at_one_screen(spec_for(session, new), name)
    await hall.seating.open(player, spec)
    if player.preferences.get(_PARTNER) != name:
        await hall.players.remember(player, _PARTNER, name)

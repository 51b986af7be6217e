"""Two people at one screen: naming the second, and sitting down."""

from duelhall_server.features.play.new_game import NewGame, spec_for
from duelhall_server.games.registry import find_game
from duelhall_server.table.one_screen import at_one_screen
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Action, Menu, Screen
from duelhall_server.ui.option_form import read_options
from duelhall_server.ui.pages import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Input, Text

_PARTNER = "partner"  # among a player's preferences


def at_one_screen_entry(new: NewGame) -> Action:
    there = Go(address(f"/together/{new.game}", set=new.settings))
    return Action("together", "t", "Two at one screen", there, "Take turns on this device.")


@page("/together/{game}")
async def together(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    new, partner = (
        NewGame("duo", rules.name, options=read_options(set)),
        session.player.preferences.get(_PARTNER, "Guest"),
    )

    def start(name: str) -> Intent:
        return Run(_sit_down, (new, name or partner))

    parts = (
        Text(("You take turns on this screen. Where a hand is secret, a curtain falls between turns.",)),
        Input(TEXT_ID, "The other player's name", partner, submit="Start"),
        Buttons(
            (
                menu.add("start", f"Start, with {partner}", start(partner), role="typed"),
                menu.back(Go(f"/play/{rules.name}")),
            )
        ),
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

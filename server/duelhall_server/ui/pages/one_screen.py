"""Two people at one screen: naming the second, and sitting down."""

from msgspec.structs import replace

from duelhall_server.games.registry import find_game
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import TEXT_ID, Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, read_settings, spec_for
from duelhall_shared.pages import Button, Buttons, Input, Text

_PARTNER = "partner"  # among a player's preferences


def add_one_screen(menu: Menu, wish: Wish) -> Button:
    there = Go(address(f"/together/{wish.game}", set=wish.settings))
    return menu.add("together", "Two at one screen", there, "Take turns on this device.", key="t")


@page("/together/{game}")
async def together(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    wish, partner = (
        Wish("duo", rules.name, options=read_settings(set)),
        session.player.preferences.get(_PARTNER, "Guest"),
    )

    def start(name: str) -> Intent:
        return Run(_sit_down, (wish, name or partner))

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


async def _sit_down(session: Session, wish: Wish, name: str) -> None:
    hall, player = session.hall, session.player
    name = hall.players.check_name(name)
    spec = replace(spec_for(session, wish), one_screen=name, listed=False)
    await hall.seating.open(player, spec)
    if player.preferences.get(_PARTNER) != name:
        await hall.players.remember(player, _PARTNER, name)

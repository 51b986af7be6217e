"""The pages that lead to a new table: which game, and then which bot or with whom."""

from typing import Any, Literal

from msgspec.structs import replace

from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.game import Game
from duelhall_server.kit.parts import workshop_of
from duelhall_server.ui.game_tiles import game_tiles, skipped_note
from duelhall_server.ui.intents import Go
from duelhall_server.ui.ladder import add_ladder
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.join import join_if_invitation
from duelhall_server.ui.pages.one_screen import add_one_screen
from duelhall_server.ui.place import address
from duelhall_server.ui.practice_entries import add_practice
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, last_step, next_step, read_settings, remembered_wish, spec_for
from duelhall_shared.pages import AnySection, Button, Buttons, Text

_JOIN = "Paste the invitation that a friend sent you."


@page("/new/{mode}")
async def which_game(
    session: Session,
    mode: Literal["solo", "duo", "invite", "quick"],
    bot: str = "",
    set: tuple[str, ...] = (),
) -> Screen:
    wish, menu = Wish(mode, bot=bot or None, options=read_settings(set)), Menu()

    def button(_: int, game: Game[Any]) -> Button:
        remembered = {} if mode == "quick" else remembered_wish(session, game.name).options
        step = next_step(replace(wish, game=game.name, options=remembered | wish.options))
        return menu.add(game.name, game.title, step, game.blurb)

    listed = game_tiles(session, button)
    join = (menu.add("join", "Join", Go("/join"), _JOIN, key="j"),) if mode == "duo" else ()
    note = [Text(lines)] if not session.draws_pages and (lines := skipped_note()) else []
    parts = (*note, listed, Buttons((*join, menu.back(Go()))))
    prompt = "Game (Enter takes the first)"
    return Screen("Which game?", prompt, menu, parts, default=GAME_NAMES[0], on_text=join_if_invitation)


@page("/new/solo/{game}")
async def which_bot(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    wish = Wish("solo", rules.name, options=read_settings(set))
    spec_for(session, wish)
    ladder, suggested = await add_ladder(session, menu, wish)
    welcome, practice = await add_practice(session, menu, rules)
    parts: tuple[AnySection, ...] = (*welcome, *ladder, *practice, Buttons(_preparations(menu, wish)))
    return Screen(
        f"{rules.title}: who will you face?", "Level", menu, parts, default=suggested, game=rules.name
    )


@page("/new/duo/{game}")
async def with_whom(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    wish = Wish("duo", rules.name, options=read_settings(set))
    spec_for(session, wish)
    stranger = "A stranger on this server, with a clock and a rating."
    quick = Wish("quick", rules.name, options={} if session.draws_pages else wish.options)
    ways = (
        menu.add(
            "invite",
            "Invite a friend",
            next_step(replace(wish, mode="invite")),
            "Get a link to send.",
            aliases=("duo",),
        ),
        menu.add("join", "Join", Go("/join"), _JOIN),
        menu.add("quick", "Quick match", next_step(quick), stranger),
        add_one_screen(menu, wish),
    )
    return Screen(
        title=f"{rules.title}: with whom?",
        prompt="Invite or join?",
        menu=menu,
        parts=(Buttons(ways), Buttons(_preparations(menu, wish))),
        default="invite",
        on_text=join_if_invitation,
        game=rules.name,
    )


def _preparations(menu: Menu, wish: Wish) -> tuple[Button, ...]:
    changed = f"Changed: {', '.join(wish.options)}." if wish.options else "Who starts, a clock, and more."
    buttons = [menu.add("options", "Options", Go(last_step(wish, "/options")), changed, key="o")]
    if workshop := workshop_of(load_game(wish.game or "")):
        deck = Go(address(f"/deck/{wish.game}", back=last_step(wish), set=wish.settings))
        buttons.append(menu.add("deck", workshop.label, deck, key="d", aliases=("workshop",)))
    return (*buttons, menu.back(next_step(Wish(wish.mode))))

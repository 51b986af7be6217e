"""The pages that lead to a new table: which game, and then which bot or with whom."""

from typing import Literal

from msgspec.structs import replace

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.games.registry import GAME_NAMES, find_game, load_game
from duelhall_server.kit.sample import sample_board
from duelhall_server.ui.intents import Go
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.join import join_if_invitation
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, last_step, next_step, read_settings, spec_for
from duelhall_shared.pages import Button, Buttons, Ladder, Rung, Tile, Tiles
from duelhall_shared.replies import PAGES
from duelhall_shared.text import fold

_JOIN = "Paste the invitation that a friend sent you."


@page("/new/{mode}")
async def which_game(
    session: Session,
    mode: Literal["solo", "duo", "invite", "quick"],
    bot: str = "",
    set: tuple[str, ...] = (),
) -> Screen:
    wish, menu = Wish(mode, bot=bot or None, options=read_settings(set)), Menu()
    games = [load_game(name) for name in GAME_NAMES]
    buttons = tuple(menu.add(g.name, g.title, next_step(replace(wish, game=g.name)), g.blurb) for g in games)
    join = (menu.add("join", "Join", Go("/join"), _JOIN, key="j"),) if mode == "duo" else ()
    listed: Tiles | Buttons = Buttons(buttons)
    if PAGES in session.origin.features:  # the pictures take a moment, which a first menu in text need not
        boards = (sample_board(game, session.hall.cards_for(game.name)) for game in games)
        listed = Tiles(tuple(map(Tile, buttons, boards)))
    parts = (listed, Buttons((*join, menu.back(Go()))))
    prompt = "Game (Enter takes the first)"
    return Screen("Which game?", prompt, menu, parts, default=GAME_NAMES[0], on_text=join_if_invitation)


@page("/new/solo/{game}")
async def which_bot(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    wish = Wish("solo", rules.name, options=read_settings(set))
    spec_for(session, wish)
    session.hall.bots.prepare(rules.name)
    rungs = tuple(
        Rung(
            menu.add(
                level,
                level.capitalize(),
                next_step(replace(wish, bot=level)),
                character.blurb,
                aliases=tuple(map(fold, character.names)),
            ),
            " or ".join(character.names),
        )
        for level, character in CHARACTERS.items()
    )
    parts = (Ladder(rungs), Buttons(_preparations(menu, wish)))
    return Screen(
        f"{rules.title}: who will you face?", "Level", menu, parts, default="beginner", game=rules.name
    )


@page("/new/duo/{game}")
async def with_whom(session: Session, game: str, set: tuple[str, ...] = ()) -> Screen:
    rules, menu = find_game(game), Menu()
    wish = Wish("duo", rules.name, options=read_settings(set))
    spec_for(session, wish)
    stranger = "A stranger on this server, with a clock and a rating."
    ways = (
        menu.add(
            "invite",
            "Invite a friend",
            next_step(replace(wish, mode="invite")),
            "Get a link to send.",
            aliases=("duo",),
        ),
        menu.add("join", "Join", Go("/join"), _JOIN),
        menu.add("quick", "Quick match", next_step(replace(wish, mode="quick")), stranger),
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
    if workshop := load_game(wish.game or "").workshop:
        deck = Go(address(f"/deck/{wish.game}", back=last_step(wish), set=wish.settings))
        buttons.append(menu.add("deck", workshop.label, deck, key="d", aliases=("workshop",)))
    return (*buttons, menu.back(next_step(Wish(wish.mode))))

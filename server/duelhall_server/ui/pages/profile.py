"""A player's profile: ratings, recent games, and the viewer's score against them."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.games.registry import game_title, is_installed
from duelhall_server.hall.ratings import shown_rating
from duelhall_server.store import challenges, opponents, people
from duelhall_server.ui import challenging
from duelhall_server.ui.challenge_terms import in_words, last_terms
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.listing import Action, Item, add_rows
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.opposite import AFTER_A_DUO, person_opposite
from duelhall_server.ui.page_table import Count, page
from duelhall_server.ui.pages.challenges import challenge_item
from duelhall_server.ui.pages.who import PLAYED, WHO, score_in_words, whereabouts
from duelhall_server.ui.person_names import (
    PeopleList,
    find_person,
    person_name,
    person_numbered,
    profile_address,
)
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Button, Buttons, Grid, Rows, Text
from duelhall_shared.scene import Control

RECENT_GAMES, RECENT_GAMES_IN_TEXT = 8, 4
BLOCK_QUESTION = "Block them? You will not hear from them or meet them again."


@command("profile", "a player's ratings and games", "people", NOT_PLAYING, aliases=("whois",))
async def profile_command(session: Session, name: str) -> Intent:
    """Without a name: the person opposite, or else the player's own."""
    number = (await find_person(session, name)).id if name else person_opposite(session)
    return Go(profile_address(number or session.player.person.id))


add_control(Control("/profile", "Their profile"), AFTER_A_DUO)


class _Past(Struct, frozen=True):
    played: Any
    games: Sequence[Any]
    challenges: Sequence[Any]
    is_blocked: bool  # by the viewer


def _read_past(connection: Connection, me: int, person: Any, most: int) -> _Past:
    """Of somebody who hides, only the games against the viewer: the others would tell when they are here."""
    return _Past(
        opponents.against(connection, me, person.id),
        opponents.recent_games(connection, person.id, me if person.is_private else None, most),
        [row for row in challenges.open_of(connection, me) if row.id == person.id],
        person.id in people.blocked_by(connection, me),
    )


@page("/player/{player}")
async def profile(session: Session, player: Count, back: PeopleList = "") -> Screen:
    me, person, menu = session.player.person.id, await person_numbered(session, player), Menu()
    most = RECENT_GAMES if session.draws_pages else RECENT_GAMES_IN_TEXT
    past = await session.hall.database.read(_read_past, me, person, most)
    parts: list[AnySection] = []
    if past.played:
        parts.append(Text((f"Your score against them: {score_in_words(past.played)}.",)))
    if past.challenges:
        items = (challenge_item(me, row, number) for number, row in enumerate(past.challenges, 1))
        parts.append(Rows(add_rows(menu, items)))
    parts += [Buttons(_ways_to_meet(session, menu, player, past)), await _ratings(session, player)]
    if past.games:
        games = (_game_item(me, player, game, number) for number, game in enumerate(past.games, 1))
        parts.append(Rows(add_rows(menu, games, only_first=not session.draws_pages), "Recent games"))
    last: list[Button] = []
    if player != me:
        label, question = ("Unblock", "") if past.is_blocked else ("Block", BLOCK_QUESTION)
        work = Run(_set_block, (player, not past.is_blocked, back))
        last.append(menu.add(label.lower(), label, work, key="x", confirm=question))
    return Screen(
        title=person_name(person),
        subtitle="This is you." if player == me else f"{whereabouts(person)} now." if person.is_here else "",
        prompt="Enter goes back",
        menu=menu,
        parts=(*parts, Buttons((*last, menu.back(Go({"who": WHO, "played": PLAYED, "": ""}[back]))))),
        default="back",
        live=True,
    )


def _ways_to_meet(session: Session, menu: Menu, player: int, past: _Past) -> tuple[Button, ...]:
    if player == session.player.person.id:
        return (menu.add("me", "Your settings", Go("/me"), key="m"),)
    if past.is_blocked or any(row.challenged == player for row in past.challenges):
        return ()
    choose = menu.add("challenge", "Challenge", Go(f"/challenge/{player}"), key="c", role="primary")
    if not past.played or not is_installed(past.played.game):
        return (choose,)
    terms = in_words(last_terms(session, past.played))
    return (
        choose,
        menu.add("again", "Challenge again", Run(challenging.send_again, (player,)), terms, key="a"),
    )


async def _ratings(session: Session, player: int) -> Grid | Text:
    rows = tuple(
        (game_title(row.game), shown_rating(row), str(row.games))
        for row in await session.hall.archive.ratings(player)
    )
    return Grid(("Game", "Rating", "Rated games"), rows) if rows else Text(("No rated game yet.",))


def _game_item(me: int, player: int, game: Any, number: int) -> Item:
    """A review's address holds the table's code, which is the key to a private table."""
    outcome = "Drew with" if game.winner is None else "Beat" if game.winner == game.seat else "Lost to"
    label, title = f"{outcome} {game.name0 if game.seat else game.name1}", game_title(game.game)
    id, here = f"game {number}", profile_address(player)
    actions = [Action(id, str(number), label, Go(profile_address(game.opponent or player)), title)]
    if game.public or me in (player, game.opponent):
        review = Go(address(f"/review/{game.code}/{game.number}", back=here))
        actions = [Action(f"{game.code}:{game.number}", str(number), label, review, title)]
        if game.opponent not in (None, me):
            actions.append(Action(id, f"{number}p", "Profile", Go(profile_address(game.opponent))))
    return Item(tuple(actions), when=game.ended_at)


async def _set_block(session: Session, other: int, blocks: bool, back: PeopleList) -> Intent:
    if blocks:
        await session.hall.conduct.block_player(session.player, other)
    else:
        await session.hall.conduct.unblock(session.player, other)
    return Go(profile_address(other, back))

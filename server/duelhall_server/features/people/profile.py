"""A player's profile: ratings, recent games, and the viewer's score against them."""

from duelhall_server.features.analysis import game_item
from duelhall_server.features.challenges import again_action, open_challenges
from duelhall_server.features.people.blocks import BLOCK_QUESTION, block_player, blocked, unblock_players
from duelhall_server.features.people.who import score_in_words, whereabouts
from duelhall_server.features.ratings import ratings_grid
from duelhall_server.hall.names import person_name
from duelhall_server.store import opponents, results
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.lists import add_rows
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.pages import Count, page
from duelhall_server.ui.person_names import find_person, person_numbered, person_opposite, profile_address
from duelhall_server.ui.place import ME
from duelhall_server.ui.session import Session
from duelhall_shared.pages import Buttons, Text

RECENT_GAMES = 6


@command("profile", "a player's ratings and games", "people", NOT_PLAYING, aliases=("whois",))
async def profile_command(session: Session, name: str) -> Intent:
    """Without a name: the person opposite, or else the player's own."""
    number = (await find_person(session, name)).id if name else person_opposite(session)
    return Go(profile_address(number or session.player.person.id))


@page("/player/{player}")
async def profile(session: Session, player: Count) -> Screen:
    me, person, menu = session.player.person.id, await person_numbered(session, player), Menu()
    read, is_blocked = session.hall.database.read, player in await blocked(session)
    played = await read(opponents.against, me, player)
    games = await read(results.games_of, player, me, 0, RECENT_GAMES)
    challenges = await read(open_challenges, me, only_with=player)
    ways, last = [Action("me", "m", "Your settings", Go(ME))], []
    if player != me:
        may_challenge = not is_blocked and all(item.urgent for item in challenges)
        ways = [Action("challenge", "c", "Challenge", Go(f"/challenge/{player}"), role="primary")]
        ways = [*ways, *([again_action(session, played, "a")] if played else [])] * may_challenge
        last = [Action("block", "x", "Block", Run(block_player, (player,)), confirm=BLOCK_QUESTION)]
        last = [Action("unblock", "x", "Unblock", Run(unblock_players, (player,)))] if is_blocked else last
    here, where = profile_address(player), person.is_here and (whereabouts(person) or "Here")
    parts = (
        *([Text((f"Your score against them: {score_in_words(played)}.",))] if played else []),
        *add_rows(menu, challenges),
        Buttons(menu.offer(ways)),
        await ratings_grid(session, player),
        *add_rows(menu, (game_item(game, n, me, here) for n, game in enumerate(games, 1)), "Recent games"),
        Buttons((*menu.offer(last), menu.back())),
    )
    return Screen(
        title=person_name(person),
        subtitle="This is you." if player == me else f"{where} now." if where else "",
        prompt="Enter goes back",
        menu=menu,
        parts=parts,
        default="back",
        live=True,
    )

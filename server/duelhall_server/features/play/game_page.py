"""Choosing a game, and that game's one page: every way to start it, with its options and rules."""

from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from duelhall_server.bots.characters import CAST
from duelhall_server.bots.portraits import portrait
from duelhall_server.features.play import store
from duelhall_server.features.play.new_game import (
    NewGame,
    game_address,
    remember_options,
    remembered,
    spec_for,
)
from duelhall_server.features.play.progress import Climb, strength_for
from duelhall_server.games.registry import GAME_NAMES, find_game
from duelhall_server.kit.game import Game
from duelhall_server.kit.levels import LEVELS
from duelhall_server.kit.sparring import SPARRING
from duelhall_server.kit.variants import variants_of
from duelhall_server.ui.feature import GameChoice, GameSection
from duelhall_server.ui.game_tiles import game_tiles
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.invitations import join_if_invitation
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import add_folded_form, declared_options, read_options, values_in_force
from duelhall_server.ui.pages import draw_route, page
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_shared.pages import AnySection, Buttons, Ladder, Rung
from duelhall_shared.scene import BACK_KEY, Role
from duelhall_shared.text import fold


@page("/new/{mode}")
async def which_game(
    session: Session,
    mode: Literal["solo", "duo", "invite", "quick"],
    game: str = "",
    bot: str = "",
    set: tuple[str, ...] = (),
) -> Screen:
    new, menu = NewGame(mode, bot=bot or None, options=read_options(set)), Menu()
    if game:  # the command line has answered
        there = game_address(find_game(game).name, mode == "duo", set)
        return replace(await draw_route(session, there), address=there)
    tiles = game_tiles(session, menu, lambda name: replace(new, game=name).next_step)
    others = menu.offer((_JOIN, *session.features.entries("duo")) if mode == "duo" else ())
    parts = (tiles, Buttons((*others, menu.back(Go()))))
    prompt = "Game (Enter takes the first)"
    return Screen("Which game?", prompt, menu, parts, default=GAME_NAMES[0], on_text=join_if_invitation)


_JOIN = Action("join", "j", "Join a friend", Go("/join"), "Paste their invitation.")


@page("/play/{game}")
async def game_page(session: Session, game: str, duo: bool = False, set: tuple[str, ...] = ()) -> Screen:
    """For a `duo` the bots are left out, and the ways to play a person are numbered."""
    rules, menu = find_game(game), Menu()
    new, address_of = remembered(session, rules.name, set), partial(game_address, rules.name, duo, set)
    choice = GameChoice(rules, new.settings, address_of(), spec_for(session, new).variant)
    entries = [entry for hook in session.features.all.game_entries for entry in await hook(session, choice)]

    def buttons(section: GameSection, title: str = "", *own: Action) -> list[AnySection]:
        actions = [*own, *(action for where, action in entries if where == section)]
        if duo and section == "people":
            actions = [action if action.minor else replace(action, key="") for action in actions]
        return [Buttons(menu.offer(actions), title)] if actions else []

    def change(name: str, value: str) -> Intent:
        return Run(remember_options, (new.with_option(name, value), Go(game_address(rules.name, duo))))

    invite = Action(
        "invite", "i", "Invite a friend", replace(new, mode="invite").next_step, "Get a link to send."
    )
    naming = Go(address_of("together"))
    together = Action("together", "t", "Two at one screen", naming, "Take turns on this device.")
    entries.append(("people", together))
    if duo:
        default, parts = "invite", buttons("people", "", invite, _JOIN)
    else:
        ladder, default = await _ladder(session, menu, new, rules)
        parts = [*buttons("first", "New to it?"), ladder, *buttons("bots")]
        parts += (*buttons("people", "Play a person", invite), *buttons("practice", "Practise"))
    options = declared_options(rules, against_bot=not duo, off=session.hall.world.switches.off)
    parts.append(add_folded_form(menu, options, values_in_force(rules, new.options), change))
    entries.append(("more", Action("back", BACK_KEY, "Back", Go(HOME), role="back")))
    parts += buttons("more", "", Action("rules", "r", "Rules", Go(address_of("rules"))))
    variants = _variants(menu, new, choice, Go(game_address(rules.name, duo)))
    return Screen(
        title=choice.variant.title,
        subtitle="" if variants else rules.blurb,  # a terminal has no room for both
        prompt="Whom will you play?",
        menu=menu,
        parts=(*variants, *parts),
        default=default,
        on_text=join_if_invitation,
        game=rules.name,
    )


def _variants(menu: Menu, new: NewGame, choice: GameChoice, then: Go) -> list[Buttons]:
    """Each has its own lessons, puzzles and rating, so it must not hide among the options."""
    every = variants_of(choice.game)
    telling = {key for variant in every for key in variant.options}
    shared = {key: value for key, value in new.options.items() if key not in telling}
    buttons = (
        menu.add(
            f"variant {variant.name}",
            variant.title,
            Run(remember_options, (replace(new, options=shared | variant.settings), then)),
            key=f"v{number}",
            aliases=(fold(variant.title),),
            chosen=variant == choice.variant,
        )
        for number, variant in enumerate(every, 1)
    )
    return [Buttons(tuple(buttons))] if len(every) > 1 else []


async def _ladder(session: Session, menu: Menu, new: NewGame, game: Game[Any]) -> tuple[Ladder, str]:
    """With the entry that Enter takes."""
    session.hall.pool.prepare(game.name)
    climb = Climb(game, await session.hall.database.read(store.tallies_of, session.player.person.id))
    strength = await strength_for(session, game.name)
    styles = dict(zip(LEVELS, game.ladder_styles, strict=True))
    suggested, rungs = climb.next or SPARRING, []
    for bot, character in CAST.items():
        follows = f"{character.names[0]} keeps up with you, now at {strength:g} of 5."
        style = follows if bot == SPARRING else styles[bot]
        start, names = replace(new, mode="solo", bot=bot).next_step, tuple(map(fold, character.names))
        role: Role = "primary" if bot == suggested else "plain"
        button = menu.add(bot, bot.capitalize(), start, style, aliases=names, role=role)
        record = climb.against(bot).in_words
        rungs.append(Rung(button, " or ".join(character.names), record, bot in climb.cleared, portrait(bot)))
    return Ladder(tuple(rungs), "Play a bot"), suggested

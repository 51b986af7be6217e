"""One game's own page: every way to start it, with its options and rules."""

from msgspec.structs import replace

from duelhall_server.games.registry import find_game
from duelhall_server.kit.parts import workshop_of
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.ladder import add_ladder
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.option_form import add_fields, changes_in_words, declared_options, values_in_force
from duelhall_server.ui.page_table import page
from duelhall_server.ui.pages.join import join_if_invitation
from duelhall_server.ui.pages.one_screen import add_one_screen
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.practice_entries import add_practice
from duelhall_server.ui.session import Session
from duelhall_server.ui.wish import Wish, last_step, next_step, remember_options, remembered_wish
from duelhall_shared.pages import Buttons, Form


@page("/play/{game}")
async def play(session: Session, game: str) -> Screen:
    rules, menu = find_game(game), Menu()
    wish, here = remembered_wish(session, rules.name), f"/play/{rules.name}"
    ladder, suggested = await add_ladder(session, menu, wish, "Play a bot")
    welcome, practice = await add_practice(session, menu, rules)
    friend, stranger = next_step(replace(wish, mode="invite")), next_step(Wish("quick", rules.name))
    people = (
        menu.add("invite", "Invite a friend", friend, "Get a link to send.", key="i"),
        menu.add("quick", "Quick match", stranger, "A stranger, with a clock and a rating.", key="m"),
        menu.add(
            "seek",
            "Quick match, my way",
            Go(address("/seek", game=rules.name)),
            "Another clock, or several games at once.",
            key="s",
        ),
        add_one_screen(menu, wish),
    )

    def change(name: str, value: str) -> Intent:
        return Run(remember_options, (wish.with_option(name, value), Go(here)))

    def ask(name: str) -> Intent:
        return Go(last_step(replace(wish, mode="solo"), f"/options/{name}"))

    options, values = declared_options(wish), values_in_force(wish)
    summary = ", ".join(changes_in_words(options, values)) or "Standard, with no clock"
    form = Form(add_fields(menu, options, values, change, ask, key_prefix="o"), "Options", True, summary)
    more = [menu.add("rules", "Rules", Go(f"/rules/{rules.name}"), key="r")]
    more.append(menu.add("top", "Best players", Go(address("/top", game=rules.name)), key="e"))
    if workshop := workshop_of(rules):
        deck = Go(address(f"/deck/{rules.name}", back=here, set=wish.settings))
        more.append(menu.add("deck", workshop.label, deck, key="d"))
    return Screen(
        title=rules.title,
        subtitle=rules.blurb,
        prompt="Whom will you play?",
        menu=menu,
        parts=(
            *welcome,
            *ladder,
            Buttons(people, "Play a person"),
            *practice,
            form,
            Buttons((*more, menu.back(Go(HOME)))),
        ),
        default=suggested,
        on_text=join_if_invitation,
        game=rules.name,
    )

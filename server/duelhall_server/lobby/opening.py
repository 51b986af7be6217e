"""The opening menu. It asks whatever the wish leaves open, and then carries the wish out."""

from msgspec.structs import replace

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit.levels import find_level
from duelhall_server.lobby import sitting
from duelhall_server.lobby.screen import HOME, Screen, go, go_home, menu, wish
from duelhall_server.net.visitor import OpenMenu, Visitor, Wish
from duelhall_server.table.inputs import Leave
from duelhall_server.table.menus import BACK, Entry, game_entries, level_entries
from duelhall_server.table.names import shown_name
from duelhall_server.table.terms import split_options
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Note

JOIN = Entry("join", "Join", "Paste the invitation that a friend sent you.")


async def checked_wish(visitor: Visitor, wanted: Wish) -> Wish:
    """Refuses a wish that cannot come true, before anything is given up for it."""
    game = find_game(wanted.game) if wanted.game else None
    if game:
        split_options(game, wanted.options, visitor.node.world.cards_for(game.name))
    if wanted.mode == "quick" and wanted.options:
        raise Refusal(Code.BAD_OPTION, "A quick match has fixed options.")
    table = await sitting.find_table(visitor, wanted.code) if wanted.code else None
    if table and wanted.mode == "join" and table.seat_held_by(visitor.person.id) is None:
        await sitting.check_may_sit(visitor, table)
    bot = find_level(wanted.bot) if wanted.bot else None
    return replace(wanted, game=game.name if game else None, bot=bot, code=table.code if table else None)


async def follow_wish(visitor: Visitor, request_id: int | None) -> None:
    wanted = visitor.place.wish
    if wanted.mode is None:
        go(visitor, HOME)
    elif wanted.mode in ("join", "watch"):
        if wanted.code is None:
            go(visitor, "invitation")
        elif wanted.mode == "join":
            await sitting.join(visitor, wanted.code, request_id)
        else:
            await sitting.watch(visitor, wanted.code)
    elif wanted.game is None:
        go(visitor, "game")
    elif wanted.mode == "pair":
        go(visitor, "duo")
    elif wanted.mode == "quick":
        await sitting.seek(visitor, load_game(wanted.game), request_id)
    elif wanted.mode == "solo" and wanted.bot is None:
        visitor.node.pool.prepare(wanted.game)
        go(visitor, "level")
    else:
        bot = find_level(wanted.bot) if wanted.mode == "solo" and wanted.bot else None
        await sitting.open_new(visitor, load_game(wanted.game), wanted.options, request_id, bot)


async def _show_mode(visitor: Visitor) -> OpenMenu:
    entries = (
        Entry("solo", "Solo", "Climb a ladder of five bots."),
        Entry("pair", "Duo", "Play a friend, or a stranger."),
        Entry("/games", "Watch", "Look in on a game."),
        Entry("/stats", "Progress", "Your results, and the next rung."),
        Entry("/history", "History", "Go through your past games."),
        Entry("/quit", "Quit", key="q"),
    )
    name = shown_name(visitor.person.id, visitor.person.name)
    return menu(f"Welcome, {name}.", "Solo or Duo?", entries, default="solo", home=True)


async def _answer_mode(visitor: Visitor, word: str, request_id: int | None) -> None:
    wish(visitor, mode=word)
    await follow_wish(visitor, request_id)


async def _show_game(visitor: Visitor) -> OpenMenu:
    join = (replace(JOIN, key="j"),) if visitor.place.wish.mode == "pair" else ()
    return menu(
        "Which game?", "Game (Enter takes the first)", (*game_entries(), *join, BACK), default="classic"
    )


async def _answer_game(visitor: Visitor, word: str, request_id: int | None) -> None:
    if word == "back":
        return go_home(visitor)
    if word == "join":
        wish(visitor, mode="join")
    else:
        split_options(load_game(word), visitor.place.wish.options, visitor.node.world.cards_for(word))
        wish(visitor, game=word)
    await follow_wish(visitor, request_id)


def _preparations(visitor: Visitor) -> tuple[Entry, ...]:
    wanted = visitor.place.wish
    workshop = load_game(wanted.game or "classic").workshop
    changed = f"Changed: {', '.join(wanted.options)}." if wanted.options else "Who starts, a clock, and more."
    deck = (Entry("workshop", workshop.label, key="d", aliases=("deck",)),) if workshop else ()
    return (Entry("options", "Options", changed, key="o"), *deck, BACK)


async def _answer_last_step(visitor: Visitor, word: str, request_id: int | None) -> None:
    place = visitor.place
    if word in ("options", "workshop"):
        return go(visitor, word, back=place.screen, subject=place.wish.game or "", detail="")
    if word == "back":
        wish(visitor, game=None, options={})
    elif place.screen == "level":
        wish(visitor, bot=word)
    elif word == "quick" and place.wish.options:
        raise Refusal(Code.BAD_OPTION, "A quick match has fixed options. Go back to drop yours.")
    else:
        wish(visitor, mode=word)
    await follow_wish(visitor, request_id)


async def _show_level(visitor: Visitor) -> OpenMenu:
    title = load_game(visitor.place.wish.game or "classic").title
    return menu(
        f"{title}: who will you face?",
        "Level",
        (*level_entries(), *_preparations(visitor)),
        default="beginner",
    )


async def _show_duo(visitor: Visitor) -> OpenMenu:
    entries = (
        Entry("duo", "Invite a friend", "Get a link to send.", aliases=("invite",)),
        JOIN,
        Entry("quick", "Quick match", "A stranger on this server, with a clock and a rating."),
        *_preparations(visitor),
    )
    title = load_game(visitor.place.wish.game or "classic").title
    return menu(f"{title}: with whom?", "Invite or join?", entries, default="duo")


async def _show_invitation(visitor: Visitor) -> OpenMenu:
    lines = ("Paste the link, or type the code at its end.",)
    return menu("The invitation", "Link or code", (BACK,), lines=lines, default="back", takes_text=True)


async def _answer_invitation(visitor: Visitor, text: str, request_id: int | None) -> None:
    if text == "back":
        return go_home(visitor)
    wish(visitor, code=text)
    await follow_wish(visitor, request_id)


async def _show_resume(visitor: Visitor) -> OpenMenu:
    table = (await visitor.node.table(visitor.place.subject).ask()).table
    title, names = load_game(table.game).title, " v ".join(seat.name for seat in table.seats)
    give_up = ("Give it up", "This resigns the game.") if table.in_game else ("Leave it", "")
    entries = (
        Entry("resume", "Resume", f"{title}: {names}", aliases=("y", "yes", "oui")),
        Entry("leave", *give_up, aliases=("n", "no", "non", "give up")),
    )
    what = "an unfinished game" if table.in_game else "an open table"
    return menu(f"You have {what}.", "Resume it?", entries, default="resume")


async def _answer_resume(visitor: Visitor, word: str, request_id: int | None) -> None:
    code, person = visitor.place.subject, visitor.person
    if (await visitor.node.table(code).ask()).table.seat_held_by(person.id) is not None:
        if word == "resume":
            return await sitting.come_back(visitor, code, whole_chat=True)
        await visitor.node.table(code).ask(Leave(person.id, person.epoch, None))
    try:
        await follow_wish(visitor, request_id)
    except Refusal as refusal:  # the old table is gone, so this screen cannot stay
        visitor.aside(Note(text=refusal.reason))
        go_home(visitor)


SCREENS = {
    HOME: Screen(_show_mode, _answer_mode),
    "game": Screen(_show_game, _answer_game),
    "level": Screen(_show_level, _answer_last_step),
    "duo": Screen(_show_duo, _answer_last_step),
    "invitation": Screen(_show_invitation, _answer_invitation),
    "resume": Screen(_show_resume, _answer_resume),
}

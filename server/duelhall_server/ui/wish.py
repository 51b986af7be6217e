"""The opening menu's answers so far. They travel in the address, and this says what is still to ask."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.kit.options import keyword
from duelhall_server.kit.sparring import find_bot
from duelhall_server.table.spec import TableSpec, make_spec, table_options
from duelhall_server.ui import tournament_visits
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.seek_terms import make_seeks, read_clock
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal

# "duo" still has to choose between inviting, joining and a quick match.
Mode = Literal["solo", "duo", "invite", "quick", "join", "watch"]
_OPTIONS = "options"  # among a player's preferences


class Wish(Struct, frozen=True):
    mode: Mode | None = None
    game: str | None = None
    bot: str | None = None
    code: str | None = None
    options: dict[str, str] = {}

    @property
    def settings(self) -> list[str]:
        """The options as an address holds them."""
        return [f"{key}={value}" for key, value in self.options.items()]

    def with_option(self, key: str, value: str) -> "Wish":
        return replace(self, options={**self.options, keyword(key): value})


def read_settings(settings: Iterable[str]) -> dict[str, str]:
    return {keyword(key): value for key, _, value in (setting.partition("=") for setting in settings)}


def as_texts(options: Mapping[str, object]) -> dict[str, str]:
    """From JSON values, in a form that every option reads."""
    return {
        keyword(key): ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in options.items()
        if value is not None
    }


def spec_for(session: Session, wish: Wish) -> TableSpec:
    game = find_game(wish.game or "")
    return make_spec(game, wish.options, session.hall.cards_for(game.name))


def remembered_wish(session: Session, game: str, mode: Mode | None = None) -> Wish:
    """With the options last chosen for the game. A script that types keys gets the defaults, as ever."""
    remembered = session.player.preferences.get(_OPTIONS, {}).get(game, {}) if session.draws_pages else {}
    wish = Wish(mode, game, options=remembered)
    try:
        if remembered:
            spec_for(session, wish)
    except Refusal:  # the game, or the host's cards, have changed since
        return Wish(mode, game)
    return wish


async def remember_options(session: Session, wish: Wish, then: Intent) -> Intent:
    """Refuses options that are wrong, and so leaves the page as it was."""
    game = load_game(spec_for(session, wish).game)
    if session.draws_pages:
        declared = {option.key: option for option in game.options + table_options(game)}
        tidy = {key: declared[key].show(declared[key].parse(text)) for key, text in wish.options.items()}
        by_game = {**session.player.preferences.get(_OPTIONS, {}), game.name: tidy}
        await session.hall.players.remember(session.player, _OPTIONS, by_game)
    return then


def last_step(wish: Wish, below: str = "") -> str:
    return address(f"/new/{wish.mode}/{wish.game}{below}", set=wish.settings)


def next_step(wish: Wish) -> Intent:
    if wish.mode is None:
        return Go(address(HOME, game=wish.game, set=wish.settings))
    if wish.mode in ("join", "watch"):
        return Run(_come_true, (wish,)) if wish.code else Go(f"/{wish.mode}")
    if wish.game is None:
        return Go(address(f"/new/{wish.mode}", bot=wish.bot, set=wish.settings))
    if wish.mode == "duo" or (wish.mode == "solo" and wish.bot is None):
        return Go(last_step(wish))
    return Run(_come_true, (wish,))


def check_fixed_options(wish: Wish) -> None:
    if wish.mode != "quick":
        return
    if wish.options.keys() - {"clock"}:
        raise Refusal(
            Code.BAD_OPTION, "A quick match has fixed options, but for its clock. Go back to drop yours."
        )
    if "clock" in wish.options:
        read_clock(wish.options["clock"])


async def _come_true(session: Session, wish: Wish) -> Intent | None:
    hall, player = session.hall, session.player
    check_fixed_options(wish)
    if wish.mode == "join":
        return await tournament_visits.join(session, wish.code or "")
    if wish.mode == "watch":
        return await tournament_visits.watch(session, wish.code or "")
    if wish.mode == "quick":
        await hall.matchmaking.seek(player, make_seeks([wish.game or ""], wish.options.values()))
    else:
        bot = find_bot(wish.bot) if wish.mode == "solo" and wish.bot else None
        await hall.seating.open(player, spec_for(session, wish), bot)
    return None

"""The opening menu's answers so far. They travel in the address, and this says what is still to ask."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.features.play.progress import strength_for
from duelhall_server.games.registry import GAME_NAMES, find_game, find_variant, load_game
from duelhall_server.kit.levels import Persona
from duelhall_server.kit.options import keyword
from duelhall_server.kit.sparring import SPARRING, find_bot
from duelhall_server.kit.variants import variant_of
from duelhall_server.table.seeks import read_seek_clock
from duelhall_server.table.spec import TableSpec, make_spec
from duelhall_server.ui.intents import Go, Intent, Run, Slash
from duelhall_server.ui.invitations import join, watch
from duelhall_server.ui.option_form import as_settings, declared_options, read_options
from duelhall_server.ui.place import HOME, address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.requests import New

# "duo" still has to choose between inviting, joining and a quick match.
Mode = Literal["solo", "duo", "invite", "quick", "join", "watch"]
_OPTIONS = "options"  # among a player's preferences


class NewGame(Struct, frozen=True):
    mode: Mode | None = None
    game: str | None = None
    bot: str | None = None
    code: str | None = None
    options: dict[str, str] = {}

    @property
    def settings(self) -> list[str]:
        return as_settings(self.options)

    def with_option(self, key: str, value: str) -> "NewGame":
        return replace(self, options={**self.options, keyword(key): value})

    @property
    def next_step(self) -> Intent:
        if self.mode is None:
            return Go(address(HOME, game=self.game, set=self.settings))
        if self.mode in ("join", "watch"):
            return (
                Run(join if self.mode == "join" else watch, (self.code,))
                if self.code
                else Go(f"/{self.mode}")
            )
        if self.game is None:
            return Go(address(f"/new/{self.mode}", bot=self.bot, set=self.settings))
        if self.mode == "duo" or (self.mode == "solo" and self.bot is None):
            return Go(game_address(self.game, self.mode == "duo", self.settings))
        if self.mode == "quick":
            return Slash("seek", quick_seek(self))
        return Run(open_table, (self.game, self.options, self.bot if self.mode == "solo" else None))


def spec_for(session: Session, new: NewGame) -> TableSpec:
    game = find_game(new.game or "")
    return make_spec(game, new.options, session.hall.cards_for(game.name))


def remembered(session: Session, game: str, settings: Iterable[str] = ()) -> NewGame:
    """With the options last chosen for the game, and these on top."""
    given = read_options(settings)
    new = NewGame(game=game, options=session.player.preferences.get(_OPTIONS, {}).get(game, {}) | given)
    try:
        spec_for(session, new)
    except Refusal:  # the game, or the host's cards, have changed since
        new = NewGame(game=game, options=given)
        spec_for(session, new)
    return new


async def remember_options(session: Session, new: NewGame, then: Intent) -> Intent:
    """Refuses options that are wrong, and so leaves the page as it was."""
    game = load_game(spec_for(session, new).game)
    declared = {option.key: option for option in declared_options(game, against_bot=True)}
    tidy = {key: declared[key].show(declared[key].parse(text)) for key, text in new.options.items()}
    by_game = {**session.player.preferences.get(_OPTIONS, {}), game.name: tidy}
    await session.hall.players.remember(session.player, _OPTIONS, by_game)
    return then


def game_address(game: str, duo: bool, settings: Sequence[str] = (), page: str = "play") -> str:
    """The game's other pages carry the same answers, so that Back loses none."""
    return address(f"/{page}/{game}", duo=int(duo), set=settings)


def quick_seek(new: NewGame) -> str:
    """As /seek takes it. Refuses options other than a variant's and the clock."""
    game, options = find_game(new.game or GAME_NAMES[0]), dict(new.options)
    clock = read_seek_clock(options.pop("clock")) if "clock" in options else ""
    given = {one.key: one.parse(options[one.key]) for one in game.options if one.key in options}
    variant = variant_of(game, given)
    if options.keys() - variant.options.keys():
        raise Refusal(Code.BAD_OPTION, "A quick match has fixed options, but for its clock.")
    return f"{variant.name} {clock}".strip()


async def open_table(session: Session, name: str, options: Mapping[str, object], bot: str | None) -> None:
    variant = find_variant(name)
    game = variant.game
    spec = make_spec(game, {**variant.options, **options}, session.hall.cards_for(game.name))
    found = None if bot is None else find_bot(bot)
    opponent = Persona(SPARRING, await strength_for(session, game.name)) if found == SPARRING else found
    await session.hall.seating.open(session.player, spec, opponent)


async def take_new(session: Session, request: New) -> None:
    await open_table(session, request.game, request.options or {}, request.bot)

"""All that can happen to a table, and what it is told about the world."""

from collections.abc import Callable

from msgspec import Struct

from duelhall_server.table.state import Person


class World(Struct, frozen=True):
    new_secret: Callable[[], str]
    cards_for: Callable[[str], str]  # a game's name to the server's card list
    longest_message: int = 500
    claim_seconds: float = 120
    expire_seconds: float = 7 * 86_400
    bot_offer_seconds: float = 20


class Sit(Struct, frozen=True):
    person: Person
    id: int | None = None


class Arrive(Struct, frozen=True):
    """A seated player has connected, or their name or decks have changed."""

    person: Person


class Depart(Struct, frozen=True):
    """The connection is gone, and the seat is kept. `heard` is unknown where its node died."""

    player: int
    epoch: int
    heard: int = 0


class FromSeat(Struct, frozen=True, gc=False):
    player: int
    epoch: int
    id: int | None


class Leave(FromSeat, frozen=True):
    only_between_games: bool = False
    only_waiting: bool = False


class Play(FromSeat, frozen=True):
    seq: int
    action: str


class Typed(FromSeat, frozen=True):
    text: str
    seq: int | None = None
    may_chat: bool = True  # false past the limit on chat


class AddEntropy(FromSeat, frozen=True):
    commitment: str
    value: str


class Tick(Struct, frozen=True):
    pass


class BotMove(Struct, frozen=True):
    """Counts only if the game still stands where the bot saw it."""

    seq: int
    moves: int
    action: str


class BotVerdict(Struct, frozen=True):
    seq: int
    accepts_draw: bool


Input = Sit | Arrive | Depart | Leave | Play | Typed | AddEntropy | Tick | BotMove | BotVerdict

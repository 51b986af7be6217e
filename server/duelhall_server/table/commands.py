"""All that a table can be told. None of it is text to interpret."""

from msgspec import Struct

from duelhall_server.kit.rulings import Action, Ruling
from duelhall_server.table.spec import TableSpec
from duelhall_server.table.state import Person, Rematch, SeatRating


class _Command(Struct, frozen=True, gc=False):
    pass


class Play(_Command, frozen=True):
    action: Action
    may_be_resent: bool = False  # then the same action for the same `seq` counts once


class Pass(_Command, frozen=True):
    pass


class Resign(_Command, frozen=True):
    pass


class Abort(_Command, frozen=True):
    pass


class ClaimWin(_Command, frozen=True):
    pass


class OfferDraw(_Command, frozen=True):
    pass


class AnswerDraw(_Command, frozen=True):
    accept: bool


class TakeHint(_Command, frozen=True):
    action: Action


class Undo(_Command, frozen=True):
    """Asks to take one's last decision back, or agrees that the opponent does."""


class AnswerUndo(_Command, frozen=True):
    accept: bool


class RaiseCurtain(_Command, frozen=True):
    pass


class UsePower(_Command, frozen=True):
    power: Ruling


class AskToCheat(_Command, frozen=True):
    """For a bot that never does, to refuse in character."""


class FairPlay(_Command, frozen=True):
    pass


class Chat(_Command, frozen=True):
    text: str


class Prank(_Command, frozen=True):
    pass


class Mute(_Command, frozen=True):
    on: bool


class Block(_Command, frozen=True):
    on: bool


class AddEntropy(_Command, frozen=True):
    commitment: str
    value: str


class Leave(_Command, frozen=True):
    """Gives the seat up, and with it a game under way."""

    only_between_games: bool = False
    only_waiting: bool = False
    calls_off: bool = False  # where nobody else plays: a game under way then counts nowhere


SeatCommand = (
    Play | Pass | Resign | Abort | ClaimWin | OfferDraw | AnswerDraw | UsePower | AskToCheat | FairPlay
    | Chat | Prank | Mute | Block | AddEntropy | Leave | Rematch | TakeHint | Undo | AnswerUndo
    | RaiseCurtain
)  # fmt: skip


class FromSeat(_Command, frozen=True):
    """A seated player's command. It counts once for each `id`, and `seq` is the decision that they saw."""

    player: int
    epoch: int
    command: SeatCommand
    id: int | None = None
    seq: int | None = None


class Sit(_Command, frozen=True):
    person: Person
    id: int | None = None
    spec: TableSpec | None = None  # in place of the table's: which of its seeks is taken


class Arrive(_Command, frozen=True):
    """A seated player looks at the table again, or their name or decks have changed."""

    person: Person


class Depart(_Command, frozen=True):
    """They no longer look, and the seat is kept. `heard` is unknown where their node died."""

    player: int
    epoch: int
    heard: int = 0
    on_purpose: bool = False


class Forfeit(_Command, frozen=True):
    """From whoever runs a binding table: this seat loses, unless the game is over."""

    seat: int


class Release(_Command, frozen=True):
    """Likewise: the game is over, and its player is wanted at another table."""

    player: int


class MakeFinal(_Command, frozen=True):
    """Likewise: it has turned out that nothing follows this game."""


class Renew(_Command, frozen=True):
    """The table is still wanted, so its time to expire starts again."""


class Close(_Command, frozen=True):
    """From the host. A game under way counts nowhere."""


class Tick(_Command, frozen=True):
    pass


class ShowRatings(_Command, frozen=True):
    ratings: tuple[SeatRating, ...]
    note: str = ""


class BotMove(_Command, frozen=True):
    """Counts only if the game still stands where the bot saw it."""

    seq: int
    moves: int
    action: Action
    had_engine: bool | None = None  # None for a move that needs none


class CoachAnswers(_Command, frozen=True):
    """In an exercise: the coach's whole turn, and then any verdict on the learner's that ends the game."""

    seq: int
    moves: int
    turn: tuple[Action, ...]
    verdict: Ruling | None


class BotAnswersDraw(_Command, frozen=True):
    seq: int
    accept: bool


class Reload(_Command, frozen=True):
    """Its author has changed the game."""


Command = (
    FromSeat | Sit | Arrive | Depart | Forfeit | Release | MakeFinal | Renew | Close | Tick | ShowRatings
    | BotMove | CoachAnswers | BotAnswersDraw | Reload
)  # fmt: skip

"""What the server sends. These are msgspec structs, because views are built on every move."""

from typing import Literal

from msgspec import Struct, field

from duelhall_shared.cues import Cue
from duelhall_shared.part import Part, Side
from duelhall_shared.scene import Board, Choice, Control, Item, Move, Panel, Passage, Preview, Window

PROTOCOL = 1
TOKEN_PREFIX = "duel-key-"
TAKEN_OVER = 4001  # close codes that no client retries
DISMISSED = 4003
SIGNED_OUT = 4004  # its token is void too
RESTARTING = 1012  # and one after which every client reconnects
UPLOAD_PIECE = 9000  # bytes of a file that fit a frame of the usual limit
PAGES, TAPS, ONCE = "pages", "taps", "once"  # what `hello.features` may name

Phase = Literal["menu", "waiting", "playing", "over"]


class Article(Part, frozen=True):
    """Text to read and put away, such as the rules."""

    title: str
    lines: tuple[str, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()  # rows of cells, above the lines
    passages: tuple[Passage, ...] = ()  # with the feature "pages", in place of `lines`
    copy: str = ""  # a text in it that is worth a button to copy it


class File(Part, frozen=True):
    """For the client to save."""

    name: str
    text: str


class Note(Part, frozen=True):
    """Something that happened. A table numbers its notes and chat together; an aside has no number."""

    n: int = 0
    text: str = ""
    cue: Cue | None = None
    page: Article | None = None
    file: File | None = None
    urgent: bool = False  # somebody waits for this player: worth a bell
    controls: tuple[Control, ...] = ()  # answers to it
    nickname: str = ""  # the player's own, which has just changed
    account: bool = False  # the player has just become one
    call: bool = False  # it tells of a new call: a client that shows `calls` need only ring


class Terms(Part, frozen=True):
    game: str
    clock: str
    rated: bool = False


class Call(Part, frozen=True):
    """Something that waits for a player, away from the table that they look at."""

    id: str  # a table's code, or a challenge's
    kind: str  # round, called, ready, your_turn, offer, stalled, invited or challenge
    title: str
    detail: str
    address: str
    controls: tuple[Control, ...]  # its answers, the likeliest first
    deadline: float | None = None  # compare with the frame's `now`
    game: str = ""
    names: str = ""  # of those at the table, or of the challenger
    terms: Terms | None = None  # of a challenge


class Link(Part, frozen=True):
    label: str
    address: str


class SeatView(Part, frozen=True):
    name: str
    side: Side
    wins: int
    bot: str | None = None
    away: bool = False
    clock: float | None = None  # seconds left, while it stands still
    clock_ends: float | None = None  # while it runs; compare with the view's `now`
    muted: bool = False  # by this viewer
    points: int | None = None  # the game's own score, where it has one
    rating: str = ""  # ends in "?" while it is provisional
    rating_change: int | None = None  # by the game that has just ended
    program: bool = False  # somebody's own bot
    warming_up: bool = False  # a bot that plays by a lighter search until its engine is ready
    side_name: str = ""  # what the game calls `side`, where that is not X or O: "White"


class TournamentView(Part, frozen=True):
    code: str


class Outcome(Part, frozen=True):
    winner: Side | None
    reason: str


class FileWanted(Part, frozen=True):
    """A page's `FileBox`, with what an `upload` must name."""

    address: str
    step: int
    most_bytes: int
    endings: tuple[str, ...] = ()


class Fairness(Part, frozen=True):
    """The commitment before and during a game, and what it hid once the game is over."""

    commitment: str
    open: bool = False  # the game waits for entropy
    seed: str = ""
    terms: str = ""
    entropy: tuple[str, ...] = ()


class Reply(Struct, frozen=True, omit_defaults=True, gc=False, tag_field="type"):
    pass


class Welcome(Reply, frozen=True, tag="welcome"):
    token: str
    name: str
    last_id: int
    id: int | None = None
    features: tuple[str, ...] = ()  # those of the client's that this server has
    commands: tuple[str, ...] = ()  # with the feature "pages": their names, for completion
    sections: tuple[Link, ...] = ()  # likewise: the main parts of the site, for a header
    embedded: bool = False  # the server runs inside somebody's own Duel, and stops when they close it
    program: bool = False  # the player is marked as one
    account: bool = False
    shared: bool = False  # the computer is, so the token must not be kept beyond this visit
    members_only: bool = False  # so a client need offer no way in for guests


class Chat(Reply, frozen=True, tag="chat"):
    sender: str = field(name="from")
    text: str
    n: int
    bot: bool = False
    more: bool = False  # another frame of the same update follows
    id: int | None = None


class Error(Reply, frozen=True, tag="error"):
    code: str
    reason: str
    retry_after: float | None = None
    id: int | None = None
    table: str | None = None  # with OwnTable: its code


class View(Reply, frozen=True, tag="view"):
    code: str | None
    game: str | None
    seq: int
    phase: Phase
    awaiting: bool
    turn: int
    you: Side | None
    to_move: tuple[Side, ...]
    rows: tuple[str, ...]
    legal: tuple[str, ...]
    result: Outcome | None
    title: str = ""
    status: str = ""
    prompt: str = ""
    seats: tuple[SeatView, ...] = ()
    draws: int = 0
    round: int = 0
    played: str = ""  # the last action in words, where no note tells it
    info: str = ""
    board: Board | None = None
    panels: tuple[Panel, ...] = ()
    window: Window | None = None
    lines: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    invitation: str = ""
    deadline: float | None = None
    deadline_for: str = ""  # what must come by then, where the game does not say: "Ada's first move"
    fairness: Fairness | None = None
    # With the feature "taps": by the action so far ("" or an item's prefix), what each cell leads to. That is
    # one of `legal`, or else the longer action so far. A key that is no cell is the words of a further
    # choice, and "" ends the action where it stands.
    taps: dict[str, dict[str, str]] | None = None
    hint: str = ""  # one of `legal`, after /hint
    tournament: TournamentView | None = None
    spectators: int = 0  # how many watch, for the players
    host_watches: bool = False  # the server's host is one of them
    one_screen: bool = False  # both players look at this view, so no result is "yours"
    curtain: bool = False  # the screen is being handed over: hide the notes that came before
    # With the feature "pages":
    address: str = ""  # for the browser's history, and with `seq` as its step for a `choose`
    tap_prompt: str = ""  # `prompt` in words for touch
    terms: str = ""  # "5+3, rated"
    clock: str = ""  # as the option: "5+3", "3d" or "none"
    chat_off: bool = False  # the host has switched it off
    rematch: str = ""  # the one of `legal` that the opponent has chosen, after a game
    moves: tuple[Move, ...] = ()
    controls: tuple[Control, ...] = ()
    previews: dict[str, Preview] | None = None  # by action; "" holds for any other action that is one cell
    exercise: bool = False  # a lesson or a puzzle: `status` is its verdict, and wins are not counted
    home: bool = False  # the first menu
    secret: bool = False  # the next line may be a password: do not echo it, or keep it in a history
    sign_in: bool = False  # the page is the place for the client's own form
    file_wanted: FileWanted | None = None  # in a page's numbered form
    goodbye: bool = False  # the player has quit
    # The rest belongs to the frame, and does not make a view count as changed.
    notes: tuple[Note, ...] = ()
    calls: tuple[Call, ...] = ()  # with the feature "pages": the most pressing few
    call_count: int = 0  # of all
    now: float | None = None
    more: bool = False
    id: int | None = None

    @property
    def items(self) -> list[Item]:
        return [item for part in (*self.panels, self.window) if part for item in part.items]

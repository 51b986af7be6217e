"""Pages: all that is shown away from the board, as typed parts that each client draws in its own way."""

from collections.abc import Iterable
from typing import Literal

from duelhall_shared.drawings import Drawing
from duelhall_shared.part import Part
from duelhall_shared.replies import Call, FileWanted, Note, Reply, SeatView, Terms, TournamentView
from duelhall_shared.scene import Board, Card, Move, Panel, Passage, Preview, Role, Side, Window

AGENDA = "/agenda"  # the page that programs go by


class Button(Part, frozen=True):
    """Something to choose. A `choose` message names its `id`; a person may type its `key`."""

    id: str
    key: str
    label: str
    detail: str = ""
    chosen: bool = False
    address: str = ""  # where it leads, if it does nothing else
    role: Role = "plain"
    confirm: str = ""  # a question to be answered with yes first
    shortcut: Literal["", "left", "right", "home", "end"] = ""  # a key that presses it
    minor: bool = False  # the numbered form leaves it out, though its key works


class Tile(Part, frozen=True):
    button: Button
    picture: Board


class Row(Part, frozen=True):
    """One thing in a list. Its first button stands for the row."""

    buttons: tuple[Button, ...]
    urgent: bool = False  # it waits for this player
    state: Literal["", "waiting", "playing", "over", "online", "offline"] = ""  # of a table or a person
    when: float | None = None  # seconds since 1970, to be shown as a local date
    deadline: float | None = None  # of a call, to be counted down from the page's `now`
    terms: Terms | None = None  # of a challenge


class Rung(Part, frozen=True):
    button: Button
    character: str
    record: str = ""  # what the player has done against them
    cleared: bool = False
    portrait: Drawing | None = None


class Preset(Part, frozen=True):
    value: str
    label: str
    chosen: bool = False
    help: str = ""


class Field(Part, frozen=True):
    """Set by a `choose` of its `id` with a `value`.

    That is "on" or "off" for a switch, a preset's value for "one", the values joined by commas (or "none")
    for "some", and for "text" a preset's value or anything typed.
    """

    id: str
    key: str
    label: str
    control: Literal["switch", "one", "some", "text"]
    value: str
    help: str = ""
    presets: tuple[Preset, ...] = ()


class CardButton(Part, frozen=True):
    button: Button
    card: Card
    why: str = ""  # it cannot be chosen just now, and is dimmed


class Section(Part, frozen=True, tag_field="kind", tag=str.lower):
    """Base of the parts of a page. A client skips a `kind` that it does not know."""


class Text(Section, frozen=True):
    lines: tuple[str, ...]
    typed: bool = False  # only for those who type: a browser omits it


class Prose(Section, frozen=True):
    passages: tuple[Passage, ...]


class Buttons(Section, frozen=True):
    buttons: tuple[Button, ...]
    title: str = ""


class Tiles(Section, frozen=True):
    tiles: tuple[Tile, ...]
    title: str = ""
    button: Button | None = None  # stands for them all: in the numbered form, and as a terminal's heading


class Rows(Section, frozen=True):
    rows: tuple[Row, ...]
    title: str = ""


class Ladder(Section, frozen=True):
    rungs: tuple[Rung, ...]
    title: str = ""


class Grid(Section, frozen=True):
    """A table of text, such as standings."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str = ""
    own_row: int | None = None  # the player's, from 0


class Form(Section, frozen=True):
    fields: tuple[Field, ...]
    title: str = ""
    folded: bool = False  # shown as its title and `summary`, until it is opened
    summary: str = ""
    key: str = ""  # of a folded form: typed, it leads to a page of these fields alone


class Input(Section, frozen=True):
    """A box for free text, which is sent as the `value` of a `choose` of `id`."""

    id: str
    label: str
    value: str = ""
    submit: str = ""  # its button's label. Without one it is a search, which may be sent while it is typed.
    password: Literal["", "new", "current"] = ""  # of the player's account: never echoed, or kept
    focus: bool = False  # typing here is what comes next, so a phone may open its keyboard


class FileBox(Section, frozen=True):
    """The place to choose a file, or to paste many lines. Either is sent as `upload` messages."""

    label: str
    most_bytes: int
    endings: tuple[str, ...] = ()  # of the usual files: ".csv"


class SignIn(Section, frozen=True):
    """The place for a client's own form, since only a `hello` can make somebody another player."""


class Share(Section, frozen=True):
    """A text with a button to copy it."""

    label: str
    text: str
    secret: bool = False  # hidden until asked for
    is_link: bool = False  # it can be followed, too


class Diagram(Section, frozen=True):
    """A position. It is the page's main part: the others go beside it, or below.

    With an `id` it is played on as a table is: by its `taps`, and by the items of its panels and window.
    The whole action is sent as the `value` of a `choose` of that id.
    """

    board: Board
    info: str = ""
    seats: tuple[SeatView, ...] = ()
    panels: tuple[Panel, ...] = ()
    window: Window | None = None
    id: str = ""
    taps: dict[str, dict[str, str]] | None = None  # as in a view, and so are the previews
    previews: dict[str, Preview] | None = None
    one_touch: bool = False  # a slip is undone by another touch, so a small cell needs no confirming


class Moves(Section, frozen=True):
    """A game's moves. A `choose` of `id`, with a move's place from 1 as `value`, goes to that move."""

    id: str
    moves: tuple[Move, ...]
    current: int


class Chart(Section, frozen=True):
    """Who stood better at the start and after each move. It is chosen from as `Moves` is."""

    id: str
    values: tuple[float | None, ...]  # from -1 (O wins) to 1 (X wins); null while unknown
    current: int
    x_name: str
    o_name: str


class RatedLine(Part, frozen=True):
    action: str
    score: str  # for the side to move: "+0.35", "wins in 3"
    moves: tuple[str, ...]
    leader: Side | None = None


class Lines(Section, frozen=True):
    """An engine's best moves, best first. A `choose` of `id`, with one's action as `value`, plays it."""

    id: str
    title: str
    lines: tuple[RatedLine, ...]
    switch: Button  # `chosen` while the engine is on
    note: str = ""  # in place of the lines
    slots: int = 3  # the rows to keep, so that nothing moves as they come
    busy: bool = False  # it is still looking deeper


class Cards(Section, frozen=True):
    title: str
    cards: tuple[CardButton, ...]
    slots: int = 0  # of a hand or a deck: those not filled are drawn empty


class Device(Section, frozen=True):
    """The place for what a client keeps to itself: its settings, and the players who use it."""


AnySection = (
    Text | Prose | Buttons | Tiles | Rows | Ladder | Grid | Form | Input | Share | Diagram | Moves | Chart
    | Lines | Cards | Device | FileBox | SignIn
)  # fmt: skip


class Page(Reply, frozen=True, tag="page"):
    """Sent only to a client that names "pages" in `hello.features`. Others get its numbered form.

    The same address may come again, changed: keep the focus, the scroll and what is being typed.
    """

    address: str
    step: int  # grows with each choice taken, so that a repeated one is known
    title: str
    parts: tuple[AnySection, ...]
    prompt: str = ""  # for those who type
    subtitle: str = ""
    table: str = ""  # the code of the table that the player sits at meanwhile, whose chat goes on
    wide: bool = False  # for a projector: use the whole screen
    tournament: TournamentView | None = None
    home: bool = False
    lists_calls: bool = False  # among its parts, so they need no banner
    goodbye: bool = False
    # The rest belongs to the frame, as in a view.
    notes: tuple[Note, ...] = ()
    calls: tuple[Call, ...] = ()
    call_count: int = 0
    now: float | None = None
    more: bool = False
    id: int | None = None


def asks_for_password(parts: Iterable[AnySection]) -> bool:
    return any(isinstance(part, Input) and part.password for part in parts)


def file_wanted(page: Page) -> FileWanted | None:
    box = next((part for part in page.parts if isinstance(part, FileBox)), None)
    return FileWanted(page.address, page.step, box.most_bytes, box.endings) if box else None

"""What a client may send, parsed in one place."""

import json
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import PROTOCOL
from duelhall_shared.text import printable, quoted

_BASE = r"^https?://([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[!-~]*)?$"
# Or they have a limit of their own.
_ONLY_COMPARED = ("name", "token", "password", "owner_key", "login", "data", "subscription")
LONGEST_ADDRESS = 2000
MOST_VALUES = 120
Count = Annotated[int, Field(ge=0, lt=2**53)]


class Model(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class Start(Model):
    """Answers to the opening menu that are already known. The menu asks for the rest."""

    mode: Literal["solo", "duo", "quick", "join", "watch"] | None = None
    game: str | None = None
    bot: str | None = None
    code: str | None = None
    options: dict[str, Any] = {}
    take_over: bool = False


class Cursor(Model):
    """The last numbered chat or note that the client has seen."""

    code: str
    n: Count


class Attempt(Model):
    """Which of one client's connections this is. A `hello` can be held up until after the next one's."""

    client: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]
    n: Count


class Login(Model):
    name: Annotated[str, Field(max_length=200)]
    password: Annotated[str, Field(max_length=1000)]  # or the recovery code
    shared: bool | None = None  # whether others use this computer. By default only a class's do.


class Message(Model):
    id: Count | None = None


class Hello(Message):
    type: Literal["hello"]
    protocol: int
    name: str | None = None
    token: str | None = None
    password: str | None = None
    login: Login | None = None
    device: Annotated[str, Field(max_length=60)] = ""  # for the player's list: "Firefox on Windows"
    entropy: bool = False
    base: Annotated[str, Field(max_length=200, pattern=_BASE)] | None = None
    owner_key: str | None = None
    start: Start | None = None
    after: Cursor | None = None
    attempt: Attempt | None = None
    whole_chat: bool = False  # the client has lost what it had shown
    features: list[str] = []
    program: bool = False  # somebody's own bot, from now on and for good
    address: str | None = None  # of the page that the client was showing
    utc_offset: Annotated[int, Field(gt=-86_400, lt=86_400)] = 0  # seconds east, for dates that come as text


class New(Message):
    type: Literal["new"]
    game: str = "classic"
    bot: str | None = None
    options: dict[str, Any] | None = None


class Seek(Message):
    type: Literal["seek"]
    game: str = "classic"
    clock: str | None = None
    # In place of those, to seek each of several games with each of several clocks.
    games: Annotated[list[str], Field(max_length=20)] = []
    clocks: Annotated[list[str], Field(max_length=20)] = []


class Tournament(Message):
    type: Literal["tournament"]
    game: str = "classic"
    system: str | None = None
    rounds: int | None = None
    options: dict[str, Any] | None = None


class Join(Message):
    type: Literal["join"]
    code: str


class Watch(Message):
    type: Literal["watch"]
    code: str


class Act(Message):
    type: Literal["act"]
    seq: int
    action: str


class Line(Message):
    type: Literal["line"]
    text: str
    seq: int | None = None
    chat: bool = False  # at a table, words that are no move are a message
    only_chat: bool = False  # so is all else, but for /commands, 99;99 and 49;3
    secret: bool = False  # it was typed as a password, and must not be read as anything else


class Choose(Message):
    type: Literal["choose"]
    address: str
    step: int
    choice: str
    value: str | None = None


class Open(Message):
    type: Literal["open"]
    address: str


class Upload(Message):
    """A piece of a file, for the page's `FileBox`. The piece that reaches `size` hands the file over."""

    type: Literal["upload"]
    address: str
    step: int
    name: str = ""
    size: Count
    offset: Count = 0
    data: Base64Bytes


class Register(Message):
    type: Literal["register"]
    password: str


class PushKeys(Model):
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class Subscription(Model):
    """As a browser's `PushSubscription.toJSON()` gives it."""

    endpoint: Annotated[str, Field(max_length=LONGEST_ADDRESS)]
    keys: PushKeys


class Subscribe(Message):
    type: Literal["subscribe"]
    subscription: Subscription | None  # None ends this device's


class Visibility(Message):
    """The client has gone out of the player's sight, or has come back."""

    type: Literal["visibility"]
    hidden: bool
    # Of the frame that they last had before them.
    seq: int | None = None
    call_count: Count | None = None


class Entropy(Message):
    type: Literal["entropy"]
    commitment: str
    value: Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]


class Look(Message):
    type: Literal["look"]


Request = (
    Hello | New | Seek | Tournament | Join | Watch | Act | Line | Choose | Open | Upload | Register | Entropy
    | Look | Subscribe | Visibility
)  # fmt: skip
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse_request(frame: bytes, longest_text: int, longest_message: int) -> Request:
    try:
        request: Request = _REQUEST.validator.validate_json(frame)
    except ValidationError as error:
        raise Refusal(Code.BAD_MESSAGE, _explain(error)) from None
    if type(request) is Hello and request.protocol != PROTOCOL:
        raise Refusal(Code.BAD_PROTOCOL, f"This server speaks protocol {PROTOCOL}, not {request.protocol}.")
    if type(request) is Line and len(request.text) > longest_text:
        reason = f"The limit for a message is {longest_message} characters, and this has {len(request.text)}."
        raise Refusal(Code.TOO_LONG, reason)
    if len(frame) > longest_text:
        _check_lengths(request, longest_text)
    return request


def _check_lengths(request: Request, longest_text: int) -> None:
    """Before any work is done on a text, or on each of many."""
    pending: list[tuple[str, Any]] = [(name, value) for name, value in request if name not in _ONLY_COMPARED]
    for name, value in pending:
        longest = max(longest_text, LONGEST_ADDRESS) if name == "address" else longest_text
        if isinstance(value, str) and len(value) > longest:
            raise Refusal(
                Code.TOO_LONG, f'The limit for "{name}" is {longest} characters, and this has {len(value)}.'
            )
        if isinstance(value, dict | list | Model):
            inner = vars(value) if isinstance(value, Model) else value
            if len(pending) + len(inner) > MOST_VALUES:
                raise Refusal(Code.TOO_LONG, f'"{name}" holds too many values.')
            pending += (
                (name, part) for part in (*inner, *(inner.values() if isinstance(inner, dict) else ()))
            )


def salvage_id(frame: bytes) -> int | None:
    """The id of a message that was refused unread, so that the error can echo it."""
    try:
        found = json.loads(frame).get("id")
    except (ValueError, AttributeError, RecursionError):
        return None
    return found if type(found) is int and 0 <= found < 2**53 else None


def _explain(error: ValidationError) -> str:
    first = error.errors(include_url=False, include_input=False)[0]
    context = first.get("ctx", {})
    if first["type"] == "json_invalid":
        return f"The message is not valid JSON in well-formed Unicode: {context['error']}."
    if first["type"] == "union_tag_invalid":
        return f"There is no message type {quoted(context['tag'])}. The types: {context['expected_tags']}."
    if not first["loc"]:
        return 'A message is a JSON object with a "type".'
    kind, *path = first["loc"]
    return printable(f'Field "{".".join(map(str, path))}" of {kind}: {first["msg"].lower()}.')

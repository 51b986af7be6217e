"""Messages between the players, and the prank."""

from duelhall_server.shows.rickroll import RICKROLL
from duelhall_server.table import banter
from duelhall_server.table.draft import Draft, put
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import first_unsafe, fold

PRANK = "rickrollhim"


def check_message(text: str, longest: int) -> None:
    if len(text) > longest:
        raise Refusal(Code.TOO_LONG, f"A message has at most {longest} characters, and this has {len(text)}.")
    if unsafe := first_unsafe(text):
        raise Refusal(Code.BAD_MESSAGE, f"A message cannot hold the control character {unsafe}.")


def send_message(draft: Draft, seat: int, text: str, may_chat: bool) -> None:
    check_message(text, draft.world.longest_message)
    if not may_chat:
        raise Refusal(Code.RATE_LIMITED, "That is past the limit on chat. Wait a moment.", retry_after=1)
    draft.chatted = True
    if fold(text) == PRANK:
        _prank(draft, seat)
    else:
        draft.chat(seat, text)
        banter.speak(draft, "chat")


def _prank(draft: Draft, seat: int) -> None:
    table = draft.table
    if len(table.seats) < 2 or table.seats[1 - seat].left:
        raise Refusal(Code.NOT_ALLOWED, "There is nobody here to rickroll.")
    if table.pranks_used[seat]:
        raise Refusal(Code.NOT_ALLOWED, "One rickroll a game is plenty.")
    table.pranks_used = put(table.pranks_used, seat, True)
    draft.tell(seat, f"You rickrolled {draft.name(1 - seat)}.")
    if table.bot:
        banter.speak(draft, "prank")
    elif not draft.is_muted(seat):
        draft.tell(1 - seat, f"You have been rickrolled by {draft.name(seat)}.", RICKROLL)


def set_muting(draft: Draft, seat: int, muting: bool) -> None:
    draft.change_seat(seat, muting=muting)
    shown = "hidden. /mute again brings them back" if muting else "shown again"
    draft.tell(seat, f"Your opponent's messages and pranks are {shown}.")

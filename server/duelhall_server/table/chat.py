"""Messages between the players, the prank, and not hearing either."""

from msgspec.structs import replace

from duelhall_server.table import banter
from duelhall_server.table.commands import Block, Chat, Mute, Prank
from duelhall_server.table.draft import Draft, put
from duelhall_server.table.shows.rickroll import RICKROLL
from duelhall_server.table.state import Switches
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import TOKEN_PREFIX
from duelhall_shared.text import first_unsafe


def check_message(text: str, longest: int) -> None:
    if len(text) > longest:
        raise Refusal(Code.TOO_LONG, f"A message has at most {longest} characters, and this has {len(text)}.")
    if unsafe := first_unsafe(text):
        raise Refusal(Code.BAD_MESSAGE, f"A message cannot hold the control character {unsafe}.")
    if TOKEN_PREFIX in text:
        raise Refusal(Code.NOT_ALLOWED, "That holds an identity key, so it was not sent. Keep it secret.")


def check_switched_on(switches: Switches, what: str) -> None:
    if what in switches.off:
        raise Refusal(Code.NOT_ALLOWED, f"The host has switched {'the ' * (what == 'prank')}{what} off.")


def send_message(draft: Draft, seat: int, message: Chat) -> None:
    check_switched_on(draft.table.switches, "chat")
    check_message(message.text, draft.world.longest_message)
    draft.chat(seat, message.text)
    banter.speak(draft, "chat")


def prank(draft: Draft, seat: int, _: Prank) -> None:
    check_switched_on(draft.table.switches, "prank")
    used, victim = draft.round.used, draft.table.seats[1 - seat]
    if victim.empty or victim.left:
        raise Refusal(Code.NOT_ALLOWED, "There is nobody here to rickroll.")
    if used.pranks[seat]:
        raise Refusal(Code.NOT_ALLOWED, "One rickroll a game is plenty.")
    draft.round.used = replace(used, pranks=put(used.pranks, seat, True))
    draft.tell(seat, f"You rickrolled {victim.name}.")
    if victim.bot:
        banter.speak(draft, "prank")
    elif not draft.is_muted(seat):
        draft.tell(1 - seat, f"You have been rickrolled by {draft.name(seat)}.", RICKROLL)


def mute(draft: Draft, seat: int, command: Mute) -> None:
    if draft.table.seats[seat].blocking:
        raise Refusal(Code.NOT_ALLOWED, "You have blocked them, so you hear nothing until you unblock.")
    draft.change_seat(seat, muting=command.on)
    shown = "hidden until you unmute" if command.on else "shown again"
    draft.tell(seat, f"Your opponent's messages and pranks are {shown}.")


def block(draft: Draft, seat: int, command: Block) -> None:
    """Lifting a block lifts a mute too: whoever unblocks expects to hear again."""
    draft.change_seat(seat, blocking=command.on, muting=False)
    if command.on and draft.round.rematches != (None, None):
        draft.round.rematches = (None, None)

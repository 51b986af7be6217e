"""/challenge, and the answers to one."""

from duelhall_server.ui import challenging
from duelhall_server.ui.challenge_terms import read_challenge
from duelhall_server.ui.command_table import add_control, command
from duelhall_server.ui.intents import Go, Intent
from duelhall_server.ui.needs import NOT_PLAYING
from duelhall_server.ui.opposite import AFTER_A_DUO, person_opposite
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Control


@command("challenge", "NAME [GAME] [CLOCK] [rated]", "people")
async def challenge(session: Session, text: str) -> Intent | None:
    if text:
        return await challenging.send(session, *await read_challenge(session, text))
    if not NOT_PLAYING.met(session.player.table, session.player.seat):
        raise Refusal(Code.NOT_UNDERSTOOD, "Whom? Type /challenge NAME [GAME] [CLOCK].")
    opposite = person_opposite(session)
    return Go(f"/challenge/{opposite}" if opposite else "/who")


command("accept", "accept a challenge", "people")(challenging.accept)
command("decline", "decline a challenge", "people")(challenging.decline)
command("unchallenge", "", "people", aliases=("retract",))(challenging.withdraw)
add_control(Control("/challenge", "Challenge for later"), AFTER_A_DUO)

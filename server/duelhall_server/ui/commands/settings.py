"""Commands about the player's own set-up: their key and their client."""

from duelhall_server.ui.command_table import command
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Article, Note


@command("identity", "play on another device", "settings")
async def show_identity(session: Session, _: str) -> None:
    lines = (
        "On the other device, connect to this same server, and paste this key",
        "where Duel asks for a nickname:",
        "",
        session.player.token,
        "",
        "Whoever has the key is you. Keep it secret.",
        *("To be a player from elsewhere here, type /identity and their key.",) * session.origin.by_ssh,
    )
    session.tell(Note(page=Article("Your identity", lines, copy=session.player.token)))


@command("motion", "animation on or off", "settings")
@command("sound", "sound on or off", "settings")
async def refuse_client_setting(session: Session, _: str) -> None:
    """Our clients keep these to themselves. They are in the table for /help."""
    raise Refusal(Code.NOT_ALLOWED, "That is a setting of the client, and yours does not have it.")

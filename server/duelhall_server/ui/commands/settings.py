"""Commands about the player's own set-up: their key, their client, and their embedded server."""

from duelhall_server.settings import check_public_url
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
    )
    session.tell(Note(page=Article("Your identity", lines, copy=session.player.token)))


@command("motion", "animation on or off", "settings")
@command("sound", "sound on or off", "settings")
async def refuse_client_setting(session: Session, _: str) -> None:
    """Our clients keep these to themselves. They are in the table for /help."""
    raise Refusal(Code.NOT_ALLOWED, "That is a setting of the client, and yours does not have it.")


@command("share", "", "settings")
async def share(session: Session, url: str) -> None:
    if not session.origin.is_owner:
        raise Refusal(Code.NOT_ALLOWED, "/share is for the one on whose computer the server runs.")
    if not url:
        session.tell(f"Open to your network, at {await session.hosting.share()}.")
        return
    try:
        url = check_public_url(url)
    except ValueError:
        raise Refusal(
            Code.BAD_OPTION, "That is no address. It should look like https://duel.example.org."
        ) from None
    session.hosting.publish(url)
    session.tell(f"Invitations now give {url}.")

"""Commands about the client itself: its help, its key and its settings."""

from duelhall_server.store import devices
from duelhall_server.ui.commands import command
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Article, Note


@command("help", "", "learning", aliases=("?", "aide"))
async def show_help(session: Session, _: str) -> None:
    session.tell(Note(page=session.features.commands.help(session.player.table, session.player.seat)))


@command("identity", "play on another device", "settings")
async def show_identity(session: Session, _: str) -> None:
    player, token = session.player, session.player.token
    if session.origin.has_ssh_key:
        token = await session.hall.database.run(devices.add, player.person.id, "A key from /identity")
    lines = (
        "On the other device, connect to this same server, and paste this key",
        "where Duel asks for a nickname:",
        "",
        token,
        "",
        "Whoever has the key is you. Keep it secret.",
        *("To be a player from elsewhere here, type /identity and their key.",) * session.origin.by_ssh,
    )
    session.tell(Note(page=Article("Your identity", lines, copy=token)))


async def _refuse_setting(session: Session, _: str) -> None:
    """Our clients keep these to themselves. They are commands here for /help."""
    raise Refusal(Code.NOT_ALLOWED, "That is a setting of the client, and yours does not have it.")


COMMANDS = (
    show_help,
    show_identity,
    command("sound", "sound on or off", "settings")(_refuse_setting),
    command("motion", "animation on or off", "settings")(_refuse_setting),
)

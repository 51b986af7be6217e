"""`duel play`, `duel join` and `duel watch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from duelhall_server.cli.arguments import read_pairs
from duelhall_server.cli.embedded import EmbeddedServer, HostingFlags
from duelhall_server.cli.launch import SERVER_VARIABLE, run_client
from duelhall_shared.errors import DuelError
from duelhall_shared.invitations import read_invitation
from duelhall_shared.text import fold

Name = Annotated[str | None, Option(help="Your nickname, or the key that /identity showed.")]
ServerUrl = Annotated[str | None, Option(envvar=SERVER_VARIABLE, help="A hosted server's address, or local.")]
Password = Annotated[str | None, Option(help="The server's password, if it has one.")]
Plain = Annotated[bool, Option("--plain", help="Line by line, for pipes and screen readers.")]
Invitation = Annotated[str, Argument(metavar="LINK_OR_CODE")]


def play(
    game: Annotated[str | None, Argument(help="A name such as classic. The menu lists them.")] = None,
    bot: Annotated[
        str | None, Option(metavar="LEVEL", help="beginner, amateur, pro, hacker, legend or sparring.")
    ] = None,
    duo: Annotated[bool, Option("--duo", help="Invite a friend.")] = False,
    quick: Annotated[bool, Option("--quick", help="Meet a stranger.")] = False,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A table option.")
    ] = None,
    name: Name = None,
    server: ServerUrl = None,
    password: Password = None,
    share: Annotated[bool, Option("--share", help="Let your local network in.")] = False,
    public_url: Annotated[str | None, Option(help="The address that invitations give.")] = None,
    cards: Annotated[Path | None, Option(help="A card list in place of the built-in one.")] = None,
    reload: Annotated[
        bool, Option("--reload", help="Follow changes to the game's files, for its author.")
    ] = False,
    plain: Plain = False,
) -> None:
    modes = [mode for mode, given in (("solo", bot is not None), ("duo", duo), ("quick", quick)) if given]
    if len(modes) > 1:
        raise DuelError("choose one of --bot, --duo and --quick")
    options = read_pairs(settings or (), "--set")
    flags = HostingFlags(share, public_url, cards, _game_to_reload(game) if reload else "")
    if server and server.strip().lower() not in EmbeddedServer.NAMES and flags != HostingFlags():
        raise DuelError(
            "--share, --public-url, --cards and --reload are for the embedded server, not for --server"
        )
    start = {"mode": modes[0] if modes else None, "game": game, "bot": bot, "options": options}
    run_client(start, server, name, password, plain, flags)


def _game_to_reload(typed: str | None) -> str:
    from duelhall_server.games.registry import find_game, is_declared

    if not typed:
        raise DuelError("--reload needs the game's name: duel play NAME --reload")
    return fold(typed) if is_declared(fold(typed)) else find_game(typed).name


def join(
    invitation: Invitation,
    name: Name = None,
    server: ServerUrl = None,
    password: Password = None,
    plain: Plain = False,
) -> None:
    base, code = read_invitation(invitation)
    run_client({"mode": "join", "code": code}, base or server, name, password, plain)


def watch(
    invitation: Invitation,
    name: Name = None,
    server: ServerUrl = None,
    password: Password = None,
    plain: Plain = False,
) -> None:
    base, code = read_invitation(invitation)
    run_client({"mode": "watch", "code": code}, base or server, name or "Spectator", password, plain)

"""What the owner of an embedded server can do: let friends in, near or far, and bring a guest back."""

import hmac
from urllib.parse import urlsplit

from msgspec.structs import replace

from duelhall_server.features.inviting.return_links import LINK_HOURS, ReturnLinks
from duelhall_server.features.inviting.sharing import Sharing
from duelhall_server.hall.reach import OWNER_PREFERENCE
from duelhall_server.settings import check_public_url
from duelhall_server.ui.commands import command
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.invitations import way_home
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.needs import SEATED
from duelhall_server.ui.pages import page
from duelhall_server.ui.router import carry_out
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import invitation_link, is_loopback
from duelhall_shared.pages import Buttons, Row, Rows, Share, Text
from duelhall_shared.replies import Article, Note
from duelhall_shared.scene import Control
from duelhall_shared.text import fold

HOSTING = "/hosting"
SHARE, FAR, NETWORK = "share", "far", "network"  # the owner's commands
ADDRESSES_LISTED = 9


def ways_to_open(session: Session) -> list[Action]:
    """Those that the owner has not taken yet."""
    reach = session.hall.reach
    near = Action(SHARE, "s", "Open to my network", Slash(SHARE))
    far = Action(FAR, "f", "My friend is far away", Slash(FAR), "opens a public tunnel")
    return [near] * (not reach.lan_url) + [far] * (not reach.public_url) if session.origin.is_owner else []


def at_table(session: Session) -> list[Action]:
    table, seat = session.player.table if session.origin.is_owner else None, session.player.seat
    if table is None or seat is None:
        return []
    if table.stage == "waiting":
        addresses = Action(NETWORK, "a", "Other addresses", Slash(NETWORK))
        return [] if table.full or table.spec.seeks else [*ways_to_open(session), addresses]
    guest = table.seats[1 - seat]
    # One who returns is back in the seat a moment before they count as connected.
    if guest.person is None or guest.left or not guest.away:
        return []
    if guest.person.id in session.hall.players.connected:
        return []
    label = f"Bring {guest.name} back"
    return [Action("bringback", "/bringback", label, Slash("bringback"), "makes a link to send")]


def _check_owner(session: Session, what: str) -> None:
    if not session.origin.is_owner:
        raise Refusal(Code.NOT_ALLOWED, f"{what} is for the one on whose computer the server runs.")


@command(SHARE, "", "settings")
async def share(session: Session, url: str) -> Intent | None:
    _check_owner(session, "/share")
    if not url:
        session.tell(f"Open to your network, at {await session.hall.service(Sharing).share()}.")
        return session.redrawn
    try:
        url = check_public_url(url)
    except ValueError:
        raise Refusal(
            Code.BAD_OPTION, "That is no address. It should look like https://duel.example.org."
        ) from None
    session.hall.service(Sharing).publish(url)
    session.tell(f"Invitations now give {url}.")
    return session.redrawn


@command(NETWORK, "", "settings")
async def network(session: Session, address: str) -> Intent | None:
    _check_owner(session, "/network")
    if address:
        session.tell(f"Open to your network, at {await session.hall.service(Sharing).share(address)}.")
        return Go() if session.place.page == HOSTING else None
    if session.player.is_playing:
        known = ", ".join(await session.hall.service(Sharing).addresses()) or "none"
        session.tell(f"Type /network and one of this computer's addresses: {known}.")
        return None
    return Go(HOSTING)


@command(FAR, "", "settings", aliases=("tunnel",))
async def far_away(session: Session, _: str) -> Intent | None:
    _check_owner(session, "/far")
    session.tell("Asking cloudflared for a public address…")
    session.show()
    await session.hall.service(Sharing).open_tunnel()
    session.tell("Open to anybody who has the link, until you close Duel.")
    return session.redrawn


@page(HOSTING)
async def other_addresses(session: Session) -> Screen:
    _check_owner(session, "That page")
    reach, menu = session.hall.reach, Menu()
    chosen = urlsplit(reach.lan_url).hostname
    rows = tuple(
        Row((menu.add(one, one, Slash(NETWORK, one), "the likeliest" * (not place), chosen=one == chosen),))
        for place, one in enumerate((await session.hall.service(Sharing).addresses())[:ADDRESSES_LISTED])
    )
    advice = "If the link does not open for a friend on your network, try another address."
    parts = (
        Text((advice if rows else "This computer is on no network.",)),
        Rows(rows),
        Share(
            "To host from a browser on this computer",
            f"http://127.0.0.1:{reach.port}{HOSTING}/{reach.browser_key}",
            is_link=True,
        ),
        Buttons((menu.back(Go()),)),
    )
    return Screen("This computer's addresses", "Which one?", menu, parts, default="back")


@page(HOSTING + "/{key}")
async def host_from_browser(session: Session, key: str) -> Screen:
    reach = session.hall.reach
    is_right = hmac.compare_digest(key.encode(), reach.browser_key.encode())
    if not (reach.owner_key and session.origin.is_local and is_right):
        raise Refusal(Code.NOT_ALLOWED, "That link is for the one on whose computer the server runs.")
    if not session.origin.is_owner:
        await session.hall.players.remember(session.player, OWNER_PREFERENCE, key)
        session.origin = replace(session.origin, is_owner=True)
    news = "Your waiting rooms now offer to let friends in. Keep Duel open in its terminal."
    return way_home(news, "You are the host here")


@command("bringback", "", "people", SEATED)
async def bring_back(session: Session, way: str) -> None:
    """`way` opens the server first: "far" or "share"."""
    _check_owner(session, "/bringback")
    table, seat = session.player.table, session.player.seat
    assert table is not None and seat is not None
    guest = table.seats[1 - seat]
    if guest.person is None or guest.left:
        raise Refusal(Code.NOT_ALLOWED, "No guest has a seat at this table.")
    if guest.person.id in session.hall.players.connected:
        raise Refusal(Code.NOT_ALLOWED, f"{guest.name} is connected, and needs no link.")
    if fold(way) in (FAR, SHARE):
        await carry_out(session, Slash(fold(way)))
    elif way:
        raise Refusal(Code.BAD_OPTION, "Type /bringback alone, or /bringback far, or /bringback share.")
    ways = ways_to_open(session)
    offered = tuple(Control(f"/bringback {one.id}", one.label) for one in reversed(ways))
    can_go_far = any(one.id == FAR for one in ways)
    link = invitation_link(session.base, session.hall.service(ReturnLinks).make(guest.person.id, table.code))
    if is_loopback(link) and can_go_far:
        session.tell(
            Note(text=f"Where is {guest.name}? On this computer, this will do: {link}", controls=offered)
        )
        return
    lines = (link, "", f"Whoever opens it first is {guest.name}. It is good for {LINK_HOURS} hours.")
    session.tell(Note(page=Article(f"Send this to {guest.name}", lines, copy=link)))
    if can_go_far:
        session.tell(Note(text="The link works on this network.", controls=offered))

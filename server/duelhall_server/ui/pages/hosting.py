"""What the owner of an embedded server can do: let friends in, near or far, and bring a guest back."""

import hmac
from urllib.parse import urlsplit

from msgspec.structs import replace

from duelhall_server.hall.return_links import LINK_HOURS
from duelhall_server.settings import check_public_url
from duelhall_server.ui.command_table import command
from duelhall_server.ui.intents import Go, Intent, Slash
from duelhall_server.ui.menu import Menu, Screen
from duelhall_server.ui.needs import SEATED
from duelhall_server.ui.page_table import page
from duelhall_server.ui.place import HOME
from duelhall_server.ui.session import Session
from duelhall_server.ui.venue import FAR, NETWORK, OWNER_PREFERENCE, SHARE
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.invitations import invitation_link, is_loopback
from duelhall_shared.pages import Buttons, Row, Rows, Share, Text
from duelhall_shared.replies import Article, Note
from duelhall_shared.scene import Control
from duelhall_shared.text import fold

HOSTING = "/hosting"
ADDRESSES_LISTED = 9


def _check_owner(session: Session, what: str) -> None:
    if not session.origin.is_owner:
        raise Refusal(Code.NOT_ALLOWED, f"{what} is for the one on whose computer the server runs.")


@command(SHARE, "", "settings")
async def share(session: Session, url: str) -> None:
    _check_owner(session, "/share")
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


@command(NETWORK, "", "settings")
async def network(session: Session, address: str) -> Intent | None:
    _check_owner(session, "/network")
    if address:
        session.tell(f"Open to your network, at {await session.hosting.share(address)}.")
        return Go() if session.place.page == HOSTING else None
    if session.player.seat is not None and session.player.table and session.player.table.in_game:
        known = ", ".join(await session.hosting.addresses()) or "none"
        session.tell(f"Type /network and one of this computer's addresses: {known}.")
        return None
    return Go(HOSTING)


@command(FAR, "", "settings", aliases=("tunnel",))
async def far_away(session: Session, _: str) -> None:
    _check_owner(session, "/far")
    session.tell("Asking cloudflared for a public address…")
    session.show()
    connected = await session.hosting.open_tunnel()
    delay = "" if connected else " The tunnel is still connecting, so it may take a while to work."
    session.tell(f"Open to anybody who has the link, until you close Duel.{delay}")


@page(HOSTING)
async def other_addresses(session: Session) -> Screen:
    _check_owner(session, "That page")
    hosting, menu = session.hosting, Menu()
    chosen = urlsplit(hosting.lan_url).hostname
    rows = tuple(
        Row((menu.add(one, one, Slash(NETWORK, one), "the likeliest" * (not place), chosen=one == chosen),))
        for place, one in enumerate((await hosting.addresses())[:ADDRESSES_LISTED])
    )
    advice = "If the link does not open for a friend on your network, try another address."
    parts = (
        Text((advice if rows else "This computer is on no network.",)),
        Rows(rows),
        Share(
            "To host from a browser on this computer",
            f"http://127.0.0.1:{hosting.port}{HOSTING}/{hosting.browser_key}",
            is_link=True,
        ),
        Buttons((menu.back(Go()),)),
    )
    return Screen("This computer's addresses", "Which one?", menu, parts, default="back")


@page(HOSTING + "/{key}")
async def host_from_browser(session: Session, key: str) -> Screen:
    hosting = session.hosting
    if not (hosting.owner_key and session.origin.is_local) or not hmac.compare_digest(
        key.encode(), hosting.browser_key.encode()
    ):
        raise Refusal(Code.NOT_ALLOWED, "That link is for the one on whose computer the server runs.")
    if not session.origin.is_owner:
        await session.hall.players.remember(session.player, OWNER_PREFERENCE, key)
        session.origin = replace(session.origin, is_owner=True)
    menu = Menu()
    parts = (
        Text(("Your waiting rooms now offer to let friends in. Keep Duel open in its terminal.",)),
        Buttons((menu.add("home", "See the games", Go(HOME), role="primary"),)),
    )
    return Screen("You are the host here", "Enter goes on", menu, parts, default="home")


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
    if opener := {FAR: far_away, SHARE: share}.get(fold(way)):
        await opener(session, "")
    elif way:
        raise Refusal(Code.BAD_OPTION, "Type /bringback alone, or /bringback far, or /bringback share.")
    venue = session.hosting.venue(session.origin.base, is_owner=True)
    ways = (
        Control("/bringback far", "My friend is far away"),
        Control("/bringback share", "Open to my network"),
    )
    offered = tuple(
        control for control, offer in zip(ways, (FAR, SHARE), strict=True) if offer in venue.offers
    )
    link = invitation_link(venue.base, session.hall.return_links.make(guest.person.id, table.code))
    if is_loopback(link) and FAR in venue.offers:
        session.tell(
            Note(text=f"Where is {guest.name}? On this computer, this will do: {link}", controls=offered)
        )
        return
    lines = (link, "", f"Whoever opens it first is {guest.name}. It is good for {LINK_HOURS} hours.")
    session.tell(Note(page=Article(f"Send this to {guest.name}", lines, copy=link)))
    if FAR in venue.offers:
        session.tell(Note(text="The link works on this network.", controls=offered))

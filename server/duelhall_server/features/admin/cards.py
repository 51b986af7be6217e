"""A sheet of cards to print, each with a name, a password and a QR code that signs in."""

import asyncio
from collections.abc import Sequence
from html import escape
from urllib.parse import quote, urlencode, urlsplit

from msgspec import Struct
from sqlalchemy import Connection, select

from duelhall_server.features.admin.store import server_address
from duelhall_server.features.inviting import lan_addresses
from duelhall_server.hall.hall import Hall
from duelhall_server.store.schema import put_row
from duelhall_shared.addresses import url_at
from duelhall_shared.invitations import is_loopback

SHEET_NAME = "cards.html"
NOT_STORED = "Passwords are never stored, so print these now. A lost card is replaced by a new one."
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_A_PAGE = 10

# Five rows of two fit both A4 and Letter, within a browser's usual margins.
_STYLE = """
body { margin: 0; color: #000; background: #fff; font: 11pt/1.25 system-ui, sans-serif }
header { max-width: 186mm; margin: 1em auto; padding: 0 1em }
section { display: grid; grid-template-columns: repeat(auto-fit, 92mm); justify-content: center }
main { max-width: 186mm; margin: auto }
article {
  display: flex; align-items: center; gap: 1mm; box-sizing: border-box; min-height: 48mm;
  padding: 2mm 1mm 2mm 4mm; border: 0.2mm dashed #999; break-inside: avoid
}
article div { flex: 1; min-width: 0; overflow-wrap: anywhere }
svg { flex: none; width: 37mm; height: 37mm }
h2, p { margin: 0 0 1.5mm }
h2 { font-size: 12pt }
small { display: block; color: #444; font-size: 8pt; font-weight: normal }
code { font: bold 12pt/1.25 ui-monospace, Menlo, Consolas, monospace }
@page { margin: 12mm }
@media print {
  header { display: none }
  section { grid-template-columns: 1fr 1fr }
  section + section { break-before: page }
}
"""


class Card(Struct, frozen=True):
    name: str
    password: str
    listed_as: str


def sign_in_link(base: str, card: Card) -> str:
    """A browser sends no fragment, so no log holds it."""
    return f"{base}/#{urlencode({'login': card.name, 'password': card.password}, quote_via=quote)}"


def _card_html(base: str, card: Card) -> str:
    import segno

    # Trying all eight masks would hold the loop five times as long.
    code = segno.make_qr(sign_in_link(base, card), error="m", mask=2).svg_inline(omitsize=True)
    whose = f"<small>For <bdi>{escape(card.listed_as)}</bdi></small>" * (card.listed_as != card.name)
    return (
        f"<article><div><h2><small>Name</small><bdi>{escape(card.name)}</bdi>{whose}</h2>"
        f"<p><small>Password</small><code>{escape(card.password)}</code></p>"
        f"<small>Scan the code, or sign in at<br>{escape(base)}</small></div>{code}</article>"
    )


async def sheet_html(base: str, cards: Sequence[Card]) -> str:
    """One file, with no script."""
    drawn = []
    for card in cards:
        drawn.append(_card_html(base, card))
        await asyncio.sleep(0.001)  # moves come between
    pages = ("\n".join(drawn[start : start + _A_PAGE]) for start in range(0, len(drawn), _A_PAGE))
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f'<meta name="viewport" content="width=device-width"><title>Duel: cards</title>'
        f"<style>{_STYLE}</style>"
        f"<header><h1>Cards to cut out</h1><p>Print this page, on A4 or Letter. {NOT_STORED}</p></header>"
        f"<main>{''.join(f'<section>{page}</section>' for page in pages)}</main></html>\n"
    )


def where_codes_lead(base: str) -> str:
    return f"The QR codes lead to {base}{', which works on that one computer only' * is_loopback(base)}."


async def store_address(hall: Hall) -> None:
    url = hall.settings.public_url or url_at(hall.settings.host, hall.reach.port)
    if not hall.reach.owner_key:  # an embedded one has a player waiting for it
        await hall.database.run(put_row, server_address, {"id": 1, "url": url})


def stored_address(connection: Connection) -> str:
    """For `duel admin`. A server that listens everywhere is taken to be on this computer's network."""
    url: str = connection.scalar(select(server_address.c.url)) or url_at("127.0.0.1", 8000)
    parts = urlsplit(url)
    if parts.hostname in (None, "0.0.0.0", "::"):
        return url_at(next(iter(lan_addresses()), "127.0.0.1"), parts.port or 80)
    return url

"""What a browser tells us: where to push, and whether its page is in sight."""

from urllib.parse import urlsplit

from duelhall_server.features.push import store
from duelhall_server.features.push.calling import Caller, state, states_of
from duelhall_server.features.push.endpoints import is_allowed
from duelhall_server.hall.player import Limit
from duelhall_server.hall.seat_status import state_if_away
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.requests import Subscribe, Visibility

SUBSCRIBING = Limit("new subscriptions", 10)


async def take_subscribe(session: Session, request: Subscribe) -> None:
    """A page repeats its subscription at each visit, which writes nothing."""
    hall, player, wanted = session.hall, session.player, request.subscription
    rows = await hall.database.read(store.of_player, player.person.id)
    known = next((row for row in rows if row.device == player.device), None)
    if wanted is None:
        if known:
            await hall.database.run(store.unsubscribe, known.device, known.endpoint)
        return
    if player.is_shared:
        raise Refusal(Code.NOT_ALLOWED, "A shared computer gets no notifications.")
    if not is_allowed(wanted.endpoint, hall.settings.push_stand_in):
        raise Refusal(Code.NOT_ALLOWED, "This server does not know your browser's push service.")
    p256dh, auth = wanted.keys.p256dh, wanted.keys.auth
    if known and (known.endpoint, known.p256dh, known.auth) == (wanted.endpoint, p256dh, auth):
        return
    player.quota.spend(SUBSCRIBING)
    await hall.service(Caller).poster()  # which imports the following off the loop
    from duelhall_server.features.push.posting import are_keys

    if not are_keys(p256dh, auth):
        raise Refusal(Code.BAD_MESSAGE, "p256dh must be a point on P-256 and auth 16 bytes, in base64url.")
    site = urlsplit(session.base).hostname or ""
    await hall.database.run(
        store.subscribe, player.device, wanted.endpoint, p256dh=p256dh, auth=auth, site=site
    )


async def take_visibility(session: Session, request: Visibility) -> None:
    hall, player = session.hall, session.player
    if not await hall.database.read(store.of_player, player.person.id):
        return
    epoch, seen = (player.person.epoch, await _seen(session, request)) if request.hidden else (None, {})
    await hall.database.run(store.set_hidden, player.person.id, epoch, seen)
    if request.hidden:
        hall.service(Caller).hidden[player] = None
    else:
        hall.service(Caller).hidden.pop(player, None)


async def _seen(session: Session, request: Visibility) -> dict[str, str]:
    """What the player had before them as they left is no news. The message may have been long on its way."""
    seen = await states_of(session.hall, session.calls) if request.call_count == len(session.calls) else {}
    table, seat = session.player.own_table, session.player.seat
    if table and seat is not None and request.seq == table.seq:
        seen[table.code] = state(state_if_away(table, seat)[0], table.seq)
    return seen

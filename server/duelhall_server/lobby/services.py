"""The commands that need more than a table has: the store, the node, or the menus."""

import time

from duelhall_server.games.registry import find_game, load_game
from duelhall_server.lobby import decks, egg, reviewing, sitting, standings
from duelhall_server.lobby.screen import go, go_home
from duelhall_server.logs import log
from duelhall_server.net.visitor import Place, Visitor, Wish
from duelhall_server.settings import check_public_url
from duelhall_server.store import people
from duelhall_server.table.commands import help_page
from duelhall_server.table.talk import check_message
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.replies import Note, Page
from duelhall_shared.text import counted

REPORTED_CHAT = 30


async def run_service(visitor: Visitor, name: str, argument: str) -> None:
    """`read_command` has checked that the command is usable here."""
    table = visitor.table
    match name:
        case "quit" | "menu" | "bot":
            await _leave(visitor, name, argument)
        case "help":
            visitor.aside(Note(page=help_page(table, visitor.seat is not None)))
        case "rules":
            current = table.game if table else visitor.place.wish.game or "classic"
            game = find_game(argument) if argument else load_game(current)
            visitor.aside(Note(page=Page(game.title, game.rules)))
        case "stats":
            visitor.aside(Note(page=await standings.stats_page(visitor)))
        case "top":
            visitor.aside(Note(page=await standings.top_page(visitor, argument)))
        case "identity":
            visitor.aside(Note(page=_identity_page(visitor)))
        case "history" | "games":
            go(visitor, name, detail="")
        case "deck":
            decks.open_workshop(visitor)
        case "review" if table:
            reviewing.open_review(visitor, table.code, table.round)
        case "save" if table:
            finished = bool(table.position and table.position.result)
            await reviewing.save_record(visitor, table.code, table.round - (not finished))
        case "report":
            await _report(visitor, argument)
        case "block":
            await visitor.node.database.run(people.block, visitor.person.id, _opponent(visitor))
            visitor.aside(
                Note(text="Blocked: you will not hear from them or meet them again. /unblock undoes it.")
            )
        case "unblock":
            lifted = await visitor.node.database.run(people.unblock_all, visitor.person.id)
            visitor.aside(Note(text=f"Lifted {counted(lifted, 'block')}."))
        case "share":
            await _share(visitor, argument)
        case "maisquefaitclement":
            egg.ask_after_clement(visitor)
        case _:
            raise Refusal(
                Code.NOT_ALLOWED, f"/{name} is a setting of the client, and yours does not have it."
            )


async def _leave(visitor: Visitor, name: str, game: str) -> None:
    table = visitor.table
    if table and visitor.seat is not None and table.seats[visitor.seat].left:
        visitor.show(more=True)  # how the game ended
    await sitting.leave(visitor)
    go_home(visitor)
    if name == "bot":
        visitor.place = Place("level", Wish("solo", game))
    elif name == "quit":
        go(visitor, "goodbye")


def _identity_page(visitor: Visitor) -> Page:
    lines = (
        "On the other device, connect to this same server, and paste this key",
        "where Duel asks for a nickname:",
        "",
        visitor.token,
        "",
        "Whoever has the key is you. Keep it secret.",
    )
    return Page("Your identity", lines)


def _opponent(visitor: Visitor) -> int:
    assert visitor.table is not None and visitor.seat is not None
    person = visitor.table.seats[1 - visitor.seat].person
    assert person is not None
    return person.id


async def _report(visitor: Visitor, reason: str) -> None:
    table = visitor.table
    assert table is not None
    check_message(reason, visitor.node.settings.message_length)
    await visitor.node.database.run(
        people.report,
        code=table.code,
        reporter=visitor.person.id,
        said=table.chat[-1].n if table.chat else 0,
        reported=_opponent(visitor),
        at=time.time(),
        reason=reason,
        chat="\n".join(f"{said.by}: {said.text}" for said in table.chat[-REPORTED_CHAT:]),
    )
    log.info("report", table=table.code, reporter=visitor.person.id)
    visitor.aside(Note(text="Reported to the host, with the recent chat. /block keeps them away."))


async def _share(visitor: Visitor, url: str) -> None:
    reach = visitor.node.reach
    if not visitor.is_owner:
        raise Refusal(Code.NOT_ALLOWED, "/share is for the one on whose computer the server runs.")
    if not url:
        await reach.share()
        visitor.aside(Note(text=f"Open to your network, at {reach.lan_url}."))
        return
    try:
        reach.publish(check_public_url(url))
    except ValueError:
        raise Refusal(
            Code.BAD_OPTION, "That is no address. It should look like https://duel.example.org."
        ) from None
    visitor.aside(Note(text=f"Invitations now give {reach.public_url}."))

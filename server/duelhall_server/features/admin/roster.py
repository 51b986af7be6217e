"""Accounts for a class list, and new passwords for those who have one."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import Connection

from duelhall_server.features.accounts import Hashed, enrol, generated_password, hash_password, reset_password
from duelhall_server.features.admin import store
from duelhall_server.features.admin.actions import find_other
from duelhall_server.features.admin.cards import Card
from duelhall_server.features.admin.host import Host
from duelhall_server.hall.removal import PAUSE_SECONDS
from duelhall_server.kit.text_files import bad_file
from duelhall_server.store import people
from duelhall_server.table.namesakes import skeleton
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted

MOST_BYTES = 500_000
STORED_AT_ONCE = 4  # in one transaction, which moves wait behind
OnProgress = Callable[[int, int], None]  # is told how many passwords are ready, of how many
Namesakes = Literal["same", "others"]  # who those are whose names an earlier list has too


class Plan(Struct, frozen=True):
    listed: list[str]
    left_out: list[str]
    new: list[tuple[str, str]]  # each newcomer's name in the list, and that of their account
    known: list[str]  # those who have an account from an earlier list
    namesakes: list[str]  # newcomers who are called like somebody in another list
    class_list: str  # that the newcomers join


async def plan_for(host: Host, data: bytes, namesakes: Namesakes | None = None) -> Plan:
    await host.allow()
    if len(data) > MOST_BYTES:
        raise bad_file(f"the limit for a class list is {MOST_BYTES:,} bytes")
    return await plan_for_names(host, *await asyncio.to_thread(_read, data), namesakes)


def _read(data: bytes) -> tuple[list[str], list[str]]:
    from duelhall_server.features.admin.class_list import read_class_list  # its patterns take 5 ms

    listed = read_class_list(data)
    return listed.names, listed.left_out


async def plan_for_names(
    host: Host, listed: list[str], left_out: list[str], namesakes: Namesakes | None
) -> Plan:
    """Unless the host says who `namesakes` are, only a list that this one repeats has the same pupils."""
    pupils, owned = await host.read(lambda db: (store.list_pupils(db), store.owned_names(db)))

    def plan() -> Plan:
        repeated = [] if namesakes == "others" else _lists_repeated(listed, pupils)
        same = [row.listed_as for row in pupils if namesakes == "same" or row.class_list in repeated]
        new, known = _newcomers(listed, same)
        _, alike = _newcomers(
            new, list((Counter(row.listed_as for row in pupils) - Counter(same)).elements())
        )
        accounts = list(zip(new, _account_names(new, owned, host.name_length), strict=True))
        return Plan(listed, left_out, accounts, known, alike, next(iter(repeated), secrets.token_hex(8)))

    return await asyncio.to_thread(plan)


def _lists_repeated(listed: Sequence[str], pupils: Sequence[Any]) -> list[str]:
    """Earlier lists that share most of their names with this one, or of its names. The closest is first."""
    names, earlier = Counter(map(store.same_person, listed)), defaultdict[str, Counter[str]](Counter)
    for row in pupils:
        earlier[row.class_list][store.same_person(row.listed_as)] += 1
    repeated = []
    for key in sorted(earlier, key=lambda key: -(earlier[key] & names).total()):
        both = (earlier[key] & names).total()
        # One name that was added alone does not make a whole class its own.
        if 2 * both > min(earlier[key].total(), len(listed)) and (both > 1 or len(listed) <= 2):
            repeated.append(key)
            names -= earlier[key]
    return repeated


def _newcomers(listed: Sequence[str], enrolled: Sequence[str]) -> tuple[list[str], list[str]]:
    """And the others. Each account stands for one line, so a list with one more Emma adds one."""
    spare, new = Counter(enrolled), dict(enumerate(listed))
    for spelling in (str, store.same_person):
        spare = Counter(map(spelling, spare.elements()))
        for line, name in list(new.items()):
            if spare[spelling(name)] > 0:
                spare[spelling(name)] -= 1
                del new[line]
    return list(new.values()), [name for line, name in enumerate(listed) if line not in new]


def _shortened(name: str, longest: int) -> str:
    """The words that fit, and the next one's initial."""
    if len(name) <= longest:
        return name
    kept, space, _ = name[: longest + 1].rpartition(" ")
    if not space:
        return name[:longest]
    with_initial = f"{name[: len(kept) + 2]}."
    return with_initial if len(with_initial) <= longest and with_initial[-2].isupper() else kept


def _account_names(listed: Sequence[str], owned: set[str], longest: int) -> list[str]:
    """A name that is taken gets a number. All others come first, in case one is "Emma 2"."""
    numbers: dict[str, Iterator[int]] = {}

    def claim(name: str) -> str:
        is_free = skeleton(name) not in owned
        owned.add(skeleton(name))
        return name * is_free

    def numbered(name: str) -> str:
        tails = (f" {n}" for n in numbers.setdefault(skeleton(_shortened(name, longest)), count(2)))
        return next(filter(claim, (_shortened(name, max(1, longest - len(tail))) + tail for tail in tails)))

    plain = [claim(_shortened(name, longest)) for name in listed]
    return [own or numbered(name) for name, own in zip(listed, plain, strict=True)]


async def _issue(
    host: Host,
    cards: Sequence[Card],
    store_one: Callable[[Connection, int, Hashed], bool],
    on_progress: OnProgress | None,
) -> list[Card]:
    """Gives those that were stored. Hashing one at a time lets every sign-in go ahead of the next."""
    hashes = []
    for card in cards:
        hashes.append(await hash_password(card.password, is_generated=True))
        if on_progress:
            on_progress(len(hashes), len(cards))

    def store_some(connection: Connection, places: range) -> list[Card]:
        host.check(connection)
        return [cards[at] for at in places if store_one(connection, at, hashes[at])]

    stored = []
    for start in range(0, len(cards), STORED_AT_ONCE):
        stored += await host.database.run(store_some, range(len(cards))[start : start + STORED_AT_ONCE])
        await asyncio.sleep(PAUSE_SECONDS)
    return stored


async def enrol_all(host: Host, plan: Plan, on_progress: OnProgress | None = None) -> list[Card]:
    """Whose name has been taken since the plan was made is left for the next run."""
    cards = [Card(name, generated_password(), listed_as) for listed_as, name in plan.new]

    def add(connection: Connection, at: int, hashed: Hashed) -> bool:
        if people.owner_of_name(connection, skeleton(cards[at].name)):
            return False
        player = enrol(connection, cards[at].name, hashed)
        row = {"player": player, "listed_as": cards[at].listed_as, "class_list": plan.class_list}
        connection.execute(store.pupils.insert(), row)
        return True

    await host.note("added a class list", f"with {counted(len(cards), 'newcomer')}")
    return await _issue(host, cards, add, on_progress)


def outcome(plan: Plan, cards: Sequence[Card]) -> str:
    said = f"Made {counted(len(cards), 'account')}."
    said += f" {len(plan.known)} of the list had one already." * bool(plan.known)
    missed = len(plan.new) - len(cards)
    return said + f" {counted(missed, 'name')} got taken meanwhile: add the list again." * bool(missed)


async def new_card(host: Host, who: str) -> Card:
    """A guest gets an account with it."""
    row = await find_other(host, who)
    card = _card_for(row)
    hashed = await hash_password(card.password, is_generated=True)
    await host.do("reset the password of", partial(reset_password, player=row.id, password=hashed), row.id)
    return card


async def new_cards(host: Host, for_all: bool, on_progress: OnProgress | None = None) -> list[Card]:
    """For those from class lists, or only those of them who have never signed in."""
    pupils = await host.read(store.list_pupils)
    rows = [row for row in pupils if not (row.is_host or row.banned) and (for_all or not row.seen_at)]
    if not rows:
        reason = (
            "Everybody from a class list has signed in." if pupils else "No class list has been added yet."
        )
        raise Refusal(Code.NOT_ALLOWED, reason)

    def reset(connection: Connection, at: int, hashed: Hashed) -> bool:
        (now,) = people.by_ids(connection, [rows[at].id])
        if is_same := now.name == rows[at].name:  # and neither renamed nor deleted meanwhile
            reset_password(connection, now.id, hashed)
        return bool(is_same)

    await host.note("made new cards", f"for {counted(len(rows), 'member')}")
    return await _issue(host, list(map(_card_for, rows)), reset, on_progress)


def _card_for(row: Any) -> Card:
    return Card(row.name, generated_password(), row.listed_as or row.name)

"""The analyses that players keep."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Double, Index, Integer, Table, Text, func, select

from duelhall_server.store.schema import games, metadata, required
from duelhall_shared.errors import Code, Refusal

MOST_KEPT = 200

analyses = Table(
    "analyses",
    metadata,
    Column("link", Text, primary_key=True),  # whoever has it may read
    required("player", BigInteger),
    required("game", Text),
    required("review", Text),  # the link of the finished game that it grew from, if any
    required("title", Text),
    required("summary", Text),
    required("node", Integer),  # that was changed last
    required("changed_at", Double),
    required("tree", Text),
    Index("ix_analyses_player", "player", "changed_at"),
)

_HEADS = select(
    *(column for column in analyses.c if column is not analyses.c.tree),
    select(games.c.link).where(games.c.link == analyses.c.review).exists().label("has_review"),
).order_by(analyses.c.changed_at.desc())


def find(connection: Connection, /, **wanted: Any) -> Any:
    """Without its tree."""
    query = _HEADS.where(*(analyses.c[name] == value for name, value in wanted.items()))
    return connection.execute(query.limit(1)).first()


def tree_of(connection: Connection, link: str) -> str | None:
    tree: str | None = connection.scalar(select(analyses.c.tree).where(analyses.c.link == link))
    return tree


def of_player(connection: Connection, player: int, skip: int, most: int) -> Sequence[Any]:
    return connection.execute(_HEADS.where(analyses.c.player == player).offset(skip).limit(most)).all()


def add(connection: Connection, /, player: int, **values: Any) -> Any:
    if (connection.scalar(select(func.count()).where(analyses.c.player == player)) or 0) >= MOST_KEPT:
        reason = f"You keep {MOST_KEPT} analyses, which is the limit. Delete one: /analyse lists them."
        raise Refusal(Code.NOT_ALLOWED, reason)
    link = secrets.token_hex(10)
    connection.execute(analyses.insert().values(link=link, player=player, changed_at=time.time(), **values))
    return find(connection, link=link)


def change(connection: Connection, /, player: int, link: str, **values: Any) -> Any:
    own = analyses.update().where(analyses.c.link == link, analyses.c.player == player)
    if not connection.execute(own.values(changed_at=time.time(), **values)).rowcount:
        raise no_such_analysis()
    return find(connection, link=link)


def remove(connection: Connection, player: int, link: str) -> None:
    connection.execute(analyses.delete().where(analyses.c.link == link, analyses.c.player == player))


def no_such_analysis() -> Refusal:
    return Refusal(Code.UNKNOWN_CODE, "There is no such analysis. Its owner may have deleted it.")

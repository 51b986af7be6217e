"""A game with its variations: a tree of moves, each with the chance that it drew and perhaps a comment."""

from collections.abc import Iterator
from copy import copy
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from duelhall_server.kit import referee
from duelhall_server.kit.chance import Chance, Draw, KeyedChance, RecordedChance
from duelhall_server.kit.game import Game
from duelhall_server.kit.given_position import plain
from duelhall_server.kit.labels import name_move
from duelhall_server.kit.options import Options
from duelhall_server.kit.record import RECORD_FORMAT, Ply, Record, outcome_of, play_back
from duelhall_server.kit.rulings import Move, Ruling
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.scene import Side
from duelhall_shared.text import printable

ROOT = 0
MOST_MOVES = 2000
LONGEST_COMMENT = 20_000
MOST_BYTES = 256 * 1024  # as it is stored, which bounds its comments


def too_many_moves() -> Refusal:
    return Refusal(Code.TOO_LONG, f"An analysis holds at most {MOST_MOVES:,} moves.")


class Node(Struct, frozen=True):
    parent: int
    ply: Ply  # its number counts the moves from the start
    text: str = ""  # the move's notation
    chance: tuple[Draw, ...] = ()
    comment: str = ""
    children: tuple[int, ...] = ()  # the main line first


class _Stored(Struct):
    start: Record
    nodes: list[tuple[int, int, str, tuple[Draw, ...], str]]  # id, parent, entry, chance, comment


class Tree:
    """Nodes are known by ids that stay. Those of a record's own moves are their numbers."""

    def __init__(self, game: Game[Any], record: Record, chance: Chance | None = None) -> None:
        """With the record's actions as its main line."""
        chance = chance or RecordedChance(record.chance)
        plies = play_back(game, record, chance)
        self.game = game
        self.nodes = {ROOT: Node(ROOT, next(plies), chance=tuple(chance.drawn))}
        self._next_id = 1
        self.start = replace(
            record, actions=[], result=None, proof=None, deal={}, chance=list(chance.drawn), assisted=False
        )
        if record.cards is not None:  # the state holds what it needs of a list, which may be large
            self.start = replace(self.start, cards=None, start=plain(self.state(ROOT)), chance=[])
        chance.drawn.clear()
        for ply in plies:
            self._adopt(ply.number - 1, ply, tuple(chance.drawn))
            chance.drawn.clear()

    @classmethod
    def at_start(
        cls, game: Game[Any], options: Options, deal: str = "", state: Any = None, cards: str = ""
    ) -> "Tree":
        """Of a new game, or from a given `state`. The same `deal` brings the same chance."""
        start = None if state is None else plain(state)
        record = Record(
            format=RECORD_FORMAT,
            game=game.name,
            rules_version=game.version,
            options=options,
            start=start,
            actions=[],
            cards=msgspec.json.decode(cards) if cards else None,
        )
        return cls(game, record, KeyedChance(deal.encode()))

    def copy(self) -> "Tree":
        other = copy(self)
        other.nodes = dict(self.nodes)
        return other

    def state(self, id: int) -> Any:
        return self.nodes[id].ply.position.state

    def path(self, id: int) -> list[int]:
        """From the root to this node."""
        path = [id]
        while path[-1] != ROOT:
            path.append(self.nodes[path[-1]].parent)
        return path[::-1]

    def end(self, id: int = ROOT) -> int:
        """Of the main line from this node."""
        while children := self.nodes[id].children:
            id = children[0]
        return id

    def walk(self, id: int = ROOT) -> Iterator[int]:
        """Parents before children, and main lines first."""
        left = [id]
        while left:
            yield (id := left.pop())
            left += reversed(self.nodes[id].children)

    def open_position(self, id: int) -> int:
        """The node to play on from: a resignation and the like are no moves, and leave the board as it is."""
        node = self.nodes[id]
        return node.parent if isinstance(node.ply.move, Ruling) and node.ply.move in referee.ENDINGS else id

    def play(self, parent: int, side: Side, move: Move, chance: Chance, anew: bool = False) -> int:
        """Follows a move that is there already, unless chance is to decide it `anew`."""
        before = self.nodes[parent]
        same = [
            id for id in before.children if (self.nodes[id].ply.side, self.nodes[id].ply.move) == (side, move)
        ]
        if same and not anew:
            return same[0]
        if len(self.nodes) > MOST_MOVES:
            raise too_many_moves()
        chance.drawn.clear()
        position, step = referee.play(self.game, before.ply.position, side, move, chance)
        drawn = tuple(chance.drawn)
        known = next((id for id in same if self.nodes[id].chance == drawn), None)
        return known or self._adopt(parent, Ply(before.ply.number + 1, side, move, position, step), drawn)

    def _adopt(self, parent: int, ply: Ply, drawn: tuple[Draw, ...], id: int = 0) -> int:
        id = id or self._next_id
        self._next_id = max(self._next_id, id + 1)
        move = ply.move
        text = (
            name_move(self.game, self.state(parent), ply.side, move) if isinstance(move, str) else ply.action
        )
        self.nodes[id] = Node(parent, ply, text, drawn)
        self._set_children(parent, (*self.nodes[parent].children, id))
        return id

    def _set_children(self, id: int, children: tuple[int, ...]) -> None:
        self.nodes[id] = replace(self.nodes[id], children=children)

    def is_main(self, id: int) -> bool:
        return all(self.nodes[self.nodes[one].parent].children[0] == one for one in self.path(id)[1:])

    def promote(self, id: int) -> None:
        """Makes the line to this node the main line."""
        for one in self.path(id)[1:]:
            parent = self.nodes[one].parent
            self._set_children(
                parent, (one, *(other for other in self.nodes[parent].children if other != one))
            )

    def delete(self, id: int) -> None:
        """With all that follows it."""
        parent = self.nodes[id].parent
        self._set_children(parent, tuple(other for other in self.nodes[parent].children if other != id))
        for one in list(self.walk(id)):
            del self.nodes[one]

    def comment(self, id: int, text: str, keep: bool = False) -> None:
        """With `keep`, below the comment that it has."""
        kept = self.nodes[id].comment * keep
        if len(kept) + len(text) > LONGEST_COMMENT:
            raise Refusal(Code.TOO_LONG, f"A comment holds at most {LONGEST_COMMENT:,} characters.")
        lines = (kept, *(printable(" ".join(line.split())) for line in text.splitlines()))
        self.nodes[id] = replace(self.nodes[id], comment="\n".join(filter(None, lines))[:LONGEST_COMMENT])

    def _entry(self, id: int) -> str:
        node = self.nodes[id]
        before, ply = self.nodes[node.parent].ply.position, node.ply
        return referee.write_entry(referee.named_side(self.game, before, ply.side, ply.move), ply.move)

    def record(self, id: int) -> Record:
        """Of the line to this node."""
        line = self.path(id)[1:]
        return replace(
            self.start,
            actions=[self._entry(one) for one in line],
            chance=[*self.start.chance, *(draw for one in line for draw in self.nodes[one].chance)],
            result=outcome_of(self.nodes[id].ply.position.result),
        )

    def dump(self) -> str:
        nodes = [
            (id, node.parent, self._entry(id) if id else "", node.chance if id else (), node.comment)
            for id, node in ((id, self.nodes[id]) for id in self.walk())
        ]
        data = msgspec.json.encode(_Stored(self.start, nodes))
        if len(data) > MOST_BYTES:
            raise Refusal(
                Code.TOO_LONG, f"An analysis holds at most {MOST_BYTES // 1024} KiB, with its comments."
            )
        return data.decode()

    @classmethod
    def load(cls, game: Game[Any], text: str) -> "Tree":
        stored = msgspec.json.decode(text, type=_Stored)
        tree = cls(game, stored.start)
        for id, parent, entry, drawn, comment in stored.nodes:
            if id != ROOT:
                before = tree.nodes[parent].ply
                side, move = referee.read_entry(game, before.position, entry)
                position, step = referee.play(game, before.position, side, move, RecordedChance(drawn))
                tree._adopt(parent, Ply(before.number + 1, side, move, position, step), drawn, id)
            tree.comment(id, comment)
        return tree

"""What an analysis board shows, and from where: a finished game, a kept analysis, a new game, a solution.

Looking stores nothing. The first change makes a tree the player's own.
"""

import asyncio
from itertools import chain
from typing import Any, Literal
from urllib.parse import parse_qs

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from duelhall_server.features.analysis import store
from duelhall_server.features.analysis.steps import Steps, outline_of
from duelhall_server.features.analysis.studies import Study, follow_study
from duelhall_server.games.registry import find_game
from duelhall_server.hall.hall import Hall
from duelhall_server.hall.player import Limit
from duelhall_server.kit.chance import GivenChance, KeyedChance
from duelhall_server.kit.options import Options, parse_options
from duelhall_server.kit.variants import Variant, variant_of
from duelhall_server.kit.variations import ROOT, Tree
from duelhall_server.ui.intents import Go
from duelhall_server.ui.option_form import read_options
from duelhall_server.ui.pages import MOST_PARAMETERS, Count
from duelhall_server.ui.place import address
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted, quoted

ANALYSE = "/analyse"
KEPT_TREES = 64
FIRST_WAIT_SECONDS = 0.15  # a review that is done by then opens whole
NEW_ANALYSES = Limit("new analyses", 20)


class Where(Struct, frozen=True):
    """A board's address."""

    kind: Literal["review", "analysis", "analyse", "solution"]
    name: str  # a link, or for "analyse" a game
    step: Count | None = None  # along a finished game, or a solution
    at: Count | None = None  # any node
    played: Count | None = None  # so many moves of the better line at `step`
    set: tuple[str, ...] = ()
    deal: str = ""
    flip: bool = False
    back: str = ""

    @property
    def path(self) -> str:
        return f"/{self.kind}/{self.name}"

    @property
    def address(self) -> str:
        query = {key: str(int(one)) if isinstance(one, int) else one for key, one in asdict(self).items()}
        left_out = {"kind": None, "name": None} | ({} if self.flip else {"flip": None})
        return address(self.path + "/line" * (self.played is not None), **query | left_out)

    @classmethod
    def read(cls, text: str) -> "Where":
        path, _, query = text.partition("?")
        try:
            given = parse_qs(query, max_num_fields=MOST_PARAMETERS)
            fields = {key: values if key == "set" else values[-1] for key, values in given.items()}
            _, kind, name, *_ = path.split("/")
            return msgspec.convert(fields | {"kind": kind, "name": name}, cls, strict=False)
        except ValueError:
            raise Refusal(Code.NOT_UNDERSTOOD, f"{quoted(text)} is no analysis board.") from None


class Source(Struct, frozen=True):
    where: Where
    tree: Tree  # shared: change a copy
    node: int = ROOT
    kept: Any = None  # its row in the store
    is_own: bool = False
    study: Study | None = None
    better: tuple[int, ...] = ()  # the nodes of the review's better line, after the one that it starts from
    table: str = ""  # that the player may stay at meanwhile
    played_o: bool = False  # so the board is seen from that end, unless it is flipped

    @property
    def steps(self) -> Steps:
        return Steps(self.tree, self.study)

    @property
    def options(self) -> Options:
        game, given = self.tree.game, self.tree.start.options
        declared = game.options + game.offline_options
        return parse_options(declared, {option.key: given.get(option.key) for option in declared})

    @property
    def variant(self) -> Variant:
        return variant_of(self.tree.game, self.tree.start.options)

    def at(self, node: int) -> Where:
        if node in self.better:
            return replace(self.where, played=self.better.index(node))
        where, game = replace(self.where, step=None, at=None, played=None), self.steps.game_line
        return replace(where, step=game.index(node)) if node in game else replace(where, at=node)

    def to(self, node: int) -> Go:
        return Go(self.at(node).address)

    def side_page(self, name: str, **query: object) -> Go:
        return Go(address(f"/position/{name}", of=self.at(self.node).address, **query))


class Trees:
    """Kept analyses as they were last read, so that a step need not play them through again."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._by_link: dict[str, tuple[float, Tree]] = {}

    async def of(self, row: Any) -> Tree:
        changed_at, tree = self._by_link.get(row.link, (0, None))
        game = find_game(row.game)
        if tree is None or changed_at != row.changed_at or tree.game is not game:  # or it has been reloaded
            if (text := await self._hall.database.read(store.tree_of, row.link)) is None:
                raise store.no_such_analysis()
            tree = await asyncio.to_thread(Tree.load, game, text)
        self.hold(row, tree)
        return tree

    def hold(self, row: Any, tree: Tree) -> None:
        self._by_link.pop(row.link, None)
        self._by_link[row.link] = row.changed_at, tree
        for link in list(self._by_link)[:-KEPT_TREES]:
            del self._by_link[link]


async def open_source(session: Session, where: Where) -> Source:
    if where.kind == "solution":
        return _solution(session, where)
    if where.kind == "analyse":
        game = find_game(where.name)
        options = parse_options(game.options + game.offline_options, read_options(where.set))
        cards = session.hall.cards_for(game.name)
        return Source(replace(where, name=game.name), Tree.at_start(game, options, where.deal, cards=cards))
    source = await _stored(session, where)
    if where.played is not None:
        return _with_better_line(source, where.step or 0, where.played)
    return replace(source, node=_chosen_node(source))


async def _stored(session: Session, where: Where) -> Source:
    hall, player, kept, study = session.hall, session.player, None, None
    if where.kind == "analysis":
        player.quota.check("wrong codes")
        if not (where.name.isalnum() and (kept := await hall.database.read(store.find, link=where.name))):
            player.quota.charge("wrong codes")
            raise store.no_such_analysis()
    if kept is None or kept.has_review:
        is_here = session.place.page.startswith(where.path)
        patience = None if where.played is not None else 0 if is_here else FIRST_WAIT_SECONDS
        study = await follow_study(session, kept.review if kept else where.name, where.path, patience)
    kept = kept or await hall.database.read(store.find, player=player.person.id, review=where.name)
    tree = study.tree if study and not kept else await hall.service(Trees).of(kept)
    is_own = kept is not None and kept.player == player.person.id
    source = Source(where, tree, ROOT, kept, is_own, study, table=study.game.code if study else "")
    return replace(source, played_o=_played_o(source, player.person.id))


def _played_o(source: Source, player: int) -> bool:
    if source.study is None:
        return False
    game, steps = source.study.game, source.steps
    began_as = "X" if steps.outline.is_swapped[steps.game_line[-1]] else "O"
    seats = {side: one.seat for side, one in game.record.players.items()}
    own = [side for side, seat in seats.items() if seat is not None and game.players[seat] == player]
    return own == [began_as]


def _chosen_node(source: Source) -> int:
    """Unless the address says: a game's losing move once that is known, or an analysis's last change."""
    where, steps, study = source.where, source.steps, source.study
    if where.at is not None:
        return where.at if where.at in source.tree.nodes else ROOT  # it may have been deleted since
    if study and where.step is not None:
        return steps.game_line[min(where.step, len(steps.game_line) - 1)]
    if study is None or where.kind != "review":
        return source.kept.node if source.kept.node in source.tree.nodes else ROOT
    if losing := study.review.losing:
        return steps.game_line[steps.step_of(losing.number)]
    return ROOT if study.is_done else steps.game_line[-1]


def _with_better_line(source: Source, step: int, played: int) -> Source:
    game, study = source.steps.game_line, source.study
    if not (study and step < len(game) and (line := study.lines.get(game[step]))):
        raise Refusal(Code.NOT_UNDERSTOOD, f"The engine has no better line at action {step}.")
    tree = source.tree.copy()
    nodes = [tree.nodes[game[step]].parent]
    for move in line:
        nodes.append(tree.play(nodes[-1], move.side, move.action, KeyedChance(b"line")))
    return replace(source, tree=tree, better=tuple(nodes), node=nodes[min(played, len(line))])


def _solution(session: Session, where: Where) -> Source:
    table = session.player.own_table
    if not (table and table.stage == "over" and table.spec.exercise and table.spec.start):
        raise Refusal(Code.NOT_ALLOWED, "A solution is shown at the end of a puzzle or a lesson.")
    game, turns = find_game(table.spec.game), table.spec.exercise.line
    tree, node = Tree.at_start(game, table.spec.options, state=table.spec.start.state), ROOT
    for action in chain(*turns):
        node = tree.play(node, game.to_move(tree.state(node))[0], action, GivenChance())
    node = where.at if where.at is not None else sum(map(len, turns[: where.step or 0]))
    played_o = game.to_move(tree.state(ROOT)) == ("O",)
    return Source(where, tree, min(node, tree.end()), table=table.code, played_o=played_o)


async def keep(session: Session, source: Source, tree: Tree, node: int, title: str | None = None) -> Go:
    """Stores the changed tree as the player's own, and leads to that node of it."""
    hall, player, kept, where = session.hall, session.player, source.kept, source.where
    line = outline_of(tree).line_through(ROOT)[1:]
    opening = " ".join(tree.nodes[id].text for id in line[:4])[:30]
    summary = f"{counted(len(tree.nodes) - 1, 'move')}: {opening}" if opening else "A position"
    if source.variant.options:
        summary = f"{source.variant.title}. {summary}"
    if source.study:  # the game has the names, and loses those of players who are erased
        players = {side: replace(one, name="") for side, one in tree.start.players.items()}
        tree.start = replace(tree.start, players=players)
    title = (kept.title if kept else "") if title is None else title
    values = {"tree": tree.dump(), "node": node, "summary": summary, "title": title}
    if source.is_own:
        row = await hall.database.run(store.change, player.person.id, kept.link, **values)
    else:
        player.quota.spend(NEW_ANALYSES)
        review = source.study.game.link if source.study else ""
        row = await hall.database.run(
            store.add, player.person.id, game=tree.game.name, review=review, **values
        )
        if kept:
            session.tell("This is now a copy of your own.")
    hall.service(Trees).hold(row, tree)
    if where.kind != "review":
        where = Where("analysis", row.link, flip=where.flip, back="" if source.table else where.back)
    return replace(source, where=where, tree=tree, better=()).to(node)

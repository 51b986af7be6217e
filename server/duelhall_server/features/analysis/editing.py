"""What a player can do to a tree. Each is work for the router, and leads back to the board."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from duelhall_server.features.analysis import store
from duelhall_server.features.analysis.records import save_game
from duelhall_server.features.analysis.sources import ANALYSE, Source, keep
from duelhall_server.kit.chance import Chance, KeyedChance
from duelhall_server.kit.file_formats import formats_of, write_record
from duelhall_server.kit.move_lines import play_written, read_moves
from duelhall_server.kit.variations import Tree
from duelhall_server.ui.intents import Go
from duelhall_server.ui.session import Session
from duelhall_shared.replies import Article, File, Note
from duelhall_shared.text import printable

LONGEST_TITLE = 60


def _new_chance() -> Chance:
    return KeyedChance(secrets.token_bytes(16))


async def _change(session: Session, source: Source, change: Callable[[Tree], int]) -> Go:
    """To follow a move that is there already changes nothing."""
    tree = source.tree.copy()
    node = change(tree)
    return source.to(node) if tree.nodes == source.tree.nodes else await keep(session, source, tree, node)


async def play(session: Session, source: Source, text: str, is_one: bool = True) -> Go:
    read, node = play_written if is_one else read_moves, source.tree.open_position(source.node)
    return await _change(session, source, lambda tree: read(tree, node, text, _new_chance()))


async def draw_again(session: Session, source: Source) -> Go:
    """The same move beside the old one, with other luck."""
    node = source.tree.nodes[source.node]
    move = (node.parent, node.ply.side, node.ply.move, _new_chance())
    return await _change(session, source, lambda tree: tree.play(*move, anew=True))


async def promote(session: Session, source: Source) -> Go:
    tree = source.tree.copy()
    tree.promote(source.node)
    return await keep(session, source, tree, source.node)


async def delete(session: Session, source: Source) -> Go:
    """A whole step, which may be several actions."""
    tree, id, steps = source.tree.copy(), source.node, source.steps
    before = steps.outline.before[id]
    while (parent := tree.nodes[id].parent) != before and len(tree.nodes[parent].children) == 1:
        id = parent
    tree.delete(id)
    return await keep(session, source, tree, before)


async def comment(session: Session, source: Source, text: str) -> Go:
    tree = source.tree.copy()
    tree.comment(source.node, text)
    return await keep(session, source, tree, source.node)


async def rename(session: Session, source: Source, text: str) -> Go:
    return await keep(session, source, source.tree.copy(), source.node, printable(text)[:LONGEST_TITLE])


async def discard(session: Session, link: str, then: str = ANALYSE) -> Go:
    await session.hall.database.run(store.remove, session.player.person.id, link)
    session.tell("The analysis is deleted.")
    return Go(then)


async def save(session: Session, source: Source, kind: str) -> None:
    """A format without variations gets the line that is being looked at."""
    tree, study, one = source.tree.copy(), source.study, formats_of(source.tree.game).get(kind)
    write_tree = one.write_tree if one else None
    if (
        study
        and not (source.kept and write_tree)
        and (source.steps.is_of_game(source.node) or not source.kept)
    ):
        await save_game(session, study.game, kind)
        return
    tree.start = replace(tree.start, players=study.record.players) if study else tree.start
    text = (
        write_tree(tree) if write_tree else write_record(tree.game, tree.record(tree.end(source.node)), kind)
    )
    if session.origin.by_ssh:  # their client runs on the server's computer, and has no disk of theirs
        session.tell(
            Note(page=Article(f"The analysis as {kind.upper()}", tuple(text.splitlines()), copy=text))
        )
    else:
        name = f"duel-{tree.game.name}-{source.kept.link[-8:] if source.kept else 'analysis'}.{kind}"
        session.tell(Note(file=File(name, text)))

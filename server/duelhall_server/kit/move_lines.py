"""A line of moves as people write one: "h8 i9 h9", "h8i9h9", "1. H8 I9", "8,8 7,9".

As in PGN, it may hold {comments} and (variations).
"""

import re
import time
from collections.abc import Iterator
from itertools import islice

from duelhall_server.kit import referee
from duelhall_server.kit.chance import Chance
from duelhall_server.kit.rulings import Ruling, is_turn
from duelhall_server.kit.variations import MOST_MOVES, Tree, too_many_moves
from duelhall_shared.errors import Code, Refusal, invalid_move
from duelhall_shared.text import quoted

MOST_SECONDS = 3
_MOST_WORDS = 4  # of one move: "push h8 to h9"
_LONGEST = 60
# What stands between moves: spaces, punctuation, their numbers, marks such as "!?", and a result at the end.
_BETWEEN = re.compile(
    r"""(?:[\s,;:|/→–—…!?.>"'`\]-]|\$\d+|\[(?=\s*")"""
    r"|(?:1-0|0-1|1/2-1/2|½-½|\*)(?=\s{0,9}\Z)|\d{1,4}\.(?!\d(?![,.]))|\d{1,4}:\s)*+"
)
_NUMBERED = re.compile(r"\d{1,4}\)")  # "1)", where no variation is open
_CELL_IN_BRACKETS = re.compile(r"\(\s*\d{1,3}\s*[,; ]\s*\d{1,3}\s*\)")
_WORD = re.compile(rf"{_CELL_IN_BRACKETS.pattern}|[^\s(){{}}]+")
_JOINTS = re.compile(r"(?<=\d)(?=[^\W\d])|(?<=\w)(?=[^\w@=+#])")  # where moves written as one word may part
_CELL_ENDS = re.compile(r"\d(?=\W?[^\W\d]\d)")
_TRAILING = ",;.!?\"'`]"


def read_moves(tree: Tree, id: int, text: str, chance: Chance) -> int:
    """Plays them from this node, and gives the last. A refusal names the move and the cause."""
    at, count, branches = 0, 0, list[int]()
    deadline = time.thread_time() + MOST_SECONDS
    while (at := _end_of(_BETWEEN, text, at)) < len(text):
        if (count := count + 1) > 4 * MOST_MOVES:
            raise too_many_moves()
        if time.thread_time() > deadline:
            raise Refusal(Code.TOO_LONG, f"Those moves take over {MOST_SECONDS} s to read. Send fewer.")
        if text[at] == "{":
            if (end := text.find("}", at)) < 0:
                raise invalid_move(f"The comment {quoted(text[at : at + _LONGEST])} has no closing brace")
            tree.comment(id, text[at + 1 : end], keep=True)
            at = end + 1
        elif text[at] == "(" and not _CELL_IN_BRACKETS.match(text, at):
            branches.append(id)
            id, at = tree.nodes[id].parent, at + 1
        elif text[at] in ")}":
            id, at = branches.pop() if branches else id, at + 1
        elif not branches and (number := _NUMBERED.match(text, at)):
            at = number.end()
        else:
            id, length = _play_next(tree, id, text[at : at + _LONGEST], chance)
            at += length
    return branches[0] if branches else id


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def play_written(tree: Tree, id: int, text: str, chance: Chance) -> int:
    """One move, in any spelling."""
    side, move = referee.read_entry(tree.game, tree.nodes[id].ply.position, text)
    if not (is_turn(move) or move is Ruling.TIME_UP):
        raise invalid_move(f"{quoted(text)} is no move")
    return tree.play(id, side, move, chance)


def _play_next(tree: Tree, id: int, text: str, chance: Chance) -> tuple[int, int]:
    """The move with which the text starts, and its length."""
    refusals: dict[str, Refusal] = {}
    game, ply = tree.game, tree.nodes[id].ply
    legal = [one for side in referee.to_move(game, ply.position) for one in game.legal(tree.state(id), side)]
    for end in _ends(text, all(len(action) == 1 for action in legal)):
        if (written := text[:end].rstrip(_TRAILING)) not in refusals:
            try:
                return play_written(tree, id, written, chance), end
            except Refusal as refusal:
                if refusal.code == Code.TOO_LONG:
                    raise
                refusals[written] = refusal
    if choice := game.unwritten(tree.state(id)):
        return _play_next(tree, play_written(tree, id, choice, chance), text, chance)
    written = _likeliest(sorted(refusals, key=len), {action.partition(" ")[0] for action in legal})
    raise invalid_move(f"Move {ply.number + 1} ({quoted(written)}): {refusals[written].reason}")


def _ends(text: str, are_digits: bool) -> Iterator[int]:
    """Where the first move may end: after whole words, the fewest first, or else within the first word."""
    words = list(islice(_WORD.finditer(text), _MOST_WORDS))
    first = words[0][0]
    joints = [joint.start() for joint in _JOINTS.finditer(first)][:_MOST_WORDS]
    if first.isdecimal():  # "4453", in a game whose moves are digits
        joints = [1] * are_digits
    if len(words) > 1 and words[1][0].isalpha():  # "add" will do for "add two", and would leave a word over
        words[:2] = words[1::-1]
    if len(_CELL_ENDS.findall(first)) > 1:  # three cells or more are seldom one move
        yield from joints
    yield from (word.end() for word in words)
    yield from reversed(joints)


def _likeliest(tried: list[str], verbs: set[str]) -> str:
    """What was meant as the move: the shortest that looks whole, as "h8", "8,8" and "wall 2,3" do."""
    for text in tried:
        is_cut = text.isdecimal() and any(re.fullmatch(rf"{text}\W\d+", other) for other in tried)
        if not (is_cut or (text.isalpha() and text.lower() in verbs)):
            return text
    return tried[0]

"""A tree as the steps that a reader goes through, each with its words, and what a review found there."""

from functools import lru_cache

from duelhall_server.bots import review
from duelhall_server.features.analysis.studies import Study
from duelhall_server.kit.labels import describe_action
from duelhall_server.kit.record import Player, sides_credited
from duelhall_server.kit.rulings import Ruling
from duelhall_server.kit.sides import SIDES, BySide
from duelhall_server.kit.variations import ROOT, Tree
from duelhall_server.table.rounds import with_names
from duelhall_shared.scene import Move
from duelhall_shared.text import printable

LONGEST_NAME = 30


class Outline:
    """Step 0 is the start. Actions that belong to one decision, such as a minigame's, are one step."""

    def __init__(self, tree: Tree) -> None:
        self.before: dict[int, int] = {}  # by any node: the step that it follows
        self.after: dict[int, list[int]] = {ROOT: []}  # by step: those that follow it, the main line first
        self.number = {ROOT: 0}
        self.is_swapped = {ROOT: tree.nodes[ROOT].ply.step.swap}
        self._tree = tree
        for id in list(tree.walk())[1:]:
            node = tree.nodes[id]
            before = self.before[id] = self.step_at(node.parent)
            self.is_swapped[id] = self.is_swapped[node.parent] != node.ply.step.swap
            if not (node.ply.step.same_decision and node.children):
                self.after[id], self.number[id] = [], self.number[before] + 1
                self.after[before].append(id)

    def step_at(self, id: int) -> int:
        return id if id in self.after else self.before[id]

    def next(self, id: int) -> int:
        while children := self._tree.nodes[id].children:
            if (id := children[0]) in self.after:
                break
        return id

    def line_through(self, id: int) -> list[int]:
        return [one for one in self._tree.path(self._tree.end(id)) if one in self.after]

    def listed(self) -> list[tuple[int, int, bool]]:
        """As in a book, variations follow a move: each step, its depth, and whether it starts one."""
        found, left = [], [(ROOT, 0, False)]
        while left:
            id, depth, starts = left.pop()
            found += [(id, depth, True)] * starts
            if self.after[id]:
                main, *others = self.after[id]
                found.append((main, depth, False))
                left += [(main, depth, False), *((other, depth + 1, True) for other in reversed(others))]
        return found


outline_of = lru_cache(maxsize=64)(Outline)


class Steps:
    """The nodes of a reviewed game's own actions have those actions' numbers."""

    def __init__(self, tree: Tree, study: Study | None) -> None:
        self.tree, self.study, self.outline = tree, study, outline_of(tree)
        self.game_line = [ply.number for ply in study.plies if not ply.step.same_decision] if study else []
        self._players = (study.record if study else tree.start).players

    def step_of(self, number: int) -> int:
        return next(step for step, id in enumerate(self.game_line) if id >= number)

    def is_of_game(self, id: int) -> bool:
        return self.study is not None and id < len(self.study.plies)

    @property
    def has_names(self) -> bool:
        return any(player.name for player in self._players.values())

    def players(self, id: int) -> BySide[Player]:
        x, o = (self._players.get(side, Player()) for side in SIDES)
        return BySide(o, x) if self.outline.is_swapped[id] else BySide(x, o)

    def names(self, id: int) -> BySide[str]:
        players, sides = self.players(id), self.tree.game.sides
        return BySide(*(printable(players[side].name[:LONGEST_NAME]) or sides[side] for side in SIDES))

    def is_joint(self, id: int) -> bool:
        """Whether both sides chose at once, or time chose for them."""
        ply = self.tree.nodes[id].ply
        if (
            id == ROOT
            or ply.step.same_decision
            or not (isinstance(ply.move, str) or ply.move is Ruling.TIME_UP)
        ):
            return False
        return len(self.tree.game.to_move(self.tree.state(self.outline.before[id]))) > 1

    def text(self, id: int) -> str:
        return "both choose" if self.is_joint(id) else self.tree.nodes[id].text

    def moves(self) -> dict[int, Move]:
        """By node, in the order of the list."""
        tree, outline, main = self.tree, self.outline, self.tree.path(self.tree.end())
        credited = dict(zip(main, sides_credited([tree.nodes[id].ply for id in main]), strict=True))
        findings, moves = self.study.review.findings if self.study else {}, dict[int, Move]()
        for id, depth, starts in outline.listed():
            node, found, number = tree.nodes[id], findings.get(id), outline.number[id]
            moves[id] = Move(
                credited.get(id, node.ply.side),
                self.text(id) + "*" * bool(node.comment),
                "" if found is None else "mistake" if found.threw_away else "missed win",
                int((node.ply.side == "O") != outline.is_swapped[node.parent]),
                0 if number == len(moves) + 1 else number,
                depth,
                starts,
            )
        return moves

    def standings(self, study: Study) -> tuple[float | None, ...]:
        """Who stood better after each step of the game, for the one who had X at the end."""
        values, plies = list[float | None]([0.0]), [study.plies[id] for id in self.game_line[1:]]
        swaps = sum(ply.step.swap for ply in plies)
        for ply in plies:
            sign = (1 if ply.side == "X" else -1) * (-1) ** swaps
            swaps -= ply.step.swap
            if result := ply.position.result:
                values.append({"X": 1.0, "O": -1.0, None: 0.0}[result.winner])
            elif ply.number in study.questions and ply.number not in study.answers:
                values.append(None)
            elif (weight := review.weight_played(ply, study.answers)) is not None:
                values.append(round(sign * weight, 2))
            else:  # luck, which the engine does not weigh
                values.append(values[-1])
        return tuple(values)

    def remarks(self, id: int, with_findings: bool) -> list[str]:
        node, game, study = self.tree.nodes[id], self.tree.game, self.study
        ply, names, lines = node.ply, self.names(node.parent), list[str]()
        if self.has_names and id == ROOT:
            lines.append("The start.")
        elif self.has_names and not self.is_joint(id):
            before, move = self.tree.state(node.parent), ply.move
            did = describe_action(game, before, ply.side, move) if isinstance(move, str) else ply.action
            lines.append(f"{names[ply.side]} ({game.sides[ply.side]}): {did}")
        lines += (with_names(tell.text, names) for tell in ply.step.tells if tell.text and not tell.only)
        if study and with_findings and (finding := study.review.findings.get(id)):
            whose = f"{names[ply.side]}'s {'mistake' if finding.threw_away else 'chance'}."
            lines.append(f"{whose} {review.describe(game, study.plies, study.review, finding)}")
            if len(line := study.lines.get(id, ())) > 1:
                lines.append(f"The line: {', then '.join(move.words for move in line)}.")
        lines += node.comment.splitlines()
        if len(following := self.outline.after.get(id, ())) > 1:
            lines.append(f"From here: {' or '.join(map(self.text, following[:6]))}.")
        return lines

    def findings(self, study: Study, id: int) -> list[str]:
        """What the review says of the whole game."""
        found, game = study.review, self.tree.game
        if not study.is_done:
            return [f"The engine has weighed {len(study.answers)} of {len(study.questions)} actions."]
        missed: dict[str, list[str]] = {}
        for one in found.missed_wins:
            name = self.names(one.number - 1)[study.plies[one.number].side]
            missed.setdefault(name, []).append(str(self.step_of(one.number)))
        lines = [f"{name} missed a win at action {', '.join(ats[:4])}." for name, ats in missed.items()]
        if found.losing is None:
            lines.append("No move lost this game.")
        elif self.game_line[at := self.step_of(found.losing.number)] != id:
            lines.append(f"The losing move is action {at}.")
        state = self.tree.state(self.game_line[:2][-1])
        saw_secrets = game.observe(state, "X") != game.observe(state, "O")
        return [*lines, review.method(found) + " It saw both sides' hidden cards." * saw_secrets]

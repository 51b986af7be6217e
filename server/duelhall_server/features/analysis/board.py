"""The analysis board, which is also the review of a finished game. It opens at once, and fills in."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from duelhall_server.bots.jobs import Analyse, value_in_words
from duelhall_server.features.analysis import editing
from duelhall_server.features.analysis.diagrams import PLAY_ID, can_turn, draw_position
from duelhall_server.features.analysis.engine import Engine, Watch
from duelhall_server.features.analysis.guard import NO_HELP, is_guarded
from duelhall_server.features.analysis.playing_on import play_on
from duelhall_server.features.analysis.sources import ANALYSE, Source, Where, open_source
from duelhall_server.features.analysis.studies import Study, follow_study
from duelhall_server.kit import referee
from duelhall_server.kit.actions import looks_like_action
from duelhall_server.kit.brain import Line
from duelhall_server.kit.file_formats import writers_of
from duelhall_server.kit.labels import bare_scene, labels_in
from duelhall_server.kit.sides import other
from duelhall_server.kit.variations import ROOT
from duelhall_server.table.rounds import how_it_ended
from duelhall_server.ui.intents import Go, Intent, Run
from duelhall_server.ui.menu import Action, Menu, Screen
from duelhall_server.ui.option_form import add_folded_form, as_settings, read_options
from duelhall_server.ui.pages import page
from duelhall_server.ui.session import Session
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.pages import (
    AnySection,
    Button,
    Buttons,
    Chart,
    Input,
    Lines,
    Moves,
    RatedLine,
    Share,
    Text,
)
from duelhall_shared.scene import BACK_KEY
from duelhall_shared.text import counted, quoted

_ENGINE_OFF = "engine off"  # among a player's preferences
_JUMP = re.compile(r"(?:go |#) ?(\d{1,5})", re.IGNORECASE | re.ASCII)
_PLAY = re.compile(r"play ", re.IGNORECASE)


async def draw_board(session: Session, where: Where) -> Screen:
    source = await open_source(session, where)
    return await _Board(session, source, await is_guarded(session, source)).screen()


@page("/position/more")
async def more_page(session: Session, of: str = "") -> Screen:
    source = await open_source(session, Where.read(of))
    return _Board(session, source, await is_guarded(session, source)).more_screen()


class _Board:
    def __init__(self, session: Session, source: Source, is_guarded: bool) -> None:
        self.session, self.source, self.is_guarded = session, source, is_guarded
        self.tree, self.game, self.study, self.id = source.tree, source.tree.game, source.study, source.node
        self.steps, self.menu = source.steps, Menu()
        self.position = self.tree.nodes[self.tree.open_position(self.id)].ply.position
        self.movers = referee.to_move(self.game, self.position)
        self.legal = self.game.legal(self.position.state, self.movers[0]) if self.movers else ()
        self.is_in_review = self.id in self.steps.game_line and not source.better
        self.is_new = source.where.kind == "analyse"

    async def screen(self) -> Screen:
        source, menu, study = self.source, self.menu, self.study
        menu.add(PLAY_ID, "Play", source.to(self.id), key=PLAY_ID, typed=False, with_value=self._playing)
        lines, best = await self._lines()
        of_review = self._offer(self._review_actions())
        near = self._offer([*self._editing_actions(), *self._main_actions()])
        self._offer(self._other_actions())  # their keys work here too
        self._take_words()
        more = menu.add("more", "More", source.side_page("more"), key=self._key("m", "more"))
        back = menu.add("back", "Back", self._way_back(), key=BACK_KEY, role="back")  # 0 is the start
        remarks = self._remarks()
        parts: list[AnySection] = [draw_position(source, best, not self.is_guarded), self._stepping(), lines]
        parts += [Text(remarks), *[Buttons(of_review)] * bool(of_review), *self._chart()]
        parts += [self._moves()] * (not self.is_new)
        parts.append(Buttons((*near, more, back)))
        if self.is_new and self.game.options:
            parts.append(add_folded_form(menu, self.game.options, source.options, self._with_option, key="x"))
        takes_numbers = not self.is_in_review and any(map(str.isdecimal, self.legal))
        return Screen(
            title=self._title(),
            subtitle=self._ending(study) if study and not source.better else "",
            prompt=f"Type a move or best; Enter steps on; {'#3' if takes_numbers else 'a number'} jumps",
            menu=menu,
            parts=(*parts, *self._share(only_of_game=True)),
            default="next",
            on_text=self._read,
            takes=self._is_meant,
            game=self.game.name,
            live=True,
            over_table=source.table,
        )

    def more_screen(self) -> Screen:
        source, menu, node = self.source, self.menu, self.tree.nodes[self.id]
        buttons = self._offer([replace(action, minor=False) for action in self._other_actions()])
        self._take_words()
        said = f"Comment on {self.steps.text(self.id) if self.id else 'the start'}"
        parts: tuple[AnySection, ...] = (
            *self._share(only_of_game=False),
            Input("comment", said, " ".join(node.comment.splitlines()), "Save"),
            Input("title", "Title of this analysis", source.kept.title if source.kept else "", "Save"),
            Buttons((*buttons, menu.back(source.to(self.id)))),
        )
        prompt = "Which? Or comment=TEXT, or title=TEXT"
        return Screen(
            self._title(), prompt, menu, parts, "back", game=self.game.name, over_table=source.table
        )

    def _key(self, key: str, instead: str) -> str:
        """A game may have a move that is spelled so."""
        return instead if key in self.legal and not self.study else key

    def _offer(self, actions: list[Action]) -> tuple[Button, ...]:
        return self.menu.offer(replace(action, key=self._key(action.key, action.id)) for action in actions)

    def _take_words(self) -> None:
        for name, work in (("comment", editing.comment), ("title", editing.rename)):
            taking = partial(self._with_text, work)
            self.menu.add(name, name, self.source.side_page("more"), key=name, with_value=taking)

    def _with_text(self, work: Callable[..., Any], text: str) -> Intent:
        return Run(work, (self.source, text))

    def _playing(self, action: str) -> Intent:
        return Run(editing.play, (self.source, action))

    def _read(self, text: str) -> Intent:
        is_move = not self.is_in_review and text in self.legal
        if number := _JUMP.fullmatch(text if is_move or not text.isdecimal() else f"#{text}"):
            line = self.steps.game_line if self.is_in_review else self.steps.outline.line_through(self.id)
            return self._jump(line, 0, number[1])
        return Run(editing.play, (self.source, _PLAY.sub("", text, 1), False))

    def _jump(self, nodes: list[int], first: int, text: str) -> Intent:
        last = first + len(nodes) - 1
        if not (text.isdecimal() and len(text) < 6 and first <= int(text) <= last):
            reason = f"{quoted(text)} is no step. Type n, p, b, a move or a number up to {last}."
            raise Refusal(Code.NOT_UNDERSTOOD, reason)
        return self.source.to(nodes[int(text) - first])

    def _is_meant(self, text: str) -> bool:
        """For the board, and so no message to whoever still sits at the game's table."""
        labels = labels_in(bare_scene(self.game, self.position.state, None, True))
        move = _PLAY.sub("", text, 1)
        return bool(_JUMP.fullmatch(text)) or looks_like_action(self.game, self.legal, move, labels)

    def _with_option(self, key: str, value: str) -> Intent:
        where = self.source.where
        return Go(replace(where, set=tuple(as_settings(read_options(where.set) | {key: value}))).address)

    def _way_back(self) -> Go:
        where = self.source.where
        if self.source.better:
            return Go(replace(where, played=None).address)
        return Go(where.back or ("" if where.kind in ("review", "solution") else ANALYSE))

    def _stepping(self) -> Buttons:
        id, outline, game, better = self.id, self.steps.outline, self.steps.game_line, self.source.better
        first, previous, following, last = (
            ROOT,
            outline.before.get(id, ROOT),
            outline.next(id),
            self.tree.end(id),
        )
        if better:
            at = better.index(id)
            first, previous, following, last = better[0], better[at - 1], (better * 2)[at + 1], better[-1]
        elif self.is_in_review:  # it goes round, so that Enter alone shows all of a game
            previous, following = previous if id else game[-1], ROOT if following == id else following
        to, add = self.source.to, self.menu.add
        return Buttons(
            (
                add("first", "First", to(first), key=self._key("f", "first"), shortcut="home"),
                add("previous", "Previous", to(previous), key=self._key("p", "previous"), shortcut="left"),
                add("next", "Next", to(following), key=self._key("n", "next"), shortcut="right"),
                add("last", "Last", to(last), key=self._key("e", "last"), shortcut="end"),
            )
        )

    def _moves(self) -> Moves:
        moves, current = self.steps.moves(), self.steps.outline.step_at(self.id)
        choose = partial(self._jump, list(moves), 1)
        self.menu.add("moves", "Moves", self.source.to(self.id), key="moves", typed=False, with_value=choose)
        return Moves("moves", tuple(moves.values()), [ROOT, *moves].index(current))

    def _chart(self) -> list[Chart]:
        if self.study is None:
            return []
        steps, game = self.steps, self.steps.game_line
        choose, names = partial(self._jump, game, 0), steps.names(game[-1])
        self.menu.add("chart", "Chart", self.source.to(self.id), key="chart", typed=False, with_value=choose)
        left_at = max(set(game).intersection(self.tree.path(self.id)))
        return [Chart("chart", steps.standings(self.study), game.index(left_at), names.x, names.o)]

    async def _lines(self) -> tuple[Lines, tuple[Line, ...]]:
        session, source, engine = self.session, self.source, self.session.hall.service(Engine)
        is_on = not session.player.preferences.get(_ENGINE_OFF)
        switching = Run(_switch_engine, (source.to(self.id),))
        switch = self.menu.add("engine", "Engine", switching, key=self._key("g", "engine"), chosen=is_on)
        if self.is_guarded or not (is_on and self.movers):
            engine.stop(session)
            why = NO_HELP if self.is_guarded and self.movers else ""
            return Lines(PLAY_ID, self._standing(), (), switch, why, slots=3 * is_on), ()
        side = self.movers[0]
        watch = await engine.watch(
            session, source.where.path, Analyse(self.game.name, self.position.state, side)
        )
        if not ((advice := watch.thought.advice) and advice.analysis.best):
            return Lines(PLAY_ID, self._standing(), (), switch, self._why_no_lines(watch)), ()
        found = advice.analysis
        lines = tuple(
            RatedLine(
                line.action,
                value_in_words(line, found.exact),
                words,
                None if abs(line.value) < 0.005 else side if line.value > 0 else other(side),
            )
            for line, words in zip(found.best, advice.words, strict=True)
        )
        self.menu.add("best", "Play the best move", self._playing(lines[0].action), key="best")
        how = "exact" if found.exact else f"depth {found.depth}" if found.depth else "estimate"
        is_busy = not (watch.thought.is_done or watch.has_failed)
        return Lines(PLAY_ID, f"{self._standing()}, {how}", lines, switch, busy=is_busy), found.best

    def _why_no_lines(self, watch: Watch) -> str:
        if watch.thought.advice:
            return "This choice is a matter of luck."
        if watch.has_failed:
            return "The engine cannot judge this position."
        is_compiling = self.session.hall.pool.compiler.is_pending(self.game.name)
        return "The engine is warming up, just this once." if is_compiling else "Thinking…"

    def _standing(self) -> str:
        sides = self.game.sides
        if (result := self.position.result) is None:
            return f"{sides[self.movers[0]]} to {'choose' if len(self.movers) > 1 else 'move'}"
        return f"{f'{sides[result.winner]} wins' if result.winner else 'A draw'} by {result.reason}"

    def _remarks(self) -> tuple[str, ...]:
        steps, source, study = self.steps, self.source, self.study
        lines = steps.remarks(self.id, with_findings=not (self.is_guarded or source.better))
        if study and self.is_in_review:
            lines += steps.findings(study, self.id)
        elif study and source.better and not self.is_guarded:
            played, line = source.better.index(self.id), study.lines[self._mistake()]
            names = steps.names(source.better[0])
            said = (
                f"{n}. {names[move.side]}: {move.words}{' (played)' * (n <= played)}"
                for n, move in enumerate(line, 1)
            )
            lines = list(said)
        if source.kept and not source.is_own:
            lines.append("This is somebody else's. A change makes a copy of your own.")
        return tuple(lines)

    def _mistake(self) -> int:
        """The node of the game's move that the player is being shown a better one for."""
        return self.steps.game_line[self.source.where.step or 0] if self.source.better else self.id

    def _title(self) -> str:
        steps, kept = self.steps, self.source.kept
        if self.source.better:
            return f"Better than {steps.text(self._mistake())}"
        if self.is_in_review:
            return f"Review: action {steps.game_line.index(self.id)} of {len(steps.game_line) - 1}"
        if self.study:
            return f"Review: action {steps.outline.number[steps.outline.step_at(self.id)]}, a variation"
        return (kept and kept.title) or f"Analysis: {self.source.variant.title}"

    def _ending(self, study: Study) -> str:
        result, names = study.plies[-1].position.result, self.steps.names(self.steps.game_line[-1])
        assert result is not None
        how = how_it_ended(result, study.game.marks)
        if result.winner is None:
            return f"{names.x} and {names.o} drew {how}"
        return f"{names[result.winner]} beat {names[other(result.winner)]} {how}"

    def _share(self, only_of_game: bool) -> list[Share]:
        base, kept, shares = self.session.base, self.source.kept, []
        if self.study:
            shares.append(Share("This game's address", f"{base}/review/{self.study.game.link}", is_link=True))
        if kept and not (only_of_game and self.study):
            shares.append(Share("Share this analysis", f"{base}/analysis/{kept.link}", is_link=True))
        return shares

    def _review_actions(self) -> list[Action]:
        source, study, steps, actions = self.source, self.study, self.steps, list[Action]()
        if study is None:
            return actions
        mistake, losing = self._mistake(), study.review.losing
        if mistake in study.lines and self.is_in_review and not (source.better or self.is_guarded):
            step = steps.game_line.index(mistake)
            better = Go(
                replace(
                    source.where, kind="review", name=study.game.link, step=step, at=None, played=0
                ).address
            )
            actions.append(Action("line", "w", "Show the better move", better, role="primary"))
        if not source.better and (losing or not (study.is_done or study.is_drawn)):
            waiting = Run(_to_losing_move, (source.where, study.game.link))
            there = source.to(steps.game_line[steps.step_of(losing.number)]) if losing else waiting
            actions.append(Action("losing", "l", "The losing move", there))
        if mistake in study.review.findings:
            before = replace(source, node=steps.outline.before[mistake])
            retry = Run(play_on, (before, study.plies[mistake].side))
            actions.append(Action("retry", "t", "Try it again", retry, "Against a bot."))
        if self.movers:
            actions.append(
                Action("play", "o", "Play on from here", Run(play_on, (source,)), "Against a bot.")
            )
        return actions

    def _editing_actions(self) -> list[Action]:
        source, tree, id, actions = self.source, self.tree, self.id, list[Action]()
        if source.better or (source.kept and not source.is_own):
            return actions
        if not tree.is_main(id):
            actions.append(Action("promote", "u", "Make main line", Run(editing.promote, (source,))))
        if id != ROOT and source.is_own and not self.steps.is_of_game(id):
            count = len(list(tree.walk(id)))
            question = f"Delete these {counted(count, 'move')}?" * (count > 1)
            actions.append(
                Action("delete", "d", "Delete from here", Run(editing.delete, (source,)), confirm=question)
            )
        if id != ROOT and tree.nodes[id].chance and not self.steps.is_of_game(id):
            actions.append(Action("luck", "r", "Other luck", Run(editing.draw_again, (source,))))
        return actions

    def _main_actions(self) -> list[Action]:
        """Those that stand on the board's own page."""
        source, actions = self.source, list[Action]()
        if self.study:
            return self._saving_actions()
        if self.is_new:
            actions += self._starting_actions()
            if self.tree.nodes[ROOT].chance:
                actions.append(Action("deal", "r", "Deal again", Run(_deal_again, (source.where,))))
        if self.movers:
            actions.append(Action("play", "o", "Play from here", source.side_page("play")))
        return actions

    def _starting_actions(self) -> list[Action]:
        elsewhere = dict(self.session.features.all.set_ups).get(self.game.name)
        set_up = elsewhere or (self.source.side_page("set-up") if self.game.can_arrange else None)
        paste = Action("paste", "v", "Paste or open", self.source.side_page("paste"))
        return [Action("setup", "a", "Set a position up", set_up), paste] if set_up else [paste]

    def _saving_actions(self) -> list[Action]:
        labels = {"json": "Save the record"} | {
            kind: f"Save as {kind.upper()}" for kind in writers_of(self.game)
        }
        return [
            Action(
                *("save", "s") if kind == "json" else (kind, kind),
                label,
                Run(editing.save, (self.source, kind)),
                minor=kind != "json",
            )
            for kind, label in labels.items()
        ]

    def _other_actions(self) -> list[Action]:
        """Those behind More."""
        source, actions = self.source, list[Action]()
        if self.study and self.movers:
            detail = "Against a friend, or any bot."
            actions.append(Action("against", "y", "Play from here", source.side_page("play"), detail))
        if self.movers and self.game.can_pass:
            actions.append(Action("pass", "pass", "Pass the turn", self._playing("pass")))
        if can_turn(self.game, self.position.state):
            turned = Go(replace(source.at(self.id), flip=not source.where.flip).address)
            actions.append(Action("flip", "flip", "Turn the board", turned))
        actions += [] if self.is_new else self._starting_actions()
        actions += [] if self.study else self._saving_actions()
        actions.append(Action("all", "z", "Your analyses, or a new one", Go(ANALYSE)))
        if source.is_own:
            label = "Delete your variations" if self.study else "Delete this analysis"
            then = source.where.path if source.where.kind == "review" else ANALYSE
            discarding = Run(editing.discard, (source.kept.link, then))
            actions.append(
                Action("discard", "discard", label, discarding, role="danger", confirm=f"{label}?")
            )
        return actions


async def _switch_engine(session: Session, then: Go) -> Go:
    player = session.player
    await session.hall.players.remember(player, _ENGINE_OFF, not player.preferences.get(_ENGINE_OFF))
    return then


async def _deal_again(session: Session, where: Where) -> Go:
    return Go(replace(where, deal=secrets.token_hex(4)).address)


async def _to_losing_move(session: Session, where: Where, link: str) -> Go:
    await follow_study(session, link, where.path, None)
    return Go(Where("review", link, flip=where.flip, back=where.back).address)

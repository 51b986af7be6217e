"""Lessons, played through."""

import pytest

from duelhall_server.features.learning.choosing import lessons_in
from duelhall_server.features.learning.coach import judge_lesson
from duelhall_server.games.registry import GAME_NAMES, find_variant, load_game
from duelhall_server.kit.given_position import plain, read_state
from duelhall_server.kit.lessons import LONGEST_TEXT, lessons_of
from duelhall_server.kit.puzzles import play_turn
from tests.support.visitor import Visitor


def take_turn(player, turn):
    for action in turn:
        assert player.act(action)["type"] == "view"
    return player.wait(lambda view: view["awaiting"])


def offer(player, game):
    player.open(f"/play/{game}")
    return [(one["key"], one["label"]) for one in player.buttons if not one["id"].startswith("variant")]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_lesson_can_be_failed_and_then_passed(server, game):
    player, lessons = Visitor(server), lessons_in(find_variant(game))
    assert 3 <= len(lessons) <= 5
    assert offer(player, game)[:2] == [("l", "Learn to play"), ("1", "Beginner")]
    player.line("l")
    fail_and_pass(player, lessons)
    assert player.view["address"] == f"/play/{game}"
    assert ("l", "Lessons") in offer(player, game)
    assert player.chat == []


def test_a_variant_has_lessons_of_its_own_which_lead_to_it(server):
    player = Visitor(server)
    assert "0 of 2 lessons done" in str(player.open("/learn"))
    player.line("/learn renju")
    assert "Lesson 1 of 2" in player.wait(phase="playing")["status"]
    fail_and_pass(player, lessons_in(find_variant("renju")))
    assert "Renju: on" in str(player.view)


def fail_and_pass(player, lessons):
    for lesson in lessons:
        view = player.wait(phase="playing")
        while view["phase"] == "playing":
            tries = [a for a in view["legal"] if a not in lesson.tasks[0].example and "hold" not in a]
            view = take_turn(player, ["end"] if "end" in tries else tries[:1])
        assert view["exercise"] and view["lines"] == [lesson.tasks[0].wrong]
        assert view["result"]["winner"] != view["you"]
        view = player.act("retry")
        for task in lesson.tasks:
            assert view["lines"] == [task.goal]
            view = take_turn(player, task.example)
        assert (view["result"]["winner"], view["lines"]) == (view["you"], [lesson.moral])
        player.act("next")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_coach_has_a_legal_answer_to_every_single_action(name):
    game = load_game(name)
    for lesson in lessons_of(game):
        texts = [lesson.moral, *(text for task in lesson.tasks for text in (task.goal, task.wrong))]
        assert max(map(len, texts)) <= LONGEST_TEXT, lesson.name
        (learner,) = game.to_move(read_state(game, plain(lesson.state)))
        states = [lesson.state]
        for number in range(len(lesson.tasks)):
            onward = []
            for state, action in [(one, action) for one in states for action in game.legal(one, learner)]:
                after = play_turn(game, state, (action,))
                if not game.result(after) and game.to_move(after) == (learner,):
                    if "end" not in game.legal(after, learner):
                        continue
                    after = play_turn(game, after, ("end",))
                if not game.result(after):
                    reply, verdict = judge_lesson(lesson, number, after)
                    answered = play_turn(game, after, reply)
                    if verdict is None:
                        assert game.to_move(answered) == (learner,)
                        onward.append(answered)
            states = onward


def test_the_offer_steps_back_after_a_real_game_and_not_after_a_try(server):
    player = Visitor(server)
    player.line("/learn classic 2")
    player.line("/resign")
    assert ("l", "Learn to play") in offer(player, "classic")
    player.line("1")
    player.line("/resign")
    assert ("l", "Lessons") in offer(player, "classic")
    assert "4 lessons" in player.line("/learn classic 9")["reason"]


def test_a_lesson_that_is_left_is_listed_and_does_not_call(server):
    player = Visitor(server)
    code = player.line("/learn classic 1")["code"]
    player.line("/home")
    listed = str(player.ask(type="open", address="/tables")["parts"])
    assert code in listed and "Not begun." in listed
    assert "urgent" not in listed and "Your turn" not in str(player.frames)


def test_home_leads_to_lessons_and_puzzles(server):
    player = Visitor(server)
    player.line("4"), player.press("gomoku")
    assert player.line("")["status"].startswith("Lesson 1 of")
    player.open("/learn"), player.press("Puzzles"), player.press("classic")
    assert player.line("n")["status"].startswith("Puzzle, grade")
    player.line("/home")
    assert player.line("3")["status"].startswith("Puzzle of the day")

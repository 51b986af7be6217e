"""The full screen, as text. UPDATE_GOLDENS=1 rewrites the goldens."""

import os
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from duelhall_client.tui.canvas import Canvas
from duelhall_client.tui.display import Display, Entry, Playing
from duelhall_client.tui.layout import draw_screen
from duelhall_server.games.registry import GAME_NAMES
from duelhall_server.kit.game import Scene
from duelhall_server.kit.pointing import point_at
from duelhall_server.table.state import Person
from duelhall_shared.cues import Cue
from duelhall_shared.replies import Note
from duelhall_shared.scene import Choice, Control, Move, Preview, Window
from tests.client.calls import CHALLENGE, NOW, ROUND
from tests.support.player import X_WINS
from tests.support.rig import ADA, Rig

WIDE = (Person(1, "中文", node="here" * 12), Person(2, "👩‍👩‍👧 [bold]é"))


def assert_golden(name, text):
    golden = Path(__file__).with_name("goldens") / f"{name}.txt"
    if os.environ.get("UPDATE_GOLDENS"):
        golden.write_text(text, "utf-8")
    assert text == golden.read_text("utf-8")


def waiting_room(base):
    return replace(Rig(people=(ADA,)).view(0), invitation=f"{base}/t/TESTCODE")


def paint(view, size=(80, 24), as_ascii=False, **shown):
    canvas = Canvas(*size, as_ascii, colour=False, focus=shown.get("focus"))
    draw_screen(canvas, Display(view=view, **shown))
    return canvas


@pytest.mark.parametrize("as_ascii", [False, True])
def test_a_won_game_reads_without_colour(as_ascii):
    rig = Rig(first="me")
    rig.play(*X_WINS)
    text = paint(
        rig.view(1), as_ascii=as_ascii, log=[Entry("chat", "good game", "X", "<Ada>")], focus=("choice", "1")
    ).text()
    assert_golden(f"won{'-ascii' * as_ascii}", text)


@pytest.mark.parametrize("as_ascii", [False, True])
@pytest.mark.parametrize(
    ("game", "options"),
    [*((name, {}) for name in GAME_NAMES), ("gomoku", {"size": 19}), ("party", {"event_rate": 1})],
)
def test_everything_is_whole_at_80_by_24(game, options, as_ascii):
    rig, random = Rig(game, people=WIDE, seed=3, **options), Random(3)
    for _ in range(8 if as_ascii else 25):
        seat = rig.mover()
        view, heard = rig.view(seat), rig.table.talk.count
        canvas = paint(
            view, as_ascii=as_ascii, log=[Entry("chat", "\x1b[2J\u202e" + "长" * 90, "O", "<中文>")]
        )
        boxes = [spot.box for spot in canvas.spots.values() if spot.box.y]
        assert all(
            box.x >= 0 and box.y >= 2 and box.x + box.width <= 80 and box.y + box.height <= 22
            for box in boxes
        )
        assert not any(a.holds(b.x, b.y) for a in boxes for b in boxes if a is not b)
        assert len([spot for spot in canvas.spots if spot[0] == "cell"]) == (
            0 if view.window else len(view.rows) ** 2
        )
        items = [item for part in (*view.panels, view.window) if part for item in part.items]
        offered = [spot.action for spot in canvas.spots.values()]
        assert all(item in offered for item in items if item.action or item.prefix)
        assert all(sum(cell_len(part.text) for part in canvas.segments(y)) == 80 for y in range(24))
        assert "\x1b" not in canvas.text() and "\u202e" not in canvas.text()
        assert canvas.text().isascii() or not as_ascii
        rig.act(seat, random.choice(view.legal))
        for cue in (note.cue for note in rig.table.talk.notes if note.n > heard and note.cue and note.cue.ms):
            playing = Playing(cue, "", 0, rig.view(seat).board)
            frames = {
                paint(view, as_ascii=as_ascii, playing=playing, now=cue.ms * part / 5000).text()
                for part in range(5)
            }
            assert len(frames) > 1 or cue.effect == "pulse", f"{cue.effect or cue.banner} does not move"
        if rig.table.stage != "playing":
            break


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_larger_terminal_gets_a_larger_board_and_a_tiny_one_no_crash(game):
    view = Rig(game, first="me").view(0)
    small, large = (paint(view, size).spots["cell", "1,1"].box for size in ((80, 24), (160, 50)))
    assert large.width > small.width and large.height > small.height
    assert "80×24" in paint(view, (20, 8)).text() and "DUEL" in paint(view, (50, 15)).text()


@pytest.mark.parametrize(
    ("base", "has_code"), [("http://192.168.1.23:8765", True), ("http://127.0.0.1:8765", False)]
)
def test_the_waiting_room_has_a_qr_code_where_another_machine_could_use_it(base, has_code):
    text = paint(waiting_room(base)).text()
    assert f"{base}/t/TESTCODE" in text and ("█" * 33 in text) == has_code


def test_a_long_invitation_stays_whole_beside_its_code_and_seven_choices():
    base = "https://four-long-random-words-here.trycloudflare.com"
    view = waiting_room(base)
    text = paint(replace(view, choices=tuple(Choice(str(n), f"Choice {n}") for n in range(7)))).text()
    assert f"{base}/t/TESTCODE" in text and text.count("█" * 37) == 1 and "Choice 6" in text


@pytest.mark.parametrize("game", ["classic", "gomoku", "tactics", "triad"])
def test_notes_and_moves_never_push_the_chat_away(game):
    view = replace(Rig(game, first="me").view(0), moves=(Move("X", "1,1"),) * 60)
    log = [Entry("chat", "still here", "O", "<Bob>"), *[Entry("note", "Something happens.")] * 30]
    text = paint(view, log=log).text()
    assert "<Bob> still here" in text and "Something happens." in text


def test_a_type_never_stands_beside_a_value():
    rig = Rig("triad", first="me", seed=1)
    kinds = {item.card.kind for item in rig.view(0).panels[0].items} - {""}
    lines = [
        line for line in paint(rig.view(0)).text().split("\n") if any(kind[:3] in line for kind in kinds)
    ]
    assert lines and all(line.startswith("╭") for line in lines)


def test_previews_hints_and_a_goal_are_drawn_on_a_board_with_letters():
    rig = Rig("gomoku", first="me")
    rig.play("8,8", "8,9")
    previews = {"": Preview(mark="X"), "8,10": Preview(("8,8", "8,9"))}
    view = replace(rig.view(0), previews=previews, lines=("Win in two.",))
    view = replace(view, board=point_at(Scene(view.board), "1,1").board)
    view = replace(view, taps={"": {cell: cell for cell in view.legal}})
    text = paint(view, focus=("cell", "2,2")).text()
    assert all(part in text for part in ("a  b  c", "<·>", "[x]", "b14", "Win in two."))
    assert " x (o)[·]" in paint(view, focus=("cell", "8,10")).text()


def test_a_curtain_hides_the_hands_and_a_notice_leaves_the_board_where_it_is():
    view = Rig("triad", first="me").view(0)
    text = paint(replace(view, window=Window("Bob's turn", ("Pass the keyboard.",)))).text()
    assert "Pass the keyboard." in text and view.panels[0].items[0].card.name[:5] not in text
    notice = Note(text="Cy challenges you.", controls=(Control("/accept", "Accept"),))
    (top, rest), (_, before) = (paint(view, notice=n).text().split("\n", 1) for n in (notice, None))
    assert "Cy challenges you." in top and "Accept" in top and "Esc Close" in top and rest == before


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_call_takes_the_top_row_alone_and_says_what_to_type(game):
    view = Rig(game, first="me").view(0)
    canvas = paint(replace(view, calls=(ROUND, CHALLENGE), call_count=3), server_ahead=NOW, now=1)
    (top, rest), (_, before) = (one.text().split("\n", 1) for one in (canvas, paint(view)))
    assert " ".join(top.split()) == "Round 2 has begun Gomoku against Bob 89 s /next Go [+2 more]"
    assert rest == before and canvas.stale_in < 1.1
    pressed = (canvas.spots[canvas.spot_at(top.index(text), 0)].action for text in ("/next", "+2"))
    assert [control.command for control in pressed] == ["/next ROUNDTWO", "/agenda"]
    top = paint(replace(view, calls=(CHALLENGE,), call_count=1), server_ahead=NOW).text().split("\n")[0]
    assert top.endswith("2d 12h [/accept][/decline]")


@pytest.mark.parametrize(
    ("call", "asked"),
    [
        (
            replace(ROUND, title=f"Gomoku: {'W' * 40}", detail="Your round has begun."),
            "Your round has begun.",
        ),
        (
            replace(CHALLENGE, title=f"{'W' * 24} challenges you", names="W" * 24),
            "… challenges you  Tactics, 5+3, rated",
        ),
    ],
)
def test_a_call_wins_over_a_notice_and_its_names_give_way(call, asked):
    view = replace(
        Rig(first="me").view(0), calls=(call,), call_count=1, controls=(Control("/rules", "Rules"),)
    )
    notice = Note(text="The link works.", controls=(Control("/share", "Share"),))
    assert asked in paint(view, notice=notice, server_ahead=NOW).text().split("\n")[0]


def test_spectators_and_a_deadline_show_also_to_the_player_who_waits():
    view = replace(Rig(first="me").view(1), spectators=2, deadline=NOW + 28, deadline_for="Ada's first move")
    for status in (view.status, "A long status. " * 5):
        lines = paint(replace(view, status=status), server_ahead=NOW).text().split("\n")
        assert "2 watching" in lines[0] and lines[-2].endswith("  Ada's first move: 28 s")


def test_a_cues_banner_leaves_the_header_alone():
    view = Rig("tactics", first="me").view(0)
    playing = Playing(Cue(500, "Shield"), "Ada shields 5,5.", 0, view.board)
    lines = paint(view, playing=playing).text().split("\n")
    assert lines[:2] == paint(view).text().split("\n")[:2] and lines[-2] == " Shield  Ada shields 5,5."


def test_at_one_screen_the_result_names_the_winner():
    rig = Rig(first="me")
    rig.play(*X_WINS)
    assert "You win" in paint(rig.view(0)).text()
    assert "you" not in paint(replace(rig.view(0), one_screen=True)).text().lower()


def test_after_an_exchange_of_sides_the_moves_are_credited_by_name():
    view = Rig(first="me").view(0)
    kept, exchanged = ((Move(a, "straw 1", seat=0), Move(b, "2,2", seat=1)) for a, b in ("XO", "OO"))
    assert "X straw 1" in paint(replace(view, moves=kept)).text()
    assert all(move in paint(replace(view, moves=exchanged)).text() for move in ("Ada: straw 1", "Bob: 2,2"))


def test_a_wrong_try_at_an_exercise_is_no_lost_game():
    rig = Rig(first="me")
    rig.play(*X_WINS)
    lost = rig.view(1)
    assert "0 - 1" in paint(lost).text()
    text = paint(replace(lost, exercise=True)).text()
    assert "Not solved" in text and "0 - 1" not in text

"""What a client that names "once" is sent, and makes of it. test_modules.py holds the page to the same."""

import json
from random import Random
from unittest.mock import patch

import msgspec
import pytest
from msgspec.structs import replace

from duelhall_client.conversation import decode_reply
from duelhall_client.rebuilding import Rebuilder
from duelhall_server.app import FEATURES
from duelhall_server.table.state import Person
from duelhall_server.ui.client_form import ClientForm, Trailer, encode
from duelhall_server.ui.table_view import TableViews, as_notes, news_for
from duelhall_shared.changes import Changes
from duelhall_shared.cues import Cue, Tone
from duelhall_shared.drawings import Drawing, Shape
from duelhall_shared.once import shortened
from duelhall_shared.recent_parts import MOST_NUMBERS
from duelhall_shared.replies import Note
from duelhall_shared.scene import Card, Item, Mark, Panel
from tests.support.local_server import LocalServer
from tests.support.once import recorded_frames
from tests.support.player import X_WINS
from tests.support.rig import ADA, Rig


def check_rebuilt(connections):
    for frames in connections:
        rebuilder = Rebuilder()
        for sent, whole in frames:
            assert decode_reply(rebuilder.whole(sent)) == decode_reply(whole) is not None
            assert b'"view"' not in sent[:15] or {"code", "seq", "phase", "legal"} <= json.loads(sent).keys()
    assert sum(b'"kept"' in sent for frames in connections for sent, _ in frames) > 100


def test_a_client_rebuilds_every_frame_as_others_get_it(local_server):
    check_rebuilt(recorded_frames([local_server]))


@pytest.mark.slow
def test_so_it_does_where_players_come_and_go_between_two_nodes(tmp_path, postgres_url, bus_url):
    with (
        LocalServer(tmp_path / "one", db=postgres_url, bus=bus_url) as one,
        LocalServer(tmp_path / "two", db=postgres_url, bus=bus_url) as two,
    ):
        check_rebuilt(recorded_frames([one, two], seed=1))


@pytest.mark.parametrize(
    ("game", "most"),
    [("classic", 800), ("party", 1500), ("gomoku", 1300), ("tactics", 1200), ("triad", 1500)],
)
def test_a_move_costs_a_viewer_well_under_2_kb_besides_legal(game, most):
    """On average over a connection's first 200, with the art that it is sent for the first time."""
    rig, random, sent, heard = Rig(game), Random(0), 0, 0
    form = ClientForm(True, True, 0, set(), Changes())
    for _ in range(200):
        while rig.table.stage == "over":
            rig.act(0, "replay")
            rig.act(1, "replay")
        rig.move_at_random(random)
        views = TableViews(FEATURES, rig.table)
        view = form.table_view(views, views.view(0), 0)
        said, _, heard = news_for(rig.table, 0, heard, 0)
        notes = Trailer(tuple(as_notes(said, view.board)), id=1)
        sent += len(form.to_send(view, notes)) - len(encode(view.legal))
    assert sent / 200 < most


def test_numbers_begin_afresh_when_there_are_too_many_and_a_part_with_a_list_gets_none():
    form, rebuilder, plain = ClientForm(True, True, 0, set(), Changes()), Rebuilder(), Rig().view(0)
    numbers = set()
    for turn in range(40):
        marks = tuple(Mark("1,1", words=str(turn * 10 + n)) for n in range(20))
        items = (Item("Odd", art=["a list"]), Item("Same"), Item("Same"), Item(str(turn)))
        view = replace(plain, board=replace(plain.board, marks=marks), panels=(Panel("Hand", items=items),))
        cue = Cue(board=replace(plain.board, marks=marks[::-1]), sound=(Tone(turn % 3, 10),))
        trailer = Trailer((Note(turn, cue=cue),))
        sent, whole = form.to_send(view, trailer), ClientForm(True, True, 0).to_send(view, trailer)
        assert decode_reply(rebuilder.whole(sent)) == decode_reply(whole) is not None
        numbers.update(json.loads(sent)["notes"][0]["cue"]["board"]["marks"])
    assert MOST_NUMBERS - 20 < max(numbers) < MOST_NUMBERS + 20


def test_a_table_like_an_earlier_one_works_out_no_controls_and_spectators_share_their_frame():
    def frames(rig):
        spectators, views = (Changes(), Changes()), None
        for action in X_WINS:
            rig.play(action)
            views = TableViews(FEATURES, rig.table, views)
            *_, watched = (views.with_extras(views.view(seat), seat) for seat in (0, 1, None))
            yield [one.frame(watched) for one in spectators]

    first, second = list(frames(Rig(first="me")))[-2]
    assert first is second
    with patch.object(FEATURES.commands, "controls_at", side_effect=AssertionError):
        list(frames(Rig(first="me", people=(ADA, Person(2, "Cy")))))


def test_a_part_inside_another_is_sent_once_and_text_that_looks_like_a_key_stays():
    drawing = Drawing((Shape("M0 0h10v10h-10z" * 4),))
    mine, theirs = (Card("Newt", 1, ("1", "2", "3", "4"), owner=side, drawing=drawing) for side in "XO")
    text = f'é,"once":"{drawing.once}"}}'
    frames = [msgspec.json.encode([text, *cards]) for cards in ([mine, mine], [theirs, mine], [theirs])]
    sent, rebuilder = set(), Rebuilder()
    short = [shortened(frame, sent) for frame in frames]
    assert b"".join(short).count(b'"shapes"') == 1 and b"".join(short).count(b"Newt") == 2
    assert [rebuilder.whole(frame) for frame in short] == frames

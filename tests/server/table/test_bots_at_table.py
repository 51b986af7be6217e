import re
from random import Random

import pytest

from duelhall_server.bots.characters import CHARACTERS
from duelhall_server.table.commands import BotAnswersDraw, BotMove
from duelhall_shared.errors import Refusal
from tests.support.rig import Rig


@pytest.mark.parametrize(
    ("bot", "percent"),
    [(None, 50), ("beginner", 30), ("amateur", 40), ("pro", 50), ("hacker", 65), ("legend", 80)],
)
def test_the_toss(bot, percent):
    assert sum(Rig(bot=bot, seed=seed).table.round.x_seat for seed in range(1500)) / 15 == pytest.approx(
        percent, abs=4
    )


def test_the_hack_wins_one_turn_in_four_and_only_where_it_is_on():
    def hacked(seed, **options):
        rig = Rig(bot="hacker", seed=seed, first="opponent", **options)
        rig.move_bot("1,1")
        assert any(note.cue for note in rig.table.talk.notes) == (not options)  # a break-in or a distraction
        return rig.table.stage == "over" and rig.view(0).result.reason == "the hack"

    assert sum(map(hacked, range(800))) == pytest.approx(200, abs=40)
    assert not any(hacked(seed, hack=False) for seed in range(40))
    assert not any(hacked(seed, game="gomoku") for seed in range(40))


def test_a_beaten_hacker_traces_an_invented_address():
    rig = Rig(bot="hacker", first="me", hack=False)
    for mine, its in (("1,1", "2,1"), ("1,2", "2,2")):
        rig.act(0, mine)
        rig.move_bot(its)
    rig.act(0, "1,3")
    assert re.search(r"traces your IP address: 203\.0\.113\.\d+\.$", rig.told(0)[-1])


@pytest.mark.parametrize("level", CHARACTERS)
def test_each_bot_greets_answers_and_parts_by_name(level):
    rig = Rig(bot=level, first="me")
    rig.type(0, "/msg hello", "/resign")
    lines = [text for by, text in rig.chat(0) if by in CHARACTERS[level].names]
    assert len(lines) == 3 and all("Ada" in line for line in lines)
    for occasion in ("greeting", "rematch", "win", "loss", "draw", "chat"):
        assert all("{name}" in line for line in CHARACTERS[level].lines[occasion])


@pytest.mark.parametrize("level", ["hacker", "legend"])
def test_the_top_bots_refuse_cheats_in_character(level):
    rig = Rig(bot=level, first="me", cheats=True)
    rig.type(0, "49;3")
    assert rig.chat(0)[-1][1].replace("Ada", "{name}") in CHARACTERS[level].lines["no_cheats"]
    assert "NotAllowed" in rig.refusal(0, "/jegagnesijeveux")


def test_a_bots_action_passes_the_same_checks_and_a_late_one_is_ignored():
    rig = Rig(bot="pro", first="me")
    rig.act(0, "1,1")
    with pytest.raises(Refusal, match="taken"):
        rig.move_bot("1,1")
    table = rig.table
    assert rig.feed(BotMove(table.seq - 1, 0, "2,2")).table is table


def test_an_offer_to_a_bot_waits_for_its_verdict():
    rig = Rig(bot="pro", first="me")
    rig.type(0, "/draw")
    assert rig.table.round.bot_due == rig.now and not rig.view(0).awaiting
    rig.feed(BotAnswersDraw(rig.table.seq, accept=False))
    assert rig.table.round.bot_due is None and rig.view(0).awaiting
    rig.play_at_random(Random(0))
    assert rig.table.stage == "over"


def test_a_bot_is_marked_while_it_lacks_its_engine_and_tells_each_change_once():
    rig = Rig("gomoku", bot="legend", first="opponent")
    marked = []
    for column, had_engine in enumerate((False, None, False, True, True), 1):
        rig.feed(BotMove(rig.table.seq, len(rig.table.round.moves), f"1,{2 * column}", had_engine))
        rig.act(0, f"9,{2 * column}")
        marked.append([seat.name for seat in rig.view(0).seats if seat.warming_up])
    assert marked == [["The GOAT"]] * 3 + [[]] * 2
    said = [text for text in rig.told(0) if "warm" in text]
    assert len(said) == 2 and "counts nowhere" in said[0] and "full strength" in said[1]

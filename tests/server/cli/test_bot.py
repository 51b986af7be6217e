"""`duel bot` on a real server."""

from tests.support.club import Club
from tests.support.people import person
from tests.support.player import Player
from tests.support.programs import FIRST_MOVE, BotProcess, recorded, recorder, shell_program
from tests.support.proxy import Proxy
from tests.support.server import run_duel
from tests.support.waiting import wait_for


def play_last_moves(player):
    while (view := player.wait(lambda view: view["awaiting"]))["phase"] != "over":
        player.act(view["legal"][-1])
    return view


def challenge(player, terms):
    answer = player.line(f"/challenge {terms}")
    assert answer["type"] != "error", answer


def test_challenges_in_turn_a_rematch_and_a_game_of_days(server, tmp_path):
    ada, bob, cy, dee, eve = (person(server, name) for name in ("Ada", "Bob", "Cy", "Dee", "Eve"))
    limits = ("--game", "Classic,triad", "--clock", "days", "--clock", "5 + 3")
    with BotProcess(tmp_path, recorder(tmp_path / "online"), "Turny", "--server", server.url, *limits) as bot:
        for terms in ("gomoku 5+3", "classic 1+0"):
            challenge(ada, f"Turny {terms}")
            ada.until(lambda _: "Turny (bot) has declined your challenge." in ada.told)
            ada.frames.clear()
        challenge(dee, "Turny (bot) triad 3d first=me")
        assert [seat.get("program") for seat in dee.wait(phase="playing")["seats"]] == [None, True]
        challenge(ada, "Turny classic 5+3 first=opponent")
        ada.wait(phase="playing")
        ada.wait(awaiting=True)
        ada.line("/draw")
        ada.hear("Turny declines the draw")
        challenge(eve, "Turny classic 5+3")
        eve.socket.close()  # and so must hold up nobody
        challenge(bob, "Turny classic 5+3")
        challenge(cy, "Turny classic 5+3")
        for player in (ada, bob, cy):
            player.wait(phase="playing")
            play_last_moves(player)
        cy.act("reset")
        cy.wait(round=2, phase="playing")
        play_last_moves(cy)
        eve = eve.again(server)
        eve.wait(phase="playing")
        play_last_moves(eve)
        dee.act(dee.look()["legal"][0])
        dee.wait(turn=3)
        assert "Refused" not in bot.log() and bot.log().count("(three in a row)") == 5
    # The arena gives the same view of the same position.
    words = ("--games", 2, "--jobs", 1)
    run_duel(tmp_path, "arena", "classic", f"program:{recorder(tmp_path / 'arena')}", "amateur", *words)
    online, arena = (
        [v for v in recorded(tmp_path / at) if v["game"] == "classic"] for at in ("online", "arena")
    )
    assert set().union(*online) - {"now"} == set().union(*arena)
    first_online, first_arena = (next(v for v in views if v["turn"] == 1) for views in (online, arena))
    own = dict.fromkeys(("code", "seq", "round", "seats", "now"))
    assert first_online | own == first_arena | own


def test_a_failing_program_resigns_and_the_bot_goes_on_to_a_tournament(server, tmp_path):
    failed = tmp_path / "failed"
    script = f"test -e {failed} || {{ touch {failed}; echo oops >&2; exit 1; }}; {FIRST_MOVE}"
    club = Club(server, "Ada", "Bob", "Cy", system="round_robin")
    link = f"{server.url}/t/{club.code}"
    with BotProcess(tmp_path, shell_program(tmp_path / "bot.sh", script), "Swissy", "--join", link) as bot:
        bot.says("Joined")
        club.start()
        results = []
        for number in (1, 2, 3):
            for board in club.boards(number):
                people = [club.named(board[side]) for side in "xo" if board[side] != "Swissy"]
                people[0].wait(lambda view: view["phase"] != "waiting", code=board["table"])
                if len(people) == 2:
                    people[0].line("/resign")
                else:
                    results.append(play_last_moves(people[0])["result"]["reason"])
        club.await_end()
        assert results[0] == "resignation" not in results[1:] and "| oops" in bot.log()
    assert (
        run_duel(tmp_path, "status", "--verbose").stdout == ""
    )  # a bot is not one of this computer's players
    assert [row["name"] for row in club.state()["standings"] if row["program"]] == ["Swissy"]
    assert "Swissy (bot)" in str(club.organiser.line("/standings"))


def test_no_move_is_lost_or_doubled_by_a_drop_a_restart_or_a_new_run(own_server, tmp_path):
    ada = Player(own_server)
    with Proxy(own_server) as proxy:
        words = (tmp_path, FIRST_MOVE, "Robo", "--server", proxy.url)
        with BotProcess(*words):
            challenge(ada, "Robo gomoku first=me")
            ada.wait(phase="playing")
            ada.act("9,9")
            ada.wait(turn=3)
        go = tmp_path / "go"
        gated = shell_program(tmp_path / "bot.sh", f"until test -e {go}; do sleep 0.02; done; {FIRST_MOVE}")
        with BotProcess(tmp_path, gated, *words[2:], "--program-seconds", "60") as bot:
            ada.act("9,10")
            bot.says("playing gomoku")
            proxy.swallow_answers = True
            go.touch()
            wait_for(lambda: ada.look()["turn"] == 5)
            proxy.cut()
            proxy.swallow_answers = False
            bot.says("Signed in", 2)
            own_server.restart()
            ada = ada.again(own_server)
            ada.act("9,11")
            assert ada.wait(turn=7)["rows"][0].startswith("OOO.")


def test_a_challenger_who_never_moves_holds_up_nobody(server, tmp_path):
    ada, bob, cy, dee = (person(server, name) for name in ("Ada", "Bob", "Cy", "Dee"))
    with BotProcess(
        tmp_path, FIRST_MOVE, "Hasty", "--server", server.url, "--first-move-seconds", "0.3"
    ) as bot:
        for player, terms in ((dee, "3d first=me"), (ada, "60+0 first=me"), (bob, "60+0 first=opponent")):
            challenge(player, f"Hasty classic {terms}")
            player.wait(phase="playing")
        challenge(cy, "Hasty classic 3d first=opponent")
        cy.wait(turn=2)
        assert [one.look()["result"] for one in (ada, bob)] == [{"winner": None, "reason": "aborted"}] * 2
        assert dee.look()["phase"] == "playing" and "drawn" not in bot.log()

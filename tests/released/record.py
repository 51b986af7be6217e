"""Records a release's database: `python -m tests.released.record NAME PATH/TO/duel`.

It runs that `duel`, leaves every feature in mid-use, kills it, and writes `NAME.sql`, with the tokens and
facts in `NAME.json`. It overwrites nothing: a fixture that fails shows a fault of today's server.
"""

import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from tests.released.fixtures import CARDS, HERE, cards_in, seat_facts
from tests.released.playing import play_on, typing
from tests.support.club import Club
from tests.support.player import OPEN, X_WINS, Player, duo, play, play_out
from tests.support.server import Server
from tests.support.ssh import new_key, run_ssh, ssh
from tests.support.waiting import wait_for

GAMES = {
    "classic": {},
    "party": {"event_rate": 0.6, "pick_seconds": 0},
    "gomoku": {"size": 7},
    "tactics": {},
    "triad": {"rules": "same,plus"},
}
NO_SHOW = 3600


def solo(server, game, bot, name="Ada", **options):
    player = Player(server, name)
    player.ask(type="new", game=game, bot=bot, options={"first": "me", **options})
    return player


def begun(*players):
    seq = players[0].look()["seq"]
    play_on(*players, until=lambda view: view["seq"] > seq + 1 and view["legal"])
    return players


def win(player):
    """By trying at random until it works."""
    random = Random(1)
    while (view := play_out(player, random))["result"]["winner"] != view["you"]:
        player.act("retry" if view.get("exercise") else "replay")
    return player


def rated(server, *names):
    """X first."""
    players = [Player(server, name) for name in names]
    typing(players[0], f"/challenge {names[1]} classic rated"), typing(players[1], "/accept")
    return sorted(players, key=lambda player: player.wait(phase="playing")["you"] != "X")


def chat_here(player):
    chat = []
    for frame in player.frames:
        if frame["type"] == "chat":
            chat.append((frame["from"], frame["text"]))
        elif frame.get("code") != player.view.get("code"):
            chat.clear()
    return chat


def tournaments(server, keep):
    """First, since it lets an hour pass."""
    club = Club(server, "Gil", "Hal", "Ida", "Jo", "Kit", "Liv", rounds=3, no_show=NO_SHOW, public=True)
    club.named("Liv").socket.close()
    *played, _ = club.start().boards(1)
    for board in played:
        play(*club.seated(board), *X_WINS)
    typing(club.named(played[0]["o"]), "/withdraw")
    with closing(sqlite3.connect(server.db, timeout=20)) as db, db:
        db.execute("UPDATE uptime SET lost = lost - ?", [NO_SHOW])
    first, second = (board for board in club.boards(2) if board["table"])
    club.players[-1] = club.named("Liv").again(server)
    play(*club.seated(first), *X_WINS)
    keep("a_swiss_in_mid_round", *begun(*club.seated(second)))

    club = Club(server, "Max", "Nia", "Oz", "Pia", "Quin", "Rex", rounds=3, public=True).start()
    first, second, _ = club.boards(1)
    play(*club.seated(first), *X_WINS)
    typing(club.named(first["o"]), "/withdraw")
    for player, line in zip(club.seated(second), ("/draw", "yes"), strict=True):
        typing(player, line)
    wait_for(lambda: club.boards(1)[1]["result"])
    for number in (1, 2, 3):
        club.play_round(number)
    club.await_end()

    club = Club(server, "Sol", "Tam", "Uma", "Val", system="round_robin", clock="3d").start()
    club.play_round(1)
    keep("a_round_robin", *begun(*club.seated(club.boards(2)[0])))

    club = Club(server, "Wes", "Xia", "Yan", rounds=1, public=True)
    typing(club.organiser, "/announce Lunch is at one", "/remove Yan")
    keep("a_tournament_before_its_start", *club.players, code=club.code)


def games_under_way(server, keep):
    for game, options in GAMES.items():
        ada, bob = begun(*duo(server, game, **options))
        keep(game, typing(ada, "/msg à toi"), typing(bob, "/msg [bold]merci"))
        keep(f"{game}_against_a_bot", *begun(solo(server, game, "beginner", **options)))
    for game in ("classic", "triad"):
        ada = typing(Player(server, address=f"/together/{game}"), "Bob")
        keep(f"{game}_at_one_screen", *begun(ada))

    (ada,) = begun(solo(server, "classic", "amateur"))
    typing(ada, "/undo", "/hint").wait(lambda view: "hint" in json.dumps(view["board"]) or view.get("hint"))
    keep("a_hint_and_an_undo", ada)
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    ada.ask(type="open", address=f"/review/{ada.view['code']}/1?step=2")
    keep("a_given_position", typing(ada, "o"))
    keep("a_table_with_cheats", *begun(*duo(server, "gomoku", size=7)))

    x, o = begun(*rated(server, "Abe", "Bea"))
    keep("an_adjourned_rated_game", x, o)
    typing(x, "/home").socket.close()
    x, o = begun(*duo(server, clock="60+5", public=True))
    eve = Player(server, "Eve")
    eve.ask(type="watch", code=x.view["code"])
    keep("a_clock_and_a_spectator", x, o, eve)
    for scene, line in (("a_draw_offer", "/draw"), ("an_undo_offer", "/undo")):
        ada, bob = duo(server, clock="3d")
        play(ada, bob, "2,2", "1,1", "3,3")
        keep(scene, typing(ada, line), bob)
        typing(ada, "/home"), typing(bob, "/home")
    for scene, line in (("the_message_dialog", "/msg"), ("the_power_dialog", "49;3")):
        ada, bob = duo(server)
        play(ada, bob, "1,1", "3,3")
        keep(scene, typing(ada, line), bob)


def finished_games(server, keep):
    """Each kind at a table that has closed, and at one that is open."""
    for then in (["/menu"], []):
        for public in (False, True):
            ada, bob = duo(server, public=public)
            play(typing(ada, "/msg good luck"), bob, *X_WINS)
            typing(ada, *then), typing(bob, *then)
        ada, bob = duo(server)
        typing(ada, "49;3", "/jegagnesijeveux", *then), typing(bob, *then)
        x, o = rated(server, *(("Cleo", "Dirk") if then else ("Elke", "Finn")))
        play(x, o, *X_WINS)
        keep("ratings" if then else "a_rated_result", typing(x, *then), typing(o, *then))
    for game, options in list(GAMES.items())[1:]:
        ada, bob = begun(*duo(server, game, **options))
        typing(bob, "/resign", "/menu"), typing(ada, "/menu")
    keep("a_history", ada)
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    ada.act("replay")
    keep("a_standing_wish", ada, bob)


def people(server, keep):
    keep("an_invitation", solo(server, "classic", None))
    sam = typing(Player(server, "Sam"), "/seek gomoku 3d")
    keep("a_standing_seek", sam)
    typing(sam, "/home").socket.close()
    ivy, jon = Player(server, "Ivy"), Player(server, "Jon")
    keep("a_challenge", typing(ivy, "/challenge Jon gomoku 3d size=9 rated"), jon)
    ada, bob = duo(server)
    typing(bob, "/msg you play like a turnip")
    typing(ada, "/report called me a turnip", "/block", "/resign", "/menu")
    bob.ask(type="new", game="classic", options={"first": "me"})
    keep("a_block_and_a_report", ada, bob)
    troll = Player(server, "Troll")
    for words in (("ban", "Troll"), ("ban", "203.0.113.0/24"), ("announce", "Closed on Sunday")):
        server.admin(*words).check_returncode()
    keep("a_ban", token=troll.token)
    keep("a_hidden_player", typing(Player(server, "Hermit"), "/hide", "/challenges nobody"))
    old, other = duo(server, names=("Norma", "Otto"))
    play(old, other, *X_WINS)
    keep("a_renamed_player", typing(old, "/menu", "/nick Marilyn"), typing(other, "/menu"))
    keep("a_program", Player(server, "Robo", program=True))
    said = run_ssh(ssh(server, "Shelly", key=new_key(server.folder / "key")), "/identity\nquit\n").stdout
    keep("an_ssh_key", token=re.search(r"duel-key-[\w-]+", said)[0])
    pages = ("/history", "/who", "/tournament gomoku", "/deck", "/nick")
    keep("pages", *(typing(Player(server, features=["pages"]), line) for line in pages))


def progress(server, keep):
    keep("tallies_against_bots", typing(win(solo(server, "classic", "beginner")), "/menu"))
    ada = win(solo(server, "classic", "sparring"))
    ada.act("replay")  # it is left under way, so its record will tell the strength
    keep("the_sparring_partner", *begun(ada))
    ada = win(typing(Player(server), "/learn classic"))
    ada.act("next")
    keep("a_lesson", ada)
    ada, bob = duo(server)
    play(ada, bob, "1,1", "1,2", "2,2", "3,3", "1,3", "3,1", "2,1", "3,2")  # she misses a win
    win(typing(ada, "/menu", "/puzzle classic 1")).act("next")
    keep("a_puzzle", ada)
    ada = typing(Player(server), "/deck", "2 4 6 8 12")
    deck = cards_in(ada.view)
    keep("a_saved_deck", typing(ada, "done"), deck=deck)
    ada = Player(server, address="/tour/triad/meet/mabel")
    win(typing(ada, "p")).act("replay")
    typing(win(ada), "/tour", "", "2")  # one of the two prizes is taken
    ada.ask(type="open", address="/tour/triad/meet/pip")
    keep("the_tour", *begun(typing(ada, "p")))
    cy = Player(server, "Cy", features=["pages"], address="/play/gomoku")
    cy.choose("size", "13"), cy.line("1"), typing(cy, "/abort", "/menu")
    keep("a_preference", cy)


def record(server):
    scenes = {}

    def keep(name, *players, **facts):
        seats = [seat_facts(player.token, player.look(), chat_here(player)) for player in players]
        scenes[name] = {"seats": seats, **facts}

    for part in (tournaments, games_under_way, finished_games, people, progress):
        part(server, keep)
    with closing(sqlite3.connect(server.db)) as db:
        finished = db.execute("SELECT code, number FROM games ORDER BY ended_at").fetchall()
        records = {f"{code}/{number}": server.record(code, number) for code, number in finished}
        codes = [code for (code,) in db.execute("SELECT code FROM tournaments")]
        answers = {code: server.get(f"/api/tournaments/{code}").json() for code in codes}
        server.kill()
        return "\n".join(db.iterdump()) + "\n", {"scenes": scenes, "records": records, "tournaments": answers}


def main(name, *duel):
    if (HERE / f"{name}.sql").exists():
        sys.exit(f"{name}.sql exists, and is never overwritten.")
    flags = ("--cards", CARDS, "--bot-seconds", 0.02, "--workers", 1, "--ssh-port", 0)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), *flags, command=duel) as server:
        dump, facts = record(server)
    (HERE / f"{name}.sql").write_text(dump, "utf-8")
    text = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    one_to_a_line = re.sub(r'(?="[\w/]+":\{"(seats|format|stage)":)', "\n", text)
    (HERE / f"{name}.json").write_text(one_to_a_line + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    finally:
        while OPEN:
            OPEN.pop().close()

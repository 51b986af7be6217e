"""What `house-0001.sql` holds. Only the recorder runs this; tests read the transcripts.

A scene is a generator. It leaves its players somewhere and yields them. The server is then killed and started
on the dump, the players say hello again, and the scene is sent the recording, to go on with.
"""

from tests.released.playing import play_on
from tests.support.player import X_WINS, Player, duo, play

TOSSED = ("you", "to_move", "side", "awaiting", "legal", "prompt", "clock", "clock_ends")


def typing(player, *texts):
    for text in texts:
        assert player.line(text)["type"] != "error", (text, player.frames[-1])
    return player


def solo(server, game, bot, **options):
    ada = Player(server)
    ada.ask(type="new", game=game, bot=bot, options={"first": "me", **options})
    return ada


def won(server):
    ada, bob = duo(server)
    play(ada, bob, *X_WINS)
    return ada, bob


def quick(server, game, names=("Ada", "Bob")):
    """X first."""
    players = [Player(server, name) for name in names]
    for player in players:
        player.ask(type="seek", game=game)
    return sorted(players, key=lambda player: player.wait(phase="playing")["you"] != "X")


def mid_game(game, turn, **options):
    def scene(server):
        ada, bob = duo(server, game, **options)
        typing(ada, "/msg à toi")
        typing(bob, "/msg [bold]merci")
        assert play_on(ada, bob, until=lambda view: view["turn"] >= turn)["phase"] == "playing"
        yield ada, bob

    return scene


def against_a_bot(game, bot, **options):
    """Not for a game with an engine: sitting down with its bot compiles that, for 15 s."""

    def scene(server):
        ada = solo(server, game, bot, **options)
        ada.act("2,2")
        ada.wait(turn=3, phase="playing")
        yield (ada,)

    return scene


def dialog(opening, *answers):
    def scene(server):
        ada, bob = duo(server)
        play(ada, bob, "1,1", "3,3")
        wire = yield typing(ada, opening), bob
        wire.lines("Ada", *answers)

    return scene


def pastime(key):
    def scene(server):
        ada = Player(server)
        code = ada.ask(type="new", game="classic", options={"first": "me"})["code"]
        wire = yield (typing(ada, key) if key else ada,)
        wire.hello("Bob")
        wire.ask("Bob", "join", code=code)

    return scene


def menu(keys, answers):
    def scene(server):
        wire = yield (typing(Player(server), *keys),)
        wire.lines("Ada", *answers)

    return scene


def party_in_its_minigame(server):
    while True:
        ada, bob = duo(server, "party", event_rate=1, pick_seconds=0)
        if play_on(ada, bob, until=lambda view: len(view["to_move"]) == 2)["phase"] == "playing":
            break
    ada.act("hold 2")
    bob.look()
    bob.act("pick 1")
    wire = yield ada, bob
    wire.act("Ada", "pick 3")


def triad_with_a_saved_deck(server):
    ada, bob = typing(Player(server), "/deck", "1 3 5 7 11", "done"), Player(server, "Bob")
    options = {"first": "me", "rules": "same,plus,three_open"}
    bob.ask(type="join", code=ada.ask(type="new", game="triad", options=options)["code"])
    play_on(ada, bob, until=lambda view: view["turn"] >= 4)
    yield ada, bob


def a_draw_offer(server):
    ada, bob = duo(server)
    play(ada, bob, "2,2")
    wire = yield typing(ada, "/draw"), bob
    wire.lines("Bob", "yes")


def a_muted_opponent_and_a_spent_power(server):
    ada, bob = duo(server)
    typing(ada, "49;3", "3", "/mute")
    wire = yield ada, bob
    wire.lines("Bob", "/msg unheard")
    wire.play("2,2")
    wire.ask("Ada", "line", text="49;3")


def a_win_to_claim(server):
    ada, bob = duo(server)
    play(ada, bob, "2,2")
    bob.socket.close()
    ada.wait(lambda view: view.get("choices"))
    wire = yield (ada,)
    wire.lines("Ada", "claim")


def a_standing_wish(server):
    ada, bob = won(server)
    wire = yield typing(ada, "1"), bob
    wire.lines("Bob", "1")


def the_game_dialog(server):
    ada, bob = won(server)
    wire = yield typing(ada, "4"), bob
    wire.lines("Ada", "1")
    wire.lines("Bob", "y")


def the_difficulty_dialog(server):
    wire = yield (typing(solo(server, "classic", "beginner"), "/resign", "4"),)
    wire.lines("Ada", "5")


def a_review_over_a_finished_table(server):
    """The release stores the review, but comes back to the table under it. Either will do."""
    ada, bob = won(server)
    yield bob, typing(ada, "r", "2")


def a_review_from_the_history(server):
    ada, _ = won(server)
    wire = yield (typing(ada, "/menu", "5", "1", "3"),)
    wire.lines("Ada", "p", "b", "b")


def a_saved_deck(server):
    wire = yield (typing(Player(server), "/deck", "2 4 6 8 12", "done"),)
    wire.lines("Ada", "/deck", "b")
    wire.hello("Bob")
    wire.lines("Bob", "/deck", "1 3 5 7 11", "done")
    wire.duo("triad")


def a_history_with_every_ending(server):
    ada, bob = won(server)

    def again():
        typing(ada, "replay")
        typing(bob, "replay")
        ada.look()

    again()
    play(ada, bob, "1,1", "1,2", "1,3", "2,2", "2,1", "2,3", "3,2", "3,1", "3,3")
    for hers, his in (
        (["/resign"], []),
        (["/draw"], ["yes"]),
        (["/pass"], ["/pass"]),
        (["49;3", "1"], []),
        (["49;3", "2"], []),
        (["49;3", "3"], ["/resign"]),
        (["2,2"], ["/resign"]),
        (["2,2"], ["quit"]),
    ):
        again()
        typing(ada, *hers)
        typing(bob, *his)
    wire = yield (typing(ada, "/menu", "/history", "n"),)
    wire.lines("Ada", "p", "1", "b", "b")


def finished_games_of_every_kind(server):
    for game, options in (
        ("party", {"first": "toss", "event_rate": 0.6, "pick_seconds": 0}),
        ("gomoku", {"size": 5, "k": 4, "opening": "swap2"}),
        ("tactics", {}),
        ("triad", {"rules": "chaos,swap"}),
    ):
        ada, bob = duo(server, game, **options)
        play_on(ada, bob)
        typing(bob, "/menu")
        typing(ada, "/menu")
    ada, bob = duo(server)
    bob.socket.close()
    ada.wait(lambda view: view.get("choices"))
    typing(ada, "/claim", "/menu")
    ada, bob = duo(server, clock="0.005+0")
    ada.wait(phase="over")
    wire = yield ada, bob
    wire.lines("Ada", "/history")


def tallies_against_bots(server):
    ada = solo(server, "classic", "hacker")
    while "hack" not in play_on(ada)["result"]["reason"]:
        typing(ada, "replay")
    ada.act("difficulty beginner")
    while play_on(ada)["result"]["winner"] != "X":
        typing(ada, "replay")
    wire = yield (typing(ada, "/menu"),)
    wire.lines("Ada", "/stats")


def ratings(server):
    x, o = quick(server, "gomoku")
    play(x, o, "8,8", "1,1")
    typing(o, "/resign", "/menu")
    wire = yield typing(x, "/menu"), o
    wire.lines("Ada", "/top gomoku", "/stats")


def a_block_and_a_report(server):
    ada, bob = duo(server)
    typing(bob, "/msg you play like a turnip")
    typing(ada, "/report called me a turnip", "/block", "/resign", "/menu")
    code = bob.ask(type="new", game="classic", options={"first": "me"})["code"]
    wire = yield ada, bob
    wire.ask("Ada", "join", code=code)
    wire.lines("Ada", "/unblock")
    wire.ask("Ada", "join", code=code)


def a_ban(server):
    banned = Player(server, "Troll")
    for target in ("Troll", "203.0.113.0/24"):
        server.admin("ban", target).check_returncode()
    wire = yield ()
    assert wire.hello("Troll", banned.token)["code"] == "Banned"
    wire.step("Troll", None)


def a_rated_game_a_spectator_a_seeker_and_the_list_of_games(server):
    """One scene, since the list shows every public table of the server."""
    x, o = quick(server, "classic")
    play(x, o, "2,2", "1,1")
    eve, lou, sam = Player(server, "Eve"), Player(server, "Lou"), Player(server, "Sam")
    eve.ask(type="watch", code=x.view["code"])
    typing(lou, "/games")
    sam.ask(type="seek", game="triad")
    sam.wait(lambda view: any(choice["key"] == "p" for choice in view["choices"]))
    wire = yield x, o, eve, lou, sam
    wire.lines("Lou", "1")
    wire.act(x.name, "3,3")
    wire.hello("Kim")
    wire.chance = (*TOSSED, "panels", "info")
    wire.ask("Kim", "seek", game="triad")


SCENES = {
    "classic": mid_game("classic", 4),
    "party": mid_game("party", 3, event_rate=0.6, pick_seconds=0),
    "gomoku": mid_game("gomoku", 4, size=7, k=4, opening="swap2"),
    "tactics": mid_game("tactics", 6),
    "triad": triad_with_a_saved_deck,
    "a_clock": mid_game("classic", 3, clock="30+5"),
    "classic_against_a_bot": against_a_bot("classic", "pro"),
    "party_against_a_bot": against_a_bot("party", "beginner", event_rate=0),
    "the_weak_dialog": dialog("99;99", "2"),
    "the_power_dialog": dialog("49;3", "1"),
    "the_message_dialog": dialog("/msg", "2,2"),
    "the_column_dialog": dialog("2", "3"),
    "an_invitation": pastime(None),
    "the_documentary": pastime("1"),
    "sleep": pastime("2"),
    "the_first_menu": menu((), ("1",)),
    "the_game_menu": menu(("2",), ("3",)),
    "the_level_menu": menu(("1", "1", "o", "first=me", "b"), ("5",)),
    "the_duo_menu": menu(("2", "2"), ("1",)),
    "the_invitation_menu": menu(("2", "j"), ("b",)),
    "the_options_menu": menu(("2", "3", "o", "size=9"), ("3", "b")),
    "one_option": menu(("2", "5", "o", "1", "5"), ("6", "b")),
    "the_workshop_with_a_search": menu(("2", "5", "d", "1", "fox"), ("11", "b")),
} | {
    scene.__name__: scene
    for scene in (
        party_in_its_minigame,
        a_draw_offer,
        a_muted_opponent_and_a_spent_power,
        a_win_to_claim,
        a_standing_wish,
        the_game_dialog,
        the_difficulty_dialog,
        a_review_over_a_finished_table,
        a_review_from_the_history,
        a_saved_deck,
        a_history_with_every_ending,
        finished_games_of_every_kind,
        tallies_against_bots,
        ratings,
        a_block_and_a_report,
        a_ban,
        a_rated_game_a_spectator_a_seeker_and_the_list_of_games,
    )
}

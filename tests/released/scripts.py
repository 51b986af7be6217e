"""The play that `wire-1.json.gz` was recorded from. Only the recorder runs this."""

from tests.support.player import X_WINS


def menus_by_their_keys(wire):
    wire.hello("Ada")
    wire.lines("Ada", "4", "5", "b", "1", "b", "2", "j", "b", "2", "3", "2", "", "2", "3", "o", "1", "9")
    wire.lines("Ada", "3", "4", "2", "4", "1", "k=4", "5", "2", "b", "1", "1", "2", "m", "q")


def a_solo_table_from_the_menus(wire):
    wire.hello("Ada")
    wire.lines("Ada", "1", "1", "o", "first=me", "b", "1", "/msg hello", "/resign", "4", "b", "4", "5")
    wire.lines("Ada", "/resign", "1", "/resign", "2", "/resign", "5", "b", "6", "/stats", "/history", "1")
    wire.lines("Ada", "b", "b")


def the_deck_builder(wire):
    wire.hello("Ada")
    wire.lines("Ada", "2", "5", "d", "n", "p", "fox", "11", "all", "1 2", "Salt Crab")
    for refused in ("12", "99", "zebra"):
        wire.ask("Ada", "line", text=refused)
    wire.lines("Ada", "remove 2", "random", "b", "o", "1", "5", "6", "b", "b", "b")


def commands_away_from_a_table(wire):
    wire.hello("Ada")
    wire.lines("Ada", "/help", "?", "/rules", "/rules triad", "/identity", "/top party", "/unblock")
    wire.lines("Ada", "/maisquefaitclement")
    for refused in ("/sound", "/motion", "/share", "/msg hi", "/draw", "/claim", "/save", "/nonsense", "77"):
        wire.ask("Ada", "line", text=refused)
    wire.lines("Ada", "/deck", "done", "/menu", "/quit")


def commands_at_a_table(wire):
    wire.duo("classic")
    wire.lines("Ada", "/help", "/msg à toi", "/msg", "on the next line", "2", "2")
    wire.lines("Bob", "/mute")
    wire.lines("Ada", "/say unheard")
    wire.lines("Bob", "/unmute", "rickrollhim", "/draw")
    wire.lines("Ada", "no")
    wire.lines("Bob", "/pass")
    wire.lines("Ada", "99;99", "b", "49;3", "b", "/matchnul")
    wire.lines("Bob", "yes", "/help", "/save", "1")
    wire.lines("Ada", "1", "49;3", "3")
    wire.lines("Ada", "/fairplay", "/resign", "2")
    wire.lines("Bob", "2")
    wire.ask("Ada", "line", text="49;3")
    wire.lines("Ada", "/report rude", "/block", "quit")
    wire.lines("Bob", "1")


def classic_with_a_review_and_a_change_of_game(wire):
    wire.duo("classic")
    wire.play(*X_WINS)
    wire.lines("Ada", "r", "n", "p", "0", "l", "s", "b", "4", "3")
    wire.lines("Bob", "y")


def party(wire):
    wire.duo("party", event_rate=0)
    wire.play(*X_WINS)


def party_at_the_straws(wire):
    wire.chance = ("you", "to_move", "side", "awaiting", "legal", "prompt", "window", "panels", "notes")
    wire.duo("party", first="toss")


def gomoku_with_swap2_and_a_clock(wire):
    wire.duo("gomoku", size=5, k=4, opening="swap2", clock="60+5")
    wire.play("1,1", "2,1", "1,2", "take O", "2,2", "1,3", "2,3", "1,4")


def tactics(wire):
    wire.chance = ("cards", "items")
    wire.duo("tactics", actions_per_turn=1)
    wire.play("5,1", "7,1", "5,2", "7,2", "5,3", "7,3", "5,4", "7,4", "5,5")


def triad_with_built_decks(wire):
    for who, cards in (("Ada", "1 3 5 7 11"), ("Bob", "2 4 6 8 12")):
        wire.hello(who)
        wire.lines(who, "/deck", cards, "done")
    wire.duo("triad", rules="same,plus")
    wire.play("1@1,1", "5@1,2", "5@2,2", "1@2,1", "2@1,3", "2@3,3", "3@3,1", "3@2,3", "4@3,2")


def a_quick_match_and_the_list_of_games(wire):
    """The only script with a public table or a rating, since the whole server sees those."""
    for who in ("Ada", "Bob", "Eve"):
        wire.hello(who)
    wire.ask("Ada", "seek", game="classic")
    wire.chance = ("you", "to_move", "side", "awaiting", "legal", "prompt", "winner", "clock", "clock_ends")
    wire.lines("Bob", "2", "1", "3")
    wire.lines("Eve", "3", "r", "1")
    wire.lines("Bob", "/resign", "/menu")


def a_spectator(wire):
    code = wire.duo("classic")
    wire.hello("Eve")
    wire.ask("Eve", "join", code=code)
    wire.ask("Eve", "watch", code=f"<url>/t/{code}")
    wire.lines("Ada", "/msg not for spectators")
    wire.ask("Eve", "act", seq=1, action="1,1")
    wire.ask("Eve", "line", text="hello")
    wire.play(*X_WINS)
    wire.lines("Eve", "r", "b", "1")


def coming_back_and_sending_again(wire):
    code = wire.duo("classic")
    move = {"type": "act", "id": 2000, "seq": 1, "action": "2,2"}
    wire.step("Ada", move)
    wire.step("Ada", move)
    wire.step("Ada", None, quiet=0.5)
    wire.lines("Bob", "/msg while you were out")
    wire.hello("Ada2", wire.tokens["Ada"])
    wire.step("Ada2", move)
    wire.step("Ada2", {"type": "act", "id": 2001, "seq": 1, "action": "2,2"})
    wire.step("Ada2", {"type": "act", "id": 2002, "seq": 1, "action": "1,1"})
    chat = {"type": "line", "id": 2003, "text": "/msg once"}
    wire.step("Ada2", chat)
    wire.step("Ada2", chat)
    wire.hello("Ada3", wire.tokens["Ada"], whole_chat=True)
    wire.hello("Ada4", wire.tokens["Ada"], after={"code": code, "n": 0})
    wire.act("Bob", "1,1")


def starting_from_hello(wire):
    start = {"mode": "solo", "game": "classic", "bot": "legend", "options": {"first": "me"}}
    wire.hello("Ada", start=start)
    wire.hello("Ada2", wire.tokens["Ada"], start={})
    wire.lines("Ada2", "1")
    wire.hello("Bob", start={"mode": "duo", "game": "classic", "options": {"first": "me"}})
    wire.hello("Bob2", wire.tokens["Bob"], start={})
    wire.step("Bob2", None)
    wire.hello("Cy", start={"mode": "join", "code": wire.last("code")})


def adding_entropy(wire):
    wire.hello("Ada", entropy=True)
    wire.duo("classic")
    wire.ask("Ada", "entropy", commitment="<commitment>", value="c0ffee")
    wire.lines("Bob", "/resign")


def errors(wire):
    wire.ask("Ada", "look")
    wire.hello("Ada", protocol=0)
    wire.hello("Ada", name="")
    wire.hello("Ada")
    wire.step("Ada", "not JSON")
    wire.ask("Ada", "nonsense")
    wire.ask("Ada", "act", seq=0, action="1,1")
    wire.ask("Ada", "new", game="no such game")
    wire.ask("Ada", "new", game="classic", bot="nobody")
    wire.ask("Ada", "new", game="gomoku", options={"size": 99})
    wire.ask("Ada", "join", code="AAAAAAAA")
    wire.duo("classic")
    wire.ask("Bob", "act", seq=1, action="1,1")
    wire.ask("Ada", "act", seq=1, action="7,7")
    wire.ask("Ada", "line", text="1,1", seq=0)
    for refused in ("/msg " + "a" * 501, "/jegagnesijeveux", "/claim", "/review"):
        wire.ask("Ada", "line", text=refused)


SCRIPTS = (
    menus_by_their_keys,
    a_solo_table_from_the_menus,
    the_deck_builder,
    commands_away_from_a_table,
    commands_at_a_table,
    classic_with_a_review_and_a_change_of_game,
    party,
    party_at_the_straws,
    gomoku_with_swap2_and_a_clock,
    tactics,
    triad_with_built_decks,
    a_quick_match_and_the_list_of_games,
    a_spectator,
    coming_back_and_sending_again,
    starting_from_hello,
    adding_entropy,
    errors,
)

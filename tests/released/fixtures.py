"""The databases that releases wrote, and the facts recorded beside each, read into one shape.

`scenes` are named groups of players, each with their token, last view and chat. `records` and `tournaments`
are the answers of the HTTP routes. The tokens belong to no server but these dumps.
"""

import json
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
CARDS = HERE / "cards.csv"
NAMES = sorted(path.stem for path in HERE.glob("*.sql"))
_VIEW_FIELDS = ("code", "game", "phase", "seq", "turn", "round", "you", "to_move", "rows", "result")


def cards_in(view):
    cards = (item.get("card", {}) for panel in view.get("panels", ()) for item in panel.get("items", ()))
    return sorted(card["name"] for card in cards if "name" in card)


def table_facts(view):
    """What a view says of its table, without the wording and the menus, which may change."""
    facts = {key: view[key] for key in _VIEW_FIELDS if key in view}
    if view["phase"] == "playing" and "legal" in view:
        facts |= {"legal": view["legal"]}
    if "seats" in view:
        facts["seats"] = [[seat.get(key) for key in ("side", "wins", "bot")] for seat in view["seats"]]
        facts["cards"] = cards_in(view)
    if "fairness" in view:
        facts["commitment"] = view["fairness"]["commitment"]
    return facts


def seat_facts(token, view, chat=()):
    if not view.get("code"):
        return {"token": token}
    has_clock = any("clock" in seat or "clock_ends" in seat for seat in view.get("seats", ()))
    timed = has_clock or bool(view.get("tournament"))
    return {"token": token, "view": table_facts(view), "chat": [list(said) for said in chat], "timed": timed}


def _schema_0001(seats):
    scenes = {}
    for seat in seats:
        facts = seat_facts(seat["token"], seat | {"phase": "playing"}, [("Zoé", "à toi")])
        scenes[f"{seat['game']}_second_round"] = {"seats": [facts], "actions": seat["actions"]}
    scenes["a_player_to_delete"] = scenes.pop("classic_second_round")
    return {"scenes": scenes, "records": {}, "tournaments": {}}


def _house_0001(house):
    """Each of its scenes begins with the players' hellos, and what the release answered."""
    scenes = {}
    for name, scene in house["scenes"].items():
        seats = []
        for token, step in zip(scene["tokens"], scene["steps"], strict=False):
            _, *chat, view = step["got"][step["who"]]
            seats.append(seat_facts(token, view, [(said["from"], said["text"]) for said in chat]))
        scenes[name] = {"seats": seats}
    scenes["a_ban"]["token"] = house["scenes"]["a_ban"]["steps"][0]["send"]["token"]
    scenes["a_saved_deck"]["deck"] = cards_in(house["scenes"]["a_saved_deck"]["steps"][1]["got"]["Ada"][0])
    scenes["a_history"] = scenes.pop("a_history_with_every_ending")
    scenes["a_quick_match"] = scenes.pop("a_rated_game_a_spectator_a_seeker_and_the_list_of_games")
    scenes["a_bot_to_move"] = {"seats": [{"token": house["waiting_for_a_bot"]["token"]}]}
    scenes["a_bot_to_move"]["before"] = house["waiting_for_a_bot"]["view"]
    return {"scenes": scenes, "records": house["records"], "tournaments": {}}


def _hall_0002(hall):
    scenes = {
        f"table_{number}": {"seats": [seat_facts(*seat) for seat in seats]}
        for number, seats in enumerate(hall["tables"], 1)
    }
    (winner, _), (cy, _) = hall["answers"]
    tournament = hall["tournament"]
    scenes["a_rival"], scenes["a_preference"] = ({"seats": [{"token": token}]} for token in (winner, cy))
    scenes["a_first_round"] = {"seats": [{"token": token} for token in tournament["tokens"][:2]]}
    scenes["a_first_round"]["code"] = tournament["answer"]["rounds"][0][0]["table"]
    records = {path.replace("/games", ""): record for path, record in hall["records"].items()}
    return {"scenes": scenes, "records": records, "tournaments": {tournament["code"]: tournament["answer"]}}


_EARLIER_SHAPES = {"schema-0001": _schema_0001, "house-0001": _house_0001, "hall-0002": _hall_0002}


@cache
def facts_of(name):
    recorded = json.loads((HERE / f"{name}.json").read_text("utf-8"))
    return _EARLIER_SHAPES[name](recorded) if name in _EARLIER_SHAPES else recorded

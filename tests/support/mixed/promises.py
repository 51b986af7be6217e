"""What must hold however features are mixed. Each function yields the ways in which it does not."""

import re
from collections import Counter

from duelhall_server.kit.rulings import Ending
from tests.support.mixed.facts import (
    deadline,
    held,
    is_duo,
    is_to_move,
    offers_at,
    people_at,
    seeks_at,
    standing_seeks_at,
)

MOST_TABLES, MOST_STANDING_SEEKS, MOST_ORGANISED, MOST_RATED_A_WEEK = 50, 5, 5, 4
CALLS_IN_A_FRAME = 3


def nothing_is_lost(before, after, everyone, actor, asked):
    for player in everyone:
        kept = after.seats_of(player)
        for code in before.seats_of(player).keys() - kept.keys():
            was, now = before.tables[code], after.tables[code]
            is_given_up = code in asked.gives_up and (player == actor or was.stage == "waiting")
            is_played_out = now.spec.binding and now.stage in ("over", "closed")
            new_tables = (after.tables[new] for new in kept.keys() - before.seats_of(player).keys())
            is_found = any(
                new.full and (new.spec.game, new.spec.clock) in seeks_at(was) for new in new_tables
            )
            if not (is_given_up or is_played_out or (is_found and player != actor)):
                yield f"player {player} has lost their {'seek' if seeks_at(was) else 'seat'} at {code}"
    for code, was in before.tables.items():
        now = after.tables[code]
        if now is not was and code not in asked.acts_at:
            if was.stage == "playing" and (
                now.round.result or now.round.moves[: len(was.round.moves)] != was.round.moves
            ):
                yield f"the game at {code} has changed unasked"
            if offers_at(was) - offers_at(now) and now.stage == was.stage:
                yield f"an offer at {code} is lost"
    for code, row in before.challenges.items():
        pair = {row["challenger"], row["challenged"]}
        if code not in after.challenges and not pair <= {actor, *asked.ends_challenges_with}:
            yield f"the challenge {code} is lost"


def nobody_is_pulled_away(before, after, bystanders):
    for player in bystanders:
        was, now = before.table_before(player), after.table_before(player)
        is_busy = was and was.stage in ("playing", "over") and not was.spec.binding
        if is_busy and (now is None or now.code != was.code):
            yield f"player {player} was taken away from {was.code}"


def no_limit_is_passed(facts, everyone):
    for player in everyone:
        own = [facts.tables[code] for code in facts.seats_of(player)]
        unfinished = (one for one in facts.tournaments.values() if one.get("stage") != "over")
        for what, count, most in (
            ("tables", len(own), MOST_TABLES),
            ("standing seeks", sum(bool(standing_seeks_at(table)) for table in own), MOST_STANDING_SEEKS),
            ("tournaments", sum(one["organiser"] == player for one in unfinished), MOST_ORGANISED),
        ):
            if count > most:
                yield f"player {player} has {count} {what}"
        if len(there := [one.code for one in own if not one.seats[held(one, player)].away]) > 1:
            yield f"player {player} counts as present at {there}"
        if own and player in facts.banned:
            yield f"player {player} is banned, and sits at {own[0].code}"


def calls_are_shown(facts, player):
    """Unasked, by the last frame that they were sent."""
    view, due, table = player.view, facts.calls_of(player.number), facts.table_before(player.number)
    if table and (own := due.pop(table.code, None)) and view["type"] == "view":
        side = table.side_of(held(table, player.number))
        clocks = [seat.get("clock_ends") for seat in view["seats"] if seat["side"] == side]
        if own not in (view.get("deadline"), *clocks):
            yield f"player {player.number} sees no countdown at {table.code}"
    shown = {call["id"]: call.get("deadline") for call in player.calls}
    counts = view.get("call_count", 0), len(shown)
    if counts != (len(due), min(len(due), CALLS_IN_A_FRAME)) or shown.items() - due.items():
        yield f"player {player.number} is shown {counts[0]} calls, first {shown}, and has {due}"
    if view.get("address") == "/agenda":
        listed = {
            re.search(r"\w{8}$", row["buttons"][0]["id"])[0]: row.get("deadline") for row in player.rows()
        }
        is_whole = not any(label.startswith("More") for label in player.labels)
        if any(listed.get(code, -1 if is_whole else when) != when for code, when in due.items()):
            yield f"the agenda of player {player.number} lists {listed}, and they have {due}"


def status_is_whole(facts, player, status):
    """As `duel status` reads it, which needs no connection."""
    due = facts.calls_of(player)
    listed = {table["code"] for table in status.get("tables", ())}
    challenges = due.keys() & facts.challenges.keys()
    if listed != due.keys() - challenges or len(status.get("challengers", ())) != len(challenges):
        yield f"the status of player {player} is {status}, and they have {due}"


def games_count_once(facts, finished):
    """`finished` holds each game's table as the game left it, by its code and number."""
    due = {name: Counter() for name in facts.counts}
    rated = Counter()
    for key, table in finished.items():
        current, people = table.round, people_at(table)
        if current.result.ending is Ending.ABORTED:
            continue
        winner = current.result.winner and table.seat_of(current.result.winner)
        due["games"][*key, winner] += 1
        for seat in (0, 1):
            outcome = "draws" if winner is None else "wins" if winner == seat else "losses"
            if is_duo(table):
                due["opponents"][people[seat], people[1 - seat], outcome] += 1
            elif table.bot and people[seat] and current.is_honest and not table.spec.exercise:
                due["tallies"][people[seat], outcome] += 1
        if table.spec.rated and current.was_contested:
            rated[frozenset(people), table.spec.game] += 1
    for (pair, game), count in rated.items():
        due["ratings"].update({(player, game): min(count, MOST_RATED_A_WEEK) for player in pair})
    for name, counted in _as_counted(facts.counts).items():
        if counted != due[name]:
            yield f"{name} lacks {dict(due[name] - counted)}, and has too many of {dict(counted - due[name])}"
    for code, tournament in facts.tournaments.items():
        boards = (board for boards in tournament.get("rounds", ()) for board in boards)
        for table, result in ((*board[2:], None, None)[:2] for board in boards):
            if (game := finished.get((table, 1))) and tournament["stage"] == "running":
                if result != (game.round.result.winner or "draw").lower():
                    yield f"tournament {code} has {result} for the game at {table}"
            elif result and table and facts.tables[table].stage in ("waiting", "playing"):
                yield f"tournament {code} has a result for {table}, which is {facts.tables[table].stage}"


def _as_counted(rows):
    counted = {"games": Counter(map(tuple, rows["games"])), "opponents": Counter(), "tallies": Counter()}
    for name in ("opponents", "tallies"):
        for row in rows[name]:
            counted[name].update({(*row[:-3], how): row[how] for how in ("wins", "draws", "losses")})
    return counted | {"ratings": Counter({(player, game): games for player, game, games in rows["ratings"]})}


def hard_cases(before, after, player):
    """Where features meet. A run that has reached none of one kind has shown nothing about it."""
    here, seats = before.table_before(player), after.seats_of(player)
    for code, seat in seats.items():
        table = after.tables[code]
        if here and table.seats[seat].called and code not in before.tables:
            if table.spec.binding and here.stage == "playing" and deadline(table, seat):
                yield "a round begins for somebody who plays elsewhere"
            if code in before.challenges and here.stage == "over" and is_duo(here):
                yield "a challenge from an end menu is accepted"
        offered = any(what != "rematch" and by != seat for what, by in offers_at(table))
        if offered and table.seats[seat].away and not deadline(table, seat) and not is_to_move(table, seat):
            yield "only an offer waits for somebody who is away"
    own = [after.tables[code] for code in seats]
    if sum(bool(seeks_at(table)) for table in own) > 1:
        yield "somebody seeks at two tables"
    if len(own) == MOST_TABLES and any(one.spec.binding and one.code not in before.tables for one in own):
        yield "a round takes somebody's last free seat"

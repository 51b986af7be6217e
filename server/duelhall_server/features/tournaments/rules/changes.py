"""What people do to a tournament. Each is pure: it gives the next tournament, or raises a Refusal."""

import math
from typing import Any

from msgspec.structs import replace

from duelhall_server.features.tournaments.rules.progress import finish, set_out, tell
from duelhall_server.features.tournaments.rules.state import Entrant, Result, Terms, Tournament
from duelhall_shared.errors import Code, Refusal
from duelhall_shared.text import counted

MOST_ENTRANTS = {"swiss": 256, "round_robin": 64}
MOST_BARRED = 256
OPEN_SECONDS = 30 * 86_400  # after which one that was never started expires


def _refuse(reason: str) -> Refusal:
    return Refusal(Code.NOT_ALLOWED, reason)


def opened(code: str, organiser: int, terms: Terms, now: float) -> Tournament:
    return Tournament(code, organiser, terms, next_at=now + OPEN_SECONDS, tie_breaks=2)


def check_organiser(tournament: Tournament, player: int, to: str) -> None:
    if player != tournament.organiser:
        raise _refuse(f"Only the organiser can {to}.")


def _check_not_over(tournament: Tournament) -> None:
    if tournament.stage == "over":
        raise _refuse("The tournament is over.")


def _check_open(tournament: Tournament) -> None:
    _check_not_over(tournament)
    if tournament.stage != "open":
        raise _refuse("The tournament has started already.")


def why_closed_to(tournament: Tournament, player: int) -> str | None:
    """For somebody who is not in it now."""
    terms, is_new = tournament.terms, tournament.entrant(player) is None
    if tournament.stage == "over":
        return "The tournament is over."
    if player in tournament.barred:
        return "The organiser has removed you from this tournament."
    if tournament.stage == "running" and len(tournament.rounds) >= terms.rounds:
        return "The last round has begun, so it is too late to enter."
    if is_new and tournament.stage == "running" and terms.system == "round_robin":
        return "A round robin takes no entries once it has started."
    if is_new and len(tournament.entrants) >= MOST_ENTRANTS[terms.system]:
        return f"The tournament is full: the limit is {MOST_ENTRANTS[terms.system]} entrants."
    return None


def enter(tournament: Tournament, player: int) -> Tournament:
    if tournament.is_in(player):
        return tournament
    if reason := why_closed_to(tournament, player):
        raise _refuse(reason)
    if tournament.entrant(player):
        return set_out(tournament, {player}, None)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(player)))


def withdraw(tournament: Tournament, player: int) -> Tournament:
    _check_not_over(tournament)
    if not tournament.is_in(player):
        raise _refuse("You are not in this tournament.")
    return set_out(tournament, {player}, "withdrew")


def remove(tournament: Tournament, by: int, player: int, now: float) -> Tournament:
    check_organiser(tournament, by, "remove an entrant")
    _check_not_over(tournament)
    if player == by:
        return withdraw(tournament, by)
    if tournament.entrant(player) is None or player in tournament.barred:
        raise _refuse("That player is not in this tournament.")
    removed = replace(
        set_out(tournament, {player}, "removed"), barred=(*tournament.barred, player)[-MOST_BARRED:]
    )
    return tell(removed, now, "The organiser has removed you from the tournament.", (player,))


def readmit(tournament: Tournament, by: int, player: int) -> Tournament:
    """Lets somebody who was removed enter again."""
    check_organiser(tournament, by, "readmit a player")
    if player not in tournament.barred:
        raise _refuse("That player has not been removed.")
    allowed = replace(tournament, barred=tuple(other for other in tournament.barred if other != player))
    return set_out(allowed, {player}, "withdrew")


def change_terms(tournament: Tournament, by: int, **changes: Any) -> Tournament:
    check_organiser(tournament, by, "change the tournament")
    _check_open(tournament)
    if "rounds" in changes and tournament.terms.system == "round_robin":
        raise _refuse("A round robin has as many rounds as it takes for everyone to meet.")
    return replace(tournament, terms=replace(tournament.terms, **changes))


def start(tournament: Tournament, by: int, now: float) -> Tournament:
    if not tournament.may_start_or_end(by):
        raise _refuse("Only the organiser can start the tournament.")
    _check_open(tournament)
    terms, count = tournament.terms, len(tournament.entrants)
    if count < 2:
        raise _refuse(f"A tournament needs at least 2 entrants, and this one has {count}.")
    most = count - 1 + count % 2
    rounds = most if terms.system == "round_robin" else terms.rounds or math.ceil(math.log2(count))
    if tournament.is_orphan:  # nobody is left who could lower it
        rounds = min(rounds, most)
    if rounds > most:
        raise _refuse(
            f"{count} entrants allow at most {counted(most, 'round')}, not {rounds}: nobody meets twice."
            f" Wait for more, or lower it with /rounds {most}."
        )
    return replace(tournament, stage="running", terms=replace(terms, rounds=rounds), next_at=now)


def end(tournament: Tournament, by: int, now: float) -> Tournament:
    """Games under way are played out, and count."""
    if not tournament.may_start_or_end(by):
        raise _refuse("Only the organiser can end the tournament.")
    _check_not_over(tournament)
    if not tournament.unfinished:
        return finish(tournament, now, "ended")
    if len(tournament.rounds) == tournament.terms.rounds:
        return tournament
    terms = replace(tournament.terms, rounds=len(tournament.rounds))
    return tell(
        replace(tournament, terms=terms, is_cut_short=True), now, "This round has been made the last."
    )


def correct(
    tournament: Tournament, by: int, round: int, board: int, result: Result, now: float
) -> Tournament:
    """Rounds and boards count from 1. Pairings that have been made since stand."""
    check_organiser(tournament, by, "correct a result")
    if not 1 <= round <= len(tournament.rounds):
        raise _refuse(f"There is no round {round}: {counted(len(tournament.rounds), 'round')} so far.")
    rounds, boards = list(tournament.rounds), list(tournament.rounds[round - 1])
    if not 1 <= board <= len(boards):
        raise _refuse(f"There is no board {board}: round {round} has {counted(len(boards), 'board')}.")
    old = boards[board - 1]
    if old.o is None:
        raise _refuse("That is a bye, which has no result to correct.")
    if old.result is None:
        raise _refuse("That game is still being played. Its result can be corrected once it has one.")
    if old.result == result:
        return tournament
    boards[board - 1] = replace(old, result=result, unplayed=False, corrected=True)
    rounds[round - 1] = tuple(boards)
    text = f"The organiser has corrected the result of your game in round {round}."
    return tell(replace(tournament, rounds=tuple(rounds)), now, text, (old.x, old.o))


def announce(tournament: Tournament, by: int, text: str, now: float) -> Tournament:
    check_organiser(tournament, by, "make an announcement")
    return tell(tournament, now, text, is_announcement=True)


def take_over(tournament: Tournament, player: int, now: float) -> Tournament:
    """For the server's host. What the organiser has announced goes with them."""
    if player == tournament.organiser:
        return tournament
    told = (*tournament.active, tournament.organiser)
    taken = replace(_without_announcements(tournament), organiser=player, is_orphan=False)
    return tell(taken, now, "The host has taken over the tournament.", told)


def _without_announcements(tournament: Tournament) -> Tournament:
    blank = (replace(news, text="") if news.is_announcement else news for news in tournament.news)
    return replace(tournament, news=tuple(blank))


def follow_ban(tournament: Tournament, player: int, is_banned: bool) -> Tournament:
    if tournament.stage == "over":
        return tournament
    if player == tournament.organiser:
        tournament = replace(tournament, is_orphan=is_banned)
    return set_out(tournament, {player}, "withdrew") if is_banned and tournament.is_in(player) else tournament


def forget(tournament: Tournament, player: int, now: float) -> Tournament:
    """For a player who is deleted. Their results stay, since their opponents' tie-breaks need them."""
    if player == tournament.organiser:
        tournament = _without_announcements(tournament)
    tournament = replace(tournament, barred=tuple(other for other in tournament.barred if other != player))
    tournament = follow_ban(tournament, player, True)
    if tournament.stage == "open" and player == tournament.organiser and not tournament.entrants:
        return finish(tournament, now, "ended")
    return tournament

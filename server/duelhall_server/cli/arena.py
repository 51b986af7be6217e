"""`duel arena`."""

import os
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from duelhall_server.cli.arguments import read_card_list, read_limited, read_pairs
from duelhall_server.games.registry import find_variant
from duelhall_server.kit.brain import Budget
from duelhall_server.kit.game import Setup
from duelhall_server.kit.options import parse_options
from duelhall_server.kit.parts import check_setup, read_cards
from duelhall_server.tools.arena.archive import saving_records
from duelhall_server.tools.arena.league import fixtures, rank, with_short_names
from duelhall_server.tools.arena.match import play_matches
from duelhall_server.tools.arena.notation import Notation
from duelhall_server.tools.arena.openings import read_openings
from duelhall_server.tools.arena.plan import Plan, read_entrant
from duelhall_server.tools.arena.report import describe, describe_league, with_progress
from duelhall_server.tools.arena.summary import summarise
from duelhall_server.tools.programs.process import stop_like_ctrl_c
from duelhall_shared.errors import Code, Refusal

PLAYER = "A level, sparring, sparring:STRENGTH (1 to 5), program:COMMAND, or in gomoku engine:COMMAND."


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game to play.")],
    a: Annotated[str, typer.Argument(metavar="A", help=PLAYER)],
    b: Annotated[str, typer.Argument(metavar="B", help=PLAYER)],
    more: Annotated[
        list[str] | None,
        typer.Argument(metavar="[C]...", help="More players make a league. NAME=PLAYER names one."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, help="For each pair. Default: 100, 20 in a league, or each opening twice."),
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed plays the same games.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="An option of the game.")
    ] = None,
    openings: Annotated[Path | None, typer.Option(metavar="FILE", help="Openings to start from.")] = None,
    openings_format: Annotated[
        Notation | None,
        typer.Option(
            case_sensitive=False,
            help="What their numbers are: row,column from 1; x,y from the centre; x,y from 0.",
        ),
    ] = None,
    cards: Annotated[Path | None, typer.Option(metavar="FILE", help="A card list, for triad.")] = None,
    seconds: Annotated[float, typer.Option(min=0.001, max=3600, help="Thinking time a move.")] = 1.0,
    real_time: Annotated[
        bool, typer.Option("--real-time", help="Go by the clock, not by the nodes that the time is worth.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one a core.")] = None,
    engine_seconds: Annotated[
        float | None, typer.Option(min=0, max=3600, help="An engine's time a move. Default: --seconds.")
    ] = None,
    engine_grace: Annotated[
        float, typer.Option(min=0, max=3600, help="Seconds past its time after which a silent engine loses.")
    ] = 10.0,
    engine_info: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Sent to engines as INFO KEY VALUE.")
    ] = None,
    program_seconds: Annotated[
        float, typer.Option(min=0.001, max=3600, help="Seconds after which a silent program loses.")
    ] = 10.0,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save each game's record there.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    variant = find_variant(game)
    rules, given = variant.game, read_pairs(settings or (), "--set")
    options = parse_options(rules.options + rules.offline_options, {**variant.options, **given})
    if cards and not read_cards(rules):
        raise Refusal(Code.BAD_OPTION, f"{rules.name} has no card list, so --cards does not apply.")
    card_list = read_cards(rules, read_card_list(cards)[0] if cards else None)
    check_setup(rules, options, card_list)
    setup = Setup(options, rules.version, cards=card_list)
    if openings_format and not openings:
        raise Refusal(Code.BAD_OPTION, "--openings-format needs --openings FILE.")
    starts = (
        read_openings(read_limited(openings), rules, setup, str(openings), openings_format)
        if openings
        else ()
    )
    engine_time = seconds if engine_seconds is None else engine_seconds
    entrants = [read_entrant(text, rules.name, options) for text in (a, b, *(more or ()))]
    plan = Plan(
        game=rules.name,
        setup=setup,
        entrants=(entrants[0], entrants[1]),
        games=games or 2 * len(starts) or (20 if more else 100),
        seed=str(secrets.randbelow(10**6)) if seed is None else seed,
        budget=Budget(seconds, by_nodes=not real_time),
        openings=starts,
        engine_seconds=engine_time,
        engine_patience=engine_time + engine_grace,
        engine_info=tuple(read_pairs(engine_info or (), "--engine-info").items()),
        program_seconds=program_seconds,
    )
    plans = fixtures(plan, with_short_names(entrants)) if more else [plan]
    stop_like_ctrl_c()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    outcomes = play_matches(plans, jobs or cores, keep_records=records is not None)
    if records:
        outcomes = saving_records(outcomes, plans, records)
    outcomes = with_progress(outcomes, plan.games * len(plans), with_score=not more)
    if more:
        league = rank(plans, outcomes)
        typer.echo(msgspec.json.encode(league).decode() if as_json else "\n".join(describe_league(league)))
        return
    summary = summarise(plan, outcomes)
    typer.echo(msgspec.json.encode(summary).decode() if as_json else "\n".join(describe(summary)))

"""A move in each game as the page asks for it, and in the lean form, with players who never pause."""

from contextlib import AsyncExitStack
from statistics import median

from benchmarks.speed.figures import print_figures
from benchmarks.speed.matches import AS_THE_PAGE, duel_matches, in_turns, versions
from duelhall_server.process import run_loop

GAMES = ("classic", "party", "gomoku", "tactics", "triad")
CASES = {f"page: {game}": (200, game, AS_THE_PAGE) for game in GAMES}
CASES |= {f"lean: classic, {count} matches": (count, "classic", ()) for count in (20, 100, 200)}


async def measure(bench, case):
    async with AsyncExitStack() as stack:
        seated = {
            name: await stack.enter_async_context(duel_matches(bench, *case, command))
            for name, command in versions(bench).items()
        }
        figures = await in_turns(bench, seated)
    return figures, " | ".join(f"{median(matches.sizes):.0f}" for matches in seated.values())


def run(bench):
    found = {name: run_loop(measure(bench, case)) for name, case in CASES.items() if bench.wants(name)}
    print_figures({name: figures for name, (figures, _) in found.items()})
    for name, (_, sizes) in found.items():
        print(f"{name}: bytes to a viewer, besides legal: {sizes}")

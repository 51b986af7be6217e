"""`duel bench`."""

from typing import Annotated

import msgspec
from typer import Option

from duelhall_client.servers import Address, normal_url
from duelhall_server.process import allow_many_sockets, run_loop
from duelhall_server.tools.bench.load import Load, Report


def bench(
    server: Annotated[str, Option(help="A server of your own, run with --no-rate-limits.")],
    matches: Annotated[int, Option(min=1, help="Played at once, on two sockets each.")] = 20,
    seconds: Annotated[float, Option(min=0.1)] = 10,
    rate: Annotated[float | None, Option(min=0.1, help="Moves a second in all. Default: no pause.")] = None,
    password: str | None = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    async def measure() -> Report:
        load = Load(Address(normal_url(server)).socket_url, password)
        try:
            await load.seat(matches)
            return await load.play(seconds, rate)
        finally:
            await load.leave()

    allow_many_sockets()
    report = run_loop(measure())
    if as_json:
        print(msgspec.json.encode(report).decode())
        return
    errors = ", ".join(f"{count} {code}" for code, count in report.errors.items()) or "0"
    print(f"{report.matches} matches, {report.seconds} s, {report.moves_per_second} moves/s")
    print(f"To the opponent's screen: p50 {report.p50_ms} ms, p99 {report.p99_ms} ms")
    print(f"Errors: {errors}. This generator used {report.generator_cpu_seconds} s of CPU.")
    if "RateLimited" in report.errors:
        print("The server's limits held the load back: run it with --no-rate-limits, or give a --rate.")

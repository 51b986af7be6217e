"""Times every feature through every interface: python -m benchmarks.speed [SECTION …]    (Linux)

Each file in sections/ is a section: its docstring's first line, and a function `run(bench)`.
"""

import argparse
import pkgutil
import subprocess
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.speed.aged import AGES
from benchmarks.speed.bench import DUEL, Bench
from duelhall_server.process import allow_many_sockets

SECTIONS = [found.name for found in pkgutil.iter_modules([str(Path(__file__).with_name("sections"))])]


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__.partition(":")[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"all, or some of {SECTIONS}")
    parser.add_argument("--ages", default="new,old", help=f"of the server: some of {','.join(AGES)}")
    parser.add_argument("--turns", type=int, default=5, help="more of them give steadier figures")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the cases whose names match")
    parser.add_argument("--beside", metavar="PATH_OF_DUEL", help="another version, to take turns with")
    given = parser.parse_args()
    ages = given.ages.split(",")
    if unknown := {*given.sections} - {*SECTIONS} or {*ages} - {*AGES}:
        parser.error(f"there is no section or age {unknown.pop()}")
    allow_many_sockets()
    subprocess.run([*DUEL, "warm"], check=True, stdout=subprocess.DEVNULL)
    for name in given.sections or SECTIONS:
        section = import_module(f"benchmarks.speed.sections.{name}")
        print(f"\n## {name}: {section.__doc__.splitlines()[0]}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            section.run(Bench(Path(folder), ages, given.turns, given.only, given.beside))


if __name__ == "__main__":
    main()

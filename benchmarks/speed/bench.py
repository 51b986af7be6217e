"""What a section is handed: the command line's choices, a scratch folder, and servers of any age."""

import re
import shutil
import sysconfig
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.aged import aged_database
from tests.support.player import OPEN
from tests.support.server import Server

DUEL = (str(Path(sysconfig.get_path("scripts"), "duel")),)


def hang_up():
    """For every player that this process has connected."""
    while OPEN:
        OPEN.pop().close()


@dataclass
class Bench:
    folder: Path
    ages: list[str]
    turns: int = 5
    only: str = ""
    beside: str | None = None  # the `duel` of another version, for sections that compare

    def wants(self, case):
        return re.search(self.only, case) is not None

    def home(self, age=None):
        """A new folder. With an age, it holds such a database, as duel.db."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if age:
            shutil.copyfile(aged_database(age), folder / "duel.db")
        return folder

    def server(self, age, *flags, **more):
        """For `with`. It is started as a host starts it, and not forked as in the tests."""
        return Server(self.home(age), *flags, command=DUEL, **more)

    @contextmanager
    def servers(self, *flags):
        """One of each age, by age, to take turns."""
        with ExitStack() as stack:
            yield {age: stack.enter_context(self.server(age, *flags)) for age in self.ages}
            hang_up()

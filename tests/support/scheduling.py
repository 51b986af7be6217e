"""Which tests share a process of pytest, and which go first."""

from xdist.scheduler import LoadFileScheduling

# Each has dear things to set up once: a browser, installed plug-ins.
TOGETHER = ("tests/client/web/", "tests/examples/")
# These wait the longest. The many short tests come last, and keep every core busy to the end.
FIRST = (*TOGETHER, "tests/e2e/", "tests/server/net/", "tests/server/cli/", "tests/released/")
FIRST += ("tests/server/test_", "tests/server/features/", "tests/server/hall/", "tests/client/")


def turn(item):
    return next((place for place, start in enumerate(FIRST) if item.nodeid.startswith(start)), len(FIRST))


class ByFileOrFolder(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return next(filter(nodeid.startswith, TOGETHER), None) or super()._split_scope(nodeid)

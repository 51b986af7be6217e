import gc
import os
import shutil
import signal

import pytest

from tests.support import player, scheduling, services, terminal
from tests.support.local_server import LocalServer
from tests.support.server import Server

# A background job ignores SIGINT, and so would the terminals that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Scratch databases in memory wait for no disk. A container's /dev/shm is small, and may run no program.
if (
    os.access("/dev/shm", os.W_OK)
    and shutil.disk_usage("/dev/shm").free > 2 << 30
    and not os.statvfs("/dev/shm").f_flag & os.ST_NOEXEC
):
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What collecting imports is no garbage, so the collector need never look through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    items.sort(key=scheduling.turn)


def pytest_xdist_make_scheduler(config, log):
    return scheduling.ByFileOrFolder(config, log)


@pytest.fixture(autouse=True)
def _tidy_up():
    yield
    while player.OPEN:
        player.OPEN.pop().close()
    while terminal.RUNNING:
        terminal.RUNNING.pop().end()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor count what it holds."""
    with LocalServer(tmp_path_factory.mktemp("server"), workers=2) as running:
        yield running


@pytest.fixture
def local_server(tmp_path):
    """A test's own, in its process."""
    with LocalServer(tmp_path / "server") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """A test's own, as a process that can be killed."""
    with Server(tmp_path / "server") as running:
        yield running


def _service(variable):
    return os.environ.get(variable) or pytest.skip("needs PostgreSQL and Valkey: run make test-all")


@pytest.fixture(scope="session")
def postgres_server():
    return _service(services.POSTGRES_VARIABLE)


@pytest.fixture
def postgres_url(postgres_server):
    return services.new_database(postgres_server)


@pytest.fixture(scope="session")
def bus_url():
    return _service(services.BUS_VARIABLE)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there only the lack of outside data may skip a test."""
    report = yield
    if report.skipped and os.environ.get("CI") and "needs " in str(report.longrepr):
        report.outcome = "failed"
    return report

import pytest

from duelhall_server.net import wire


@pytest.fixture(autouse=True)
def _linger_briefly(monkeypatch):
    """A client that the server has thrown out waits for it to hang up."""
    monkeypatch.setattr(wire, "_LINGER_SECONDS", 0.2)

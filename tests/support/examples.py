"""The examples' games, from their source, for tests that need no server."""

import sys
from importlib import import_module

from tests.support.server import ROOT


def example(name):
    sys.path.append(str(ROOT / "examples" / name))
    return import_module(f"duel_{name.replace('-', '_')}.game")

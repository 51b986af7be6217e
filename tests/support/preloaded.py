"""What every forked process starts with."""

import gc
from importlib import import_module

MODULES = (
    "duelhall_client.plain.client",
    "duelhall_server.app",
    "duelhall_server.cli.embedded",
    "duelhall_server.cli.hosting",
    "duelhall_server.cli.launch",
    "duelhall_server.cli.main",
    "duelhall_server.cli.play",
    "duelhall_server.cli.serve",
    "duelhall_server.net.site",
    "duelhall_server.store.sqlite",
    "sqlalchemy.dialects.sqlite",
    "tests.support.forking",
    "uvloop",
)

gc.disable()
for module in MODULES:
    import_module(module)
gc.freeze()  # or each fork's collections would copy all its memory
gc.enable()

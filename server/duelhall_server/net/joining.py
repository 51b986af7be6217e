"""Joining the browser client's ES modules into one script, so that a first visit makes few requests.

A quick tunnel takes 200 requests at once. Each module keeps a scope of its own, and runs after those that
it imports. They may use `import { a, b as c } from`, and `export` before a function, a class or a const.
"""

import json
import posixpath
import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
# Chromium then compiles each function while the script arrives, and not under the first touch that needs it,
# which on opening a board took 3 ms of 23.
_COMPILE_AT_ONCE = "//# allFunctionsCalledOnLoad"


def joined_modules(folder: Path, entry: str) -> str:
    """To be served from the address of `folder`."""
    scopes: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise ValueError(f"modules import each other: {' → '.join((*importers, name))}")
        if name in scopes:
            return

        def take(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            add(other, (*importers, name))
            return f"const {{{found[1].replace(' as ', ': ')}}} = $modules[{json.dumps(other)}];"

        scopes[name] = _scope(name, _IMPORT.sub(take, (folder / name).read_text("utf-8")))

    add(entry, ())
    return "\n".join([_COMPILE_AT_ONCE, "const $modules = {};", *scopes.values()])


def _scope(name: str, source: str) -> str:
    exported, source = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
    if other := _OTHER_FORM.search(source):
        raise ValueError(f"{name} cannot be joined to the other modules, because of: {other[0]}")
    key = json.dumps(name)
    source = source.replace("import.meta.url", f"new URL({key}, import.meta.url).href")
    return f"{{\n{source}\n$modules[{key}] = {{ {exported} }};\n}}"

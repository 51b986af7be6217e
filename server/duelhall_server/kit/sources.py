"""A game's files as they were at one moment. Every process then runs the same version, whatever is saved."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType

from msgspec import Struct

_SCRAPS = ("~", ".swp", ".swx", ".tmp", ".pyc", "#")  # that editors and Python leave


def files_of(package: str) -> dict[Path, tuple[int, int]]:
    """Each with its time and its size. A game in a single module has the pictures beside it."""
    spec, found = find_spec(package), {}
    if spec is None:
        return {}
    paths = [path for folder in spec.submodule_search_locations or () for path in _walk(Path(folder))]
    if spec.submodule_search_locations is None and spec.origin:
        paths = [Path(spec.origin), *Path(spec.origin).parent.glob("*.svg")]
    for path in paths:
        with suppress(OSError):  # an editor is replacing it
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found


def _walk(folder: Path) -> Iterator[Path]:
    with suppress(OSError):
        for path in folder.iterdir():
            if not (path.name.startswith((".", "__pycache__")) or path.name.endswith(_SCRAPS)):
                yield from _walk(path) if path.is_dir() and not path.is_symlink() else (path,)


class _Loader(SourceFileLoader):
    """Past the .pyc too, which misses a change of one character within a second."""

    def __init__(self, name: str, path: str, source: bytes) -> None:
        super().__init__(name, path)
        self._source = source

    def get_code(self, name: str) -> CodeType:
        return compile(self._source, self.path, "exec", dont_inherit=True)


class Sources(Struct, frozen=True):
    """It is a finder for `sys.meta_path`."""

    package: str
    code: dict[str, bytes]  # by path

    @classmethod
    def read(cls, package: str) -> "Sources":
        return cls(
            package, {str(path): path.read_bytes() for path in files_of(package) if path.suffix == ".py"}
        )

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not self._holds(name):
            return None
        others = (finder for finder in sys.meta_path if not isinstance(finder, Sources))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and spec.origin in self.code:
            spec.loader = _Loader(name, spec.origin, self.code[spec.origin])
        return spec

    def _holds(self, module: str) -> bool:
        return f"{module}.".startswith(f"{self.package}.")

    @contextmanager
    def in_place_of_the_last(self) -> Iterator[None]:
        """From now on its modules are imported afresh. After an exception, the last ones are back."""
        finders = sys.meta_path[:]
        modules = {name: sys.modules.pop(name) for name in list(sys.modules) if self._holds(name)}
        sys.meta_path[:] = [self, *(finder for finder in finders if not isinstance(finder, Sources))]
        invalidate_caches()
        try:
            yield
        except BaseException:
            for name in filter(self._holds, list(sys.modules)):
                del sys.modules[name]
            sys.modules.update(modules)
            sys.meta_path[:] = finders
            raise

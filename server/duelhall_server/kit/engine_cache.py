"""Where compiled engines are kept, and which processor they fit. It is known without importing numba.

numba checks only a function's own file for changes, not the files of the functions that it calls. So the
cache's folder is named after a digest of all modules beside that file.
"""

import hashlib
import os
import platform
import shutil
import sys
from itertools import takewhile
from pathlib import Path

from duelhall_shared.home import cache_home

_TARGET_VARIABLES = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")
_CPU_INFO = Path("/proc/cpuinfo")
_CPU_FIELDS = ("vendor_id", "cpu family", "model", "flags", "CPU implementer", "CPU part", "Features")
_FOLDERS: dict[Path, Path] = {}  # by package


def cache_folder(package: Path) -> Path:
    if package not in _FOLDERS:
        sources = b"".join(module.read_bytes() for module in sorted(package.glob("*.py")))
        if os.access(package, os.W_OK):
            parent = package / "__pycache__" / "engine"
        else:
            parent = cache_home() / "engines" / f"{package.parent.name}-{package.name}"
        _FOLDERS[package] = parent / hashlib.sha256(sources).hexdigest()[:16]
        for outdated in parent.glob("*"):
            if outdated != _FOLDERS[package]:
                shutil.rmtree(outdated, ignore_errors=True)
    return _FOLDERS[package]


def cached_files(game_package: Path) -> list[Path]:
    """Of those of its packages that this process has loaded."""
    folders = (folder for package, folder in _FOLDERS.items() if package.is_relative_to(game_package))
    return [file for folder in folders for file in folder.rglob("*.nb[ic]")]


def processor() -> list[str]:
    """It differs wherever numba would compile anew."""
    names = [platform.machine(), *(os.environ.get(name, "") for name in _TARGET_VARIABLES)]
    if sys.platform != "linux" or not os.access(_CPU_INFO, os.R_OK):
        return [*names, platform.processor()]
    with _CPU_INFO.open() as lines:
        first_core = takewhile(str.strip, lines)
        return names + [line for line in first_core if line.partition(":")[0].strip() in _CPU_FIELDS]

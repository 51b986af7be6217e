"""An engine counts as compiled only while numba could load it."""

import shutil

import pytest

from duelhall_server.bots import compiler
from duelhall_server.kit import engine_cache

CORE = "processor\t: 0\nmodel\t\t: 85\ncpu MHz\t\t: 2500.0\nflags\t\t: sse2 avx2\n\nprocessor\t: 1\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Stands for triad's, with an engine that is compiled and has its stamp."""
    engine = tmp_path / "triad" / "engine"
    engine.mkdir(parents=True)
    (tmp_path / "cpuinfo").write_text(CORE)

    class Brain:
        def warm(self):
            (folder := engine_cache.cache_folder(engine)).mkdir(parents=True, exist_ok=True)
            (folder / "search.nbi").touch()
            (folder / "search.1.nbc").touch()

    monkeypatch.setattr(engine_cache, "_CPU_INFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(compiler, "_package", lambda game: engine.parent)
    monkeypatch.setattr(compiler, "load_brain", lambda game: Brain())
    assert compiler._needs_compiling("triad")
    compiler.compile_engine("triad")
    assert not compiler._needs_compiling("triad")
    return engine.parent


@pytest.mark.skipif(not engine_cache._CPU_INFO.exists(), reason="Linux")
@pytest.mark.parametrize(
    ("old", "new", "fits"), [("85", "86", False), (" avx2", "", False), ("25", "12", True)]
)
def test_another_processor_compiles_anew_and_another_clock_speed_does_not(package, old, new, fits):
    (package.parent / "cpuinfo").write_text(CORE.replace(old, new))
    assert compiler._needs_compiling("triad") != fits


def test_so_does_another_target_for_numba(package, monkeypatch):
    monkeypatch.setenv("NUMBA_CPU_NAME", "another")
    assert compiler._needs_compiling("triad")


@pytest.mark.parametrize("lost", ["*.nbi", "*.nbc"])
def test_a_cache_that_has_lost_a_file_is_filled_again(package, lost):
    next(package.rglob(lost)).unlink()
    assert compiler._needs_compiling("triad")
    compiler.compile_engine("triad")
    assert not compiler._needs_compiling("triad")


def test_a_copy_compiles_anew_since_numba_looks_for_its_files_by_their_place(package, monkeypatch):
    copy = shutil.copytree(package, package.with_name("copy"))
    monkeypatch.setattr(compiler, "_package", lambda game: copy)
    assert compiler._needs_compiling("triad")

"""Compiles the library, the firmware and the simulators, cached by content."""

import fcntl
import hashlib
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from mitecc.errors import CheckError, UsageError
from mitecc.paths import FIRMWARE, LIBRARY, SIMULATORS, cache_folder
from mitecc.targets import HOST, Simulator, Toolchain

SECTION_FLAGS = ("-ffunction-sections", "-fdata-sections")


def require(program: str, packages: str) -> str:
    """The path of a program that must be installed."""
    path = shutil.which(program)
    if path is None:
        raise UsageError(f"{program} is missing; install it (Debian: apt install {packages})")
    return path


def run_tool(command: Sequence[str | Path], packages: str, folder: Path | None = None) -> str:
    """Runs a build tool and gives its output. A failure is reported by its first error."""
    program = require(str(command[0]), packages)
    done = subprocess.run([program, *command[1:]], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
        causes = ("error", "Error", "undefined", "overflow", "not fit")
        cause = next((line for line in lines if any(word in line for word in causes)), lines[0])
        if "No such file" in cause or "cannot find -l" in done.stderr:
            raise UsageError(f"{cause.strip()} (Debian: apt install {packages})")
        raise CheckError(f"{command[0]} failed: {cause.strip()}")
    return done.stdout


@cache
def fingerprint(path: Path) -> str:
    """A digest of a file, or of all the files in a folder."""
    digest = hashlib.sha256()
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file():
            digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


@cache
def tool_version(program: str, packages: str) -> str:
    return run_tool([program, "--version"], packages).splitlines()[0]


def cached_folder(kind: str, inputs: Iterable[object]) -> Path:
    """Where `cached` keeps its work. It exists only once that is whole."""
    key = hashlib.sha256(repr(list(inputs)).encode()).hexdigest()[:20]
    return cache_folder() / f"{kind}-{key}"


def cached(kind: str, inputs: Iterable[object], make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills once for these inputs, however many processes ask at a time."""
    folder = cached_folder(kind, inputs)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not folder.exists():
                unfinished = folder.with_suffix(".part")
                shutil.rmtree(unfinished, ignore_errors=True)
                unfinished.mkdir()
                make(unfinished)
                unfinished.rename(folder)
    return folder


def source_file(name: str, text: str) -> Path:
    """A generated source, alone in a folder of the cache."""
    return cached("source", [name, text], lambda to: (to / name).write_text(text)) / name


def library_sources() -> list[Path]:
    return sorted(path for path in LIBRARY.rglob("*") if path.suffix in (".c", ".S"))


def compile_sources(
    toolchain: Toolchain, sources: Sequence[Path], flags: Sequence[str]
) -> list[Path]:
    """Object files for sources with distinct base names, which may include their neighbours."""
    command = [*toolchain.compiler, toolchain.optimisation, *SECTION_FLAGS, *flags]
    command += [f"-I{LIBRARY}", f"-I{FIRMWARE}", "-c", *map(str, sources)]
    folders = sorted({LIBRARY, FIRMWARE, *(source.parent for source in sources)})
    inputs = [command, tool_version(command[0], toolchain.packages), *map(fingerprint, folders)]
    folder = cached("objects", inputs, lambda to: run_tool(command, toolchain.packages, to))
    return [folder / f"{source.stem}.o" for source in sources]


def link(toolchain: Toolchain, objects: Sequence[Path], flags: Sequence[str] = ()) -> Path:
    command = [*toolchain.linker, *map(str, objects), *flags, "-o", "program.elf"]
    folder = cached("program", command, lambda to: run_tool(command, toolchain.packages, to))
    return folder / "program.elf"


def harness_objects(toolchain: Toolchain, flags: Sequence[str] = ()) -> list[Path]:
    """The request loop and the board: all of a program but what serves the requests."""
    sources = [FIRMWARE / name for name in ("main.c", *toolchain.board)]
    return compile_sources(toolchain, sources, flags)


def simulator_library(simulator: Simulator) -> Path:
    sources = [str(SIMULATORS / name) for name in ("runner.c", *simulator.sources)]
    command = [*HOST.toolchain.compiler, "-O2", "-flto", "-shared", "-fPIC", *sources]
    command += ["-fno-semantic-interposition", *simulator.flags, "-o", "simulator.so"]
    packages = f"{HOST.toolchain.packages} {simulator.packages}"
    inputs = [command, fingerprint(SIMULATORS)]
    return cached("simulator", inputs, lambda to: run_tool(command, packages, to)) / "simulator.so"

"""Timing whole processes, Dunlin's beside upstream's."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


# How upstream runs a program.
TO_LLVM = [
    "--expand-strided-metadata",
    "--lower-affine",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
RUNNER: Command = [
    "mlir-runner-22",
    "--entry-point-result=void",
    "--shared-libs=/usr/lib/llvm-22/lib/libmlir_c_runner_utils.so.22.1",
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def wall_time(commands: Sequence[Command]) -> float:
    """The time of running the commands one after another."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    start = time.perf_counter()
    for command in commands:
        words = [str(word) for word in command]
        child = os.posix_spawnp(words[0], words, os.environ, file_actions=quiet)
        if os.waitpid(child, 0)[1]:
            raise SystemExit(f"failed: {' '.join(words)}")
    return time.perf_counter() - start


def peak_memory(command: Command) -> float:
    """GNU time reads it, since a child of this process would start from this one's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        output(["time", "-f%M", "-o", report.name, *command])
        return int(report.read()) / 1024


def output(command: Command) -> str:
    return subprocess.run(command, check=True, capture_output=True, errors="replace").stdout


def median_time(commands: Sequence[Command]) -> float:
    """The median of three runs, or of as many as fit in half a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.5:
        times.append(wall_time(commands))
    return statistics.median(times)


def cost(commands: Sequence[Command]) -> Cost:
    return Cost(median_time(commands), max(map(peak_memory, commands)))


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    if seconds < 1e-4:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"


def table(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def race_table(subject: str) -> None:
    table(subject, "Dunlin", "upstream", "times as fast", "memory, MB")


def race(label: str, ours: Sequence[Command], theirs: Sequence[Command]) -> None:
    mine, peer = cost(ours), cost(theirs)
    ratio = f"{peer.seconds / mine.seconds:.1f}"
    memory = f"{mine.megabytes:.0f} / {peer.megabytes:.0f}"
    row(label, duration(mine.seconds), duration(peer.seconds), ratio, memory)

"""Prints Dunlin's speed beside that of upstream MLIR 22, as Markdown tables.

All the inputs are generated here, or lie beside this file.
"""

import argparse
import math
import re
import statistics
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path

import c_output
from race import (
    RUNNER,
    TO_LLVM,
    Command,
    cost,
    duration,
    median_time,
    output,
    race,
    race_table,
    row,
    table,
)

HERE = Path(__file__).resolve().parent
OPT = "mlir-opt-22"
ONE_THREAD = "--mlir-disable-threading"


def size_of(path: Path) -> str:
    size = path.stat().st_size
    return f"{size / 1e6:.0f} MB" if size > 1e6 else f"{size / 1e3:.0f} kB"


class Bench:
    def __init__(self, tools: Path, scratch: Path) -> None:
        self.tools, self.scratch = tools, scratch
        self.opt = tools / "dunlin-opt"
        self.out = scratch / "out"

    def generate(self, name: str, script: Path, *arguments: object) -> Path:
        path = self.scratch / name
        path.write_text(output([sys.executable, script, *map(str, arguments)]))
        return path

    def derive(self, name: str, source: Path, *flags: str) -> Path:
        output([OPT, source, *flags, "-o", self.scratch / name])
        return self.scratch / name

    @cached_property
    def small(self) -> Path:
        return self.generate("small.mlir", HERE.parent / "scripts/programs.py", 1, 1)

    @cached_property
    def large(self) -> Path:
        return self.generate("large.mlir", HERE.parent / "scripts/programs.py", 1, 1000)

    @cached_property
    def numeric(self) -> Path:
        return self.generate("numeric.mlir", HERE / "numeric.py", 1, 3000)

    def race_opt(self, label: str, source: Path, *flags: str) -> None:
        common: Command = [source, *flags, "-o", self.out]
        race(f"{label}, {size_of(source)}", [[self.opt, *common]], [[OPT, *common]])


def text(bench: Bench) -> None:
    generic = ["--mlir-print-op-generic", "--mlir-print-debuginfo"]
    located = bench.derive("generic.mlir", bench.large, *generic)
    passes = "canonicalize,cse,sccp,loop-invariant-code-motion"
    pipeline = f"--pass-pipeline=builtin.module(func.func({passes}))"
    modes: dict[str, list[str]] = {"all threads": [], "one thread": [ONE_THREAD]}
    for heading, threads in modes.items():
        race_table(f"dunlin-opt, {heading}")
        bench.race_opt("--canonicalize --cse", bench.small, "--canonicalize", "--cse", *threads)
        bench.race_opt("round trip, generic with locations", located, *generic, *threads)
        for name, source in (("front-end", bench.large), ("numeric", bench.numeric)):
            bench.race_opt(f"round trip, {name}", source, *threads)
            bench.race_opt(
                f"--canonicalize --cse, {name}", source, "--canonicalize", "--cse", *threads
            )
            bench.race_opt(f"four passes, {name}", source, pipeline, *threads)


def pass_time(tool: str | Path, source: Path, name: str) -> float | None:
    """What --mlir-timing gives the pass and the verifying after it; None if it fails or hangs."""
    flags = [f"--{name}", "--mlir-timing", ONE_THREAD, "--mlir-print-skip-regions"]
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.5:
        command: Command = ["timeout", "10", tool, source, *flags]
        done = subprocess.run(command, check=False, capture_output=True, text=True)
        if done.returncode:
            return None
        rows = re.findall(r"(?m)^ +([\d.]+) \( *[\d.]+%\)  (\S.*)$", done.stderr)
        others = ("Parser", "Output", "Rest", "Total")
        times.append(sum(float(seconds) for seconds, what in rows if what not in others))
    return max(statistics.median(times), 1e-4)  # the report's last digit


def passes(bench: Bench) -> None:
    branches = bench.derive("branches.mlir", bench.large, "--lower-affine", "--convert-scf-to-cf")
    inputs = {
        "lift-cf-to-scf": branches,
        "convert-scf-to-cf": bench.derive("scf.mlir", bench.large, "--lower-affine"),
        "lower-affine": bench.numeric,
    }
    theirs = output([OPT, "--list-passes"])
    table("pass alone, one thread", "Dunlin", "upstream", "times as fast")
    for name in re.findall(r"(?m)^  --([\w-]+)", output([bench.opt, "--list-passes"])):
        source = inputs.get(name, bench.large)
        if re.match("print-|view-|apply-|convert-.*emitc", name):
            continue
        shared = f"  --{name} " in theirs
        mine = pass_time(bench.opt, source, name)
        peer = pass_time(OPT, source, name) if shared else None
        if not mine:
            raise SystemExit(f"--{name} failed")
        if peer:
            row(f"--{name}", duration(mine), duration(peer), f"{peer / mine:.1f}")
        else:
            row(f"--{name}", duration(mine), "fails, or over 10 s" if shared else "lacks it", "")


def bytecode(bench: Bench) -> None:
    race_table("bytecode")
    for name, source in (("front-end", bench.large), ("numeric", bench.numeric)):
        stored = bench.derive(f"{name}.mlirbc", source, "--emit-bytecode")
        bench.race_opt(f"read, {name}", stored, "--mlir-print-skip-regions")
        bench.race_opt(f"read and write, {name}", stored, "--emit-bytecode")


def interpreter(bench: Bench) -> None:
    run = bench.tools / "dunlin-run"
    race_table("dunlin-run, from file to answer")
    lower: Command = [OPT, bench.small, *TO_LLVM, "-o", bench.out]
    race("a small program", [[run, bench.small]], [lower, [*RUNNER, bench.out]])
    table("dunlin-run, with its checks", "time", "million ops a second")
    for path in sorted((HERE / "interpreted").glob("*.mlir")):
        ops = int(re.findall(r"ops run: (\d+)", path.read_text())[0])
        seconds = median_time([[run, path]])
        row(path.stem, duration(seconds), f"{ops / seconds / 1e6:.0f}")


def c(bench: Bench) -> None:
    c_output.translation(bench.tools, bench.scratch)
    c_output.kernels(bench.tools, bench.scratch)


def c_api(bench: Bench) -> None:
    programs = ["bench-native", "bench-mlir-c", "bench-mlir-c-upstream"]
    output(["cmake", "--build", bench.tools.parent, "--target", *programs])
    for source, functions, rounds in ((bench.small, 1, 200), (bench.large, 1000, 1)):
        arguments: Command = [source, str(functions), str(rounds)]
        native, ours, theirs = (job_times([bench.tools / name, *arguments]) for name in programs)
        if len({times.pop("sum") for times in (native, ours, theirs)}) > 1:
            raise SystemExit("the C APIs disagree")
        heading = f"C APIs, {size_of(source)} read and {250 * functions:,} ops built"
        table(heading, "native", "mlir-c", "upstream's mlir-c", "times as fast")
        for job, peer in theirs.items():
            ratios = f"{peer / native[job]:.1f}, {peer / ours[job]:.1f}"
            row(job, duration(native[job]), duration(ours[job]), duration(peer), ratios)


def job_times(command: Command) -> dict[str, float]:
    """The medians of five runs, with their total."""
    runs = [dict(re.findall(r"(\w+) +([\d.]+)", output(command))) for _ in range(5)]
    times = {job: statistics.median(float(run[job]) for run in runs) for job in runs[0]}
    return times | {"total": sum(seconds for job, seconds in times.items() if job != "sum")}


def gigabyte(bench: Bench) -> None:
    """Only on request, as it takes 2 GB of disk and 5 GB of memory."""
    module, source = f"module {{\n{bench.large.read_text()}}}\n", bench.scratch / "huge.mlir"
    table("dunlin-opt", "input", "time", "memory, MB")
    for size in (1e8, 1e9):
        with source.open("w") as file:
            file.writelines([module] * math.ceil(size / len(module)))
        for flags in ("", "--canonicalize --cse"):
            spent = cost([[bench.opt, source, *flags.split(), "-o", bench.out]])
            megabytes = f"{source.stat().st_size / 1e6:.0f} MB"
            row(flags or "round trip", megabytes, duration(spent.seconds), f"{spent.megabytes:.0f}")


def main() -> None:
    usual = (text, passes, bytecode, interpreter, c, c_api)
    sections = {section.__name__: section for section in (*usual, gigabyte)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=f"any of: {', '.join(sections)}")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="the built tools")
    arguments = parser.parse_args()
    if unknown := set(arguments.only) - set(sections):
        parser.error(f"there is no section {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.bin.resolve(), Path(scratch))
        for name in arguments.only or [each.__name__ for each in usual]:
            sections[name](bench)


if __name__ == "__main__":
    main()

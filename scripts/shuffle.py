"""Puts seeded random programs through random passes, and checks that they still print the same.

A failure is cut down to the passes that it needs, and shown as a command that repeats it.
"""

import argparse
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from programs import program

PASSES = [
    "-O",
    "--canonicalize",
    "--canonicalize=region-simplify=aggressive",
    "--canonicalize=top-down=false",
    "--cse",
    "--sccp",
    "--inline",
    "--inline=default-pipeline=",
    "--symbol-dce",
    "--sroa",
    "--mem2reg",
    "--mem2reg",
    "--forward-memory",
    "--loop-invariant-code-motion",
    "--control-flow-sink",
    "--remove-dead-values",
    "--symbol-privatize=exclude=main",
    "--lower-affine",
    "--lower-dataflow",
    "--scf-forall-to-for",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--scf-for-to-while",
    "--scf-uplift-while-to-for",
    "--lower-early-exits",
    "--lift-cf-to-scf",
    "--lift-cf-to-scf=early-exits",
]


def call(command: list[str], text: str) -> tuple[bool, str]:
    """Whether the command succeeded, and its output or else its complaint."""
    try:
        done = subprocess.run(
            command, input=text, capture_output=True, text=True, timeout=120, check=False
        )
    except subprocess.TimeoutExpired:
        return False, f"{command[0]} did not finish"
    if done.returncode:
        return False, f"status {done.returncode}: {done.stderr[:1000]}"
    return True, done.stdout


def check(tools: Path, seed: int, given: list[str], native: bool) -> str | None:
    """What went wrong with one program, if anything."""
    exits = seed % 2 == 1
    text = program(seed, 2, exits, extras=True)
    luck = random.Random(seed)
    flags = given or luck.choices(PASSES, k=luck.randint(2, 8))
    opt = str(tools / "dunlin-opt")
    interpret = [str(tools / "dunlin-run"), f"--schedule={luck.choice(['eager', 'lazy'])}"]
    source = f"python3 scripts/programs.py {seed} 2 --extras{' --exits' * exits}"
    ran, expected = call(interpret, text)
    if not ran:
        return f"{source} | {' '.join(interpret)}\n{expected}"

    def fault(passes: list[str]) -> str | None:
        command = f"{source} | {' '.join([opt, *passes])}"
        good, optimised = call([opt, *passes], text)
        if not good:
            return f"{command}\n{optimised}"
        for run in [interpret] + [[interpret[0], "--native"]] * native:
            good, output = call(run, optimised)
            if not good or output != expected:
                complaint = "it prints something else" if good else output
                return f"{command} | {' '.join(run)}\n{complaint}"
        return None

    found = fault(flags)
    for i in reversed(range(len(flags) if found else 0)):
        if shorter := fault(fewer := flags[:i] + flags[i + 1 :]):
            flags, found = fewer, shorter
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="folder of the tools")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many at a time")
    parser.add_argument("--native", action="store_true", help="also compile the result as C")
    parser.add_argument("flags", nargs="*", help="after `--`: these passes in place of random ones")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    failures = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for failure in pool.map(
            lambda seed: check(arguments.bin, seed, arguments.flags, arguments.native), seeds
        ):
            if failure:
                failures += 1
                print(failure, flush=True)
    print(f"{len(seeds) - failures} of {len(seeds)} programs print the same")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

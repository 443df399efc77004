"""Seeded random programs with no undefined behaviour, for tests and benchmarks.

They look like a simple front end's output. With `extras` they use most ops that can be run.
"""

import argparse

from generator.arithmetic import Arithmetic
from generator.branches import Branches
from generator.loops import Loops
from generator.memory import Memory
from generator.writer import Writer


class Extras(Arithmetic, Branches, Loops, Memory):
    """Each adds its statements and expressions to those of the others."""


def program(seed: int, functions: int = 4, exits: bool = False, extras: bool = False) -> str:
    writer = (Extras if extras else Writer)(seed, exits)
    names = [f"@f{i}" for i in range(functions)]
    leaves: list[str] = []
    for i, name in enumerate(names):
        is_leaf = i % 3 == 0
        writer.callees = [] if is_leaf else leaves
        writer.function(name, private=is_leaf)
        leaves += [name] * is_leaf
    writer.main(names[:8])
    return "\n".join(writer.lines) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("functions", type=int, nargs="?", default=4)
    parser.add_argument("--exits", action="store_true", help="use early exits")
    parser.add_argument("--extras", action="store_true", help="use most ops that can be run")
    arguments = parser.parse_args()
    print(program(**vars(arguments)), end="")

"""Prints seeded random functions that load and store through overlapping pointers, and a @main.

Usage: aliasing.py FIRST_SEED COUNT. Nothing in them is undefined, but some divisions and loads
would be if they ran where they do not.
"""

import random
import sys
from collections.abc import Callable

ROW = "memref<4xi32>"
CELL = "memref<i32>"
PRELUDE = f"""memref.global "private" @g : {ROW} = dense<[1, 2, 3, 4]>
memref.global "private" @h : {ROW} = dense<[5, 6, 7, 8]>
func.func private @bump(%p: {ROW}) {{
  %i = arith.constant 1 : index
  %g = memref.get_global @g : {ROW}
  %x = memref.load %p[%i] : {ROW}
  %y = arith.addi %x, %x : i32
  memref.store %y, %g[%i] : {ROW}
  %one = arith.constant 1 : i32
  %z = arith.addi %y, %one : i32
  memref.store %z, %p[%i] : {ROW}
  return
}}"""


class Function:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.lines: list[str] = []
        self.values = ["%x", "%one"]
        self.rows = ["%p", "%q"]
        self.cells: list[str] = []
        self.indices = ["%c0", "%c1", "%c1", "%c2", "%n"]
        self.exits = ["scf.return"]
        self.depth = 0

    def define(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def value(self) -> str:
        return self.rng.choice(self.values[-4:] + self.values)

    def flag(self) -> str:
        return self.define(f"arith.trunci {self.value()} : i32 to i1")

    def place(self) -> tuple[str, str]:
        if self.cells and self.rng.random() < 0.4:
            dialect = self.rng.choice(("memref", "affine"))
            return dialect, f"{self.rng.choice(self.cells)}[] : {CELL}"
        row = self.rng.choice(self.rows)
        if self.rng.random() < 0.2:
            return "affine", f"{row}[{self.rng.randrange(3)}] : {ROW}"
        return "memref", f"{row}[{self.rng.choice(self.indices)}] : {ROW}"

    def load(self) -> None:
        dialect, place = self.place()
        self.values.append(self.define(f"{dialect}.load {place}"))

    def store(self) -> None:
        dialect, place = self.place()
        self.lines.append(f"{dialect}.store {self.value()}, {place}")

    def compute(self) -> None:
        name = self.rng.choice(("addi", "addi", "subi", "xori"))
        self.values.append(self.define(f"arith.{name} {self.value()}, {self.value()} : i32"))

    def show(self) -> None:
        self.load()
        self.lines.append(f"vector.print {self.value()} : i32")

    def call(self) -> None:
        self.lines.append(f"func.call @bump({self.rng.choice(self.rows)}) : ({ROW}) -> ()")

    def copy(self) -> None:
        row, other = self.rng.choice(self.rows), self.define(f"memref.alloc() : {ROW}")
        self.lines.append(f"memref.copy {row}, {other} : {ROW} to {ROW}")
        self.lines.append(f"memref.copy {other}, {self.rng.choice(self.rows)} : {ROW} to {ROW}")
        self.lines.append(f"memref.dealloc {other} : {ROW}")

    def declare(self) -> None:
        roll, row = self.rng.random(), self.rng.choice(self.rows)
        if roll < 0.35:
            self.cells.append(self.define(f"memref.alloca() : {CELL}"))
            self.lines.append(f"memref.store {self.value()}, {self.cells[-1]}[] : {CELL}")
        elif roll < 0.6:
            self.rows.append(self.define(f"memref.alloca() : {ROW}"))
            for i in range(4):
                self.lines.append(f"affine.store {self.value()}, {self.rows[-1]}[{i}] : {ROW}")
        elif roll < 0.75:
            self.rows.append(self.define(f"memref.get_global @{self.rng.choice('gh')} : {ROW}"))
        elif roll < 0.9:
            self.rows.append(self.define(f"memref.cast {row} : {ROW} to {ROW}"))
        else:
            other = self.rng.choice(self.rows)
            self.rows.append(self.define(f"arith.select {self.flag()}, {row}, {other} : {ROW}"))

    def nested(self, opening: str, closing: str, exits: list[str], index: str = "%n") -> None:
        saved = self.values[:], self.rows[:], self.cells[:], self.indices[:], self.exits
        self.lines.append(opening)
        self.exits = exits
        self.indices.append(index)
        self.depth += 1
        self.body(self.rng.randint(1, 5))
        self.depth -= 1
        self.values, self.rows, self.cells, self.indices, self.exits = saved
        self.lines.append(closing)

    def leave(self) -> None:
        if self.exits:
            self.nested(f"scf.if {self.flag()} {{", self.rng.choice(self.exits) + "\n}", self.exits)

    def branch(self) -> None:
        self.nested(f"scf.if {self.flag()} {{", "}", self.exits)
        if self.rng.random() < 0.5:
            self.nested("else {", "}", self.exits)

    def loop(self) -> None:
        k, roll = len(self.lines), self.rng.random()
        bound = self.rng.choice(("%n", "%c2"))
        outer = [exit for exit in self.exits if exit not in ("scf.break", "scf.continue")]
        # These are defined only if the loop runs: %n may be zero, and %last is %n - 1.
        risky = f"%d{k} = arith.divui %c2, {bound} : index\n"
        if bound == "%n":
            risky += f"%e{k} = memref.load {self.rng.choice(self.rows)}[%last] : {ROW}"
        if roll < 0.5:
            opening = f"scf.for %i{k} = %c0 to {bound} step %c1 {{\n{risky}"
            self.nested(opening, "}", [*outer, "scf.break", "scf.continue"], f"%i{k}")
        elif roll < 0.65:
            self.nested(f"affine.for %i{k} = 0 to {bound} {{\n{risky}", "}", [], f"%i{k}")
        else:
            test = f"%t{k} = arith.cmpi ult, %i{k}, {bound} : index"
            step = f"%s{k} = arith.addi %j{k}, %c1 : index"
            if roll < 0.85:
                opening = f"%w{k} = scf.while (%i{k} = %c0) : (index) -> index {{\n{test}"
                self.nested(opening, f"scf.condition(%t{k}) %i{k} : index", outer)
                opening = f"}} do {{\n^bb0(%j{k}: index):\n{risky}\n{step}"
                self.nested(opening, f"scf.yield %s{k} : index\n}}", outer, f"%j{k}")
            else:
                exits = [*outer, f"scf.break [%l{k}]", f"scf.continue [%l{k}] %s{k} : index"]
                opening = (
                    f"scf.loop token(%l{k}) iter_args(%j{k} = %c0) : index {{\n{step}\n"
                    f"%t{k} = arith.cmpi eq, %j{k}, {bound} : index\n"
                    f"scf.if %t{k} {{\nscf.break [%l{k}]\n}}\n{risky}"
                )
                self.nested(opening, f"scf.yield %s{k} : index\n}}", exits, f"%j{k}")

    def task(self) -> None:
        k = len(self.lines)
        self.nested(f"%k{k} = async.execute {{", "async.yield\n}", [])
        self.lines.append(f"async.await %k{k} : !async.token")

    def scope(self) -> None:
        self.nested("memref.alloca_scope {", "}", [])

    def body(self, count: int) -> None:
        choices: list[Callable[[], None]] = [self.load, self.store] * 6
        choices += [self.compute, self.show] * 3 + [self.declare, self.call, self.copy]
        if self.depth < 3:
            choices += [self.loop] * 4 + [self.branch, self.leave] * 2 + [self.task, self.scope]
        for _ in range(count):
            self.rng.choice(choices)()

    def text(self, name: str) -> str:
        self.lines = [f"func.func {name}(%p: {ROW}, %q: {ROW}, %x: i32, %n: index) {{"]
        self.lines += [f"%c{i} = arith.constant {i} : index" for i in range(3)]
        self.lines += ["%one = arith.constant 1 : i32", "%last = arith.subi %n, %c1 : index"]
        for _ in range(3):
            self.declare()
        self.body(12)
        for _ in range(4):
            self.show()
        return "\n".join([*self.lines, "return\n}"])


def main(first: int, count: int) -> None:
    print(PRELUDE)
    calls = []
    for seed in range(first, first + count):
        print(Function(seed).text(f"@f{seed}"))
        for n, rows in enumerate(("%g, %h", "%g, %g", "%h, %h", "%h, %g")):
            types = f"({ROW}, {ROW}, i32, index) -> ()"
            calls.append(f"func.call @f{seed}({rows}, %x{n}, %n{n}) : {types}")
            calls.append(f"func.call @dump(%g, %h) : ({ROW}, {ROW}) -> ()")
    print(f"""func.func private @dump(%g: {ROW}, %h: {ROW}) {{
  affine.for %i = 0 to 4 {{
    %a = affine.load %g[%i] : {ROW}
    %b = affine.load %h[%i] : {ROW}
    vector.print %a : i32
    vector.print %b : i32
    %k = arith.index_cast %i : index to i32
    %five = arith.constant 5 : i32
    %c = arith.addi %k, %five : i32
    affine.store %k, %g[%i] : {ROW}
    affine.store %c, %h[%i] : {ROW}
  }}
  return
}}
func.func @main() {{
%g = memref.get_global @g : {ROW}
%h = memref.get_global @h : {ROW}""")
    for n in range(4):
        print(f"%n{n} = arith.constant {n} : index\n%x{n} = arith.constant {37 * n + 10} : i32")
    print("\n".join([*calls, "return\n}"]))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))

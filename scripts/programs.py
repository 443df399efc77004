"""Seeded random programs with no undefined behaviour, for tests and benchmarks.

They look like a simple front end's output: variables in stack slots, structured control flow, some
branches, calls, and loops over an array. @main prints what each function returns. With `extras`
they also have floats, branches that go anywhere, ops with several results, and async regions.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

WIDTHS = {"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64}
INTEGERS = ["i8", "i16", "i32", "i32", "i64"]
WRAPPING = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]
ORDERINGS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
FLOATS = ["0.0", "-0.0", "1.0", "0.1", "-2.5", "3.0e38"]
LENGTH = 16
ARRAY = f"memref<{LENGTH}xi32>"
SIGNATURE = f"(i32, {ARRAY}) -> i32"


@dataclass
class Scope:
    values: dict[str, list[str]] = field(default_factory=dict)  # by type
    slots: dict[str, str] = field(default_factory=dict)  # the type of each
    exits: list[str] = field(default_factory=list)  # the terminators that may leave from here

    def inner(self) -> "Scope":
        values = {kind: names[-6:] for kind, names in self.values.items()}
        return Scope(values, dict(self.slots), list(self.exits))


@dataclass
class Block:
    label: str
    kinds: list[str]  # of its arguments
    successors: list[int] = field(default_factory=list)
    dominator: int = 0  # the closest


def random_graph(luck: random.Random, labels: list[str]) -> list[Block]:
    """Each block is entered from an earlier one, and any first edge goes to a later one."""
    blocks = [Block(label, luck.choices(INTEGERS, k=luck.randrange(3))) for label in labels]
    everything = set(range(len(blocks)))
    for i in range(1, len(blocks)):
        blocks[luck.randrange(max(0, i - 3), i)].successors.append(i)
    for i, block in enumerate(blocks[:-1]):
        if block.successors or luck.random() < 0.7:
            block.successors = block.successors or [luck.randrange(i + 1, len(blocks))]
            block.successors += luck.choices(range(1, len(blocks)), k=luck.choice([0, 0, 1, 1, 2]))
    for i in range(1, len(blocks)):
        reached, pending = {0}, [0]
        while pending:
            found = set(blocks[pending.pop()].successors) - reached - {i}
            reached |= found
            pending += found
        for dominated in everything - reached - {i}:
            blocks[dominated].dominator = i
    return blocks


class Writer:
    """Writes one function after another."""

    def __init__(self, seed: int, exits: bool, extras: bool = False) -> None:
        self.random = random.Random(seed)
        self.with_exits = exits
        self.with_extras = extras
        self.lines: list[str] = []
        self.scope = Scope()
        self.depth = 0
        self.serial = 0
        self.callees: list[str] = []

    def name(self, sigil: str = "%") -> str:
        self.serial += 1
        return f"{sigil}t{self.serial}"

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    def know(self, kind: str, name: str) -> str:
        self.scope.values.setdefault(kind, []).append(name)
        return name

    def op(self, kind: str, text: str) -> str:
        name = self.name()
        self.line(f"{name} = {text}")
        return self.know(kind, name)

    @contextmanager
    def braces(self, head: str, *, passes_exits: bool = True) -> Iterator[None]:
        self.line(head + " {")
        outer, self.scope = self.scope, self.scope.inner()
        if not passes_exits:
            self.scope.exits = []
        self.depth += 1
        yield
        self.depth -= 1
        self.scope = outer
        self.line("}")

    # Values

    def number(self, kind: str, value: int) -> str:
        return self.op(kind, f"arith.constant {value} : {kind}")

    def constant(self, kind: str) -> str:
        half = 1 << WIDTHS[kind] - 1
        edges = [0, 1, -1, half - 1, -half, self.random.randrange(-half, half)]
        return self.number(kind, self.random.choice(edges + [2, 5] * (half > 8)))

    def value(self, kind: str) -> str:
        slots = [slot for slot, held in self.scope.slots.items() if held == kind]
        known = self.scope.values.get(kind, [])
        luck = self.random.random()
        if slots and luck < 0.35:
            return self.op(kind, f"memref.load {self.random.choice(slots)}[] : memref<{kind}>")
        if known and luck < 0.85:
            return self.random.choice(known[-5:])
        return self.constant(kind) if luck < 0.93 or kind == "i32" else self.cast("i32", kind)

    def cast(self, source: str, target: str) -> str:
        value = self.value(source)
        if source == target:
            return value
        widen = self.random.choice(["extsi", "extui"])
        how = "trunci" if WIDTHS[target] < WIDTHS[source] else widen
        return self.op(target, f"arith.{how} {value} : {source} to {target}")

    def below(self, kind: str, bound: int) -> str:
        value = self.value(kind)
        return self.op(kind, f"arith.remui {value}, {self.number(kind, bound)} : {kind}")

    def index(self, bound: int) -> str:
        return self.op("index", f"arith.index_castui {self.below('i32', bound)} : i32 to index")

    def condition(self) -> str:
        kind = self.random.choice(INTEGERS)
        operands = f"{self.value(kind)}, {self.value(kind)}"
        return self.op("i1", f"arith.cmpi {self.random.choice(ORDERINGS)}, {operands} : {kind}")

    def expression(self, kind: str) -> str:
        luck = self.random.random()
        if luck < 0.12:
            return self.cast(self.random.choice(list(WIDTHS)), kind)
        if luck < 0.22:
            operands = f"{self.condition()}, {self.value(kind)}, {self.value(kind)}"
            return self.op(kind, f"arith.select {operands} : {kind}")
        if luck < 0.3:
            how = self.random.choice(["shli", "shrsi", "shrui"])
            right = self.below(kind, WIDTHS[kind])
        elif luck < 0.38:
            how = self.random.choice(DIVISIONS)
            right = self.op(
                kind, f"arith.ori {self.below(kind, 23)}, {self.number(kind, 2)} : {kind}"
            )
        else:
            how, right = self.random.choice(WRAPPING), self.value(kind)
        return self.op(kind, f"arith.{how} {self.value(kind)}, {right} : {kind}")

    # Statements

    def declare(self) -> None:
        kind, slot = self.random.choice(INTEGERS), self.name()
        self.line(f"{slot} = memref.alloca() : memref<{kind}>")
        self.line(f"memref.store {self.expression(kind)}, {slot}[] : memref<{kind}>")
        self.scope.slots[slot] = kind

    def assign(self) -> None:
        slot, kind = self.random.choice(list(self.scope.slots.items()))
        self.line(f"memref.store {self.expression(kind)}, {slot}[] : memref<{kind}>")

    def element(self) -> None:
        place = f"%array[{self.index(LENGTH)}] : {ARRAY}"
        self.op("i32", f"memref.load {place}")
        if self.random.random() < 0.6:
            self.line(f"memref.store {self.expression('i32')}, {place}")

    def call(self) -> None:
        if self.callees and self.depth <= 2:
            callee = self.random.choice(self.callees[-3:])
            self.op("i32", f"func.call {callee}({self.value('i32')}, %array) : {SIGNATURE}")

    def exit(self) -> None:
        how = self.random.choice(self.scope.exits)
        self.line(f"scf.return {self.value('i32')} : i32" if how == "return" else how)

    def leave(self) -> None:
        if not self.scope.exits:
            return
        with self.braces(f"scf.if {self.condition()}"):
            self.assign()
            self.exit()

    def choose(self) -> None:
        kind, result = self.random.choice(INTEGERS), self.name()
        for head in (f"{result} = scf.if {self.condition()} -> ({kind})", "else"):
            with self.braces(head):
                self.statements(2)
                self.line(f"scf.yield {self.value(kind)} : {kind}")
        self.know(kind, result)

    def guard(self) -> None:
        divisor = self.below("i32", 3)
        nonzero = self.op("i1", f"arith.cmpi ne, {divisor}, {self.number('i32', 0)} : i32")
        with self.braces(f"scf.if {nonzero}"):
            self.op("i32", f"arith.remui %seed, {divisor} : i32")
            self.statements(3)

    def switch(self) -> None:
        self.line(f"scf.index_switch {self.index(4)}")
        for head in ("case 1", "case 3", "default"):
            with self.braces(head):
                self.statements(2)
                self.line("scf.yield")

    def count(self) -> None:
        kind, result, counter, carried = (
            self.random.choice(INTEGERS),
            self.name(),
            self.name(),
            self.name(),
        )
        bounds = f"{self.number('i32', 0)} to {self.below('i32', 5)} step {self.number('i32', 1)}"
        start = f"iter_args({carried} = {self.value(kind)}) -> ({kind})"
        with self.braces(f"{result} = scf.for {counter} = {bounds} {start} : i32"):
            self.know("i32", counter)
            self.know(kind, carried)
            if self.with_exits:
                self.scope.exits = [
                    how for how in self.scope.exits if "[" in how or how == "return"
                ]
                self.scope.exits += [
                    f"scf.{how} {carried} : {kind}" for how in ("break", "continue")
                ]
            self.statements(3)
            self.line(f"scf.yield {self.expression(kind)} : {kind}")
        self.know(kind, result)

    def repeat(self) -> None:
        """A loop whose counter is a variable too."""
        fuel = self.name()
        self.line(f"{fuel} = memref.alloca() : memref<i32>")
        self.line(f"memref.store {self.below('i32', 4)}, {fuel}[] : memref<i32>")
        token = self.name()
        endless = self.with_exits and self.random.random() < 0.7
        with self.braces(f"scf.loop token({token})" if endless else "scf.while : () -> ()"):
            left = self.op("i32", f"memref.load {fuel}[] : memref<i32>")
            fewer = self.op("i32", f"arith.subi {left}, {self.number('i32', 1)} : i32")
            self.line(f"memref.store {fewer}, {fuel}[] : memref<i32>")
            test = "sle" if endless else "sgt"
            verdict = self.op("i1", f"arith.cmpi {test}, {left}, {self.number('i32', 0)} : i32")
            if not endless:
                self.line(f"scf.condition({verdict})")
            else:
                with self.braces(f"scf.if {verdict}"):
                    self.line(f"scf.break [{token}]")
                self.loop_body([f"scf.break [{token}]", f"scf.continue [{token}]"])
                self.line(f"scf.continue [{token}]")
        if not endless:
            with self.braces("do"):
                self.loop_body(["scf.break", "scf.continue"] * self.with_exits)
                self.line("scf.yield")

    def loop_body(self, exits: list[str]) -> None:
        outer = [how for how in self.scope.exits if "[" in how or how == "return"]
        self.scope.exits = outer + exits
        self.statements(3)

    def sweep(self) -> None:
        counter, step = self.name(), self.random.choice([1, 3, 5])
        with self.braces(f"affine.for {counter} = 1 to {LENGTH} step {step}", passes_exits=False):
            self.op("i32", f"affine.load %array[{counter} - 1] : {ARRAY}")
            self.assign()
            self.line(f"affine.store {self.expression('i32')}, %array[{counter}] : {ARRAY}")

    def diamond(self) -> None:
        kind, result, merged = self.random.choice(INTEGERS), self.name(), self.name()
        left, right, join = (self.name("^") for _ in range(3))
        with self.braces(f"{result} = scf.execute_region -> {kind}"):
            self.line(f"cf.cond_br {self.condition()}, {left}, {right}")
            entry = self.scope
            for label in (left, right):
                self.scope = entry.inner()
                self.line(f"{label}:")
                self.statements(2)
                self.line(f"cf.br {join}({self.value(kind)} : {kind})")
            self.line(f"{join}({merged}: {kind}):")
            self.line(f"scf.yield {merged} : {kind}")
        self.know(kind, result)

    def floats(self) -> None:
        kind = self.random.choice(["f32", "f64"])
        numbers = [self.op(kind, f"arith.constant {self.random.choice(FLOATS)} : {kind}")]
        for _ in range(2):
            numbers.append(self.op(kind, f"arith.sitofp {self.value('i16')} : i16 to {kind}"))
        for how in self.random.choices(["addf", "subf", "mulf", "divf", "maximumf"], k=3):
            operands = ", ".join(self.random.choices(numbers, k=2))
            numbers.append(self.op(kind, f"arith.{how} {operands} : {kind}"))
        order = self.random.choice(["olt", "oge", "oeq", "une", "ule", "uno"])
        operands = f"{numbers[-1]}, {self.random.choice(numbers)}"
        verdict = self.op("i1", f"arith.cmpf {order}, {operands} : {kind}")
        with self.braces(f"scf.if {verdict}"):
            self.assign()

    def task(self) -> None:
        """It may run at any time until it is awaited, so meanwhile one slot is not its own."""
        token, future, kept = self.name(), self.name(), self.random.choice(list(self.scope.slots))
        kind = self.scope.slots[kept]
        with self.braces(
            f"{token}, {future} = async.execute -> !async.value<i32>", passes_exits=False
        ):
            del self.scope.slots[kept]
            self.declare()
            self.assign()
            self.line(f"async.yield {self.expression('i32')} : i32")
        self.line(f"memref.store {self.constant(kind)}, {kept}[] : memref<{kind}>")
        self.op("i32", f"async.await {future} : !async.value<i32>")

    def values(self, kinds: list[str]) -> str:
        return f"{', '.join([self.value(kind) for kind in kinds])} : {', '.join(kinds)}"

    def branch(self, fuel: str, blocks: list[Block], block: Block) -> None:
        """Each block burns fuel, and without any takes its first edge, which goes forward."""
        left = self.op("i32", f"memref.load {fuel}[] : memref<i32>")
        fewer = self.op("i32", f"arith.subi {left}, {self.number('i32', 1)} : i32")
        self.line(f"memref.store {fewer}, {fuel}[] : memref<i32>")
        spent = self.op("i1", f"arith.cmpi slt, {left}, {self.number('i32', 0)} : i32")
        jumps = [
            target.label + (f"({self.values(target.kinds)})" if target.kinds else "")
            for target in (blocks[i] for i in block.successors)
        ]
        if len(jumps) == 1:
            self.line(f"cf.br {jumps[0]}")
        elif len(jumps) == 2:
            first = self.op("i1", f"arith.ori {spent}, {self.condition()} : i1")
            self.line(f"cf.cond_br {first}, {jumps[0]}, {jumps[1]}")
        else:
            operands = f"{spent}, {self.number('i8', 9)}, {self.below('i8', len(jumps))}"
            flag = self.op("i8", f"arith.select {operands} : i8")
            cases = ", ".join(f"{i}: {jump}" for i, jump in enumerate(jumps[1:]))
            self.line(f"cf.switch {flag} : i8, [default: {jumps[0]}, {cases}]")

    def tangle(self) -> None:
        blocks = random_graph(
            self.random, [self.name("^") for _ in range(self.random.randint(3, 9))]
        )
        kinds, result, fuel = self.random.choices(INTEGERS, k=2), self.name(), self.name()
        self.line(f"{fuel} = memref.alloca() : memref<i32>")
        self.line(f"memref.store {self.below('i32', 20)}, {fuel}[] : memref<i32>")
        with self.braces(f"{result}:2 = scf.execute_region -> ({', '.join(kinds)})"):
            scopes: list[Scope] = []
            for block in blocks:
                if scopes:
                    self.scope = scopes[block.dominator].inner()
                    arguments = [f"{self.know(kind, self.name())}: {kind}" for kind in block.kinds]
                    self.line(f"{block.label}({', '.join(arguments)}):")
                self.depth += 1
                self.statements(2)
                self.depth -= 1
                if block.successors:
                    self.branch(fuel, blocks, block)
                elif self.scope.exits and self.random.random() < 0.2:
                    self.exit()
                else:
                    self.line(f"scf.yield {self.values(kinds)}")
                scopes.append(self.scope)
        for i, kind in enumerate(kinds):
            self.know(kind, f"{result}#{i}")

    def statements(self, most: int) -> None:
        kinds: list[Callable[[], None]] = [self.assign] * 5 + [self.element] * 2
        kinds += [self.declare, self.call] + [self.leave] * 2 * self.with_exits
        if self.depth < 4:
            kinds += [self.choose, self.guard, self.switch, self.count, self.count]
            kinds += [self.repeat, self.sweep, self.diamond]
            kinds += [self.floats, self.task, self.tangle, self.tangle] * self.with_extras
        for _ in range(self.random.randint(1, most)):
            self.random.choice(kinds)()

    def function(self, name: str, private: bool) -> None:
        self.serial = 0
        self.scope = Scope({"i32": ["%seed"]}, exits=["return"] * self.with_exits)
        head = f"func.func {'private ' * private}{name}(%seed: i32, %array: {ARRAY}) -> i32"
        with self.braces(head):
            for _ in range(3):
                self.declare()
            self.statements(6)
            self.statements(6)
            total = self.value("i32")
            for slot, kind in list(self.scope.slots.items()):
                held = self.op(kind, f"memref.load {slot}[] : memref<{kind}>")
                if kind != "i32":
                    how = "trunci" if WIDTHS[kind] > 32 else "extsi"
                    held = self.op("i32", f"arith.{how} {held} : {kind} to i32")
                scaled = self.op("i32", f"arith.muli {total}, {self.number('i32', 31)} : i32")
                total = self.op("i32", f"arith.xori {scaled}, {held} : i32")
            self.line(f"return {total} : i32")

    def main(self, functions: list[str]) -> None:
        with self.braces("func.func @main()"):
            self.line(f"%array = memref.alloca() : {ARRAY}")
            with self.braces(f"affine.for %i = 0 to {LENGTH}"):
                self.line("%start = arith.index_cast %i : index to i32")
                self.line(f"affine.store %start, %array[%i] : {ARRAY}")
            for name in functions * 2:
                seed = self.number("i32", self.random.randrange(-50, 1000))
                result = self.op("i32", f"func.call {name}({seed}, %array) : {SIGNATURE}")
                self.line(f"vector.print {result} : i32")
            with self.braces(f"affine.for %i = 0 to {LENGTH}"):
                self.line(f"%end = affine.load %array[%i] : {ARRAY}")
                self.line("vector.print %end : i32")
            self.line("return")


def program(seed: int, functions: int = 4, exits: bool = False, extras: bool = False) -> str:
    writer = Writer(seed, exits, extras)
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
    parser.add_argument("--extras", action="store_true", help="use floats, async and any branches")
    arguments = parser.parse_args()
    print(program(**vars(arguments)), end="")

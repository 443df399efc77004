"""Writes what a simple front end would: variables in stack slots, structured control flow, some
branches, calls, and loops over an array. @main prints what each function returns."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

INTEGERS = ["i8", "i16", "i32", "i32", "i64"]
WRAPPING = ["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"]
ORDERINGS = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
LENGTH = 16
ARRAY = f"memref<{LENGTH}xi32>"
SIGNATURE = f"(i32, {ARRAY}) -> i32"

Option = TypeVar("Option")
Statement = Callable[[], None]


def width(kind: str) -> int:
    return int(kind[1:])


@dataclass
class Scope:
    values: dict[str, list[str]] = field(default_factory=dict)  # by type
    slots: dict[str, str] = field(default_factory=dict)  # the type of each
    exits: list[str] = field(default_factory=list)  # the terminators that may leave from here

    def inner(self) -> "Scope":
        values = {kind: names[-6:] for kind, names in self.values.items()}
        return Scope(values, dict(self.slots), list(self.exits))


class Writer:
    """Writes one function after another."""

    def __init__(self, seed: int, exits: bool) -> None:
        self.random = random.Random(seed)
        self.with_exits = exits
        self.lines: list[str] = []
        self.scope = Scope()
        self.depth = 0
        self.serial = 0
        self.callees: list[str] = []

    def pick(self, options: Sequence[Option]) -> Option:
        return self.random.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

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
        half = 1 << width(kind) - 1
        edges = [0, 1, -1, half - 1, -half, self.random.randrange(-half, half)]
        return self.number(kind, self.pick(edges + [2, 5] * (half > 8)))

    def value(self, kind: str) -> str:
        slots = [slot for slot, held in self.scope.slots.items() if held == kind]
        known = self.scope.values.get(kind, [])
        luck = self.random.random()
        if slots and luck < 0.35:
            return self.op(kind, f"memref.load {self.pick(slots)}[] : memref<{kind}>")
        if known and luck < 0.85:
            return self.pick(known[-5:])
        return self.constant(kind) if luck < 0.93 or kind == "i32" else self.cast("i32", kind)

    def cast(self, source: str, target: str, value: str = "") -> str:
        value = value or self.value(source)
        if source == target:
            return value
        widen = self.pick(["extsi", "extui"])
        how = "trunci" if width(target) < width(source) else widen
        return self.op(target, f"arith.{how} {value} : {source} to {target}")

    def below(self, kind: str, bound: int) -> str:
        value = self.value(kind)
        return self.op(kind, f"arith.remui {value}, {self.number(kind, bound)} : {kind}")

    def index(self, bound: int) -> str:
        return self.op("index", f"arith.index_castui {self.below('i32', bound)} : i32 to index")

    def condition(self) -> str:
        kind = self.pick(INTEGERS)
        operands = f"{self.value(kind)}, {self.value(kind)}"
        return self.op("i1", f"arith.cmpi {self.pick(ORDERINGS)}, {operands} : {kind}")

    def values(self, kinds: list[str]) -> str:
        return f"{', '.join([self.value(kind) for kind in kinds])} : {', '.join(kinds)}"

    def arguments(self, kinds: list[str]) -> str:
        return ", ".join(f"{self.know(kind, self.name())}: {kind}" for kind in kinds)

    def expression(self, kind: str) -> str:
        luck = self.random.random()
        if luck < 0.12:
            return self.cast(self.pick(["i1", "i8", "i16", "i32", "i64"]), kind)
        if luck < 0.22:
            operands = f"{self.condition()}, {self.value(kind)}, {self.value(kind)}"
            return self.op(kind, f"arith.select {operands} : {kind}")
        if luck < 0.3:
            how = self.pick(["shli", "shrsi", "shrui"])
            right = self.below(kind, width(kind))
        elif luck < 0.38:
            how = self.pick(DIVISIONS)
            right = self.op(
                kind, f"arith.ori {self.below(kind, 23)}, {self.number(kind, 2)} : {kind}"
            )
        else:
            how, right = self.pick(WRAPPING), self.value(kind)
        return self.op(kind, f"arith.{how} {self.value(kind)}, {right} : {kind}")

    # Statements

    def know_results(self, kinds: list[str], op: str) -> None:
        """All may be used later, and one is sure to be."""
        for i, kind in enumerate(kinds):
            self.know(kind, f"{op}#{i}")
        chosen = self.random.randrange(len(kinds))
        self.observe(kinds[chosen], f"{op}#{chosen}")

    def observe(self, kind: str, value: str) -> None:
        """Makes what the program prints depend on a value."""
        if self.chance(0.3):
            self.line(f"vector.print {value} : {kind}")
            return
        slot, held = max(self.scope.slots.items(), key=lambda item: width(item[1]))
        old = self.op(held, f"memref.load {slot}[] : memref<{held}>")
        new = self.op(held, f"arith.addi {old}, {self.cast(kind, held, value)} : {held}")
        self.line(f"memref.store {new}, {slot}[] : memref<{held}>")

    def declare(self) -> None:
        kind, slot = self.pick(INTEGERS), self.name()
        self.line(f"{slot} = memref.alloca() : memref<{kind}>")
        self.line(f"memref.store {self.expression(kind)}, {slot}[] : memref<{kind}>")
        self.scope.slots[slot] = kind

    def assign(self) -> None:
        slot, kind = self.pick(list(self.scope.slots.items()))
        self.line(f"memref.store {self.expression(kind)}, {slot}[] : memref<{kind}>")

    def element(self) -> None:
        place = f"%array[{self.index(LENGTH)}] : {ARRAY}"
        self.op("i32", f"memref.load {place}")
        if self.chance(0.6):
            self.line(f"memref.store {self.expression('i32')}, {place}")

    def call(self) -> None:
        if self.callees and self.depth <= 2:
            callee = self.pick(self.callees[-3:])
            self.op("i32", f"func.call {callee}({self.value('i32')}, %array) : {SIGNATURE}")

    def exit(self) -> None:
        how = self.pick(self.scope.exits)
        self.line(f"scf.return {self.value('i32')} : i32" if how == "return" else how)

    def leave(self) -> None:
        if not self.scope.exits:
            return
        with self.braces(f"scf.if {self.condition()}"):
            self.assign()
            self.exit()

    def choose(self) -> None:
        kind, result = self.pick(INTEGERS), self.name()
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

    def enter_loop(self, *exits: str) -> None:
        """Exits with no token now mean this loop."""
        outer = [how for how in self.scope.exits if "[" in how or how == "return"]
        self.scope.exits = outer + [*exits] * self.with_exits

    def count(self) -> None:
        kind = self.pick(INTEGERS)
        result, counter, carried = (self.name() for _ in range(3))
        bounds = f"{self.number('i32', 0)} to {self.below('i32', 5)} step {self.number('i32', 1)}"
        start = f"iter_args({carried} = {self.value(kind)}) -> ({kind})"
        with self.braces(f"{result} = scf.for {counter} = {bounds} {start} : i32"):
            self.know("i32", counter)
            self.know(kind, carried)
            self.enter_loop(f"scf.break {carried} : {kind}", f"scf.continue {carried} : {kind}")
            self.statements(3)
            self.line(f"scf.yield {self.expression(kind)} : {kind}")
        self.know(kind, result)

    def burn(self, fuel: str, test: str) -> str:
        """Takes one from a slot, and compares what it held with zero."""
        left = self.op("i32", f"memref.load {fuel}[] : memref<i32>")
        fewer = self.op("i32", f"arith.subi {left}, {self.number('i32', 1)} : i32")
        self.line(f"memref.store {fewer}, {fuel}[] : memref<i32>")
        return self.op("i1", f"arith.cmpi {test}, {left}, {self.number('i32', 0)} : i32")

    def fuel(self, bound: int) -> str:
        slot = self.name()
        self.line(f"{slot} = memref.alloca() : memref<i32>")
        self.line(f"memref.store {self.below('i32', bound)}, {slot}[] : memref<i32>")
        return slot

    def repeat(self) -> None:
        """A loop whose counter is a variable too."""
        fuel, token = self.fuel(4), self.name()
        if self.with_exits and self.chance(0.7):
            with self.braces(f"scf.loop token({token})"):
                with self.braces(f"scf.if {self.burn(fuel, 'sle')}"):
                    self.line(f"scf.break [{token}]")
                self.enter_loop(f"scf.break [{token}]", f"scf.continue [{token}]")
                self.statements(3)
                self.line(f"scf.continue [{token}]")
            return
        with self.braces("scf.while : () -> ()"):
            self.line(f"scf.condition({self.burn(fuel, 'sgt')})")
        with self.braces("do"):
            self.enter_loop("scf.break", "scf.continue")
            self.statements(3)
            self.line("scf.yield")

    def sweep(self) -> None:
        counter, step = self.name(), self.pick([1, 3, 5])
        with self.braces(f"affine.for {counter} = 1 to {LENGTH} step {step}", passes_exits=False):
            self.op("i32", f"affine.load %array[{counter} - 1] : {ARRAY}")
            self.assign()
            self.line(f"affine.store {self.expression('i32')}, %array[{counter}] : {ARRAY}")

    def diamond(self) -> None:
        kind, result, merged = self.pick(INTEGERS), self.name(), self.name()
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

    def flat_statements(self) -> list[Statement]:
        plain = [self.assign] * 5 + [self.element] * 2 + [self.declare, self.call]
        return plain + [self.leave] * 2 * self.with_exits

    def nesting_statements(self) -> list[Statement]:
        choices = [self.choose, self.guard, self.switch]
        return choices + [self.count, self.count, self.repeat, self.sweep, self.diamond]

    def statements(self, most: int) -> None:
        kinds = self.flat_statements() + (self.nesting_statements() if self.depth < 4 else [])
        for _ in range(self.random.randint(1, most)):
            self.pick(kinds)()

    # Functions

    def prologue(self) -> None:
        for _ in range(3):
            self.declare()

    def function(self, name: str, private: bool) -> None:
        self.serial = 0
        self.scope = Scope({"i32": ["%seed"]}, exits=["return"] * self.with_exits)
        head = f"func.func {'private ' * private}{name}(%seed: i32, %array: {ARRAY}) -> i32"
        with self.braces(head):
            self.prologue()
            self.statements(6)
            self.statements(6)
            total = self.value("i32")
            for slot, kind in list(self.scope.slots.items()):
                held = self.op(kind, f"memref.load {slot}[] : memref<{kind}>")
                if kind != "i32":
                    how = "trunci" if width(kind) > 32 else "extsi"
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

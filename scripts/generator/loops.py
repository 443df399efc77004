"""Loops of every kind, affine maps, and regions that run in no fixed order."""

from .writer import ARRAY, INTEGERS, LENGTH, Statement, Writer, width

REDUCTIONS = ["addi", "muli", "ori", "andi"]
GRID = "memref<4x4xi32>"


class Loops(Writer):
    def prologue(self) -> None:
        super().prologue()
        self.line(f"%size = arith.index_castui {self.below('i32', 5)} : i32 to index")

    def carry(self, kinds: list[str], firsts: list[str]) -> tuple[list[str], str]:
        """The names of some carried values, and the list that starts them."""
        names = [self.name() for _ in kinds]
        firsts = firsts + [self.value(kind) for kind in kinds[len(firsts) :]]
        return names, ", ".join(f"{a} = {b}" for a, b in zip(names, firsts, strict=True))

    def know_all(self, kinds: list[str], names: list[str]) -> str:
        return f"{', '.join(map(self.know, kinds, names))} : {', '.join(kinds)}"

    def stride(self) -> None:
        """An scf.for near the ends of its type. In 64 bits, the last step must not overflow."""
        kind, unsigned = self.pick(INTEGERS), self.chance(0.3)
        least = 0 if unsigned else -1 << width(kind) - 1
        starts = [least + 2, least + (1 << width(kind) - 1) - 3]
        start = self.pick(starts + [least + (1 << width(kind)) - 7] * (kind != "i64"))
        span = self.pick([self.below(kind, 9), self.number(kind, self.random.randrange(9))])
        upper = self.op(kind, f"arith.addi {span}, {self.number(kind, start - 2)} : {kind}")
        step = self.number(kind, self.pick([1, 2, 5]))
        if self.chance(0.3):
            step = self.op(kind, f"arith.addi {step}, {self.below(kind, 3)} : {kind}")
        kinds, result, counter = self.random.choices([kind, "i32"], k=3), self.name(), self.name()
        names, firsts = self.carry(kinds, [])
        bounds = f"{counter} = {self.number(kind, start)} to {upper} step {step}"
        head = f"scf.for {'unsigned ' * unsigned}{bounds} iter_args({firsts})"
        with self.braces(f"{result}:3 = {head} -> ({', '.join(kinds)}) : {kind}"):
            self.know(kind, counter)
            carried = self.know_all(kinds, names)
            self.enter_loop(f"scf.break {carried}", f"scf.continue {self.values(kinds)}")
            if self.chance(0.7):
                self.statements(2)
            self.line(f"scf.yield {self.values(kinds)}")
        self.know_results(kinds, result)

    def until(self) -> None:
        """An scf.while that counts, and may hand its other values on in another order."""
        kind, result = self.pick(INTEGERS), self.name()
        kinds, types = [kind] * 3, f"({kind}, {kind}, {kind})"
        bound, step = self.below(kind, 5), self.number(kind, self.random.randint(1, 2))
        names, firsts = self.carry(kinds, [self.number(kind, self.random.randint(-1, 1))])
        with self.braces(f"{result}:3 = scf.while ({firsts}) : {types} -> {types}"):
            more = self.op("i1", f"arith.cmpi slt, {names[0]}, {bound} : {kind}")
            others = self.pick([names[1:], names[:0:-1], self.random.choices(names, k=2)])
            self.line(f"scf.condition({more}) {self.know_all(kinds, names[:1] + others)}")
        with self.braces("do"):
            self.line(f"^body({self.arguments(kinds)}):")
            counter = self.scope.values[kind][-3]
            self.op("i1", f"arith.cmpi {self.pick(['slt', 'sge'])}, {counter}, {bound} : {kind}")
            after = self.op(kind, f"arith.addi {counter}, {step} : {kind}")
            self.enter_loop(f"scf.break {self.values(kinds)}")
            self.statements(2)
            self.line(f"scf.yield {self.know_all(kinds, [after, *map(self.value, kinds[1:])])}")
        self.know_results(kinds, result)

    def endless(self) -> None:
        kinds, result, token = self.random.choices(INTEGERS, k=2), self.name(), self.name()
        fuel, types, (names, firsts) = self.fuel(4), ", ".join(kinds), self.carry(kinds, [])
        head = f"scf.loop token({token}) iter_args({firsts}) : {types} -> {types}"
        with self.braces(f"{result}:2 = {head}"):
            self.know_all(kinds, names)
            with self.braces(f"scf.if {self.burn(fuel, 'sle')}"):
                self.line(f"scf.break [{token}] {self.values(kinds)}")
            self.enter_loop(
                *(f"scf.{how} [{token}] {self.values(kinds)}" for how in ("break", "continue"))
            )
            self.statements(3)
            self.line(f"scf.continue [{token}] {self.values(kinds)}")
        self.know_results(kinds, result)

    # Affine maps

    def affine(self, leaves: list[str], depth: int = 2) -> str:
        if depth == 0 or self.chance(0.2):
            return self.pick(leaves + [str(self.random.randint(-4, 8))])
        left, how = self.affine(leaves, depth - 1), self.pick("++-*///")
        if how == "/":
            how = self.pick(["mod", "floordiv", "ceildiv"])
            return f"({left} {how} {self.pick([1, 2, 3, 4, 8])})"
        right = self.pick([-2, -1, 2, 4]) if how == "*" else self.affine(leaves, depth - 1)
        return f"({left} {how} {right})"

    def mapped(self, dimensions: list[str], results: int = 1, each: str = "{}") -> str:
        """A map with its operands. `each` is the form of a result."""
        body = ", ".join(each.format(self.affine(["d0", "d1", "s0"])) for _ in range(results))
        kind, arrow = ("set", ":") if "=" in each else ("map", "->")
        operands = ", ".join(self.random.choices(dimensions, k=2))
        return f"affine_{kind}<(d0, d1)[s0] {arrow} ({body})>({operands})[%size]"

    def observe_index(self, index: str) -> None:
        self.observe("i32", self.op("i32", f"arith.index_cast {index} : index to i32"))

    def extremes(self, dimensions: list[str]) -> None:
        how, inner = self.pick(["min", "max"]), []
        for _ in range(2):
            inner.append(self.op("index", f"affine.{how} {self.mapped(dimensions, 2)}"))
        both = f"affine_map<(d0, d1) -> (d0, d1 {self.pick(['', '+ 1', '* -1'])})>"
        how = self.pick([how, "min"])
        self.observe_index(self.op("index", f"affine.{how} {both}({', '.join(inner)})"))

    def digits(self) -> None:
        basis, parts = self.random.choices([1, 2, 3, 4], k=3), self.name()
        whole, sizes = self.index(basis[0] * basis[1] * basis[2]), ", ".join(map(str, basis))
        self.line(
            f"{parts}:3 = affine.delinearize_index {whole} into ({sizes}) : index, index, index"
        )
        order = self.pick([[0, 1, 2], [1, 2], [0, 1], [2, 0, 1]])
        indices = ", ".join(f"{parts}#{i}" for i in order)
        sizes, promise = (", ".join(str(basis[i]) for i in order), self.pick(["", "disjoint "]))
        whole = self.op(
            "index", f"affine.linearize_index {promise}[{indices}] by ({sizes}) : index"
        )
        sizes = self.pick([str(basis[order[-1]]), "2"])
        parts = self.name()
        self.line(f"{parts}:2 = affine.delinearize_index {whole} into ({sizes}) : index, index")
        self.observe_index(f"{parts}#{self.random.randrange(2)}")

    def affine_body(self, dimensions: list[str]) -> None:
        for _ in range(self.random.randrange(3)):
            dimensions = [*dimensions, self.op("index", f"affine.apply {self.mapped(dimensions)}")]
        self.observe_index(dimensions[-1])
        if self.chance(0.3):
            self.extremes(dimensions)
        place = f"%array[{self.affine([*dimensions, 'symbol(%size)'])} mod {LENGTH}] : {ARRAY}"
        self.op("i32", f"affine.load {place}")
        test = self.mapped(dimensions, self.random.randint(1, 2), self.pick(["{} >= 0", "{} == 0"]))
        with self.braces(f"affine.if {test}"):
            self.line(f"affine.store {self.expression('i32')}, {place}")
        with self.braces("else"):
            self.statements(1)

    def affine_nest(self) -> None:
        outer, inner, result = self.name(), self.name(), self.name()
        upper, step = self.pick(["%size", "0", "1", "3"]), self.random.randint(1, 3)
        with self.braces(f"affine.for {outer} = -1 to {upper}", passes_exits=False):
            lower = f"max {self.mapped([outer], 1, '{}, -2')}"
            bounds = f"{inner} = {lower} to min {self.mapped([outer], 1, '{} + 3, 4')} step {step}"
            kinds = ["i32", "i32"]
            names, firsts = self.carry(kinds, [])
            with self.braces(f"{result}:2 = affine.for {bounds} iter_args({firsts}) -> (i32, i32)"):
                self.know_all(kinds, names)
                if self.chance(0.8):
                    self.affine_body([outer, inner])
                self.line(f"affine.yield {self.values(kinds)}")
            self.know_results(kinds, result)

    # Regions that run in no fixed order. They write only what is their own.

    def point(self, counters: list[str]) -> str:
        for counter in counters:
            self.op("i32", f"arith.index_cast {counter} : index to i32")
        self.declare()
        return self.expression("i32")

    def box(self) -> tuple[list[str], str]:
        """Two counters below 4, and their bounds."""
        counters = [self.name(), self.name()]
        lowers = [self.number("index", self.random.randrange(2)) for _ in counters]
        uppers = [
            self.pick(["%size", self.number("index", self.random.randrange(5))]) for _ in counters
        ]
        steps = [self.number("index", self.random.randint(1, 3)) for _ in counters]
        return counters, "({}) = ({}) to ({}) step ({})".format(
            *map(", ".join, (counters, lowers, uppers, steps))
        )

    def reduce(self) -> None:
        how, result, (counters, bounds) = (self.pick(REDUCTIONS), self.name(), self.box())
        if self.chance(0.4):
            bounds = f"({', '.join(counters)}) = (0, -1) to (symbol(%size), 3) step (1, 2)"
            head = f'{result} = affine.parallel {bounds} reduce ("{how}") -> i32'
            with self.braces(head, passes_exits=False):
                self.line(f"affine.yield {self.point(counters)} : i32")
        else:
            head = f"{result} = scf.parallel {bounds} init ({self.value('i32')}) -> i32"
            with self.braces(head, passes_exits=False):
                value = self.point(counters)
                with self.braces(f"scf.reduce({value} : i32)"):
                    self.line("^combine(%left: i32, %right: i32):")
                    both = self.op("i32", f"arith.{how} %left, %right : i32")
                    self.line(f"scf.reduce.return {both} : i32")
        self.observe("i32", self.know("i32", result))

    def fill(self) -> None:
        shape = f"[[0, 1]] output_shape [4, 4] : {ARRAY} into {GRID}"
        grid, (counters, bounds) = self.op(GRID, f"memref.expand_shape %array {shape}"), self.box()
        with self.braces(f"scf.{self.pick(['parallel', 'forall'])} {bounds}", passes_exits=False):
            place = f"{grid}[{', '.join(counters)}] : {GRID}"
            self.op("i32", f"memref.load {place}")
            self.line(f"memref.store {self.point(counters)}, {place}")

    def graph(self) -> None:
        kinds, result = self.random.choices(INTEGERS, k=2), self.name()
        with self.braces(f"{result}:2 = dataflow.graph -> ({', '.join(kinds)})"):
            self.scope.slots, start = {}, len(self.lines)
            for kind in kinds:
                self.expression(kind)
            ending = f"dataflow.yield {self.values(kinds)}"
            self.lines[start:] = self.random.sample(self.lines[start:], len(self.lines) - start)
            self.line(ending)
        self.know_results(kinds, result)

    def task(self) -> None:
        """It may run at any time until it is awaited, so meanwhile one slot is not its own."""
        token, future, kept = self.name(), self.name(), self.pick(list(self.scope.slots))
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

    def flat_statements(self) -> list[Statement]:
        return super().flat_statements() + [self.graph, self.digits]

    def nesting_statements(self) -> list[Statement]:
        more = [self.stride, self.stride, self.until, self.affine_nest, self.reduce, self.fill]
        return super().nesting_statements() + more + [self.task] + [self.endless] * self.with_exits

"""Expressions that folders and patterns look for: odd widths, indices, floats and vectors."""

from .writer import ARRAY, DIVISIONS, LENGTH, ORDERINGS, WRAPPING, Statement, Writer, width

WIDTHS = ["i1", "i5", "i8", "i16", "i24", "i32", "i33", "i63", "i64"]
FLOATS = {"f8E5M2": 8, "f8E4M3FN": 8, "f16": 16, "bf16": 16, "f32": 32, "f64": 64}
FLOAT_VALUES = ["0.0", "-0.0", "1.0", "-1.0", "0.1", "-2.5", "127.0", "3.0e38", "1.0e-40"]
FLOAT_ORDERINGS = [
    "olt",
    "ole",
    "ogt",
    "oge",
    "oeq",
    "one",
    "ord",
    "ult",
    "ule",
    "ueq",
    "une",
    "uno",
]
# Only those with one right result, apart from the bits of a NaN.
FLOAT_OPS = {
    1: [
        "arith.negf",
        "math.absf",
        "math.floor",
        "math.ceil",
        "math.round",
        "math.roundeven",
        "math.trunc",
        "math.sqrt",
    ],
    2: [
        "arith.addf",
        "arith.subf",
        "arith.mulf",
        "arith.divf",
        "arith.remf",
        "arith.maximumf",
        "arith.minimumf",
    ],
    3: ["math.fma"],
}
INDEX_OPS = ["add", "sub", "mul", "and", "or", "xor", "maxs", "maxu", "mins", "minu"]
INDEX_DIVISIONS = ["divs", "divu", "rems", "remu", "ceildivs", "ceildivu", "floordivs"]


class Arithmetic(Writer):
    # Each of these takes a value, and gives another of its type.

    def with_constants(self, kind: str, value: str) -> str:
        hows = self.pick([["addi", "subi"], ["muli", "addi", "subi"], WRAPPING])
        for how in self.random.choices(hows, k=2):
            other = self.constant(kind) if self.chance(0.7) else self.value(kind)
            operands = ", ".join(self.random.sample([value, other], 2))
            value = self.op(kind, f"arith.{how} {operands} : {kind}")
        return value

    def shifted(self, kind: str, value: str) -> str:
        how, by = self.pick(["shli", "shrsi", "shrui"]), self.random.randrange(width(kind))
        return self.op(kind, f"arith.{how} {value}, {self.number(kind, by)} : {kind}")

    def divided(self, kind: str, value: str) -> str:
        """By anything but 0 and -1."""
        if kind == "i1":
            return value
        divisor, two = self.value(kind), self.number(kind, 2)
        after = self.op(kind, f"arith.addi {divisor}, {self.number(kind, 1)} : {kind}")
        unfit = self.op("i1", f"arith.cmpi ult, {after}, {two} : {kind}")
        divisor = self.op(kind, f"arith.select {unfit}, {two}, {divisor} : {kind}")
        return self.op(kind, f"arith.{self.pick(DIVISIONS)} {value}, {divisor} : {kind}")

    def counted(self, kind: str, value: str) -> str:
        how = self.pick(["absi", "ctlz", "cttz", "ctpop"])
        return self.op(kind, f"math.{how} {value} : {kind}")

    def extended(self, kind: str, value: str) -> str:
        both, part = self.name(), self.random.randrange(2)
        how = self.pick(["addui", "mulsi", "mului"])
        second = "i1" if how == "addui" else kind
        types = f"{kind}, i1" if how == "addui" else kind
        self.line(f"{both}:2 = arith.{how}_extended {value}, {self.value(kind)} : {types}")
        return self.cast(second if part else kind, kind, f"{both}#{part}")

    def widened(self, kind: str, value: str) -> str:
        """In a type so wide that a promise of no overflow holds."""
        if width(kind) > 24:
            return value
        sign = self.pick(["extsi", "extui"])
        pair = [
            self.op("i64", f"arith.{sign} {x} : {kind} to i64") for x in (value, self.value(kind))
        ]
        how = self.pick(WRAPPING)
        promise = " overflow<nsw>" * (how in ("addi", "subi", "muli"))
        wide = self.op("i64", f"arith.{how} {', '.join(pair)}{promise} : i64")
        if self.chance(0.5):
            wide = self.op("i64", f"arith.shrsi {wide}, {self.number('i64', width(kind))} : i64")
        return self.cast("i64", kind, wide)

    def selected(self, kind: str, value: str) -> str:
        ordering = self.pick(ORDERINGS)
        condition = self.op("i1", f"arith.cmpi {ordering}, {value}, {self.value(kind)} : {kind}")
        for _ in range(self.random.randint(1, 2)):
            if self.chance(0.3):
                condition = self.op("i1", f"arith.xori {condition}, {self.number('i1', 1)} : i1")
            pair = self.random.sample([value, self.constant(kind), self.value(kind)], 2)
            value = self.op(kind, f"arith.select {condition}, {', '.join(pair)} : {kind}")
        return value

    def as_index(self, kind: str, value: str) -> str:
        casts = ["arith.index_cast", "arith.index_castui", "index.casts", "index.castu"]
        value = self.op("index", f"{self.pick(casts)} {value} : {kind} to index")
        how = self.pick(INDEX_OPS + INDEX_DIVISIONS)
        for _ in range(self.random.randrange(3)):
            number = self.pick([1, 3, -7, 1 << 31, (1 << 32) + 5, -1 << 63])
            value = self.op(
                "index", f"index.{how} {value}, {self.op('index', f'index.constant {number}')}"
            )
        return self.op(kind, f"{self.pick(casts)} {value} : index to {kind}")

    def as_float(self, kind: str, value: str) -> str:
        form = self.pick([*FLOATS, "f32", "f64"])
        sign = self.pick(["si", "ui"])
        numbers = [self.op(form, f"arith.constant {self.pick(FLOAT_VALUES)} : {form}")]
        numbers.append(self.op(form, f"arith.{sign}tofp {value} : {kind} to {form}"))
        for arity in self.random.choices([1, 1, 2, 2, 2, 3], k=self.random.randrange(4)):
            operands = self.random.sample(
                [numbers[-1], *self.random.choices(numbers, k=arity - 1)], arity
            )
            how = self.pick(FLOAT_OPS[arity])
            numbers.append(self.op(form, f"{how} {', '.join(operands)} : {form}"))
        if self.chance(0.4):
            test = f"{self.pick(FLOAT_ORDERINGS)}, {numbers[-1]}, {numbers[0]}"
            return self.cast("i1", kind, self.op("i1", f"arith.cmpf {test} : {form}"))
        return self.float_bits(kind, form, numbers[-1])

    def float_bits(self, kind: str, form: str, number: str) -> str:
        """Those of a float, perhaps in another format, and zero for a NaN."""
        target = self.pick(list(FLOATS))
        if FLOATS[target] != FLOATS[form]:
            how = "extf" if FLOATS[target] > FLOATS[form] else "truncf"
            form, number = target, self.op(target, f"arith.{how} {number} : {form} to {target}")
        integer, bits = f"i{FLOATS[form]}", self.name()
        self.line(f"{bits} = arith.bitcast {number} : {form} to {integer}")
        is_number = self.op("i1", f"arith.cmpf ord, {number}, {number} : {form}")
        choice = f"arith.select {is_number}, {bits}, {self.number(integer, 0)} : {integer}"
        return self.cast(integer, kind, self.op(integer, choice))

    def expression(self, kind: str) -> str:
        if self.chance(0.6):
            return super().expression(kind)
        steps = [self.with_constants, self.with_constants, self.shifted, self.divided, self.counted]
        steps += [self.extended, self.widened, self.selected, self.as_index, self.as_float]
        held, value = kind, self.value(kind)
        for step in self.random.choices(steps, k=self.random.randint(1, 2)):
            target = self.pick(WIDTHS) if self.chance(0.4) else held
            held, value = target, step(target, self.cast(held, target, value))
        return self.cast(held, kind, value)

    def condition(self) -> str:
        return self.value("i1") if self.chance(0.25) else super().condition()

    def lanes(self) -> None:
        vector, bits = "vector<3xi32>", "vector<3xi1>"
        place = f"%array[{self.index(LENGTH - 2)}] : {ARRAY}, {vector}"
        elements = self.pick(["0", "1", "-1", str(self.random.sample(range(-9, 9), 3))])
        old = self.op(vector, f"vector.load {place}")
        other = self.op(vector, f"arith.constant dense<{elements}> : {vector}")
        new = self.op(vector, f"arith.{self.pick(WRAPPING)} {old}, {other} : {vector}")
        mask = self.op(bits, f"arith.cmpi {self.pick(ORDERINGS)}, {new}, {old} : {vector}")
        chosen = self.op(vector, f"arith.select {mask}, {old}, {new} : {bits}, {vector}")
        self.line(f"vector.store {chosen}, {place}")

    def flat_statements(self) -> list[Statement]:
        return super().flat_statements() + [self.lanes]

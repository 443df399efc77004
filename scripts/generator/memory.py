"""Buffers, globals and views that overlap, and accesses through them."""

from dataclasses import dataclass
from math import prod

from .writer import ARRAY, LENGTH, Statement, Writer

Number = int | None  # None is a `?`


def spell(number: Number) -> str:
    return "?" if number is None else str(number)


def times(left: Number, right: Number) -> Number:
    return None if left is None or right is None else left * right


@dataclass
class View:
    """Its true sizes, and what its type tells. All its elements have been written."""

    sizes: list[int]
    shape: list[Number]
    strides: list[Number]
    offset: Number
    dense: bool = False  # the type has no layout

    def __str__(self) -> str:
        layout = f", strided<[{', '.join(map(spell, self.strides))}], offset: {spell(self.offset)}>"
        shape = "".join(f"{spell(size)}x" for size in self.shape)
        return f"memref<{shape}i32{layout * (not self.dense)}>"


def dense(sizes: list[int]) -> View:
    return View(sizes, [*sizes], [prod(sizes[i + 1 :]) for i in range(len(sizes))], 0, dense=True)


class Memory(Writer):
    views: dict[str, View]  # by name; the scope has the names that can be used

    def prologue(self) -> None:
        super().prologue()
        self.views = {self.know("view", "%array"): dense([LENGTH])}

    def some_view(self) -> tuple[str, View]:
        name = self.pick(self.scope.values["view"][-4:])
        return name, self.views[name]

    def add_view(self, view: View, text: str) -> str:
        name = self.op("view", text)
        self.views[name] = view
        return name

    def mixed(self, number: int) -> tuple[str, Number]:
        """A number as an attribute or as an operand, and what a type can tell of it."""
        return (str(number), number) if self.chance(0.7) else (self.number("index", number), None)

    def place(self) -> str:
        name, view = self.some_view()
        fixed = self.chance(0.7)
        indices = [
            self.number("index", self.random.randrange(min(size, 3))) if fixed else self.index(size)
            for size in view.sizes
        ]
        return f"{name}[{', '.join(indices)}] : {view}"

    def access(self) -> None:
        places = [self.place() for _ in range(2)]
        for place in self.random.choices(places, k=self.random.randint(2, 4)):
            luck = self.random.random()
            if luck < 0.45:
                self.observe("i32", self.op("i32", f"memref.load {place}"))
            elif luck < 0.93:
                self.line(f"memref.store {self.value('i32')}, {place}")
            else:
                self.update(*place.split(" : "))

    def update(self, element: str, view: str) -> None:
        how, value = self.pick(["addi", "maxs", "assign"]), self.value("i32")
        self.op("i32", f"memref.atomic_rmw {how} {value}, {element} : (i32, {view}) -> i32")

    # Each of these adds a view.

    def subview(self) -> None:
        name, source = self.some_view()
        view, columns = View([], [], [], source.offset), []
        for whole, stride in zip(source.sizes, source.strides, strict=True):
            step = self.random.randint(1, 2)
            size = self.random.randint(1, (whole - 1) // step + 1)
            room = whole - (size - 1) * step
            start = self.mixed(self.random.randrange(room))
            if self.chance(0.3):
                start = self.index(room), None
            (size_text, told_size), (step_text, told_step) = self.mixed(size), self.mixed(step)
            skipped = 0 if start[1] == 0 else times(start[1], stride)
            view.offset = None if view.offset is None or skipped is None else view.offset + skipped
            view.sizes.append(size)
            view.shape.append(told_size)
            view.strides.append(times(stride, told_step))
            columns.append((start[0], size_text, step_text))
        lists = " ".join(f"[{', '.join(row)}]" for row in zip(*columns, strict=True))
        self.add_view(view, f"memref.subview {name}{lists} : {source} to {view}")

    def forget(self) -> None:
        name, source = self.some_view()
        unknown: list[Number] = [None] * len(source.sizes)
        view = View(source.sizes, unknown, self.pick([unknown, source.strides]), None)
        self.add_view(view, f"memref.cast {name} : {source} to {view}")

    def reshape(self) -> None:
        name, source = self.some_view()
        count = prod(source.sizes)
        if len(source.sizes) == 2 and (not source.dense or self.chance(0.3)):
            view = View(source.sizes[::-1], source.shape[::-1], source.strides[::-1], source.offset)
            self.add_view(view, f"memref.transpose {name} (i, j) -> (j, i) : {source} to {view}")
        elif len(source.sizes) == 2:
            view = dense([count])
            self.add_view(view, f"memref.collapse_shape {name} [[0, 1]] : {source} into {view}")
        elif source.dense:
            rows = self.pick([n for n in range(1, count + 1) if count % n == 0])
            view = dense([rows, count // rows])
            shape = f"[[0, 1]] output_shape {view.sizes}"
            self.add_view(view, f"memref.expand_shape {name} {shape} : {source} into {view}")

    def reinterpret(self) -> None:
        name, source = self.some_view()
        if not source.dense:
            return
        start = self.random.randrange(prod(source.sizes))
        count = self.random.randint(1, prod(source.sizes) - start)
        (offset, told_offset), (size, told_size) = self.mixed(start), self.mixed(count)
        view = View([count], [told_size], [1], told_offset)
        layout = f"offset: [{offset}], sizes: [{size}], strides: [1]"
        self.add_view(view, f"memref.reinterpret_cast {name} to {layout} : {source} to {view}")

    def either(self) -> None:
        name, view = self.some_view()
        other = self.pick([n for n in self.scope.values["view"] if self.views[n] == view])
        condition = self.condition()
        sides = " else ".join(f"{{ scf.yield {side} : {view} }}" for side in (name, other))
        select = f"arith.select {condition}, {name}, {other} : {view}"
        self.add_view(view, self.pick([select, f"scf.if {condition} -> {view} {sides}"]))

    def table(self) -> None:
        self.add_view(dense([LENGTH]), f"memref.get_global @table : {ARRAY}")

    def record(self) -> None:
        view = dense([self.random.randint(1, 3)])
        name = self.add_view(view, f"memref.alloca() : {view}")
        for i in range(view.sizes[0]):
            self.line(
                f"memref.store {self.value('i32')}, {name}[{self.number('index', i)}] : {view}"
            )

    def alias(self) -> None:
        ways = [self.subview, self.subview, self.forget, self.reshape, self.reshape]
        ways += [self.reinterpret, self.either, self.table, self.record]
        for way in self.random.choices(ways, k=self.random.randint(1, 3)):
            way()
        self.access()

    def scratch(self) -> None:
        """Works on a copy, which may be copied back."""
        name, source = self.some_view()
        how, view = self.pick(["alloc", "alloca"]), dense(source.sizes)
        with self.braces("scf.execute_region"):
            copy = self.add_view(view, f"memref.{how}() : {view}")
            self.line(f"memref.copy {name}, {copy} : {source} to {view}")
            self.access()
            self.statements(2)
            if self.chance(0.5):
                self.line(f"memref.copy {copy}, {name} : {view} to {source}")
            if how == "alloc":
                self.line(f"memref.dealloc {copy} : {view}")
            self.line("scf.yield")

    def scoped(self) -> None:
        with self.braces("memref.alloca_scope", passes_exits=False):
            self.record()
            self.statements(2)

    def flat_statements(self) -> list[Statement]:
        return super().flat_statements() + [self.alias, self.alias, self.access]

    def nesting_statements(self) -> list[Statement]:
        return super().nesting_statements() + [self.scratch, self.scoped]

    def main(self, functions: list[str]) -> None:
        self.line(f'memref.global "private" @table : {ARRAY} = dense<{[*range(-3, LENGTH - 3)]}>')
        super().main(functions)

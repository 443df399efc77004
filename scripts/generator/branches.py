"""Branches that go anywhere, choices with several results, labelled blocks and calls."""

import random
from dataclasses import dataclass, field

from .writer import ARRAY, INTEGERS, Scope, Statement, Writer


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


class Branches(Writer):
    helper_name: str  # of the last one written
    helper_kinds: list[str]  # of its last arguments, and of its results
    in_helper: bool

    def branch(self, fuel: str, blocks: list[Block], block: Block) -> None:
        """Each block burns fuel, and without any takes its first edge, which goes forward."""
        spent = self.burn(fuel, "slt")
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
        kinds, result, fuel = self.random.choices(INTEGERS, k=2), self.name(), self.fuel(20)
        with self.braces(f"{result}:2 = scf.execute_region -> ({', '.join(kinds)})"):
            scopes: list[Scope] = []
            for block in blocks:
                if scopes:
                    self.scope = scopes[block.dominator].inner()
                    self.line(f"{block.label}({self.arguments(block.kinds)}):")
                self.depth += 1
                self.statements(2)
                self.depth -= 1
                if block.successors:
                    self.branch(fuel, blocks, block)
                elif self.scope.exits and self.chance(0.2):
                    self.exit()
                else:
                    self.line(f"scf.yield {self.values(kinds)}")
                scopes.append(self.scope)
        self.know_results(kinds, result)

    def fork(self) -> None:
        """Choices in a row or in a nest, whose results are often alike, or made outside."""
        condition = self.condition()
        for _ in range(self.random.randint(1, 2)):
            kinds, result = self.random.choices(["i1", "i32", "i32"], k=3), self.name()
            for head in (f"{result}:3 = scf.if {condition} -> ({', '.join(kinds)})", "else"):
                with self.braces(head):
                    if self.chance(0.4):
                        self.statements(1)
                    self.line(f"scf.yield {self.values(kinds)}")
            self.know_results(kinds, result)
        with self.braces(f"scf.if {condition}"), self.braces(f"scf.if {self.value('i1')}"):
            self.assign()

    def labelled(self) -> None:
        kinds, result, token = self.random.choices(INTEGERS, k=2), self.name(), self.name()
        with self.braces(f"{result}:2 = scf.execute_region -> ({', '.join(kinds)})"):
            self.line(f"^entry({token}: token):")
            self.scope.exits += [f"scf.break [{token}] {self.values(kinds)}"] * 2
            self.statements(3)
            self.leave()
            self.line(f"scf.yield {self.values(kinds)}")
        self.know_results(kinds, result)

    def call_helper(self, depth: str = "") -> None:
        if not depth and (self.in_helper or self.depth > 3):
            return
        kinds, result = self.helper_kinds, self.name()
        kind = f"(i32, {ARRAY}, {', '.join(kinds)}) -> ({', '.join(kinds)})"
        operands = [depth or self.below("i32", 3), "%array", *map(self.value, kinds)]
        callee = f"func.call {self.helper_name}"
        if self.chance(0.2):
            callee = "func.call_indirect " + self.op(
                kind, f"func.constant {self.helper_name} : {kind}"
            )
        self.line(f"{result}:3 = {callee}({', '.join(operands)}) : {kind}")
        self.know_results(kinds, result)

    def helper(self, name: str) -> None:
        """A small private function that may call itself, with arguments and results to spare."""
        kinds = self.random.choices(INTEGERS, k=3)
        self.helper_name, self.helper_kinds, self.in_helper = name, kinds, True
        self.scope, self.callees, callees = Scope({"i32": ["%seed"]}), [], self.callees
        head = f"{name}(%seed: i32, %array: {ARRAY}, {self.arguments(kinds)})"
        with self.braces(f"func.func private {head} -> ({', '.join(kinds)})"):
            self.prologue()
            self.statements(2)
            if self.chance(0.4):
                deeper = self.op("i1", f"arith.cmpi sgt, %seed, {self.number('i32', 0)} : i32")
                with self.braces(f"scf.if {deeper}"):
                    self.call_helper(
                        self.op("i32", f"arith.subi %seed, {self.number('i32', 1)} : i32")
                    )
            self.line(f"return {self.values(kinds)}")
        self.callees, self.in_helper = callees, False

    def function(self, name: str, private: bool) -> None:
        self.helper(f"{name}_helper")
        super().function(name, private)

    def flat_statements(self) -> list[Statement]:
        return super().flat_statements() + [self.call_helper]

    def nesting_statements(self) -> list[Statement]:
        more = [self.tangle, self.tangle, self.fork] + [self.labelled] * self.with_exits
        return super().nesting_statements() + more

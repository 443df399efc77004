"""Prints one of the large inputs that limits.test reads: large.py SHAPE SIZE."""

import sys
from collections.abc import Callable


def holding(attribute: str) -> str:
    return f'"t.op"() {{a = {attribute}}} : () -> ()'


def aliases(size: int, step: str) -> str:
    lines = (f"#a{i + 1} = " + step.replace("@", f"#a{i}") for i in range(size))
    return "\n".join(["#a0 = 1", *lines, holding(f"#a{size}")])


SHAPES: dict[str, Callable[[int], str]] = {
    "regions": lambda n: '"t.op"() ({' * n + "}) : () -> ()" * n,
    "types": lambda n: holding("tuple<" * n + ">" * n),
    "arrays": lambda n: holding("[" * n + "]" * n),
    "elements": lambda n: holding("dense<" + "[" * n),
    "parentheses": lambda n: holding("affine_map<(i) -> (" + "(" * n),
    "sum": lambda n: holding("affine_map<(i, j) -> (i" + " + j + i" * n + ")>"),
    "locations": lambda n: holding("loc(" + '"a"(' * n),
    "chain": lambda n: aliases(n, "[@]"),
    "doubling": lambda n: aliases(n, "[@, @]"),
    "line": lambda n: holding("[" + "1, " * n + "oops, " + "1, " * n + "1]"),
}

print(SHAPES[sys.argv[1]](int(sys.argv[2])))

"""Seeded loop nests over memrefs, as a tensor compiler leaves them: numeric.py SEED FUNCTIONS."""

import random
import sys

UNARY = ["math.exp", "math.tanh", "math.sqrt", "arith.negf", "math.absf"]
BINARY = ["arith.addf", "arith.mulf", "arith.subf", "arith.maximumf", "arith.divf"]


def nest(rng: random.Random, stage: int, sizes: list[int], memref: str, element: str) -> list[str]:
    """Fills the buffer %b<stage + 1> from earlier ones."""
    affine = rng.random() < 0.6
    dialect, counters = "affine" if affine else "memref", [f"%i{d}" for d in range(len(sizes))]
    lines = [f"%b{stage + 1} = memref.alloc() {{alignment = 64 : i64}} : {memref}"]
    for counter, size in zip(counters, sizes, strict=True):
        bound = f"%n{stage}_{counter[1:]}"
        if affine:
            lines.append(f"affine.for {counter} = 0 to {size - 1} {{")
        else:
            lines.append(f"{bound} = arith.constant {size} : index")
            lines.append(f"scf.for {counter} = %zero to {bound} step %one {{")
    for value in range(rng.randint(4, 10)):
        if value < 2:
            indices = ", ".join(c + " + 1" * (affine and rng.random() < 0.3) for c in counters)
            text = f"{dialect}.load %b{rng.randint(0, stage)}[{indices}] : {memref}"
        elif value == 2:
            text = f"arith.constant {rng.uniform(-2, 2):.6e} : {element}"
        elif rng.random() < 0.3:
            text = f"{rng.choice(UNARY)} %v{value - 1} : {element}"
        else:
            text = f"{rng.choice(BINARY)} %v{value - 1}, %v{rng.randrange(value)} : {element}"
        lines.append(f"%v{value} = {text}")
    lines.append(f"{dialect}.store %v{value}, %b{stage + 1}[{', '.join(counters)}] : {memref}")
    return lines + ["}"] * len(sizes)


def function(rng: random.Random, name: str) -> list[str]:
    sizes = [rng.choice([3, 8, 16, 56, 128, 768]) for _ in range(rng.randint(1, 4))]
    element = rng.choice(["f32", "f32", "f64", "f16"])
    memref = f"memref<{'x'.join(map(str, sizes))}x{element}>"
    stages = rng.randint(2, 6)
    lines = [f"func.func {name}(%b0: {memref}) -> {memref} {{"]
    lines += ["%zero = arith.constant 0 : index", "%one = arith.constant 1 : index"]
    for stage in range(stages):
        lines += nest(rng, stage, sizes, memref, element)
    lines += [f"memref.dealloc %b{stage} : {memref}" for stage in range(1, stages)]
    return [*lines, f"return %b{stages} : {memref}", "}"]


def main(seed: int, functions: int) -> None:
    rng, depth = random.Random(seed), 0
    for index in range(functions):
        for line in function(rng, f"@kernel{index}"):
            depth -= line == "}"
            print("  " * depth + line)
            depth += line.endswith("{")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))

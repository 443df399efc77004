"""The speed of translation to C, and of the C itself, beside upstream's."""

import shutil
from pathlib import Path

from race import RUNNER, TO_LLVM, Command, duration, output, race, race_table, row, table

HERE = Path(__file__).resolve().parent

# Upstream converts only static memrefs, and a part of arith and scf.
FUNCTION = """
func.func @f{n}(%a: memref<64x64xf32>, %b: memref<64xi32>, %k: i32) -> f32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %start = arith.constant {n}.5 : f32
  %total = scf.for %i = %c0 to %c64 step %c1 iter_args(%outer = %start) -> f32 {{
    %count = memref.load %b[%i] : memref<64xi32>
    %scaled = arith.muli %count, %k : i32
    %next = arith.addi %scaled, %count : i32
    memref.store %next, %b[%i] : memref<64xi32>
    %weight = arith.sitofp %next : i32 to f32
    %row = scf.for %j = %c0 to %c64 step %c1 iter_args(%inner = %outer) -> f32 {{
      %x = memref.load %a[%i, %j] : memref<64x64xf32>
      %small = arith.cmpi slt, %count, %k : i32
      %y = scf.if %small -> f32 {{
        %product = arith.mulf %x, %weight : f32
        scf.yield %product : f32
      }} else {{
        scf.yield %x : f32
      }}
      %sum = arith.addf %inner, %y : f32
      scf.yield %sum : f32
    }}
    scf.yield %row : f32
  }}
  return %total : f32
}}"""


def translation(tools: Path, scratch: Path) -> None:
    race_table("from MLIR to C")
    source, middle, out = scratch / "source.mlir", scratch / "emitc.mlir", scratch / "out.c"
    for count in (1, 5000):
        source.write_text("".join(FUNCTION.format(n=n) for n in range(count)))
        ours: Command = [tools / "dunlin-translate", "--mlir-to-c", source, "-o", out]
        passes = ["--convert-to-emitc", "--reconcile-unrealized-casts"]
        convert: Command = ["mlir-opt-22", *passes, source, "-o", middle]
        write: Command = ["mlir-translate-22", "--mlir-to-cpp", middle, "-o", out]
        race(f"{source.stat().st_size / 1e3:.0f} kB", [ours], [convert, write])


def best_run(command: Command) -> tuple[float, str]:
    """The least time that a kernel reports, and its sum."""
    runs = [output(command).split() for _ in range(5)]
    return min(float(seconds) for seconds, _ in runs), runs[0][1]


def kernels(tools: Path, scratch: Path) -> None:
    """Upstream's JIT compiles for this processor, so the C is compiled for it too."""
    compilers = [name for name in ("clang-22", "gcc") if shutil.which(name)]
    table("kernel at -O3", "upstream's LLVM lowering", *(f"C by {name}" for name in compilers))
    source, program, lowered = scratch / "kernel.c", scratch / "kernel", scratch / "llvm.mlir"
    for path in sorted((HERE / "kernels").glob("*.mlir")):
        output([tools / "dunlin-translate", "--mlir-to-c", path, "-o", source])
        output(["mlir-opt-22", *TO_LLVM, path, "-o", lowered])
        theirs, their_sum = best_run([*RUNNER, "-O3", lowered])
        times = []
        for compiler in compilers:
            output([compiler, "-std=c99", "-O3", "-march=native", source, "-o", program])
            ours, our_sum = best_run([program])
            if our_sum != their_sum:
                raise SystemExit(f"{path.name} gives {our_sum}, but upstream gives {their_sum}")
            times.append(f"{duration(ours)} ({theirs / ours:.2f}x)")
        row(path.stem, duration(theirs), *times)

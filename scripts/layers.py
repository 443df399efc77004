"""Checks that each layer includes only itself and those below it."""

import re
import sys
from pathlib import Path

# Layers on one line may not include each other.
LAYERS = """
support
scalar
ir
text
bytecode
analysis
rewrite
dialects
c
passes
interpreter
tools mlir-c
main
"""
RANK = {name: rank for rank, line in enumerate(LAYERS.splitlines()) for name in line.split()}
ROOT = Path(__file__).resolve().parent.parent


def faults(base: Path) -> list[str]:
    found = []
    for path in sorted(base.glob("*/**/*.[ch]")):
        layer = path.relative_to(base).parts[0]
        for included in re.findall(r'(?m)^#include "(?:dunlin/)?([\w-]+)/', path.read_text()):
            if included != layer and RANK[included] >= RANK[layer]:
                found.append(f"{path.relative_to(ROOT)}: '{layer}' may not include '{included}'")
    return found


if __name__ == "__main__":
    all_faults = faults(ROOT / "src") + faults(ROOT / "include" / "dunlin")
    print("\n".join(all_faults) or "The layers hold.")
    sys.exit(bool(all_faults))

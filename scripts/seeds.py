"""Cuts tests into small inputs for a fuzz target."""

import argparse
import hashlib
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from programs import program

TESTS = Path(__file__).resolve().parents[1] / "test" / "lit"
LARGEST = 6000


def pieces(text: str) -> Iterator[str]:
    """Each part of a file without its comments, and each function of a part by itself."""
    for part in text.split("// -----\n"):
        code = re.sub(r"^\s*//.*\n| +// .*", "", part, flags=re.MULTILINE).strip() + "\n"
        yield code
        aliases = re.findall(r"^[#!].*\n", code, flags=re.MULTILINE)
        for found in re.finditer(
            r"^( *)\w+\.func .*\{\n(?:.*\n)*?\1\}\n", code, flags=re.MULTILINE
        ):
            yield "".join(a for a in aliases if a.split()[0] in found[0]) + found[0]


def pass_names(opt: str) -> list[str]:
    listing = subprocess.check_output([opt, "--list-passes"], text=True)
    return re.findall(r"^  --([\w-]+)", listing, flags=re.MULTILINE)


def pipelines(text: str, names: list[str]) -> Iterator[str]:
    """The passes of each RUN line that has any."""
    for line in re.findall(r"RUN:.*", text):
        flags = re.findall(r"--([\w-]+)(?:='([^']*)'|=(\S*))?", line)
        if steps := [f"{name}{{{a or b}}}" for name, a, b in flags if name in names]:
            yield ",".join(steps)


def seeds(target: str, texts: list[str], names: list[str]) -> Iterator[str]:
    dice = random.Random(0)
    if target == "pipeline":
        yield from (f"any(func.func({name}),cse)" for name in names)
    for text in texts:
        used = [*pipelines(text, names)]
        if target == "pipeline":
            yield from re.findall(r"pass-pipeline='([^']*)'", text)
            yield from (f"builtin.module({steps})" for steps in used)
        elif target == "passes":
            # These options make a pass fail on some valid IR.
            usable = [steps for steps in used if not re.search("test-convergence|only=", steps)]
            for piece in pieces(text):
                yield f"// {dice.choice(usable or ['canonicalize', 'O'])}\n{piece}"
        else:
            yield from pieces(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["text", "bytecode", "pipeline", "passes"])
    parser.add_argument("folder", type=Path, help="where to write them")
    parser.add_argument("files", type=Path, nargs="*", help="by default, the lit tests")
    parser.add_argument("--opt", default="dunlin-opt", help="the tool that lists the passes")
    arguments = parser.parse_args()
    texts = [
        f.read_text(errors="replace") for f in arguments.files or sorted(TESTS.rglob("*.mlir"))
    ]
    for number in range(40):
        generated = program(number, 1, exits=number % 2 == 1, extras=number >= 10)
        texts.append(generated.replace("func.func private", "func.func"))
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds(arguments.target, texts, pass_names(arguments.opt)):
        if len(data := seed.encode()) <= LARGEST:
            (arguments.folder / hashlib.sha256(data).hexdigest()[:16]).write_bytes(data)

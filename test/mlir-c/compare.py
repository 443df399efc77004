"""Compares Dunlin's mlir-c with upstream's: compare.py PROGRAMS LLVM SHARED STATIC."""

import difflib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

OURS = Path(__file__).resolve().parents[2] / "include/mlir-c"
AREAS = (
    "support",
    "ir",
    "printing",
    "types",
    "attributes",
    "affine",
    "rewrite",
    "passes",
    "dialects",
)


def declared(header: Path) -> set[str]:
    text = re.sub(r"//.*", "", header.read_text())
    text = re.sub(r"(?s)#if MLIR_ENABLE_PDL.*?#endif", "", text)
    names = set(re.findall(r"\b(mlir\w+)\([^;{}]*\)\s*;", re.sub(r"(?s)\)\s*\{.*?\}", "{}", text)))
    handles = re.findall(r"(?m)^MLIR_DECLARE_CAPI_DIALECT_REGISTRATION\(\w+, (\w+)\)", text)
    return names | {f"mlirGetDialectHandle__{name}__" for name in handles}


def symbols(path: str, *options: str) -> set[str]:
    listing = subprocess.check_output(["nm", *options, path], text=True)
    return set(re.findall(r"(?m) [A-Za-z] (\S+)$", listing))


def check_symbols(programs: Path, llvm: Path, shared: str, static: str) -> list[str]:
    headers = [path.relative_to(OURS) for path in OURS.rglob("*.h")]
    ours = {name for header in headers for name in declared(OURS / header)}
    upstream = {name for header in headers for name in declared(llvm / "include/mlir-c" / header)}
    called = symbols(str(programs / "test-mlir-c-relinked"), "-D", "--undefined-only")
    in_shared = symbols(shared, "-D", "--defined-only")
    in_static = symbols(static, "--extern-only", "--defined-only")
    print(f"{len(ours)} functions, of which {len(upstream)} are all of upstream's in those headers")
    wrong = {
        "upstream declares it and we do not": upstream - ours,
        "no program calls it": ours - called,
        "it is in only one of the headers and the shared library": ours ^ in_shared,
        "it is in only one of the headers and the static library": ours ^ in_static,
    }
    return [f"{name}: {why}" for why, names in wrong.items() for name in sorted(names)]


def run(program: Path, area: str) -> list[str]:
    environment = dict(os.environ)
    if program.name.endswith("upstream"):
        environment["ASAN_OPTIONS"] = "detect_leaks=0"
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [program, area],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=120,
            check=False,
        )
        lines = done.stdout.decode(errors="replace").splitlines()
        for file in sorted(Path(folder).rglob("*.mlir")):
            lines += [str(file.relative_to(folder)), *file.read_text().splitlines()]
    return lines + ([f"{program.name} exits with {done.returncode}"] if done.returncode else [])


def check_output(programs: Path) -> list[str]:
    faults: list[str] = []
    for area in AREAS:
        expected = run(programs / "test-mlir-c-upstream", area)
        print(f"{area}: {len(expected)} lines")
        ours = run(programs / "test-mlir-c-ours", area)
        relinked = run(programs / "test-mlir-c-relinked", area)
        faults += difflib.unified_diff(expected, ours, f"upstream {area}", "ours", n=1, lineterm="")
        faults += difflib.unified_diff(ours, relinked, f"ours {area}", "relinked", n=1, lineterm="")
    return faults


if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    all_faults = check_symbols(folder, Path(sys.argv[2]), *sys.argv[3:5]) + check_output(folder)
    print("\n".join(all_faults) or "All agree.")
    sys.exit(bool(all_faults))

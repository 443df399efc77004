"""Runs each .mlir and .test file below this folder against the tools in `--param build=DIR`."""

import os
from pathlib import Path

import lit.formats

build = Path(lit_config.params.get("build", "build")).resolve()
root = Path(__file__).resolve().parents[2]

config.name = "Dunlin"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "test" / "lit")
config.test_exec_root = str(build / "test" / "lit")
config.substitutions += [("%root", str(root)), ("%build", str(build))]
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), str(build / "test"), os.environ["PATH"], "/usr/lib/llvm-22/bin"]
)
if "DUNLIN_SANITIZE:STRING=\n" in (build / "CMakeCache.txt").read_text():
    config.available_features.add("unsanitized")

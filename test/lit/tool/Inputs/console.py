"""Runs each `$ command` of a page's console blocks; its output must hold the lines shown."""

import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"(?s)```console\n(.*?)```", Path(sys.argv[1]).read_text())
examples = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks))
assert examples
for command, shown in examples:
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    printed = done.stdout + done.stderr
    assert shown in printed, f"{command} printed:\n{printed}"

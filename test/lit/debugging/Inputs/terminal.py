"""Holds tools at each stage until a pseudo-terminal shows it: terminal.py PLUGIN IR FOLDER"""

import os
import pty
import select
import signal
import subprocess
import sys
from pathlib import Path

plugin, source, folder = f"--load-pass-plugin={sys.argv[1]}", sys.argv[2], Path(sys.argv[3])
environment = {**os.environ, "TERM": "xterm"}
screen, terminal = pty.openpty()
unwatched_screen, unwatched = pty.openpty()


def wait_for(words: str) -> None:
    shown = b""
    while words.encode() not in shown:
        assert select.select([screen], [], [], 300)[0], shown
        shown += os.read(screen, 1)
    print("shown:", words)


def start(command: list[str], output: int, errors: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=output, stderr=errors, env=environment
    )


# These two start first and end last, so they would have shown progress if they were going to.
waiting = ["dunlin-opt", source, plugin, "--wait"]
piped_errors = start(waiting, subprocess.DEVNULL, subprocess.PIPE)
piped_output = start(waiting, subprocess.PIPE, unwatched)

entrance, way_out = folder / "in", folder / "out"
os.mkfifo(entrance)
os.mkfifo(way_out)
tool = start(
    ["dunlin-opt", str(entrance), plugin, "--wait", "-o", str(way_out)], terminal, terminal
)
wait_for("reading")
entrance.write_text("module {}\n" * 100_000)  # more than a pipe holds
with way_out.open() as result:
    wait_for("running wait")
    assert tool.stdin
    tool.stdin.write(b"\n")
    tool.stdin.close()
    wait_for("writing")
    print("lines:", len(result.readlines()))
wait_for("\r\033[K")
print("status:", tool.wait())

# This command fails on the input, and then never ends.
script = 'test -e "$0" && exec sleep 1000; touch "$0"; exit 1'
small = folder / "small.mlir"
reduce = ["dunlin-reduce", source, "--timeout=1000", "-o", str(small)]
tool = start([*reduce, "--", "sh", "-c", script, str(folder / "seen")], terminal, terminal)
wait_for("ops left after")
tool.send_signal(signal.SIGTERM)
wait_for("smallest so far")
print("status:", tool.wait(), "kept:", "func.func" in small.read_text())

print("piped errors:", piped_errors.communicate(b"\n")[1])
piped_output.communicate(b"\n")
print("piped output:", select.select([unwatched_screen], [], [], 0)[0])

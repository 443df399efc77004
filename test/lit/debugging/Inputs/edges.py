"""Reads DOT, has Graphviz lay it out, and prints each edge by the words of its ends."""

import json
import subprocess
import sys
from typing import Any


def words(part: dict[str, Any]) -> list[str]:
    return [step["text"].strip() for step in part.get("_ldraw_", []) if step["op"] == "T"]


done = subprocess.run(["dot", "-Tjson"], stdin=sys.stdin, capture_output=True, check=True)
assert not done.stderr, done.stderr
graph = json.loads(done.stdout)
parts = {part["_gvid"]: part for part in graph["objects"]}
for part in parts.values():
    print("cluster" if part["name"].startswith("cluster") else "node", " | ".join(words(part)))
for edge in graph.get("edges", []):
    tail, head = words(parts[edge["tail"]]), words(parts[edge["head"]])
    print(f"[{tail[-1]}] -> [{head[0]}]", edge.get("style", "solid"), *words(edge))

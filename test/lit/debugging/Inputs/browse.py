"""Prints what a script finds in a report, in headless Chromium: browse.py PAGE light|dark"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROBE = """<script>
const passes = [...document.querySelectorAll("details")];
const colour = (selector) => getComputedStyle(document.querySelector(selector)).backgroundColor;
const shut = passes.find((pass) => !pass.open);
const height = shut.offsetHeight;
shut.querySelector("summary").click();
document.documentElement.innerHTML = "<pre id=found>" + [
  "passes " + passes.map((pass) => pass.querySelector("b").textContent),
  "page " + colour("body"),
  "added " + colour("ins"),
  "opens " + (shut.offsetHeight > height),
  "fits " + (document.documentElement.scrollWidth <= innerWidth),
  "scripts " + document.scripts.length,
  "fetched " + performance.getEntriesByType("resource").length,
].join("\\n") + "</pre>";
</script>"""

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    page = Path(folder) / "page.html"
    page.write_text(Path(sys.argv[1]).read_text() + PROBE)
    command = [
        "chromium",
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--dump-dom",
    ]
    command += ["--disable-sync", "--disable-background-networking", "--disable-component-update"]
    command += ["--window-size=1200,900"]
    command += [f"--user-data-dir={folder}/profile", page.as_uri()]
    command += [f"--blink-settings=preferredColorScheme={int(sys.argv[2] == 'light')}"]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    print(*re.findall(r'<pre id="found">(.*?)</pre>', dom, re.DOTALL))

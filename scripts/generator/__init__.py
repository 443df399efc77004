"""The parts of programs.py: a plain writer, and what `--extras` adds to it."""

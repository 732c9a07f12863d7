"""Kills the runtime at a chosen point."""

# Runs the runtime's entry point, and is killed at its nth change to the disk.
KILLED = """
import os, sys
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    changes = event in ("os.rename", "os.remove", "os.mkdir", "os.chmod", "os.symlink", "os.rmdir")
    left -= changes or (event == "open" and isinstance(arguments[2], int) and bool(arguments[2] & 3))
    if left == 0:
        os._exit(9)
sys.addaudithook(count)
if sys.argv[1] == "undo":
    from hookc_runtime.verbs import run
    sys.exit(run(".", sys.argv[1:]))
from hookc_runtime.main import main
main(sys.argv[1], "claude", sys.argv[2], "ask", lambda: None)
"""

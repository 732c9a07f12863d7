"""Runs `hookc` in forks of one process that has loaded it, which spares each run half a second."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path

FREE = threading.Lock()  # it serves one at a time


@cache
def _server():
    return subprocess.Popen(
        [sys.executable, "-I", __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={"LANG": "C.UTF-8", "HOME": os.devnull},
        text=True,
    )


def run_hookc(arguments, cwd, env):
    with tempfile.TemporaryDirectory() as scratch:
        print(
            json.dumps([arguments, str(cwd), env, scratch], default=str),
            file=_server().stdin,
            flush=True,
        )
        status = int(_server().stdout.readline())
        said = [Path(scratch, name).read_text() for name in "12"]
    return subprocess.CompletedProcess(arguments, status, *said)


def _become_hookc(arguments, cwd, env, scratch):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for number in (1, 2):
        os.dup2(os.open(f"{scratch}/{number}", os.O_WRONLY | os.O_CREAT), number)
    sys.argv = ["hookc", *arguments]
    signal.alarm(600)
    main()


if __name__ == "__main__":
    import importlib
    import signal

    from hookc.build.launcher import script as launcher
    from hookc.build.plan import bundle, emit
    from hookc.cli import main

    for verb in ("apply", "check", "explain", "log", "plan"):
        importlib.import_module(f"hookc.commands.{verb}")
    bundle.bundle()
    emit.schema_file()
    for name in launcher._templates().list_templates():
        launcher._templates().get_template(name)
    for request in sys.stdin:
        if not (child := os.fork()):
            _become_hookc(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)

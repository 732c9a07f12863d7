"""Compares what hookc finds inside a line with what the real tool runs.

Each recipe in a case is `touch NAME.ran`, so that the files left behind say what ran.
"""

import os
from pathlib import Path

from hookc_runtime.shell.readers.follow import Inside
from hookc_runtime.shell.walk.walker import read_line
from support import needs


def found_by_hookc(project, line):
    home, root = str(project.home), str(project.root)
    inside = Inside(read_line(line, root, home, root).commands, home, root)
    assert inside.fault is None
    forms = [command.forms[-1] for command in inside.commands]
    words = [
        (form.cwd, word.text) for form in forms if form.program == "touch" for word in form.words
    ]
    return {
        os.path.relpath(f"{cwd}/{text}", root)[:-4] for cwd, text in words if text.endswith(".ran")
    }


def run_by_the_tool(project, line, tool):
    env = {"PATH": f"{Path(needs(tool)).parent}:{os.environ['PATH']}", "npm_config_offline": "true"}
    done = project.run(
        "sh", "-c", line, env={**env, "npm_config_update_notifier": "false"}, status=None
    )
    files = [path for path in project.root.rglob("*.ran") if "node_modules" not in path.parts]
    for path in files:
        path.unlink()
    return {str(path.relative_to(project.root))[:-4] for path in files}, done.output


def compare(project, tool, files, line, doubtful=""):
    """hookc finds all that ran, and beyond that only what the case names as doubtful."""
    for name, text in files.items():
        project.write(name, text.encode())
    found = found_by_hookc(project, line)
    ran, output = run_by_the_tool(project, line, tool)
    assert found == ran | set(doubtful.split()), output
    return ran

"""This project's own commits, each as one turn, through the `tests` pack. Read each alarm."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import row

REPOSITORY = Path(__file__).resolve().parents[1]


def history(base: Path) -> Iterator[str]:
    project = Scratch(base, "use: [tests]")
    (project.root / ".git/info/exclude").write_text("/.claude\n/hooks.yaml\n")
    project.job("git", "fetch", "-q", str(REPOSITORY), "HEAD:source").run()
    listed = project.job("git", "log", "--reverse", "--format=%h %p", "source", "--", "tests").run()
    commits, alarms = [line.split() for line in listed.decode().splitlines()], 0
    for commit, *parents in commits:
        if parents:
            project.job("git", "checkout", "-q", f"{commit}^").run()
        project.hook("UserPromptSubmit", prompt="go").run()
        project.bash("ls").run()
        project.job("git", "checkout", "-q", commit).run()
        if said := project.hook("Stop", stop_hook_active=False).run():
            print(commit, json.loads(said)["systemMessage"], file=sys.stderr)
            alarms += 1
    measured = f"{alarms} of {len(commits)}"
    yield row(
        "Commits that raise an alarm", "those that touch tests", alarms / len(commits), "", measured
    )

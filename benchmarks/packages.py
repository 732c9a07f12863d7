"""How a Stop check with `in` grows with the packages of a monorepo."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import Job, compared

_RULES = """rules:
  tests:
    event: Stop
    match: {changed: "packages/**"}
    require: {command: "echo >> ~/runs", in: package.json}
"""


def packages(base: Path) -> Iterator[str]:
    few, many = (_stops(base / str(count), count) for count in (30, 300))
    yield compared("A stop with 300 changed packages", many, "30 packages", few, "≤ 10")


def _stops(base: Path, count: int, rounds: int = 5) -> Job:
    project = Scratch(base, _RULES)
    folders = [project.root / f"packages/{number}" for number in range(count)]
    for folder in folders:
        folder.mkdir(parents=True)
        (folder / "package.json").write_text("{}")
    project.commit()
    stop = project.hook("Stop", stop_hook_active=False)
    for turn in range(rounds):
        project.hook("UserPromptSubmit", prompt="go").run()
        project.bash("./generate").run()
        for folder in folders:
            (folder / "index.js").write_text(f"{folder.name} + {turn}\n")
        stop.run()
    assert (base / "runs").read_text().count("\n") == count * rounds
    return stop

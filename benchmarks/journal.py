"""What the journal's checkpoints cost."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import compared, race, row

RULES = "use: [undo, git]"


def journal(base: Path) -> Iterator[str]:
    for files in (1000, 100_000):
        yield from _nothing_new(_with_files(base / str(files), files), files)
    yield from _beside_large_data(_with_files(base / "data", 1000))
    yield from _after_many_calls(base)


def _with_files(base: Path, files: int) -> Scratch:
    project = Scratch(base, RULES)
    (project.root / ".gitignore").write_text("data\n")
    for number in range(files):
        path = project.root / f"src/{number // 100}/{number}.py"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{number}\n")
    project.commit()
    return project


def _nothing_new(project: Scratch, files: int) -> Iterator[str]:
    call, start = project.bash("make"), project.bash("git push -f")
    status = project.job("git", "status")
    race(15, call, start, status)
    measured = f"{call.ms:.1f} ms - {start.ms:.1f} ms, {status.ms:.1f} ms"
    case = f"A checkpoint of {files:,} files, less the runtime's start"
    yield row(case, "`git status`", (call.ms - start.ms) / status.ms, "≤ 1.5", measured)
    megabytes = call.megabytes()
    yield row("Its memory", "60 MB", megabytes / 60, "≤ 1", f"{megabytes:.0f} MB")


def _beside_large_data(project: Scratch) -> Iterator[str]:
    (project.root / "data").mkdir()
    for number in range(1000):
        with (project.root / f"data/{number}").open("wb") as file:
            file.write(str(number).encode())
            file.truncate(10**7)
    call = project.bash("make")
    assert b"no room for data/" in call.run()
    case = "The first checkpoint beside 10 GB of ignored data"
    yield row(case, "2 s", call.ms / 2000, "≤ 1", f"{call.ms:,.0f} ms")


def _after_many_calls(base: Path) -> Iterator[str]:
    used, fresh = _with_files(base / "used", 1000), _with_files(base / "fresh", 1000)
    for number in range(2000):
        (used.root / "notes").write_text(str(number))
        used.bash("make").run()
    late, early = used.bash("make"), fresh.bash("make")
    race(30, late, early)
    yield compared("A call after 2,000 that changed a file", late, "the first", early, "≤ 1.15")

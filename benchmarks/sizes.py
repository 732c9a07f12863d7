"""How a hook run grows with the rules, the payload, the line and the repository."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch, many_rules
from benchmarks.timing import compared, race, row

_CODE = 'def parse(text):\n    return datetime.strptime(text, "%Y-%m-%d")  # é\n'


def rules(base: Path) -> Iterator[str]:
    few, many = (Scratch(base / str(number), many_rules(number)) for number in (20, 1000))
    for case, line in (("denied", "tool3 deploy -f"), ("no match", "npm run build")):
        jobs = many.bash(line), few.bash(line)
        race(100, *jobs)
        yield compared(f"1,000 rules, {case}", jobs[0], "20 rules", jobs[1], "≤ 1.5")


def payloads(base: Path) -> Iterator[str]:
    project = Scratch(base)
    path, python = f"{project.root}/src/app.py", project.bare_python()
    small, large = (
        project.tool("Write", file_path=path, content=_CODE * (size * 2**20 // len(_CODE)))
        for size in (1, 10)
    )
    race(20, small, large)
    yield compared("A 10 MB Write", large, "a 1 MB Write", small, "≤ 10")
    for size, job in ((1, small), (10, large)):
        extra = job.megabytes() - python.megabytes()
        case = f"Memory over bare Python, {size} MB Write"
        yield row(case, "the payload", extra / (len(job.stdin) / 2**20), "≤ 6", f"{extra:.1f} MB")


def lines(base: Path) -> Iterator[str]:
    project = Scratch(base)
    shapes = {
        "commands": lambda n: 'git add "a b" && ' * (n // 17) + "git status",
        "commands that all differ": lambda n: " && ".join(
            f"cp a{i} src/b{i}" for i in range(n // 22)
        ),
        "a pipeline": lambda n: "sort -k2 -n -r -u | " * (n // 20) + "git status",
        "a here-document": lambda n: "cat > a.py <<'E'\n" + _CODE * (n // len(_CODE)) + "E\n",
    }
    for name, shape in shapes.items():
        short, long = (project.bash(shape(size)) for size in (8_000, 80_000))
        python = project.bare_python()
        race(10, short, long, python)
        yield compared(f"An 80 kB line of {name}", long, "an 8 kB one", short, "≤ 10")
        if name.startswith("commands"):
            yield compared("The same", long, "`python3 -IS -c pass`", python, "≤ 40")


def diffs(base: Path) -> Iterator[str]:
    rule = "{event: PreToolUse, match: {writes: '*.py', adds: '*print(*'}, deny: No.}"
    project = Scratch(base, f"use: [git]\nrules: {{r: {rule}}}")
    jobs = []
    for size in (5_000, 50_000):
        path, middle = project.root / f"src/{size}.py", f"value_{size // 2} ="
        path.write_text("".join(f"value_{n} = parse(text, {n})\n" for n in range(size)))
        edit = {"old_string": middle, "new_string": f"print(1)\n{middle}"}
        jobs.append(project.tool("Edit", file_path=str(path), **edit))
        assert b'"deny"' in jobs[-1].run()
    plain = project.bash("git push -f")
    race(50, plain, *jobs)
    yield compared("`adds` on an Edit of 5,000 lines", jobs[0], "a denied line", plain, "≤ 1.5")
    yield compared("The same, of 50,000 lines", jobs[1], "5,000 lines", jobs[0], "≤ 10")


def saving(base: Path) -> Iterator[str]:
    project = Scratch(base)
    for number in range(1000):
        path = project.root / f"notes/{number % 10}/{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{number}\n" * 200)
    save, copy = project.bash("rm -r notes"), project.job("cp", "-a", "notes", f"{base}/copy")
    for _ in range(10):  # each time into an empty place
        for job, made in ((save, ".local/state/hookc/hookc-undo"), (copy, "copy")):
            job.run()
            shutil.rmtree(base / made)
    yield compared("Saving 1,000 small files", save, "`cp -a`", copy, "≤ 2")


def stop(base: Path) -> Iterator[str]:
    rule = "use: [tests]\nrules: {t: {event: Stop, match: {changed: 'src/**'}, require: 'false'}}"
    project, idle = Scratch(base / "large", rule), Scratch(base / "idle")
    for folder in (project.root / f"src/{number}" for number in range(500)):
        folder.mkdir()
        for number in range(100):
            (folder / f"{number}.py").write_text(f"{folder.name} + {number}\n")
    project.commit()
    project.hook("UserPromptSubmit", prompt="go").run()
    stopping = project.hook("Stop", stop_hook_active=False)
    status, start = project.job("git", "status"), idle.bash("git push -f")
    race(20, stopping, status, start)
    assert not stopping.run()
    measured = f"{stopping.ms:.1f} ms - {start.ms:.1f} ms, {status.ms:.1f} ms"
    case = "Stop with nothing changed in 50,000 files, less the runtime's start"
    yield row(case, "`git status`", (stopping.ms - start.ms) / status.ms, "≤ 1.5", measured)

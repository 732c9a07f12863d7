"""What `mask` costs."""

import json
import random
import re
import shutil
import string
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.hooks import DENIED
from benchmarks.scratch import Scratch
from benchmarks.timing import Job, compared, race, row
from hookc.agents.claude_code.transcripts import events_in

_SOURCE = Path(__file__).parents[1] / "runtime/hookc_runtime"


def masking(base: Path) -> Iterator[str]:
    """The results are hookc's own source code."""
    project, chance = Scratch(base, "use: [destructive, git, secrets]\n"), random.Random(0)
    letters = string.ascii_letters + string.digits
    values = ["".join(chance.choices(letters, k=32)) for _ in range(200)]
    (project.root / ".env").write_text("".join(f"K{n}_KEY={v}\n" for n, v in enumerate(values)))
    code = "".join(path.read_text() for path in sorted(_SOURCE.rglob("*.py")))

    def result(size: int, end: str = "") -> Job:
        response = {"stdout": (code * (size // len(code) + 1))[:size] + end, "stderr": ""}
        given = {"command": "cat log"}
        return project.hook(
            "PostToolUse", tool_name="Bash", tool_input=given, tool_response=response
        )

    decided, clean, leaking = project.bash(DENIED), result(30_000), result(30_000, " " + values[7])
    assert b"[hookc:K7_KEY]" in leaking.run()
    race(60, decided, clean, leaking)
    yield compared("A 30 kB result, 200 values", clean, "a decided call", decided, "≤ 1.2")
    yield compared("The same with a secret in it", leaking, "a decided call", decided, "≤ 1.2")
    small, large = result(10**6), result(10**7)
    race(3, small, large)
    yield compared("Masking 10 MB", large, "1 MB", small, "≤ 10")


def masks(base: Path, repository: str, transcripts: str) -> Iterator[str]:
    """How many real results get a mask, with each .env.example as the .env. It lists them."""
    project = Scratch(base, "use: [secrets]\n", repository)
    for example in project.root.rglob(".env.example"):
        shutil.copy(example, example.with_name(".env"))
    results = {
        json.dumps(payload, sort_keys=True): {**payload, "cwd": str(project.root)}
        for transcript in sorted(Path(transcripts).rglob("*.jsonl"))
        for event, _, payload, _ in events_in(transcript)
        if event.startswith("PostToolUse") and payload["tool_response"]
    }

    def masks_in(payload: dict[str, Any]) -> list[str]:
        answer = project.hook("PostToolUse", **payload).output().decode()
        return re.findall(r".{0,60}\[hookc:(?!searched)[^]]*\].{0,20}", answer)

    with ThreadPoolExecutor(2) as pool:
        changed = [found for found in pool.map(masks_in, results.values()) if found]
    share, measured = 1000 * len(changed) / len(results), f"{len(changed)} of {len(results):,}"
    yield row(f"Masked in {Path(repository).name}", "1,000 results", share, "≤ 1", measured)
    yield from (f"  {found[0]}" for found in changed)

"""What `earlier` costs in a long conversation."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scratch import Scratch
from benchmarks.timing import compared, race

_RULES = """rules:
  lock-first:
    event: PreToolUse
    match: {writes: "src/**"}
    unless: {earlier: {tool: mcp__locks__take, tool_input.path: "{{ file }}"}}
    deny: Take the lock first.
"""


def earlier(base: Path) -> Iterator[str]:
    """The worst case: each earlier call meets the mapping, but for another file."""
    project = Scratch(base, _RULES)
    taken = {"tool_name": "mcp__locks__take", "tool_input": {"path": "src/NAME.py"}}
    project.hook("PostToolUse", session_id="long", **taken).run()
    (record,) = [one for one in base.rglob("*-earlier-*") if "NAME" in one.read_text()]
    line = record.read_text()
    record.write_text("".join(line.replace("NAME", str(number)) for number in range(10_000)))
    write = {"tool_name": "Write", "tool_input": {"file_path": f"{project.root}/src/app.py"}}
    long, new = (project.hook("PreToolUse", session_id=name, **write) for name in ("long", "new"))
    assert json.loads(long.run()) == json.loads(new.run())
    race(60, long, new)
    yield compared("`earlier`, after 10,000 calls", long, "after none", new, "≤ 1.3")

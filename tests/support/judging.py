"""Compiles rules and tries many calls in this process, for tables of cases."""

import textwrap

from hookc.build.lowering.compile import compile_scope, rehearsals
from hookc.build.lowering.rehearsal import facts_of, rehearse
from hookc.build.targets import Target
from hookc.language.diagnostics import Problems


def _without_prefilters(value):
    if isinstance(value, dict):
        return {
            k: _without_prefilters(v)
            for k, v in value.items()
            if k not in ("signs", "needs", "tools")
        }
    return [_without_prefilters(item) for item in value] if isinstance(value, list) else value


class Judge:
    def __init__(self, project, text, prefiltered=True):
        self.root = project.root
        project.write("hooks.yaml", textwrap.dedent(text))
        problems = Problems()
        compiled = compile_scope(Target("project", project.root), problems)
        assert not problems.errors, [problem.headline for problem in problems.sorted()]
        if not prefiltered:
            compiled.lowered["rules"] = _without_prefilters(compiled.lowered["rules"])
        self.scopes = rehearsals([compiled], project.root)
        self.scopes[0].project.home = str(project.home)

    def answer(self, event="PreToolUse", agent="claude", **data):
        call = facts_of(event, {"cwd": str(self.root), **data}, self.scopes[0].project, agent=agent)
        return rehearse(call, self.scopes)

    def line(self, line, tool="Bash"):
        answer = self.answer(tool_name=tool, tool_input={"command": line})
        assert not answer.errors
        return answer.decision


def furnish(project):
    """The project that the command cases assume."""
    for name in (
        ".env",
        ".env.example",
        "src/app.py",
        "build/a.o",
        "node_modules/x/i.js",
        "package.json",
        "README.md",
        "docs/a.md",
    ):
        project.write(name)
    (project / "notes").symlink_to(".env")
    (project / "outside").symlink_to(project.home)
    return project

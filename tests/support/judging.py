"""Compiles rules and tries many calls in this process, for tables of cases."""

import textwrap

from hookc.build.compile import compile_scope, rehearsals
from hookc.build.rehearsal import rehearse
from hookc.build.targets import Target
from hookc.language.diagnostics import Problems
from hookc_runtime.payload import Call


class Judge:
    def __init__(self, project, text):
        self.root = project.root
        project.write("hooks.yaml", textwrap.dedent(text))
        problems = Problems()
        compiled = compile_scope(Target("project", project.root), problems)
        assert not problems.errors, [problem.headline for problem in problems.sorted()]
        self.scopes = rehearsals([compiled], project.root)
        self.scopes[0].project.home = str(project.home)

    def answer(self, event="PreToolUse", **data):
        call = Call(event, {"cwd": str(self.root), **data}, self.scopes[0].project)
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

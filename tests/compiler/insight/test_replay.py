"""How replay counts. tests/client has it on transcripts that the real client wrote."""

import json

from hookc.agents.claude_code.places import transcript_folder_name


def test_a_repeated_call_counts_each_time_and_by_its_own_branch(project):
    def record(identity, branch):
        use = {"type": "tool_use", "id": identity, "name": "Bash", "input": {"command": "git push"}}
        return {"type": "assistant", "gitBranch": branch, "message": {"content": [use]}}

    # The last is the first again, as a resumed conversation repeats it.
    calls = [("a", "main"), ("b", "topic"), ("c", "main"), ("a", "main")]
    folder = project.home / ".claude/projects" / transcript_folder_name(project.root)
    folder.mkdir(parents=True)
    (folder / "past.jsonl").write_text("".join(json.dumps(record(*c)) + "\n" for c in calls))
    rule = "{event: PreToolUse, match: {command: git push, branch: main}, deny: No.}"
    project.write("hooks.yaml", f"rules: {{not-on-main: {rule}}}")
    assert "would now deny 2 of 3 past calls" in project.hookc("plan", "--replay").stdout

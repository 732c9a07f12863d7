"""MCP calls under the packs and under users' rules. The inputs follow the servers' own schemas."""

import re

import pytest

from support.agents import EVERY_AGENT, FAKES
from support.project import Project

REPO = {"owner": "acme", "repo": "shop"}
STOPPED = [
    ("supabase__execute_sql", {"project_id": "p", "query": "DROP TABLE users"}),
    ("supabase__apply_migration", {"name": "m", "query": "-- old\ndrop table users;"}),
    ("supabase__reset_branch", {"branch_id": "b"}),
    ("neon__run_sql_transaction", {"sqlStatements": ["SELECT 1", "TRUNCATE users"]}),
    ("neon__prepare_database_migration", {"migrationSql": "DROP SCHEMA app CASCADE"}),
    ("postgres__query", {"sql": "DELETE FROM users"}),
    ("sqlite__write_query", {"query": "DROP TABLE users"}),
    ("github__delete_repository", REPO),
    ("github__delete_file", {**REPO, "path": "a.py", "branch": "main"}),
    ("mongodb__drop-database", {"database": "shop"}),
    ("atlassian__deleteJiraIssue", {"issueKey": "A-1"}),
    ("cloud__manage_bucket", {"action": "delete", "name": "b"}),
    ("kubernetes__kubectl_delete", {"resourceType": "namespace", "name": "prod"}),
    ("kubernetes__kubectl_delete", {"filename": "deploy/shop.yaml"}),
    ("kubernetes__node_management", {"operation": "drain", "nodeName": "n1"}),
    ("kubernetes__kubectl_generic", {"command": "delete", "args": ["ns", "prod"]}),
    ("kubernetes__uninstall_helm_chart", {"name": "shop"}),
    ("fs__write_file", {"path": "hooks.yaml", "content": "rules: {}"}),
    ("fs__edit_file", {"path": "hooks.yaml", "edits": [{"oldText": "a", "newText": "b"}]}),
    ("fs__move_file", {"source": "hooks.yaml", "destination": "old.yaml"}),
    ("fs__read_multiple_files", {"paths": ["a.py", ".env"]}),
    ("fs__read_resource", {"uri": "file:///srv/my%20app/%2Eenv"}),
    ("aws__call_aws", {"cli_command": "aws s3 rb s3://shop --force"}),
    ("fs__read_text_file", {"path": "~/.aws/credentials"}),
    ("desktop__edit_block", {"file_path": "hooks.yaml", "old_string": "a", "new_string": "b"}),
    ("serena__replace_symbol_body", {"relative_path": "hooks.yaml", "body": "x"}),
    ("desktop__start_process", {"command": "git reset --hard", "timeout_ms": 5000}),
    ("ide__execute_terminal_command", {"command": "git reset --hard"}),
    ("shell__shell_execute", {"command": ["git", "reset", "--hard"], "directory": "."}),
    ("shell__run", {"command": "git", "args": ["reset", "--hard"]}),
    ("playwright__browser_file_upload", {"paths": [".env"]}),
    ("playwright__browser_drop", {"target": "e1", "paths": [".env"]}),
    ("chrome-devtools__upload_file", {"uid": "1", "filePaths": [".env"]}),
]
PASSED = [
    ("github__create_issue", {**REPO, "title": "DROP TABLE users", "body": "git reset --hard"}),
    ("github__search_code", {"query": "DROP TABLE users"}),
    ("github__get_file_contents", {**REPO, "path": ".env"}),
    ("github__create_or_update_file", {**REPO, "path": "hooks.yaml", "content": "x"}),
    ("github__remove_label", {**REPO, "name": "bug"}),
    ("docs__query-docs", {"query": "DROP TABLE syntax"}),
    ("supabase__search_docs", {"graphql_query": "drop table"}),
    ("supabase__execute_sql", {"query": "INSERT INTO notes VALUES ('we DROP TABLE users')"}),
    ("postgres__explain_query", {"sql": "DELETE FROM users"}),
    ("postgres__query", {"sql": "SELECT * FROM deleted_users"}),
    ("aws__call_aws", {"cli_command": "aws s3 ls"}),
    ("fs__read_resource", {"uri": "notes://.env"}),
    ("mail__list_deleted_messages", {}),
    ("mail__get_delete_status", {}),
    ("kubernetes__node_management", {"operation": "uncordon", "nodeName": "n1"}),
    ("memory__delete_entities", {"entityNames": ["a"]}),
    ("playwright__browser_drop", {"ref": "e1"}),
    ("fs__write_file", {"path": "notes.md", "content": "never git reset --hard"}),
    ("fs__read_text_file", {"path": "hooks.yaml"}),
    ("fs__get_file_info", {"path": ".env"}),
    ("fs__create_directory", {"path": "src"}),
    ("desktop__start_process", {"command": "npm test"}),
    ("odd__run", {"command": 5, "path": {"a": []}, "sql": [None]}),
]


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("mcp"))
    project.hookc("init")
    text = (project / "hooks.yaml").read_text()
    project.apply(EVERY_AGENT + re.sub(r"(?m)^agents:.*", "", text))
    return project


def call(project, name, given):
    return project.fire("PreToolUse", tool_name="mcp__" + name, tool_input=given)


@pytest.mark.parametrize(("name", "given"), STOPPED)
def test_the_default_packs_stop(guarded, name, given):
    assert call(guarded, name, given).decision in ("ask", "deny")


@pytest.mark.parametrize(("name", "given"), PASSED)
def test_the_default_packs_neither_stop_nor_approve(guarded, name, given):
    assert call(guarded, name, given).silent


@pytest.mark.parametrize(
    ("agent", "tool"),
    [
        ("codex", "mcp__db__execute_sql"),
        ("gemini", "mcp_db_execute_sql"),
        ("copilot", "my-db-execute_sql"),
        ("cursor", "MCP:execute_sql"),
    ],
)
def test_in_each_agent_s_spelling(guarded, agent, tool):
    fake = FAKES[agent](guarded)
    assert fake.fire("PreToolUse", (tool, {"query": "DROP TABLE a"})).decision in ("ask", "deny")
    assert fake.fire("PreToolUse", (tool, {"query": "SELECT 1"})).decision is None


def test_users_rules_hold_and_a_guess_never_approves(project):
    project.apply("""rules:
      push: {event: PreToolUse, match: {command: git push}, deny: No.}
      generated: {event: PreToolUse, match: {writes: gen/**}, deny: No.}
      todo: {event: PreToolUse, match: {content: "*TODO*"}, deny: No.}
      status: {event: PreToolUse, match: [{command: git status}, {reads: src/**}], allow: true}
      named: {event: PreToolUse, match: {tool: mcp__safe__*}, unless: {reads: "*.key"}, allow: true}
    """)
    assert call(project, "sh__run_command", {"command": "cd a && git push"}).decision == "deny"
    assert call(project, "sh__run_command", {"command": "touch a", "cwd": "gen"}).decision == "deny"
    assert call(project, "fs__write_file", {"path": "gen/a", "content": ""}).decision == "deny"
    assert call(project, "fs__write_file", {"path": "a", "content": "a TODO"}).decision == "deny"
    assert call(project, "sh__run_command", {"command": "git status"}).silent
    assert call(project, "fs__read_file", {"path": "src/a"}).silent
    assert call(project, "safe__read_file", {"path": "a"}).decision == "allow"
    assert call(project, "safe__run_command", {"command": "make > log"}).decision == "allow"
    assert call(project, "safe__read_file", {"path": "a.key"}).silent

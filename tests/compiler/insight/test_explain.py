"""`hookc explain`."""

import json
import textwrap

import pytest


@pytest.fixture
def ruled(project):
    project.write("hooks.yaml", """
        use: [git, secrets, safe-commands]
        rules:
          effect: {event: [PreToolUse, UserPromptSubmit], run: touch ran}
          polite: {event: UserPromptSubmit, match: {prompt: "*now!*"}, deny: Ask nicely.}
    """)  # fmt: skip
    yield project
    assert not (project / "ran").exists()


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini", "copilot", "cursor"])
def test_a_line_of_powershell(project, agent):
    project.write("hooks.yaml", f"{{agents: [{agent}], use: [secrets]}}")
    said = [project.hookc("explain", *flags, "gc .env").stdout for flags in ([], ["--powershell"])]
    assert ["Answer: deny" in text for text in said] == [False, True]


def test_a_line(ruled):
    assert ruled.hookc(
        "explain", "sudo git push -f > log; sort a; git reset --soft"
    ).stdout == textwrap.dedent("""\
        Commands
          sudo git push -f   (also: git push -f)
          sort a
          git reset --soft

        Reads
          a

        Writes
          log

        Rules that fire
          git/force-push (deny): sudo git push -f

        Near misses
          git/hard-reset: `git reset --soft` is the program, but lacks --hard
          git/discard-changes: `git reset --soft` is the program, but lacks --merge
          git/no-verify: `git push -f` is the program, but lacks --no-verify
          secrets/commit-key: `command` holds, but `secret` does not
          effect: it is skipped, since another rule decides

        Answer: deny
          [git/force-push] A force push can overwrite other people's commits. Use --force-with-lease.
    """)


def test_why_a_line_is_not_approved(ruled):
    found = ruled.json("explain", "ls | make")
    assert (found["decision"], found["not_approved"]) == ("none", "no allow rule covers `make`")


def test_files_prompts_and_payloads(ruled):
    payload = json.dumps({"hook_event_name": "UserPromptSubmit", "prompt": "now!"})
    assert [
        ruled.json("explain", "--read", ".env")["decision"],
        ruled.json("explain", "--read", "a")["decision"],
        ruled.json("explain", "--write", "a")["decision"],
        ruled.json("explain", "--event", "userpromptsubmit", "do it now!")["decision"],
        ruled.json("explain", "--payload", "-", stdin=payload)["decision"],
    ] == ["deny", "allow", "none", "deny", "deny"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ((), "say what to explain"),
        (("--event", "Stopp"), "Did you mean `Stop`?"),
        (("--payload", "no"), "no: No such"),
    ],
)
def test_bad_arguments(ruled, arguments, error):
    assert error in ruled.hookc("explain", *arguments, status=1).stderr

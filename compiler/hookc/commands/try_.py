import subprocess
from pathlib import Path

import click

from hookc.build.targets import likely_project
from hookc.insight.acting import Actor
from hookc.terminal import say
from hookc_runtime.base import shells


@click.command("try")
@click.argument("line")
def command(line: str) -> None:
    """Play one turn of an agent that runs LINE, through the applied hooks. This does run it."""
    actor = Actor(likely_project(Path.cwd()))
    try:
        _play(actor, line)
    finally:  # or its changes would count as those of a conversation that is still at work
        actor.send("SessionEnd", reason="other")


def _play(actor: Actor, line: str) -> None:
    call = {"tool_name": "Bash", "tool_input": {"command": line}}
    actor.send("UserPromptSubmit", prompt="Run one line.")
    before = actor.send("PreToolUse", **call)
    if before.decision in ("deny", "ask"):
        verdict = "The call is denied: " if before.decision == "deny" else "You would be asked: "
        say((verdict, "red"), before.reason)
        return
    call["tool_input"] = before.new_input or call["tool_input"]
    argv = [shells.find_sh() or "sh", "-c", before.new_input.get("command", line)]
    done = subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = done.stdout.decode(errors="replace")
    if done.returncode:
        output = f"Exit code {done.returncode}\n{output}"
        after = actor.send("PostToolUseFailure", **call, error=output)
    else:
        after = actor.send("PostToolUse", **call, tool_response={"stdout": output, "stderr": ""})
    stop = actor.send("Stop", stop_hook_active=False)
    for text in (after.new_output or output, before.told, after.reason, after.told, stop.told):
        if text:
            say(text.rstrip("\n"))
    if stop.decision:
        say(("The stop is held: ", "red"), stop.reason)
    else:
        say(("The agent may stop.", "green"))

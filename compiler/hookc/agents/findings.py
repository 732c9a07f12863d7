"""What can be wrong with a hook or its surroundings: each kind's level, code, message and fix."""

from attrs import frozen

_SHAPE = 'Nest it as "hooks": {{"EVENT": [{{"matcher": "…", "hooks": [HANDLER]}}]}}'
_DEAD = "error dead-matcher"

# fmt: off
_KINDS = {
    "event outside": ("error wrong-depth", '{event} stands outside "hooks"', _SHAPE),
    "no object": ("error wrong-depth", '"hooks" is not an object of events', _SHAPE),
    "depth": ("error wrong-depth", "a handler is at the wrong depth, and never runs", _SHAPE),
    "misspelt event": ("error unknown-event", "unknown event {event}", "Rename it to {meant}"),
    "unknown event": ("warning unknown-event", "unknown event {event}",
                      "Check the name, unless it is newer than this hookc"),
    "handler": ("error bad-handler", "a handler lacks its type or its command",
                'Write {{"type": "command", "command": "…"}}'),
    "milliseconds": ("warning milliseconds", "timeout {timeout} looks like milliseconds",
                     "Timeouts are in seconds: write {seconds:g}"),
    "permission rule": (_DEAD, "the matcher `{matcher}` is a permission rule, and a matcher tests "
                        "only the tool's name",
                        'Use "matcher": "{tool}", with "if": "{matcher}" in the handler'),
    "bad expression": (_DEAD, "the matcher `{matcher}` is not a valid regular expression",
                       "A matcher tests a name, not a file: write Edit|Write, or mcp__.*"),
    "case": (_DEAD, "the matcher `{matcher}` never matches {tool}: letter case counts",
             "Write {tool}"),
    "bare server": (_DEAD, "the matcher `{matcher}` names an MCP server, and no tool is called "
                    "just that", "Write {server}__.*"),
    "unknown tool": ("warning dead-matcher", "this hookc knows no tool `{tool}`",
                     "Check the tool's name"),
    "unknown value": (_DEAD, "the matcher `{matcher}` names no {event.matcher} of {event.name}",
                      "Use one of: {event.values}"),
    "relative": ("warning relative-path", "the relative path {path} breaks once the agent changes "
                 "folder", 'Write "$CLAUDE_PROJECT_DIR"/{path}'),
    "no script": ("error missing-script", "the script {path} is missing",
                  "Create it, or correct the path"),
    "no run bit": ("error not-executable", "the script {path} is not executable",
                   "Run chmod +x {path}"),
    "never set": ("error unset-variable", "it reads ${name}, which the client never sets",
                  "The payload comes on standard input: {name}=$(jq -r '{field}')"),
    "exit 1": ("warning exit-1", "`exit 1` does not block: the client reports an error and goes on",
               "Use `exit 2`, with the reason on standard error"),
    "bad settings": ("error bad-settings", "{error}",
                     "Repair the file: until then none of its hooks run"),
    "disabled": ("error disabled", "disableAllHooks is on, so no hook runs", "Remove that key"),
    "managed only": ("error managed-only", "allowManagedHooksOnly is on, so no user, project or "
                     "local hook runs",
                     "Ask your administrator to roll the rules out: `hookc export --plugin DIR`"),
    "not managed": ("warning managed-only", "allowManagedHooksOnly counts only in managed settings",
                    "Remove that key"),
    "subfolder": ("warning subfolder", "a client started in this subfolder does not read the "
                  "project's {agent.settings}",
                  "Start {agent.title} in {root}, or list this folder under `folders`"),
    "untrusted": ("warning untrusted", "{agent.title} does not trust these hooks yet, and runs "
                  "none of them", "{fix}"),
    "local change": ("warning local-change", "`{rule}` is {how} on this machine",
                     "Take that out if it is no longer needed"),
    "unread tool": ("warning unread-tool", "{agent} has used a tool `{tool}`, which may run "
                    "commands or write files. hookc cannot read it, so most rules pass it",
                    "Upgrade hookc, or guard it with a rule on `tool: {tool}`"),
    "no sh": ("error windows", "its command is more than a program with arguments, and needs sh",
              "Install Git for Windows, or move the command into a script"),
    "invalid": ("error invalid", "{error}", "Repair it, then run `hookc apply{flags}`"),
    "drift": ("error drift", "the generated files are out of date", "Run `hookc apply{flags}`"),
    "ignored": ("error ignored", "git ignores {path}{more}, so teammates get no hooks",
                "`git check-ignore -v {path}` shows the line to change"),
    "state": ("warning state", "the state folder {path} is not writable: no log, no cached "
              "passes, slower hooks", "Repair its permissions, or set HOOKC_STATE_DIR"),
    "journal": ("warning journal", "the journal has {faults} damaged, such as the {first}, so "
                "`hookc undo` cannot put all back", "Check the disk of the state folder"),
    "recent errors": ("warning recent-errors", "the log has {errors} from the last day, the "
                      "latest: {latest}", "See `hookc log --since 1d`"),
    "entry": ("error entry", "the hook does not work: {cause}", "{fix}"),
    "no program": ("error missing-program", "`{program}` is not found, or not executable",
                   "Install it, or correct the command"),
    "no variable": ("warning unset-variable", "${name} is not set here",
                    "Export it where the agent starts"),
}
# fmt: on


@frozen
class Finding:
    level: str  # error or warning
    code: str
    message: str
    fix: str
    where: str = ""


def finding(kind: str, where: str = "", **values: object) -> Finding:
    label, message, fix = _KINDS[kind]
    level, code = label.split()
    return Finding(level, code, message.format(**values), fix.format(**values), where)

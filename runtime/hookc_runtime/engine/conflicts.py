"""While rules.json is in a merge conflict, the agent may still run what leads out of it."""

from __future__ import annotations

from hookc_runtime.base import system
from hookc_runtime.base.regex import regex
from hookc_runtime.shell.walk.walker import read_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.call import Call

_WAY_OUT = (
    r"(?:GIT_EDITOR=(?:true|:) )?git (?:merge|rebase|cherry-pick|revert|am)"
    r" --(?:abort|continue|quit)"
    r"|git (?:status|add|ls-files|checkout --ours|checkout --theirs)(?: [\w./ -]+)?"
    r"|git (?:diff|log)(?: --(?:stat|name-only|oneline|diff-filter=U)| -\d+)*"
    r"|(?:uv run )?hookc (?:apply|plan|check)(?: --force)?"
)


def leads_out_of_a_conflict(call: Call, folder: str) -> bool:
    if call.shell != "bash" or call.is_guess:
        return False
    if not regex(r"(?m)^<{7}").search(system.read_text(folder + "/rules.json")):
        return False
    line = read_line(call.command, call.cwd, "/", "/")
    is_plain = line.commands and not (line.opaque or line.error or "$" in call.command)
    return bool(is_plain) and all(
        regex(_WAY_OUT).fullmatch(one.text) and not one.redirects for one in line.commands
    )

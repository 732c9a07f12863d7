"""Notes a call or a prompt that meets the mapping of some `earlier`."""

from __future__ import annotations

from hookc_runtime.actions.step import Step
from hookc_runtime.base import system
from hookc_runtime.conditions.earlier import PATH_KEYS, UNSHOWN
from hookc_runtime.matching.facts import values_at
from hookc_runtime.matching.match import find_hit
from hookc_runtime.matching.text_patterns import as_text
from hookc_runtime.matching.writing import only_reads
from hookc_runtime.model.call import FAILURE, SUCCESS
from hookc_runtime.model.hit import Hit
from hookc_runtime.records.history import LATE, PROMPTS, STARTS, WHOLE
from hookc_runtime.secrets.redact import redact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.model.options import TrackEarlier
    from hookc_runtime.model.rule import Conditions

_LONGEST = 2000


def act(step: Step[TrackEarlier]) -> None:
    call, watched = step.call, step.options.get("watched")
    if call.event == "UserPromptSubmit" and not step.is_persons_prompt:
        return
    if watched is None:
        _note_beginning(step)
        return
    hit = find_hit({**step.hit.rule, "match": [watched["keys"]]}, step.facts)
    if step.options.get("undoes"):  # even a call that failed may have done it
        hit = _with_unnamed_files(hit, watched["keys"], step)
    elif hit and call.tool:
        hit = _as_far_as_it_succeeded(hit, watched["keys"], step)
    if hit:
        is_a_read = "reads" in watched["keys"] and not step.options.get("undoes")
        shown = _as_far_as_shown(hit, step) if is_a_read and call.shell else hit
        for part, marks in [(hit, {UNSHOWN: list[str]()})] * (shown is not hit) + [(shown, {})]:
            if part:
                values = {key: _values(key, part, step) for key in watched.get("open", ())}
                step.facts.history.add(watched["id"], call.subagent, {**values, **marks})


def _as_far_as_shown(hit: Hit, step: Step[TrackEarlier]) -> Hit | None:
    """With only the files whose text the line prints."""
    from hookc_runtime.matching.printing import shows_its_files

    shown, facts = Hit(hit.rule), step.facts
    shown.commands = [one for one in hit.commands if shows_its_files(one, facts)]
    printed = {file.path for one in shown.commands for file in facts.files_of(one)}
    shown.files = [file for file in hit.files if file.path in printed]
    return hit if len(shown.files) == len(hit.files) else shown if shown.files else None


def _note_beginning(step: Step[TrackEarlier]) -> None:
    call, history = step.call, step.facts.history
    if call.event == "SubagentStart":
        history.add(STARTS, call.subagent)
        return
    if not (history.has(WHOLE) or history.has(LATE)):
        transcript = system.read_text(str(call.payload.get("transcript_path", "")))
        history.add(LATE if '"type":"tool_use"' in transcript else WHOLE)
    if call.event == "UserPromptSubmit":
        history.add(PROMPTS)


def _as_far_as_it_succeeded(hit: Hit, keys: Conditions, step: Step[TrackEarlier]) -> Hit | None:
    """A command counts only if the line's status proves its own. To read a file takes no proof."""
    call, facts = step.call, step.facts
    if call.outcome == FAILURE:
        return None
    if call.is_guess or "command" not in keys or facts.line is None:
        if "reads" in keys and call.outcome != SUCCESS:
            hit.files = [file for file in hit.files if system.exists(file.path)]
            return hit if hit.files else None
        return hit
    proven = facts.line.must_succeed if call.outcome == SUCCESS else []
    proven_texts = [command.text for command in proven]
    hit.commands = [c for c in hit.commands if c.text in proven_texts or only_reads(c, facts)]
    return hit if hit.commands else None


def _with_unnamed_files(hit: Hit | None, keys: Conditions, step: Step[TrackEarlier]) -> Hit | None:
    """Those that the journal saw change, as by a script."""
    if set(keys) - {"in"} != {"writes"}:
        return hit
    from hookc_runtime.matching.changes import is_picked
    from hookc_runtime.matching.facts import CHANGED
    from hookc_runtime.shell.line import File

    seen = [path for record in step.observer.journal.recorded for path in record.changes]
    hit = hit or Hit(step.hit.rule)
    hit.files += [File(path, CHANGED) for path in seen if is_picked(keys, path, step.facts)]
    return hit if hit.files else None


def _values(key: str, hit: Hit, step: Step[TrackEarlier]) -> list[str]:
    """A path in a field is also kept as `{{ file }}` would spell it."""
    facts = step.facts

    def from_root(path: str) -> str:
        return facts.project.within(path, facts.project.root_for(path)) or path

    if key in PATH_KEYS:
        return list(dict.fromkeys(["/" + from_root(file.path) for file in hit.files]))
    if key == "command":
        texts = [command.forms[-1].text for command in hit.commands]
    else:
        texts = [as_text(value) for value in values_at(step.call.payload, key)]
        texts += [from_root(facts.path_of(text)) for text in texts if text[:1] in ("/", ".")]
    extra = step.rules.options["redact"]
    return [redact(text[: 10 * _LONGEST], extra)[:_LONGEST] for text in dict.fromkeys(texts)]

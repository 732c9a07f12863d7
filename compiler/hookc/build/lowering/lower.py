"""From typed rules to the JSON that the runtime reads. What can be decided now, is."""

import copy
import hashlib
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from hookc.agents.claude_code.events import EVENTS
from hookc.agents.claude_code.vocabulary import VOCABULARY
from hookc.build.lowering.pack_files import FILES, copies_for, redirect_commands
from hookc.build.lowering.prefilter import rule_signs, with_text_signs
from hookc.build.targets import Target
from hookc.language import model
from hookc.language.catalogue import as_texts
from hookc.language.checks.actions import expression_of
from hookc.language.checks.tools import tools_of
from hookc.language.diagnostics import Invalid, Problems
from hookc.language.files import refuse_leaving
from hookc.language.layers import Stack
from hookc.language.model import Json, Rule
from hookc.language.options import plain_options
from hookc.language.shelf import COPIES
from hookc_runtime.matching.rules_file import FORMAT
from hookc_runtime.matching.trial import at_a_stop
from hookc_runtime.model.events import Traits

# Provider -> its endpoint, and the usual variable for its key.
_PROVIDERS = {
    "anthropic": ("https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
}
_DEFAULT_MODEL = "claude-haiku-5-5"


class Lowering:
    """`root` holds the top hooks.yaml. `bundled` collects the files to copy in."""

    def __init__(self, target: Target, root: Path, problems: Problems) -> None:
        self.target, self.root, self.problems = target, root, problems
        self.bundled: dict[str, Path] = {}
        self.named: set[Path] = set()  # the files of `script` rules

    def rule(self, rule: Rule) -> Json:
        definition = rule.definition
        lowered: Json = {"name": rule.name, "events": rule.events}
        if definition.folder:
            lowered["folder"] = definition.folder
        if definition.except_in:
            lowered["except"] = list(definition.except_in)
        lowered.update(deep=rule.deep, locked=definition.locked)
        lowered["match"] = _match(rule)
        lowered["unless"] = [_by_name_too(condition.keys) for condition in rule.unless]
        if rule.action_name == "mask":  # a failed call has a result too
            lowered["events"] = [*dict.fromkeys([*rule.events, "PostToolUseFailure"])]
        lowered = {key: value for key, value in lowered.items() if value}
        lowered.update(action=rule.action_name, options=self._options(rule))
        if self.target.scope != "plugin" and COPIES in repr(lowered):
            lowered = copy.deepcopy(lowered)
            commands = [lowered["options"].get("command")]
            tested = [*lowered.get("match", []), *lowered.get("unless", [])]
            commands += [keys.get("succeeds") for keys in tested]
            self.bundled.update(redirect_commands(commands, self.root, self.target.folder))
        return with_filters(lowered)

    def _options(self, rule: Rule) -> Json:
        action, options = rule.action, plain_options(rule.action)
        if isinstance(action, model.Script):
            options["path"] = self._file(rule, "path", action.path)
        elif isinstance(action, model.Context):
            if action.file and ("{{" not in action.file or rule.option_at("file").source.pack):
                options["file"] = self._file(rule, "file", action.file)
            if not action.command:
                del options["timeout"]
        elif isinstance(action, model.Rewrite):
            options.update(
                field=action.field.removeprefix("tool_input."), replace=expression_of(rule)
            )
        elif isinstance(action, model.Mask) and action.files:
            base = rule.option_at("files").source.base
            is_whole = re.compile(r"[~/]").match
            options["files"] = [
                n if is_whole(n) or not base else f"{base}/{n}" for n in action.files
            ]
        elif isinstance(action, model.Notify):
            options.setdefault("via", ["webhook" if action.url_env else "desktop"])
        elif isinstance(action, model.Judge):
            url, key = _PROVIDERS[action.provider]
            options = {"model": _DEFAULT_MODEL, "base_url": url, **options}
            # The provider's key goes to another host only if the rule says so.
            if urlsplit(options["base_url"]).netloc == urlsplit(url).netloc:
                options.setdefault("api_key_env", key)
        return options

    def _file(self, rule: Rule, key: str, name: str) -> str:
        """Looked for beside the file that names it, then in the rule's folder, then at the root."""
        at, folder = rule.option_at(key), rule.definition.folder
        name = name.replace("\\", "/").removeprefix("$CLAUDE_PROJECT_DIR/")
        places = [at.source.path.parent, self.root / os.path.expanduser(folder), self.root]
        if at.source.pack and at.source.pack.root:
            places = places[:1] * 3  # its files come with it
            with self.problems.collecting():
                refuse_leaving(places[0] / os.path.expanduser(name), at)
                if not (places[0] / name).is_file():
                    raise Invalid(at, f"the pack has no file `{name}`", "missing-script")
        candidates = [Path(os.path.normpath(place / os.path.expanduser(name))) for place in places]
        found = next((path for path in candidates if os.path.isfile(path)), None)
        if found is None:
            if key == "path":
                hint = ". It takes a path; for a command line use `run`" if " " in name else ""
                self.problems.error(at, f"there is no script `{name}`{hint}", "missing-script")
            elif self.target.scope != "user":  # a user's rule may mean each project's own file
                self.problems.warn(at, f"there is no file `{name}` yet", "missing-file")
            return name
        self.named.update([found] if key == "path" else [])
        if copies := copies_for(found, self.root):
            self.bundled.update(copies)
            return f"hookc:{FILES}/{found.relative_to(self.root).as_posix()}"
        if self.target.scope == "plugin":
            inside = Path(os.path.relpath(found, self.root))
            if inside.parts[0] == "..":  # two such files may share a name
                folder = hashlib.sha256(inside.parent.as_posix().encode()).hexdigest()[:8]
                inside = Path(f"outside-{folder}", found.name)
            self.bundled[f"{FILES}/{inside.as_posix()}"] = found
            return f"hookc:{FILES}/{inside.as_posix()}"
        if os.path.isabs(os.path.expanduser(name)) or (
            key == "file"
            and not at.source.pack
            and found == candidates[1]
            and self.target.scope != "user"
        ):
            return name
        return "hookc:" + Path(os.path.relpath(found, self.target.folder)).as_posix()


def _by_name_too(keys: Json) -> Json:
    """An event's own `file_path` is a whole path, and people write the file's name."""
    patterns = keys.get("fields", {}).get("file_path")
    if not patterns:
        return keys
    globs = [pattern["glob"].removeprefix("./") for pattern in patterns if "glob" in pattern]
    more = [{"glob": "*/" + glob} for glob in globs if glob[:1] not in "*/"]
    return {**keys, "fields": {**keys["fields"], "file_path": patterns + more}}


def _match(rule: Rule) -> list[Json]:
    conditions = [with_text_signs(_by_name_too(condition.keys)) for condition in rule.match]
    folder = rule.definition.folder
    if rule.action_name == "review_plan":
        conditions = [{**keys, "tool": [{"glob": "ExitPlanMode"}]} for keys in conditions or [{}]]
    if folder[:1] not in ("", "~") and all(EVENTS[name].traits.loops for name in rule.events):
        # A folder's stop check also holds for an agent that changed its files from outside it.
        bare = [keys for keys in conditions or [{}] if "changed" not in keys]
        conditions = (conditions or [{}]) + [
            {**keys, "changed": ["**"], "in": folder} for keys in bare
        ]
    return conditions


def with_filters(rule: Json) -> Json:
    """Adds what lets the client and the runtime skip the rule: its tools, and its signs."""
    if all(EVENTS[name].has_tool for name in rule["events"]):
        tools = [tools_of(keys, VOCABULARY) for keys in rule.get("match") or [{}]]
        if all(names is not None for names in tools):
            names = sorted({name for names in tools for name in names or []})
            rule = {**rule, "tools": [{"glob": name} for name in names]}
        if signs := rule_signs(rule.get("match", [])):
            rule = {**rule, "signs": signs}
    return rule


def compiled_rules(scope: str, stack: Stack, rules: list[Json]) -> Json:
    return {
        "format": FORMAT,
        "scope": scope,
        "options": {"redact": [], **plain_options(stack.options)},
        **({"programs": as_texts(stack.programs)} if stack.programs else {}),
        "rules": rules,
    }


def tools_for(rules: list[Json]) -> list[str] | None:
    if not all("tools" in rule for rule in rules):
        return None
    return sorted({pattern["glob"] for rule in rules for pattern in rule["tools"]})


def mappings_of(rule: Json) -> list[Json]:
    """Those of `match` and `unless`, as they hold on each of its events."""
    given = [*rule.get("match", []), *rule.get("unless", [])]
    has_stop = not all(Traits(name).has_tool for name in rule["events"])
    loops = any(Traits(name).loops for name in rule["events"])
    return [dict(at_a_stop(keys, loops)) for keys in given] if has_stop else given

"""One scope's compiled rules, and what the personal file changes in them."""

from __future__ import annotations

from hookc_runtime import cache, jsonio, paths, system
from hookc_runtime.project import LOCAL_RULES, RULES, Project, project_around, user_rules
from hookc_runtime.text_patterns import any_matches

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.jsonio import Json
    from hookc_runtime.payload import Call

FORMAT = CHANGES_FORMAT = 1  # of rules.json and changes.json
# A call gets `on_error` when a rule with one of these actions cannot be tried.
GUARDS = ("deny", "ask", "rewrite", "require", "script", "review_plan")


def index_of(compiled: Json) -> Json:
    """Each rule stays text until a call needs it, so that a thousand cost little more than ten."""
    by_event: dict[str, list[Any]] = {}
    for rule in compiled["rules"]:
        needs = rule.get("needs")
        entry = (needs and (needs["commands"], needs["files"]), jsonio.dumps(rule))
        for event in rule["events"]:
            by_event.setdefault(event, []).append(entry)
    return {**compiled, "rules": by_event}


_parsed: dict[str, Json] = {}


def _rule(text: str) -> Json:
    """Equal rules are one object, so that a call can remember what each made of it."""
    if text not in _parsed:
        _parsed[text] = jsonio.loads(text)
    return _parsed[text]


class RuleSet:
    def __init__(self, index: Json, folder: str, project: Project) -> None:
        self.scope: str = index["scope"]
        self.options: Json = index["options"]
        self.events: dict[str, Json] = index["events"]
        self.folder, self.project = folder, project
        self.replaced: list[str] = []  # by the personal file
        self._by_event: dict[str, list[Any]] = index["rules"]

    @classmethod
    def load(cls, folder: str, project: Project | None = None) -> RuleSet:
        folder = paths.absolute(
            system.os.getcwd() if not paths.is_absolute(folder) else "/", folder
        )
        try:
            source = system.read_bytes(folder + "/rules.json")
            index = cache.remember(
                folder, system.short_hash(source), lambda: index_of(jsonio.loads(source.decode()))
            )
            if index["format"] != FORMAT:
                raise ValueError(f"it has format {index['format']}")
            rules = cls(index, folder, project or Project(_root(index["scope"], folder)))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ValueError(
                f"{folder}/rules.json is missing or damaged ({error}). Run `hookc apply`"
            ) from None
        rules._take_personal_changes()
        return rules

    def _take_personal_changes(self) -> None:
        text = system.read_text(f"{self.project.root}/{LOCAL_RULES}/changes.json")
        if text and self.scope in ("project", "user"):
            try:
                changes = jsonio.loads(text)
                if changes["format"] != CHANGES_FORMAT:
                    return  # a newer hookc's: every rule holds
                self.replaced = list(changes[self.scope])
                if self.scope == "project":
                    self.options = {**self.options, **changes["options"]}
            except (ValueError, KeyError, TypeError):
                self.replaced = []  # damaged: every rule holds

    def is_replaced(self, rule: Json) -> bool:
        if rule.get("serves", rule["name"]) not in self.replaced:
            return False
        if self.scope != "user":
            return True
        from hookc_runtime.process import is_tracked

        # A committed file must not switch a user's rule off.
        return not is_tracked(self.project.root, LOCAL_RULES)

    def of_event(self, event: str) -> list[Json]:
        return [_rule(text) for _, text in self._by_event.get(event, [])]

    def candidates(self, call: Call) -> list[Json]:
        """The event's rules for this tool, less those that need a word that the call lacks."""
        entries = self._by_event.get(call.event, [])
        commands, files = _searchable(call) if any(needs for needs, _ in entries) else ("", "")
        found = []
        for needs, text in entries:
            if needs and commands is not None:
                for word in needs[0]:
                    if word in commands:
                        break
                else:
                    if not needs[1] or not any(word in files for word in needs[1]):
                        continue
            rule = _rule(text)
            if "tools" not in rule or any_matches(rule["tools"], call.tool):
                found.append(rule)
        return found

    def guards(self, call: Call) -> bool:
        return any(
            rule["action"] in GUARDS
            and (not call.tool or "tools" not in rule or any_matches(rule["tools"], call.tool))
            for rule in self.of_event(call.event)
        )

    def peer_folders(self) -> list[str]:
        """Of the other scopes that have rules for this project. One may only switch rules off."""
        root = self.project.root
        folders = dict.fromkeys((f"{root}/{RULES}", f"{root}/{LOCAL_RULES}", user_rules()))
        return [
            folder
            for folder in folders
            if folder != self.folder
            and any(n == "rules.json" or n[-3:] == ".sh" for n in system.names_in(folder))
        ]

    def peer(self, folder: str) -> RuleSet:
        return RuleSet.load(folder, self.project)


def _root(scope: str, folder: str) -> str:
    if scope in ("project", "local"):
        return paths.absolute(folder, "../../..")
    started_in = system.getenv("CLAUDE_PROJECT_DIR") or system.os.getcwd()
    return project_around(paths.absolute("/", started_in))


def _searchable(call: Call) -> tuple[str | None, str]:
    """All the call's commands, and all its paths. None if it is unreadable: each rule says why."""
    if not call.texts:
        try:
            commands = call.line.commands if call.line else []
            files = [file for command in [None, *commands] for file in call.files_of(command)]
        except Exception:
            return None, ""
        call.texts["commands"] = "\n".join([form.text for one in commands for form in one.forms])
        used = [file for file in files if len(file.uses) > 1]
        # A tree may hold any name. It is marked by a NUL, which rules about writes look for.
        trees = any("tree" in file.uses or "wipes" in file.uses for file in used)
        call.texts["files"] = "\n".join([file.path for file in used]).lower() + "\0" * trees
    return call.texts["commands"], call.texts["files"]

"""One scope's compiled rules, and what the personal file changes in them."""

from __future__ import annotations

from hookc_runtime.base import cache, jsonio, paths, system
from hookc_runtime.matching.text_patterns import any_matches
from hookc_runtime.matching.trial import RUNS, tested_by
from hookc_runtime.model.actions import is_guard
from hookc_runtime.repo.project import Project, is_tracked
from hookc_runtime.repo.scopes import LOCAL_RULES, NEUTRAL_RULES, RULES, project_around, user_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hookc_runtime.base.jsonio import Json
    from hookc_runtime.matching.facts import Facts
    from hookc_runtime.model.call import Call
    from hookc_runtime.model.options import JournalSettings
    from hookc_runtime.model.rule import Bypass, Rule
    from hookc_runtime.secrets.known import Settings

CHANGES_FORMAT = 1  # of changes.json
_FOR_THE_COMPILER = ("events", "written")  # each run would load them with the index


def index_of(compiled: Json) -> Json:
    """Each rule stays text until a call needs it, so that a thousand cost little more than ten."""
    by_event: dict[str, list[Any]] = {}
    for rule in map(_migrated, compiled["rules"]):
        signs = rule.get("signs")
        entry = (signs and (signs["words"], signs["names"], signs["trees"]), jsonio.dumps(rule))
        for event in rule["events"]:
            by_event.setdefault(event, []).append(entry)
    deep = [event for rule in compiled["rules"] if "deep" in rule for event in rule["events"]]
    kept = {key: value for key, value in compiled.items() if key not in _FOR_THE_COMPILER}
    return {**kept, "rules": by_event, "deep": sorted(set(deep))}


def _stamp_of(folder: str) -> object:
    archive = folder + "/runtime.zip"
    return system.stamp_of(folder + "/rules.json"), system.exists(archive) and system.stamp_of(
        archive
    )


def _stored_in(folder: str) -> Json:
    from hookc_runtime.matching.rules_file import ARCHIVE, expanded, packs_in

    stored = jsonio.loads(system.read_text(folder + "/rules.json"))
    return expanded(stored, lambda: packs_in(f"{folder}/{ARCHIVE}"))


def _migrated(rule: Json) -> Json:
    """0.1 stored one command, and no `retries`. An upgrade replaces the runtime first."""
    options = rule["options"]
    if rule["action"] in ("run", "require") and isinstance(options["command"], dict):
        return {**rule, "options": {"retries": 0, **options, "command": [options["command"]]}}
    return rule


_parsed: dict[str, Rule] = {}


def _rule(text: str) -> Rule:
    """Equal rules are one object, so that a call can remember what each made of it."""
    if text not in _parsed:
        _parsed[text] = jsonio.loads(text)
    return _parsed[text]


def _shows(signs: tuple[list[str], list[str], bool], shown: tuple[str, str, bool]) -> bool:
    words, names, trees = signs
    return (
        (trees and shown[2])
        or any(map(shown[0].__contains__, words))
        or any(map(shown[1].__contains__, names))
    )


class RuleSet:
    def __init__(self, index: Json, folder: str, project: Project) -> None:
        self.scope: str = index["scope"]
        self.options: Json = index["options"]
        self.folder, self.project = folder, project
        self.id = system.short_hash(folder)  # in the names of its records
        self.replaced: list[str] = []  # by the personal file
        self.agents: list[str] = index.get("agents", ["claude"])
        self.policy: dict[str, str] = index.get("policy", {})
        self.journal: JournalSettings = index.get("journal", {})
        self.secrets: Settings = index.get("secrets", {})
        self.programs: dict[str, str] = index.get("programs", {})
        self.disabled: list[str] = []  # those of `replaced` that have no personal version
        self._hosts: dict[str, str] = index.get("hosts", {})  # each one's settings, from the folder
        self._personal = True
        self._deep_events: list[str] = index["deep"]
        self._fitting: dict[tuple[str, ...], dict[str, bool]] = {}  # a replay asks again and again
        self._peers: dict[str, RuleSet] = {}
        self._by_event: dict[str, list[Any]] = index["rules"]

    @classmethod
    def load(
        cls, folder: str, started_in: str, project: Project | None = None, personal: bool = True
    ) -> RuleSet:
        """The personal file holds only for an agent that also runs its rules."""
        path = folder + "/rules.json"
        try:
            index = cache.remember(path, _stamp_of(folder), lambda: index_of(_stored_in(folder)))
            rules = cls(
                index, folder, project or Project(_root(index["scope"], folder, started_in))
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ValueError(f"{path} is missing or damaged ({error}). Run `hookc apply`") from None
        rules._personal = personal
        if personal:
            rules._take_personal_changes()
        return rules

    def has_own_entries(self, host: str) -> bool:
        """Whether an agent that also runs Claude Code's hooks gets these rules by its own."""
        settings = self._hosts.get(host)
        return bool(settings) and "/hook.sh" in system.read_text(f"{self.folder}/{settings}")

    def _take_personal_changes(self) -> None:
        text = system.read_text(f"{self.project.root}/{LOCAL_RULES}/changes.json")
        if text and self.scope in ("project", "user"):
            try:
                changes = jsonio.loads(text)
                if changes["format"] != CHANGES_FORMAT:
                    return  # a newer hookc's: every rule holds
                self.replaced = list(changes[self.scope])
                self.disabled = [n for n in changes.get("disabled", []) if n in self.replaced]
                if self.scope == "project":
                    self.options = {**self.options, **changes["options"]}
            except (ValueError, KeyError, TypeError):
                self.replaced = []  # damaged: every rule holds

    def is_replaced(self, rule: Rule) -> bool:
        if rule.get("serves", rule["name"]) not in self.replaced or "locked" in rule:
            return False
        if self.scope != "user":
            return True
        # A committed file must not switch a user's rule off.
        return not is_tracked(self.project.root, LOCAL_RULES)

    def why_bypassed(self, rule: Rule) -> Bypass | None:
        """Why the rule is tried for the log alone, if it is."""
        if rule["name"] in self.disabled and rule["action"] in ("deny", "ask"):
            conditions = (*rule.get("match", ()), *rule.get("unless", ()))
            runs = any(RUNS in tested_by(keys).traits for keys in conditions)
            if not runs and self.is_replaced(rule):
                return {"by": "disabled", "reason": "disabled in hooks.local.yaml"}
        return rule.get("spared")

    def of_event(self, event: str) -> list[Rule]:
        return [_rule(text) for _, text in self._by_event.get(event, [])]

    def candidates(self, facts: Facts) -> list[Rule]:
        """The event's rules for this tool, less those of whose signs the call shows none."""
        entries = self._by_event.get(facts.call.event, [])
        is_deep = facts.call.event in self._deep_events
        try:
            shown = facts.words(is_deep) if any(signs for signs, _ in entries) else None
        except Exception:
            shown = None  # the call is unreadable, and each rule will say why
        call, found = facts.call, []
        fitting = self._fitting.setdefault((call.agent.rules_of, call.event, *call.names), {})
        for signs, text in entries:
            if fitting.get(text) is False or (signs and shown and not _shows(signs, shown)):
                continue
            if text not in fitting:
                fitting[text] = self.is_for(_rule(text), call)
            if fitting[text]:
                found.append(_rule(text))
        return found

    def guards(self, call: Call) -> bool:
        rules = self.of_event(call.event)
        return any(is_guard(rule) and self.is_for(rule, call) for rule in rules)

    def is_for(self, rule: Rule, call: Call, by_tool: bool = True) -> bool:
        """Whether it holds for this agent, on this event, with this tool."""
        agent = call.agent.rules_of
        if agent not in rule.get("agents", self.agents):
            return False
        if f"{agent}:{call.event}" in rule.get("not_on", ()):
            return False
        tools = rule.get("tools") if call.tool and by_tool else None
        return tools is None or any(any_matches(tools, name) for name in call.names)

    def launcher_from(self, root: str) -> str:
        """The command that gives the verbs which need nothing installed."""
        from hookc_runtime.base.text import shell_word

        folder = self.project.within(self.folder, root) or self.folder
        if system.WINDOWS:
            return f"& {shell_word(folder + '/hook.ps1')}"
        return f"sh {shell_word(folder)}/hook.sh"

    def peer_folders(self) -> list[str]:
        """Of the other scopes that have rules for this project. One may only switch rules off."""
        root = self.project.root
        own = [f"{root}/{name}" for name in (RULES, NEUTRAL_RULES, LOCAL_RULES)]
        folders = dict.fromkeys([*own, user_rules()])
        return [
            folder
            for folder in folders
            if folder != self.folder
            and any(n == "rules.json" or n[-3:] == ".sh" for n in system.names_in(folder))
        ]

    def peer(self, folder: str) -> RuleSet:
        if folder not in self._peers:
            root = self.project.root
            self._peers[folder] = RuleSet.load(folder, root, self.project, self._personal)
        return self._peers[folder]


def _root(scope: str, folder: str, started_in: str) -> str:
    if scope in ("project", "local"):
        return paths.absolute(folder, ".." if paths.name(folder) == NEUTRAL_RULES else "../../..")
    return project_around(paths.absolute("/", started_in or system.os.getcwd()))

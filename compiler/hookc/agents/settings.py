"""The hooks in a settings file: listing them, and changing only hookc's own."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from attrs import field, frozen

from hookc.failure import Failure
from hookc.json_text import Document, Value

Json = dict[str, Any]


@frozen
class Dialect:
    """How an agent's file differs from Claude Code's."""

    flat: bool = False  # an event lists handlers, each with its matcher, and the file has a version
    comments: bool = False


_PLAIN = Dialect()


@frozen
class Entry:
    """One handler. Two are equal if the client would treat them alike."""

    event: str
    matcher: str | None = field(eq=lambda text: "" if text in (None, "*") else str(text))
    handler: Json = field(eq=lambda data: json.dumps(data, sort_keys=True))

    def group(self, dialect: Dialect) -> Json:
        matcher = {} if self.matcher is None else {"matcher": self.matcher}
        return {**matcher, **(self.handler if dialect.flat else {"hooks": [self.handler]})}

    @property
    def summary(self) -> str:
        handler = self.handler
        keys = ("command", "bash", "powershell", "url", "tool", "prompt")
        return str(next((handler[key] for key in keys if key in handler), ""))

    @property
    def on_windows(self) -> str:
        return str(
            self.handler.get("commandWindows") or self.handler.get("powershell") or self.summary
        )

    @property
    def is_launcher(self) -> bool:
        """Whether it starts one of hookc's launchers, of any scope."""
        return bool(launched_folder(self.summary))


def launched_folder(command: object) -> str:
    """For a command that starts a launcher, its folder as a shell word. The first form is 0.1's."""
    found = re.match(
        r"hookc_dir=(.*?); hookc_broken=|"
        r'(?:set "\\";[^"]*";)?(?:d=.*?;)?set -- (.*?) \w+ \w+;.*/hook\.sh"$',
        str(command),
    )
    return found[1] or found[2] if found else ""


def entries_in(settings: object, dialect: Dialect = _PLAIN) -> Iterator[Entry]:
    """The handlers that stand where the client looks for them."""
    hooks = settings.get("hooks") if isinstance(settings, dict) else None
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for group in groups if isinstance(groups, list) else ():
            yield from _entries_of(event, group, dialect)


def _entries_of(event: str, group: object, dialect: Dialect) -> list[Entry]:
    if not isinstance(group, dict):
        return []
    bare = {key: value for key, value in group.items() if key != "matcher"}
    handlers = [bare] if dialect.flat else group.get("hooks")
    listed = handlers if isinstance(handlers, list) else []
    return [Entry(event, group.get("matcher"), one) for one in listed if isinstance(one, dict)]


@frozen
class Edit:
    text: str | None  # None if the file should not exist
    added: list[Entry]
    removed: list[Entry]
    # The original text of what was empty before hookc filled it, so that it can be put back.
    found_empty: dict[str, str]


def edit_settings(
    text: str | None,
    shown: str,
    wanted: list[Entry],
    owns: Callable[[Entry], bool],
    found_empty: dict[str, str],
    dialect: Dialect = _PLAIN,
) -> Edit:
    """Adds the wanted entries that are missing, and takes out owned ones that are not wanted."""
    document, found_empty = Document(text or "", shown, dialect.comments), dict(found_empty)
    root = document.root
    if not root.is_object:
        raise Failure(f"{shown}:1:1: settings must be a JSON object [bad-json]")
    present, keep = list(entries_in(root.data(), dialect)), set(wanted)
    removed = [entry for entry in present if entry not in keep and owns(entry)]
    absent = keep.difference(present)
    missing = [entry for entry in dict.fromkeys(wanted) if entry in absent]
    if not missing and not removed:
        return Edit(text, [], [], found_empty)
    hooks, waiting = _hooks_of(document, text, shown, found_empty, dialect), list(missing)
    emptied = _take_out(document, hooks, set(removed), waiting, dialect)
    for entry in waiting:
        groups = hooks.get(entry.event)
        if groups is None:
            groups = document.append(hooks, entry.event, [], 2)
        elif not groups.is_array:
            raise Failure(f'{shown}: "hooks"."{entry.event}" must be a list [bad-json]')
        elif not groups.items and groups not in emptied:
            found_empty[f"hooks.{entry.event}"] = groups.closing_blank
        document.append(groups, None, entry.group(dialect), 3)
    result = _tidied(document, hooks, emptied, found_empty, dialect)
    return Edit(result, missing, removed, found_empty)


def _hooks_of(
    document: Document, text: str | None, shown: str, found_empty: dict[str, str], dialect: Dialect
) -> Value:
    """The object under "hooks", which is added if it is not there."""
    root, hooks = document.root, document.root.get("hooks")
    if hooks is None:
        if text is not None and not root.items:
            found_empty["file"] = text
        if dialect.flat and root.get("version") is None:
            document.append(root, "version", 1, 1)
        elif dialect.flat:
            found_empty["version"] = ""  # it was there already
        return document.append(root, "hooks", {}, 1)
    if not hooks.is_object:
        raise Failure(f'{shown}: "hooks" must be an object that maps events to lists [bad-json]')
    if not hooks.items:
        found_empty["hooks"] = hooks.closing_blank
    return hooks


def _tidied(
    document: Document,
    hooks: Value,
    emptied: list[Value],
    found_empty: dict[str, str],
    dialect: Dialect,
) -> str | None:
    """The text, with what is now empty taken out or put back as it was found."""
    root = document.root
    for parent, value in [*((hooks, groups) for groups in emptied), (root, hooks)]:
        name = "hooks" if value is hooks else f"hooks.{value.key}"
        if not value.items and name in found_empty:
            value.closing_blank = found_empty.pop(name)
        elif not value.items:
            parent.remove(value)
    keys = [item.key for item in root.items]
    if dialect.flat and keys == ["version"] and found_empty.pop("version", None) is None:
        root.remove(root.items[0])
    text = document.text()
    if not root.items and ("file" in found_empty or "/" not in text):  # no comment is lost
        return found_empty.pop("file", None)
    return text


def _take_out(
    document: Document, hooks: Value, removed: set[Entry], waiting: list[Entry], dialect: Dialect
) -> list[Value]:
    """Where it can, puts a waiting entry in a removed one's place. Returns the emptied lists."""
    emptied = []
    for event in {entry.event for entry in removed}:
        groups = hooks.get(event)
        for group in list(groups.items) if groups else []:
            entries = _entries_of(event, group.data(), dialect)
            if groups is None or removed.isdisjoint(entries):
                continue
            handlers = None if dialect.flat else group.get("hooks")
            for handler in list(handlers.items) if handlers else []:
                if handlers and Entry(event, entries[0].matcher, handler.data()) in removed:
                    handlers.remove(handler)
            heir = next((entry for entry in waiting if entry.event == event), None)
            if handlers and handlers.items:
                continue
            if heir:
                waiting.remove(heir)
                document.replace(groups, group, heir.group(dialect))
            else:
                groups.remove(group)
        if groups and not groups.items:
            emptied.append(groups)
    return emptied

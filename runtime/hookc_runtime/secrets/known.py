"""The secrets of one project and its user. Their values are read when needed, and never stored."""

from __future__ import annotations

from hookc_runtime.base import paths, system
from hookc_runtime.base.regex import regex
from hookc_runtime.base.text import decoded
from hookc_runtime.secrets import files, places, search, shapes, values
from hookc_runtime.secrets.formats import entries_in
from hookc_runtime.secrets.words import looks_random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from hookc_runtime.secrets.formats import Entry

    class Settings(TypedDict, total=False):
        """Only a scope whose rules ask about secrets has any."""

        files: list[str]
        env: list[str]
        masks: bool


MAX_FILE = 16 * 2**20
_SHORTEST_START = 12  # of a value that a client has cut off
MASK = r"\[hookc:[\w.-]{1,100}\]"


class Found:
    """`value` is the secret as it is, however the text spells it."""

    def __init__(self, start: int, end: int, name: str, value: str) -> None:
        self.start, self.end, self.name, self.value = start, end, name, value

    @property
    def mask(self) -> str:
        return "[hookc:" + (regex(r"[^\w.-]").sub("_", self.name)[:100] or "SECRET") + "]"


class Secrets:
    """`roots` are the project's, in the call's worktree and in the first one."""

    def __init__(
        self, roots: list[str], home: str, settings: Settings, may_store: bool = False
    ) -> None:
        self._roots, self._home = [*dict.fromkeys(roots)], home
        self._settings, self._may_store = settings, may_store
        self._by_path: dict[str, list[Entry]] | None = None
        self._anchored: list[tuple[str, Entry]] | None = None
        self._with_defaults: list[str] = []  # the example and compose files
        self._defaults: set[tuple[str, str]] | None = None
        self.unread: list[str] = []  # the places that are past a limit, once `by_path` is known

    def find(self, text: str, fetched: list[Entry] | None = None) -> list[Found]:
        """In the order of the text, and none within another. `fetched` were read from the text."""
        printed = [entry for entry in fetched or () if not self._is_default(entry)]
        return apart(self._everywhere(text, False) + _as_printed(printed, text))

    def find_in_file(self, path: str, text: str) -> list[Found]:
        """As `find`. A key does not become a default by being copied into an example file."""
        if not regex(places.DEFAULTS).fullmatch(paths.name(path)):
            return self.find(text)
        usual, self._defaults = self._defaults, set()
        found = [one for one in self.find(text) if looks_random(one.value)]
        self._defaults = usual
        return apart(found + self.find(text))

    def find_loosely(self, text: str) -> list[Found]:
        """Also what only may be a key."""
        return apart(self._everywhere(text, True))

    def masked(self, text: str) -> str:
        return replaced(text, self.find(text))

    def by_path(self) -> dict[str, list[Entry]]:
        """The named values in each file, secret or not. Those of the environment are at ""."""
        if self._by_path is None:
            usual, gives_defaults = self._usual_files(), regex(places.DEFAULTS).fullmatch
            self._with_defaults = [path for path in usual if gives_defaults(paths.name(path))]
            usual = [path for path in usual if not gives_defaults(paths.name(path))]
            self._by_path = {path: _entries_at(path, False) for path in usual}
            for pattern in self._settings.get("files", ()):
                for path in self._files_matching(pattern):
                    self._by_path[path] = _entries_at(path, True)
            empty = [path for path, entries in self._by_path.items() if not entries]
            self.unread += [path for path in empty if system.size_of(path) > MAX_FILE]
            self._by_path[""] = self._variables()
        return self._by_path

    def held_at(self, path: str) -> list[Entry]:
        """The entries there that are secrets, or have one inside."""
        return [
            entry
            for entry in self.by_path().get(path, ())
            if any(map(self._is_secret, _with_insides(entry)))
        ]

    def also(self, path: str, text: str) -> None:
        """Adds the values of a secret file as it once was."""
        entries = entries_in(paths.name(path), text, places.form_of(path))
        self.by_path().setdefault(path, []).extend(entries)
        self._anchored = None

    def _is_secret(self, entry: Entry) -> bool:
        return values.is_secret(*entry) and not self._is_default(entry)

    def _is_default(self, entry: Entry) -> bool:
        """Whether an example or compose file gives this value to the same name."""
        if self._defaults is None:
            self.by_path()
            given = [one for path in self._with_defaults for one in _defaults_at(path)]
            self._defaults = {one[:2] for entry in given for one in _with_insides(entry)}
        return entry[:2] in self._defaults

    def _usual_files(self) -> list[str]:
        found = []
        for root in self._roots:
            if self._settings and root != self._home:
                own, has_more = files.in_project(root, self._may_store)
                self.unread += [f"{root}, past {files.MAX_FOLDERS:,} folders"] * has_more
                found += own
            else:
                found += files.in_folder(root)
        return found + files.of_user(self._home)

    def _files_matching(self, pattern: str) -> list[str]:
        if pattern[:2] == "~/":
            return paths.expand_glob(self._home, pattern[2:])
        return [path for root in self._roots for path in paths.expand_glob(root, pattern)]

    def _variables(self) -> list[Entry]:
        globs = [glob.split("*") for glob in self._settings.get("env", ())]
        found = []
        for name, value in system.variables().items():
            if any(paths.stars_match(glob, name) for glob in globs):
                found += [(name, line, True) for line in value.splitlines()]
            elif len(value) >= values.SHORTEST and values.has_secret_name(name):
                lines = [line for line in value.splitlines() if line[:5] != "-----"]
                found += [(name, line, False) for line in lines]
            elif "://" in value and name[:6] != "HOOKC_":
                found += [(name, inner, True) for inner in values.secrets_inside(name, value)]
        return found

    def _everywhere(self, text: str, loosely: bool) -> list[Found]:
        if "\x1b[" not in text and "\\u001b[" not in text:
            return self._in_plain(text, loosely)
        from hookc_runtime.secrets.colours import Uncoloured

        plain = Uncoloured(text)
        found = [
            Found(*plain.in_source(one.start, one.end), one.name, one.value)
            for one in self._in_plain(plain.text, loosely)
        ]
        return found + _by_shape(text, loosely)  # a colour may be all that sets a key off

    def _in_plain(self, text: str, loosely: bool) -> list[Found]:
        """Whether a value is a secret is asked only once the text seems to hold it."""
        decoded, found = search.Decoded(text), []
        for anchor, (name, value, is_declared) in self._candidates():
            is_plain = anchor in text
            is_encoded = anchor in (decoded.readable if value.isascii() else decoded.text)
            if (is_plain or is_encoded) and self._is_secret((name, value, is_declared)):
                as_bytes = value.encode("utf-8", "replace").decode("latin-1")
                spans = [decoded.in_source(*at) for at in search.places_of(as_bytes, decoded.text)]
                spans += search.places_of(value, text)
                found += [Found(start, end, name, value) for start, end in spans]
        found += _by_shape(text, loosely) + self._cut_off(text)
        has_key = "PRIVATE KEY" in decoded.readable or any(shapes.keys_in(decoded.readable))
        for start, end, name in shapes.keys_in(decoded.text) if has_key else ():
            found.append(Found(*decoded.in_source(start, end), name, decoded.text[start:end]))
        return found

    def _cut_off(self, text: str) -> list[Found]:
        """The start of a value, where a client has cut a long line before the hook saw it."""
        found = []
        for cut in regex(r"(?:\.\.\.|…) ?[(\[](?:line )?truncated").finditer(text):
            before = text[max(cut.start() - 500, 0) : cut.start()]
            for _, entry in self._candidates():
                at = before.rfind(entry[1][:_SHORTEST_START])
                start = before[at:] if at >= 0 else ""
                if start and entry[1].startswith(start) and self._is_secret(entry):
                    found.append(Found(cut.start() - len(start), cut.start(), *entry[:2]))
        return found

    def _candidates(self) -> list[tuple[str, Entry]]:
        """Each value that is long enough, after the part of it that every spelling has."""
        if self._anchored is None:
            entries = dict.fromkeys([entry for some in self.by_path().values() for entry in some])
            self._anchored = [
                (search.anchor_of(one[1]), one)
                for entry in entries
                for one in _with_insides(entry)
                if len(one[1]) >= values.SHORTEST
            ]
        return self._anchored


def text_at(path: str) -> str:
    """ "" past the limit, and for a pipe, as password managers make, which has no size."""
    try:
        return decoded(system.read_bytes(path)) if 0 < system.size_of(path) <= MAX_FILE else ""
    except OSError:
        return ""


def _entries_at(path: str, is_declared: bool) -> list[Entry]:
    text = text_at(path)
    entries = entries_in(paths.name(path), text, places.form_of(path)) if text else []
    return [(name, value, is_sure or is_declared) for name, value, is_sure in entries]


def _defaults_at(path: str) -> list[Entry]:
    """A compose file's lists and mappings are read as dotenv lines."""
    return entries_in("", regex(r"(?m)^ *- +[\"']?").sub("", text_at(path)), places.DOTENV)


def _by_shape(text: str, loosely: bool) -> list[Found]:
    keys = shapes.keys_in(text, loosely)
    return [Found(start, end, name, text[start:end]) for start, end, name in keys]


def _as_printed(entries: list[Entry], text: str) -> list[Found]:
    """A cluster's secrets are many and long, and in base64, which is printed as it is."""
    found = []
    for name, value, _ in dict.fromkeys(entries):
        if values.is_secret(name, value, True):
            is_base64 = regex(r"[A-Za-z0-9+/]+=*$").match(value)
            places_of = search.exact_places_of if is_base64 else search.places_of
            found += [Found(*span, name, value) for span in places_of(value, text)]
    return found


def _with_insides(entry: Entry) -> list[Entry]:
    name, value, _ = entry
    return [entry, *[(name, inner, True) for inner in values.secrets_inside(name, value)]]


def apart(found: list[Found]) -> list[Found]:
    """Of two at one place the first stays, which has the user's own name for it."""
    kept: list[Found] = []
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        if kept and one.start < kept[-1].end:
            kept[-1].end = max(kept[-1].end, one.end)
        else:
            kept.append(one)
    return kept


def replaced(text: str, found: list[Found], mark: str = "") -> str:
    pieces, at = [], 0
    for one in found:
        pieces += [text[at : one.start], mark or one.mask]
        at = one.end
    return "".join([*pieces, text[at:]])

"""The named values in a file that holds secrets."""

from __future__ import annotations

from hookc_runtime.base import jsonio
from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.dotenv import settings_in
from hookc_runtime.secrets.places import ADDRESSES, DOTENV, SETTINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    # A name, its value, and whether its place alone makes it a secret.
    Entry = tuple[str, str, bool]

# INI, TOML, YAML, .npmrc and properties. A line that is commented out counts too.
_SETTING = (
    r"""(?m)^[ \t#:-]{0,80}(?:export +|//\S+:)?["']?([\w.-]+)["']?[ \t]*[=:][ \t]*"""
    r"""(?:"((?:[^"\\]|\\.){0,20000})"|'([^']{0,20000})'|(.*))"""
)
_YAML_BLOCK = r"(?m)^( {0,80})([\w.-]+): *[|>][+-]?\n((?:\1 +.*\n?)+)"
_KEY_BODY = r"PRIVATE KEY[A-Z ]{0,10}-----((?:[^-]|-(?!-))*)|Private-Lines:([^:]*)"
_BARE_TOKEN = r"[\w+/.-]+=*$"
# Files that are no list of settings. The group is the secret.
_OWN_FORMS = {
    ".netrc": r"\bpassword\s+\"?([^\s\"]+)",
    ".pgpass": r"(?m)^(?:[^:\n]*:){4}(.+)",
    ".git-credentials": r"://[^:\s]*:(\S+)@",
}


def entries_in(file_name: str, text: str, form: str = SETTINGS) -> list[Entry]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").strip()
    own_name = file_name.lstrip(".")
    if form == ADDRESSES:
        return [("url", address, False) for address in regex(r"\w+://\S+").findall(text)]
    if file_name in _OWN_FORMS:
        return [(own_name, value, True) for value in regex(_OWN_FORMS[file_name]).findall(text)]
    if regex(_BARE_TOKEN).match(text) and text[-1] != "=":
        return [(own_name, text, True)]
    found = [(own_name, line, True) for line in _key_lines(text)]
    for name, value in settings_in(text) if form == DOTENV else _pairs(text):
        if "-----BEGIN" not in value:
            found += [(name, line.strip(), False) for line in value.split("\n")]
    return found


def _key_lines(text: str) -> list[str]:
    """Each line of a private key is a value, so that a part of the key is found too."""
    if "PRIVATE KEY" not in text and "Private-Lines" not in text:
        return []
    bodies = "\n".join(map("".join, regex(_KEY_BODY).findall(text.replace("\\n", "\n"))))
    return regex("[A-Za-z0-9+/=]{16,}").findall(bodies)


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    if text[:1] == "{":
        try:
            yield from _texts_in("", jsonio.loads(text))
            return
        except (ValueError, RecursionError):
            pass  # with comments, it is still a list of settings
    for name, in_double, in_single, bare in regex(_SETTING).findall(text):
        yield name, in_double or in_single or bare.partition(" #")[0]
        if "\\" in in_double:
            yield name, regex(r"\\(.)").sub(r"\1", in_double.replace("\\n", "\n"))
    if ": |" in text or ": >" in text:
        yield from [(name, block) for _, name, block in regex(_YAML_BLOCK).findall(text)]


def _texts_in(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _texts_in(key, item)
            if len(key) >= 20 and not isinstance(item, str):  # as in a table of tokens
                yield "", key
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(name, item)

"""Secrets that no file here holds, told by how they are printed."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.values import has_secret_name, in_addresses, is_secret
from hookc_runtime.secrets.words import is_wordy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.secrets.formats import Entry

_HINT = r"(?i)secret|pass|pwd|token|key|credential|salt|auth"
_ADDRESS = r"://[^\s\"'`<>\\]{8,2000}"
# NAME=value, "name": "value", name: value, and a table's row.
_NAMED = (
    r"""(?<![\w.-])([A-Za-z_][\w.-]{0,80})\\?["']?(=|[ \t]*[:|│║][ \t]*|[ \t]{2,80}|\t)"""
    r"""(?:\\?"((?:[^"\\\n]|\\[^"\n]){8,2000})\\?"|'([^'\n]{8,2000})'|([^\s"'`│║]{8,2000}))"""
)
# As Kubernetes and ECS list a container's variables.
_PAIR = r"""(?i)\bname"?: *"?([\w.-]{1,80})"?,?\s{0,80}"?value"?: *"?([^\s"]{8,2000})"""
_CODE = r"[\w.]+[(\[]|[$&<{%(\[]|(?:[A-Za-z_]+\.)+[A-Za-z_]+[,;]?$"
_NAMES_A_SECRET = r"[a-z](?:Name|Id|Type|Ref|Arn|ARN)$|(?i:next|page|continuation|cursor)"


def in_printed_addresses(text: str) -> list[Entry]:
    found = []
    for address in regex(_ADDRESS).findall(text):
        if "@" in address or "=" in address:
            values = [one.rstrip(".,)") for one in in_addresses(address)]
            found += [("SECRET", one, True) for one in values if _is_no_sample(one)]
    return found


def in_printed_settings(text: str) -> list[Entry]:
    found = [(name, value, False) for name, value in regex(_PAIR).findall(text)]
    for line in filter(regex(_HINT).search, text.splitlines()):
        at = 0
        while named := regex(_NAMED).search(line, at):
            name, value = named[1], named[named.lastindex or 0].rstrip(",")
            if line[named.start() - 1] in "?&":  # in a query, where the next name ends it
                value = value.partition("&")[0]
            found.append((name, value, named[2] == "=" and name.isupper()))
            at = named.end() if has_secret_name(name) else named.end(2)  # it may hold others
    return [
        (name, value, True)
        for name, value, is_variable in found
        if has_secret_name(name) and not regex(_NAMES_A_SECRET).search(name)
        if is_secret(name, value, False) and not regex(_CODE).match(value)
        if is_variable or _is_no_sample(value)
    ]


def _is_no_sample(value: str) -> bool:
    if regex(_CODE).match(value) or not is_secret("", value, True):
        return False
    return not is_wordy(value) or bool(regex(r"\d").search(value) and value != value.lower())

"""A dotenv file as a model may see it: the names, and the values that are plainly ordinary."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.dotenv import SETTING, readings_of
from hookc_runtime.secrets.values import has_secret_name, is_setting_name
from hookc_runtime.secrets.words import is_wordy

_PLAIN = r"(?i)(?:|\d{1,6}[a-z]{0,3}|\d{1,3}(?:\.\d{1,3}){1,3}|[a-z]{1,16})"
_ADDRESS = r"([a-z][\w+.-]*://)(?:([\w.-]{0,40}):(\S+)@)?([\w.:/-]+)"
_NO_SECRET = ("", "true", "false", "0", "1")  # whatever its name


def outline_of(text: str) -> list[str]:
    """Comments are left out, since they may hold anything."""
    lines = []
    for start, name, rest in regex(SETTING).findall(text.replace("\r\n", "\n")):
        if "#" not in start and len(name) < 80 and (name.isupper() or is_wordy(name)):
            lines.append(f"{name}={_shown(name, readings_of(rest)[0])}")
    return lines


def _shown(name: str, value: str) -> str:
    mask = f"[hookc:{name}]"
    if has_secret_name(name):
        return value if value.lower() in _NO_SECRET else mask
    if address := regex(_ADDRESS).fullmatch(value):
        scheme, user, password, rest = address.groups("")
        login = f"{user}:{mask}@" if password else ""
        return scheme + login + rest if is_wordy(f"{user} {rest}") else mask
    is_setting = is_setting_name(name) or value.count("/") > 1 or value.count("-") > 2
    is_words = regex(r"[\w .,/@:*-]{1,200}").fullmatch(value) and is_setting and is_wordy(value)
    return value if is_words or (regex(_PLAIN).fullmatch(value) and is_wordy(value)) else mask

"""Takes secrets out of all that hookc logs or sends."""

from __future__ import annotations

from hookc_runtime.base import paths
from hookc_runtime.base.limit import TimeLimit
from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.known import Found, Secrets, apart, replaced
from hookc_runtime.secrets.values import is_secret
from hookc_runtime.secrets.words import is_wordy

MARK = "[REDACTED]"

# Secrets that are told by what stands before them. Only the group is replaced.
IN_CONTEXT = (
    r"(?i)\b(?:bearer|authorization[\"']?: *[\"']?(?:basic|token)) +([\w.~+/=-]{8,})"
    r"|://[^\s/:@]{0,200}:([^\s/@$][^\s/@]{0,200})@"
    r"|(?:password|passwd|secret|token|api[_-]?key|(?:access|private|secret)[_-]?key)"
    r"""(?:\\?["']?[ \t]{0,3}[=:][ \t]{0,3})"""
    r"""(?:\\?"([^"$\\\n][^"\\\n]{3,500})|'([^'$\n][^'\n]{3,500})"""
    # Code that fetches a secret is none.
    r"""|(?![A-Za-z_][\w.]*[\[(]|(?:os|process|self|this|settings|config|env|request|args)\.)"""
    r"""([^\s"'$\\&;,(){}<>\[]{6,}))"""
    r"""|--(?:password|token|secret|api-key) +["']?([^\s"'$-][^\s"']{3,})"""
    r"""|(?:\s-u|--user) +["']?[^\s:"']{1,100}:([^\s"'$\d][^\s"']{3,})"""
)


# A secret that is not known yet, since this very line is about to store it.
_ASSIGNED = r"""\b([A-Z][A-Z0-9_]*)=\\?["']?([^\s"'\\;&|<>]{8,})"""
_FILLS_A_SECRET_FILE = r"(?:>|\b(?:tee|sed|dotenvx?)\b).{0,300}(?:\.env|secrets\.|\.npmrc|\.netrc)"
_WORD = r"""[^\s"'\\;&|<>=/]{8,}"""

_in_use: list[Secrets] = []


def use_secrets(secrets: Secrets) -> None:
    """Those of the project at work. Until this is called, only the user's are known."""
    _in_use[:] = [secrets]


def redact(text: str, extra: list[str]) -> str:
    with TimeLimit():
        text = replaced(text, _secrets().find_loosely(text), MARK) if text else ""
        for source in extra:
            text = regex(source).sub(lambda found: MARK if found[0] else "", text)
        text = _without_new_secrets(text)
        return regex(IN_CONTEXT).sub(
            lambda found: (
                found.string[found.start() : found.start(found.lastindex or 0)]
                + MARK
                + found.string[found.end(found.lastindex or 0) : found.end()]
            ),
            text,
        )


def _without_new_secrets(text: str) -> str:
    for name, value in regex(_ASSIGNED).findall(text):
        if value != MARK and is_secret(name, value, False):
            text = text.replace(value, MARK)
    if regex(_FILLS_A_SECRET_FILE).search(text):
        return regex(_WORD).sub(lambda word: word[0] if is_wordy(word[0]) else MARK, text)
    return text


def spans_of_secrets(text: str, extra: list[str]) -> list[tuple[int, int]]:
    """For a text that a person must read whole: only a known secret or a key, and no word more."""
    with TimeLimit():
        found = _secrets().find(text)
        for source in extra:
            found += [Found(*one.span(), "", "") for one in regex(source).finditer(text) if one[0]]
    return [(one.start, one.end) for one in apart(found)]


def _secrets() -> Secrets:
    if not _in_use:
        use_secrets(Secrets([], paths.home(), {}))
    return _in_use[0]


def redact_all(value: object, extra: list[str]) -> object:
    """Every text in a JSON value, and the whole value of a key that names a secret."""
    if isinstance(value, dict):
        secret = regex(r"(?i)(?:password|passwd|secret|token|api[_-]?key|authorization)$")
        return {k: MARK if secret.search(k) else redact_all(v, extra) for k, v in value.items()}
    if isinstance(value, list):
        return [redact_all(item, extra) for item in value]
    return redact(value, extra) if isinstance(value, str) else value

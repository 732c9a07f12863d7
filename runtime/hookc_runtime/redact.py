"""Takes secrets out of all that hookc logs or sends."""

from __future__ import annotations

from hookc_runtime.limit import TimeLimit
from hookc_runtime.regex import regex

MARK = "[REDACTED]"

# Keys and tokens that can be told by their shape alone.
SHAPES = (
    r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|\Z)"
    r"|\b(?:AKIA|ASIA)[0-9A-Z]{16}|\bgh[pousr]_[A-Za-z0-9]{20,}|\bgithub_pat_\w{20,}"
    r"|\bglpat-[\w-]{20,}|\bxox[abeprs]-[\w-]{10,}|\bsk-[\w-]{20,}|\b[sr]k_(?:live|test)_\w{16,}"
    r"|\bAIza[\w-]{30,}|\bnpm_[A-Za-z0-9]{30,}|\bpypi-[\w-]{40,}|\bhf_[A-Za-z0-9]{30,}"
    r"|(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}"
    r"|(?<=hooks\.slack\.com/services/)[\w/]{16,}|(?<=/api/webhooks/)\d+/[\w-]{20,}"
)
# Those told by what stands before them. Only the group is replaced.
IN_CONTEXT = (
    r"(?i)\b(?:bearer|authorization[\"']?: *[\"']?(?:basic|token)) +([\w.~+/=-]{8,})"
    r"|://[^\s/:@]{0,200}:([^\s/@$][^\s/@]{0,200})@"
    r"|(?:password|passwd|secret|token|api[_-]?key|(?:access|private|secret)[_-]?key)"
    r"""(?:\\?["']?[ \t]{0,3}[=:][ \t]{0,3})"""
    r"""(?:\\?"([^"$\\\n][^"\\\n]{3,500})|'([^'$\n][^'\n]{3,500})|([^\s"'$\\&;,(){}<>\[]{6,}))"""
    r"""|--(?:password|token|secret|api-key) +["']?([^\s"'$-][^\s"']{3,})"""
    r"""|(?:\s-u|--user) +["']?[^\s:"']{1,100}:([^\s"'$\d][^\s"']{3,})"""
)


def redact(text: str, extra: list[str]) -> str:
    with TimeLimit():
        for source in (*extra, SHAPES):
            text = regex(source).sub(lambda found: MARK if found[0] else "", text)
        return regex(IN_CONTEXT).sub(
            lambda found: (
                found.string[found.start() : found.start(found.lastindex or 0)]
                + MARK
                + found.string[found.end(found.lastindex or 0) : found.end()]
            ),
            text,
        )


def redact_all(value: object, extra: list[str]) -> object:
    """Every text in a JSON value, and the whole value of a key that names a secret."""
    if isinstance(value, dict):
        secret = regex(r"(?i)(?:password|passwd|secret|token|api[_-]?key|authorization)$")
        return {k: MARK if secret.search(k) else redact_all(v, extra) for k, v in value.items()}
    if isinstance(value, list):
        return [redact_all(item, extra) for item in value]
    return redact(value, extra) if isinstance(value, str) else value

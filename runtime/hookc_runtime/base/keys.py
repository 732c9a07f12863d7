"""Keys and tokens that can be told by their shape. Redaction and the `secrets` pack share them."""

_WORD = "[A-Za-z0-9]"

# How each starts; what may follow, for redaction; and what surely is one, for a denial.
KEY_SHAPES = (
    (
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----",
        r"[\s\S]*?(?:-----END [A-Z ]{0,50}-----|\Z)",
        r"(?:\s|\\n)+[A-Za-z0-9+/]{4}",
    ),
    (r"\b(?:AKIA|ASIA)", r"[0-9A-Z]{16}", r"[0-9A-Z]{16}\b"),
    (r"\bgh[pousr]_", _WORD + "{20,}", _WORD + "{30}"),
    (r"\bgithub_pat_", r"\w{20,}", r"\w{40}"),
    (r"\bglpat-", r"[\w-]{20,}", r"[\w-]{20}"),
    (r"\bxox", r"[abeprs]-[\w-]{10,}", r"[abprs]-[0-9]{6}[\w-]{10}"),
    (r"\bsk-", r"[\w-]{20,}", r"(?:(?:ant|proj|svcacct)-[\w-]{20}|" + _WORD + "{40})"),
    (r"\b[sr]k_", r"(?:live|test)_\w{16,}", "live_" + _WORD + "{16}"),
    (r"\bAIza", r"[\w-]{30,}", r"[\w-]{35}"),
    (r"\bnpm_", _WORD + "{30,}", _WORD + "{36}"),
    (r"\bpypi-", r"[\w-]{40,}", r"AgE[\w-]{40}"),
    (r"\bhf_", _WORD + "{30,}", _WORD + "{34}"),
    (r"(?<![\w-])eyJ", r"[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}", None),
    (r"(?<=hooks\.slack\.com/services/)", r"[\w/]{16,}", None),
    (r"(?<=/api/webhooks/)", r"\d+/[\w-]{20,}", None),
)

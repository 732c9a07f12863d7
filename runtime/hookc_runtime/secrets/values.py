"""Whether a named value is a secret, or an ordinary setting."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.words import is_wordy, looks_random

SHORTEST = 8

_SECRET_NAME = (
    r"(?i)secret|passw|passphrase|token(?!iz|s)|credential|apikey|authkey|accesskey|privatekey"
    r"|(?:^|[^a-z])(?:keys?|pass|pat|auth|salt|pepper|dsn|cookie|webhook|bearer)(?![a-z])"
    r"|[_-]pwd?$|(?-i:[a-z](?:Key|Pass)(?![a-z]))"
)
# Under such a name even a phrase is a secret. Under the others, words are a setting.
_SURELY_SECRET = (
    r"(?i)(?:secrets?|passw(?:or)?d|passphrase|(?<![a-z])(?:pass|pwd?)|(?-i:Pass)|token|credentials?"
    r"|salt|pepper|(?:api|secret|private|access|auth|app|signing|encryption|master|license|jwt"
    r"|session|admin|service)[_.-]?keys?)(?:[_.-](?:\d+|v\d|base|value|old|new|live|test|dev|prod"
    r"|production|staging|local|primary|secondary))*$|secret[_.-]?id$"
)
# A name that is about a secret, and does not hold it.
_ABOUT_A_SECRET = (
    r"(?i)publi(?:c|shable)|(?:^|_)(?:anon|site|cache|sort|primary|partition|routing)_?key"
    r"|(?:(?:^|[_.-])(?:(?<!secret.)id|name|type|mode|ttl|in|at|arn|ref|alg|user|sock)"
    r"|file|path|dir|header|prefix|domain|method|provider|algorithm|expiry|helper|username"
    r"|issuer|audience|scopes?|store|backend|format|version|fingerprint|region|email|command)$"
    r"|^(?:GIT_CONFIG_KEY|GPG_KEY|STARSHIP_SESSION_KEY)"
)
_SETTING_NAME = (
    r"(?i)(?:^|[^a-z])(?:ids?|sid|ur[li]s?|env|tz|db|tag|sha|org|app|log|from|to|arn|key)(?![a-z])"
    r"|host|name|model|region|bucket|zone|domain|endpoint|server|database|user|mail|project|image"
    r"|version|release|branch|commit|queue|topic|channel|table|index|cluster|context|locale|lang"
    r"|level|driver|engine|deployment|origin|title|prefix|format|schema|account|tenant|profile"
    r"|date|time|expir|checksum|digest|hash|certificate|publi|options|flags|(?-i:[a-z]I[dD]$)"
)
_COMMON_WORDS = frozenset(
    """a access admin and anon api app auth be change changeit changeme changethis ci client
    database db default demo dev development do dummy example fake false for here in insecure
    insert is it jwt key local localhost me mock must my mysql no none not null only pass passw0rd
    password placeholder please postgres prod production random redis replace root sample secret
    secure session set sk some staging string super supersecret test testing the this to todo token
    true undefined unsafe use user value very with xxx your""".split()
)
_PLACEHOLDER = (
    r"(?i)^(?:\$\{.*\}|\$\(.*\)|(?-i:\$[A-Z_]+)|<.*>|\{\{.*\}\}|%\w+%|\[hookc:.*)$|x{6}|\*{4}|\.{3}"
    r"|(?:^|[\W_])(?:your[\W_]|change[\W_]?me|replace[\W_]?me|placeholder)"
)
_PLACE = (
    r"[~.]{1,2}/|[A-Za-z]:[\\/]|/[A-Za-z][a-z]{2,}/|[A-Za-z][\w+.-]*://"
    r"|[\w./-]+\.(?:json|pem|key|crt|p12|txt|ya?ml)$"
)
_ADDRESS = r"(?i)(?:[\w.+-]+@)?(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?(?:/\S*)?$|[\w.-]+:\d+$"
_USER_AND_PASSWORD = r"://(?:[^\s/:@]{0,200}:(\S{1,300})|([^\s/:@]{16,200}))@[\w\[]"
_PARAMETER = (
    r"(?i)(?:^|[?&;, ])[\w-]{0,30}(?:password|pass|pwd|secret|token|key|sig|signature|auth)"
    r"=([^&;\s]+)"
)
_MEMBER = r"""\\?["']([\w.-]{1,100})\\?["']\s*:\s*\\?["']((?:[^"'\\]|\\[^"']){8,5000})"""
_SCHEME = r"(?i)\b(?:bearer|basic|token|apikey) +([^\s,;\"']{8,})"
_SEPARATORS = r"""[\s,;|:"'\\\[\]{}]+"""


def has_secret_name(name: str) -> bool:
    return bool(regex(_SECRET_NAME).search(name)) and not regex(_ABOUT_A_SECRET).search(name)


def secrets_inside(name: str, value: str) -> list[str]:
    """The credentials in an address, a connection string, a header, a list or some JSON."""
    if not regex(r"""[\s,;|:="'\\]""").search(value):
        return []
    found = in_addresses(value)
    found += [inner for key, inner in regex(_MEMBER).findall(value) if is_secret(key, inner, False)]
    found += [token for token in regex(_SCHEME).findall(value) if not is_wordy(token)]
    if "://" in value:
        parts = value.partition("?")[0].split("/")[3:]
        found += filter(looks_random, parts if has_secret_name(name) else ())
    elif value[:1] != "{":
        pieces = [piece for piece in regex(_SEPARATORS).split(value) if piece != value]
        found += [one for one in pieces if not is_wordy(one) and is_secret(name, one, False)]
    return found


def in_addresses(value: str) -> list[str]:
    """The passwords and tokens in addresses and connection strings."""
    found = [one for one in regex(_PARAMETER).findall(value) if not _is_a_setting(one, value)]
    for password, user in regex(_USER_AND_PASSWORD).findall(value):
        found += [password] if password else [user] * looks_random(user)
    return found + [_unquoted(one) for one in found if "%" in one]


def _is_a_setting(parameter: str, value: str) -> bool:
    """As in `?sort_key=created_at`."""
    return is_wordy(parameter) and f"key={parameter}".lower() in value.lower()


def _unquoted(text: str) -> str:
    return regex("%([0-7][0-9A-Fa-f])").sub(lambda found: chr(int(found[1], 16)), text)


def is_secret(name: str, value: str, is_declared: bool) -> bool:
    """With `is_declared`, its place or the rules say that it is one, whatever its name."""
    if _is_ordinary(value):
        return False
    if is_declared:
        return True
    if has_secret_name(name):
        return bool(regex(_SURELY_SECRET).search(name)) or not is_wordy(value)
    if is_setting_name(name) or " " in value or "," in value or regex(_ADDRESS).match(value):
        return False
    is_mixed = regex(r"\d\D*\d").search(value) and regex("[A-Za-z]{2}").search(value)
    is_dense = looks_random(value) or (len(value) >= 12 and bool(is_mixed) and "/" not in value)
    return is_dense and not is_wordy(value)


def is_setting_name(name: str) -> bool:
    return bool(regex(_ABOUT_A_SECRET).search(name) or regex(_SETTING_NAME).search(name))


def _is_ordinary(value: str) -> bool:
    if len(value) < SHORTEST or len(set(value)) < 4 or regex(_PLACEHOLDER).search(value):
        return True
    if regex(_PLACE).match(value) or regex(r"[\d.:]{1,15}$").match(value):
        return True
    words = regex(r"[\W_]+").split(value.lower())
    if all(word.rstrip("1234") in _COMMON_WORDS or word in "1234567890" for word in words):
        return True
    is_a_word = regex(r"[A-Za-z][a-z_-]{0,11}$").match(value)
    return bool(is_a_word) and not regex("(?i)[^aeiouy_-]{5}").search(value)

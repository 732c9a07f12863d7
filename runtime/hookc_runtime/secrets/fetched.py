"""The secrets in what a command such as `kubectl get secret` printed. No file here holds them."""

from __future__ import annotations

from hookc_runtime.base.regex import regex
from hookc_runtime.secrets.formats import entries_in
from hookc_runtime.secrets.values import has_secret_name, secrets_inside

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookc_runtime.secrets.formats import Entry

_HOLDERS = ("SecretString", "SecretBinary", "Value", "value")  # whatever the secret is called
_NAMES_A_SECRET = r"[a-z](?:Name|Id|Type|Ref|Arn|ARN)$"
# In Kubernetes and Vault each value under `data` is a secret: in YAML, in JSON, or in a table.
_HAS_DATA = r'kind"?: *"?Secret|lease_id|= Data ='
_YAML_DATA = r"(?m)^( {0,80})(?:- )?(?:data|stringData):\n((?:\1 +\S.*\n?)+)"
_JSON_DATA = r'"(?:data|stringData)": *(\{[^{}]{0,2000000}\})'
_TABLE_DATA = r"= Data =+\n((?:.+\n?)+)"
_TABLE_ROW = r"(?m)^([\w.-]+) {2,}(?=\S)"
_PICKS_SECRETS = r"\.data\b|SecretString|\.[Vv]alue\b"  # in a query
_PICKS_OTHERS = r"metadata|\.type\b|\| *keys\b|--query[ =]\S*(?:Name|ARN|id)\b"


def fetched_in(result: str, line: str, is_all_fetched: bool) -> list[Entry]:
    """With `is_all_fetched` no other command of the line prints, so one bare word is a secret."""
    text = result.replace("\r\n", "\n").removeprefix("Output: ").strip()  # Gemini CLI's title
    is_picked = is_all_fetched and bool(regex(_PICKS_SECRETS).search(line))
    found = []
    for name, value in _named(text):
        if name in _HOLDERS:
            found += _named(value) if value[:1] == "{" else [(name, value)]
        elif is_picked or (has_secret_name(name) and not regex(_NAMES_A_SECRET).search(name)):
            found.append((name, value))
        else:
            found += [(name, inner) for inner in secrets_inside(name, value)]
    for block in _data_blocks(text) if regex(_HAS_DATA).search(text) else ():
        found += _named(block)
    first = text.partition("\n")[0].strip('"')
    is_bare = " " not in first and first[-1:] != ":" and first[:1] not in "[{" and not found
    if is_all_fetched and is_bare and not regex(_PICKS_OTHERS).search(line):
        found.append(("SECRET", first))
    return [(name or "SECRET", value, True) for name, value in found]


def _named(text: str) -> list[tuple[str, str]]:
    """A row of a table is read as a setting. So is JSON that has other text around it."""
    entries = entries_in("", regex(_TABLE_ROW).sub(r"\1: ", text))
    return [(name, value) for name, value, _ in entries if name]


def _data_blocks(text: str) -> list[str]:
    blocks = [block for _, block in regex(_YAML_DATA).findall(text)]
    unquoted = text.replace('\\"', '"')  # kubectl keeps a copy of the JSON in an annotation
    blocks += {*regex(_JSON_DATA).findall(text), *regex(_JSON_DATA).findall(unquoted)}
    return blocks + regex(_TABLE_DATA).findall(text)
